"""For whoever writes the course: stored outputs, the students' sheets, and readable diffs."""
