"""A live figure for a page that has no kernel: a picture and a sentence for every position."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from mlbasics.publishing.rendering import data_url, render

STATIC = Path(__file__).with_name("static")
LIBRARIES = {"live/live.css": STATIC / "live.css", "live/live.js": STATIC / "live.js"}


@dataclass(frozen=True)
class Slider:
    label: str
    readings: list[str]  # what it says at each of its stops
    start: int  # the stop at which it starts


@dataclass(frozen=True)
class LiveFigure:
    address: str  # of its frames' folder, in a site or beside the decks
    folder: Path  # where the frames are in the cache
    alt: str
    width: int
    height: int
    sliders: list[Slider]
    sentences: list[str]  # one for each frame

    @property
    def frames(self) -> dict[str, Path]:
        """Each frame's file, by its address."""
        names = [f"{number}.webp" for number in range(len(self.sentences))]
        return {f"{self.address}/{name}": self.folder / name for name in names}

    @property
    def start(self) -> int:
        """The number of the frame that is shown first. live.js counts in the same way."""
        number = 0
        for slider in self.sliders:
            number = number * len(slider.readings) + slider.start
        return number

    def html(self, root: str = "") -> str:
        """The markup that live.js works. `root` leads from the page to the top folder."""
        return self._html([root + address for address in self.frames])

    def html_with_frames(self) -> str:
        """The same markup with the frames inside it, for a page that must work alone."""
        files = self.frames.values()
        return self._html([data_url(file.read_bytes(), "image/webp") for file in files])

    def _html(self, sources: list[str]) -> str:
        return render("templates/live.html", figure=self, sources=sources)


LessonFigures = Mapping[str, LiveFigure]  # by the cell's id
CourseFigures = Mapping[str, LessonFigures]  # by the lesson's name


def files_for(lessons: Iterable[LessonFigures]) -> dict[str, Path]:
    """The files that pages with these figures need beside them, by their addresses."""
    files = dict(LIBRARIES)
    for figures in lessons:
        for figure in figures.values():
            files |= figure.frames
    return files
