"""Sort the files of a download into one submission for each student."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, replace

from mlbasics.grading import lms
from mlbasics.grading.archives import ESCAPES, Item
from mlbasics.grading.platforms import Label, Platform, Student


@dataclass(frozen=True)
class Upload:
    """A file under the name that the student gave it."""

    item: Item
    number: int = 0  # a later upload has a higher one, if the platform numbers them
    original_name: str = ""  # what it shares with the uploads that it replaces


@dataclass(frozen=True)
class Submission:
    student: Student
    uploads: list[Upload]
    notes: list[str]


def sort_out(items: list[Item], zipped: bool) -> tuple[list[Submission], list[Item]]:
    """Each student's latest attempt, and the files that are nobody's."""
    items = _without_outer_folders(items, zipped)
    labels = _labels(items)
    by_student: dict[tuple[Platform | None, str], list[Item]] = defaultdict(list)
    loose = []
    for item in items:
        if label := labels.get(item.top):
            student = label.student
            by_student[student.platform, student.id or student.name].append(item)
        else:
            loose.append(item)
    return [_submission(theirs, labels) for theirs in by_student.values()], loose


def _without_outer_folders(items: list[Item], zipped: bool) -> list[Item]:
    """What is inside a lone folder, if that holds the class and is not one student's."""
    if len({item.top for item in items}) != 1:
        return items
    if any(student.platform for student in _students(items)):
        return items
    inside = [replace(item, path=item.path[1:]) for item in items if len(item.path) > 1]
    inside = _without_outer_folders(inside, zipped)

    students = _students(inside)
    has_notebooks = any(len(item.path) == 1 and ".ipynb" in item.name for item in inside)
    is_zipped_class = zipped and len(students) > 1 and not has_notebooks
    return inside if is_zipped_class or _come_from_a_platform(students) else items


def _come_from_a_platform(students: set[Student]) -> bool:
    """Whether a platform named the files. One student with a plain name may be chance."""
    platforms = [student.platform for student in students if student.platform]
    return len(platforms) > 1 or any(not platform.has_plain_names for platform in platforms)


def _students(items: list[Item]) -> set[Student]:
    return {label.student for label in _labels(items).values()}


def _labels(items: list[Item]) -> dict[str, Label]:
    """A label for each name at the top of the download that belongs to a student."""
    files = {item.name: item for item in items if len(item.path) == 1 and item.read}
    folders = {item.top for item in items if item.problem != ESCAPES} - files.keys()
    at_top = [files.get(name, Item((name,))) for name in sorted({item.top for item in items})]

    labels: dict[str, Label] = {}
    platforms = lms.platforms()
    for platform in platforms:
        if not platform.has_plain_names:
            labels |= _read_names(platform, at_top)
    for platform in platforms:
        if platform.has_plain_names:
            found = _read_names(platform, [item for item in at_top if item.name not in labels])
            its_files = found.keys() & files.keys()
            other_folders = folders - labels.keys() - found.keys()
            if len(its_files) > len(other_folders):
                labels |= found

    # Any other folder is a student's. One called "Name (id)" adds to that student's work.
    known = {str(label.student): label.student for label in labels.values()}
    for name in folders - labels.keys():
        labels[name] = Label(known.get(_composed(name), Student(name)))
    return labels


def _read_names(platform: Platform, items: list[Item]) -> dict[str, Label]:
    """The platform's labels, with each student marked as one of its own."""
    labels = {}
    for name, label in platform.read_names(items).items():
        student = replace(label.student, name=_composed(label.student.name), platform=platform)
        labels[name] = replace(label, student=student)
    return labels


def _submission(items: list[Item], labels: dict[str, Label]) -> Submission:
    """One student's files, without those of any attempt that a later one replaced."""
    theirs = [labels[item.top] for item in items]
    attempts = {(label.assignment, label.time) for label in theirs if label.time}
    latest_time = {}
    for assignment, time in sorted(attempts):
        latest_time[assignment] = time

    uploads = []
    for item, label in zip(items, theirs, strict=True):
        is_latest = label.time == latest_time.get(label.assignment, "")
        if is_latest and (upload := _upload(item, label)):
            uploads.append(upload)

    notes = []
    if len(attempts) > len(latest_time):
        notes.append(f"the latest of {len(attempts)} attempts counts")
    return Submission(theirs[-1].student, uploads, notes)


def _upload(item: Item, label: Label) -> Upload | None:
    """The item under the student's own name for it. None for a folder, or a platform's own file."""
    below_top = item.path[1:]
    own_path = (label.file, *below_top) if label.file else below_top
    is_their_file = bool(own_path) and item.read is not None
    if not (is_their_file or item.problem):
        return None
    renamed = replace(item, path=own_path or item.path)
    return Upload(renamed, label.upload_number, label.original_name or renamed.top)


def _composed(name: str) -> str:
    """The name with each accented letter as one character, since macOS stores it as two."""
    return unicodedata.normalize("NFC", name)
