"""For whoever writes the course: stored outputs, the students' sheets, and stored figures."""
