"""Read the command line, and report what each command did."""

import argparse
import secrets
import sys
from pathlib import Path

from helpers.resources import COURSE
from mlbasics import CommandError, need_teach_extra
from mlbasics.workspace import commands, jupyter, learner_copy


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["lab", *arguments]
    try:
        for_jupyter: list[str] = []
        if arguments[0] in ("lab", "present"):
            ours, for_jupyter = jupyter.divide(arguments[1:])
            arguments = [arguments[0], *ours]
        options = _parser().parse_args(arguments)
        if options.command == "present":
            need_teach_extra("jupyterlab-deck")
        if options.command in ("lab", "present"):
            commands.lab(options.folder, for_jupyter)
        elif options.command == "copy":
            commands.copy(options.folder, options.no_solutions)
        elif options.command == "quiz":
            _quiz(options)
        elif options.command == "reset":
            commands.reset(options.names)
        elif options.command == "update":
            commands.update(options.folder)
        elif options.command == "refresh":
            _refresh(options.names)
        else:
            _teach(options)
    except (CommandError, OSError) as error:
        print(f"mlbasics: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mlbasics", description="Machine Learning Basics")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open your own copy of the course in JupyterLab",
        epilog="Other options, such as --no-browser or --port 8890, go to JupyterLab.",
    )
    reset = commands.add_parser("reset", help="get fresh notebooks; your own are kept beside them")
    reset.add_argument(
        "names",
        nargs="+",
        help="such as 03 or exercises/03; the last may be the copy's folder",
    )
    update = commands.add_parser("update", help="take all newer editions; your own files are kept")
    update.add_argument("folder", nargs="?", type=_path, help="where your copy is kept")
    present = commands.add_parser("present", help="like lab, with the tools for live slides")
    copy = commands.add_parser("copy", help="make or top up your copy, without opening it")
    for command in lab, present, copy:
        command.add_argument(
            "folder",
            nargs="?",
            type=_path,
            default=learner_copy.default_folder(),
            help="where your copy is kept (default: my-course)",
        )
    copy.add_argument(
        "--no-solutions", action="store_true", help="leave out the solutions, now and later"
    )
    refresh = commands.add_parser("refresh", help="for authors: re-run notebooks, store outputs")
    refresh.add_argument("names", nargs="*", help="lesson numbers or files (default: everything)")

    slides = commands.add_parser("slides", help="write a deck for each lesson, to use offline")
    site = commands.add_parser("site", help="build the course as a static, searchable site")
    site.add_argument("--solutions", action="store_true", help="include the worked solutions")
    grade = commands.add_parser("grade", help="run and mark students' exercise notebooks")
    grade.add_argument(
        "submissions",
        type=_path,
        help="the ZIP file or folder from Moodle, Canvas or Blackboard, or a folder of students",
    )
    grade.add_argument(
        "--gradebook", type=_path, metavar="EXPORT.csv", help="the platform's sheet, to fill in"
    )
    grade.add_argument("--column", metavar="NAME", help="the assignment, if the sheet has several")
    grade.add_argument(
        "--lessons",
        nargs="+",
        default=[],
        metavar="NN",
        help="the sheets that the gradebook sums (default: those that the class handed in)",
    )
    grade.add_argument(
        "--timeout", type=int, default=60, help="seconds for each cell (default: 60)"
    )
    quiz = commands.add_parser("quiz", help="write a test for Moodle, for Canvas and on paper")
    quiz.add_argument(
        "--variants", type=int, default=30, help="of each question, and papers (default: 30)"
    )
    quiz.add_argument("--questions", type=int, default=20, help="on each paper (default: 20)")
    quiz.add_argument("--seed", type=int, help="the same seed gives the same files")
    for command in slides, site, quiz:
        command.add_argument(
            "--lessons", nargs="+", default=[], metavar="NN", help="(default: all)"
        )
    for command in slides, site, grade, quiz:
        command.add_argument("out", type=_path, help="the folder to write to")
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _teach(options: argparse.Namespace) -> None:
    if options.command == "slides":
        need_teach_extra("sphinx-revealjs", "sphinx-mathjax-offline")
        from mlbasics.publishing.slides import write_slides

        write_slides(options.out, options.lessons)
        print(f"Open {options.out / 'index.html'} in a browser.")
    elif options.command == "site":
        need_teach_extra("myst-nb", "furo", "sphinx-mathjax-offline")
        from mlbasics.publishing.site import build_site

        print("Building the site ...", flush=True)
        build_site(options.out, options.solutions, options.lessons)
        print(f"Open {options.out / 'index.html'} in a browser.")
    else:
        need_teach_extra("nbgrader")
        from mlbasics.grading import grade

        sheet = {name: getattr(options, name) for name in ("gradebook", "column", "lessons")}
        try:
            grade(options.submissions, options.out, options.timeout, **sheet)
        except KeyboardInterrupt:
            raise CommandError("Stopped. Run the command again to grade the class.") from None


def _quiz(options: argparse.Namespace) -> None:
    from mlbasics.practice.quiz import write_quiz

    seed = secrets.randbelow(10**12) if options.seed is None else options.seed
    summary = write_quiz(options.out, options.lessons, options.variants, options.questions, seed)
    print(f"The quiz is in {options.out}\n{summary}")
    print(f"To make these files again, pass --seed {seed}. Keep that number from your students.")


def _refresh(names: list[str]) -> None:
    from mlbasics.authoring.refresh import refresh
    from mlbasics.authoring.student_sheets import make_handout

    paths = [
        Path(name).resolve() if Path(name).is_file() else COURSE / learner_copy.find(name)
        for name in names
    ]
    paths = paths or [path for kind in learner_copy.NOTEBOOKS for path in sorted(COURSE.glob(kind))]
    # A student's notebook is never run. It is made afresh from its master.
    masters = COURSE / "exercises/solutions"
    paths = [masters / path.name if path.parent == masters.parent else path for path in paths]
    if any(path.parent == masters for path in paths):
        need_teach_extra("nbgrader")
    for path in dict.fromkeys(paths):
        changed = refresh(path)
        if path.parent == masters:
            changed |= make_handout(path)
        print(
            f"{path.parent.name}/{path.name}: {'updated' if changed else 'unchanged'}", flush=True
        )
