"""Look over a table as a teaching assistant would, before anything is fitted.

Start with `checklist.py`. It calls the other files, which hold one kind of check each.
"""

from mlbasics.owndata.auditing.checklist import audit, column_findings
from mlbasics.owndata.auditing.duplicates import find_duplicates
from mlbasics.owndata.auditing.findings import Audit, Finding
from mlbasics.owndata.auditing.identifiers import labelled_like_subjects, named_like_a_subject
from mlbasics.owndata.auditing.spellings import NO, YES
from mlbasics.owndata.auditing.targets import holds_classes

__all__ = [
    "NO",
    "YES",
    "Audit",
    "Finding",
    "audit",
    "column_findings",
    "find_duplicates",
    "holds_classes",
    "labelled_like_subjects",
    "named_like_a_subject",
]
