"""Build a static site of the course, with Sphinx and myst-nb.

Sphinx works on adapted copies in a scratch folder, so a build that fails leaves OUT as it was.
"""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from bs4 import BeautifulSoup

from mlbasics import course, need_teach_extra
from mlbasics.files import write_whole
from mlbasics.publishing import frames, live_figure
from mlbasics.publishing.site import out_folder, pages, search, sources, sphinx_build


def build_site(out: Path, solutions: bool = False, lessons: Sequence[str] = ()) -> None:
    """Write the site to `out`: the lessons with these numbers, or all of them."""
    need_teach_extra("sphinx", "myst_nb", "furo", sphinx_build.MATHJAX)
    earlier_files = out_folder.earlier_files(out)
    chosen = course.lessons(lessons)
    figures = frames.draw(lesson.notebook for lesson in chosen)
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "built")
        sources.write(source, chosen, solutions, figures)
        sphinx_build.run(source, built)
        _index_and_mend(built)
        for address, path in live_figure.files_for(figures.values()).items():
            write_whole(built / address, path.read_bytes())
        out_folder.replace(out, earlier_files, built)


def _index_and_mend(built: Path) -> None:
    """Write the search index, and mend each page that Sphinx wrote."""
    sections: list[search.Section] = []
    terms: list[search.Term] = []
    for name in sorted(out_folder.files_in(built)):
        if not name.endswith(".html"):
            continue
        page = BeautifulSoup((built / name).read_text("utf-8"), "html.parser")
        sections += search.index_page(name, page)
        if name == search.GLOSSARY:
            terms = search.glossary_terms(page)
        pages.mend(page)
        write_whole(built / name, str(page).encode())
    write_whole(built / "search-index.js", search.script(sections, terms).encode())
