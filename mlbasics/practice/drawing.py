"""Draw a question's picture in black, white and grey.

A quiz holds hundreds of pictures, so this uses Pillow, which is much quicker than Matplotlib.
"""

import base64
import hashlib
import importlib.util
import io
import itertools
import math
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from mlbasics.practice.pictures import Axis, Chart, Matrix, Picture, Point, Series, Style, written

# Lengths are in pixels of the file. A page shows it at half that size, so that it looks sharp.
WIDTH = 880
ONE_PANEL_HEIGHT = 520
SMALL_PANEL_HEIGHT = 340
LINE_HEIGHT = 44
FONT_SIZE = 26
DOT_RADIUS = 7
MARK_REACH = 11  # from the centre of a cross or a square to its side
BAR_WIDTH = 56
DASH = 12
BLACK, GREY, PALE, WHITE = 0, 136, 204, 255
SHADES = 16  # few shades make a small file


@dataclass(frozen=True)
class Frame:
    """The part of the image that one panel's axes enclose."""

    chart: Chart
    left: float
    top: float
    right: float
    bottom: float

    def pixel(self, x: float, y: float) -> Point:
        has_bars = any(series.style == "bars" for series in self.chart.panels[0])
        margin = BAR_WIDTH if has_bars else 0  # room for the first bar and the last
        across = margin + _share_of(self.chart.x, x) * (self.right - self.left - 2 * margin)
        up = _share_of(self.chart.y, y) * (self.bottom - self.top)
        return self.left + across, self.bottom - up


def png(picture: Picture) -> bytes:
    image = _draw_chart(picture) if isinstance(picture, Chart) else _draw_matrix(picture)
    step = WHITE // (SHADES - 1)
    image = image.point([round(grey / step) for grey in range(WHITE + 1)])
    image.putpalette([shade * step for shade in range(SHADES) for _ in "RGB"])
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def data_url(picture: Picture) -> str:
    """An address that holds the picture itself, so that a page needs no file beside it."""
    return f"data:image/png;base64,{base64.b64encode(png(picture)).decode()}"


def file_name(picture: Picture) -> str:
    """A name that differs from picture to picture, and tells a student nothing."""
    return f"{hashlib.sha256(repr(picture).encode()).hexdigest()[:16]}.png"


def _draw_chart(chart: Chart) -> Image.Image:
    columns = min(len(chart.panels), 2)
    rows = math.ceil(len(chart.panels) / columns)
    has_titles = columns > 1
    legend = [series for series in chart.panels[0] if series.name]
    top = LINE_HEIGHT if legend else 0
    panel_width = (WIDTH - LINE_HEIGHT) / columns
    panel_height = SMALL_PANEL_HEIGHT if has_titles else ONE_PANEL_HEIGHT
    image = Image.new("L", (WIDTH, top + rows * panel_height + LINE_HEIGHT), WHITE)

    for place, panel in enumerate(chart.panels):
        row, column = divmod(place, columns)
        left, upper = LINE_HEIGHT + column * panel_width, top + row * panel_height
        frame = Frame(  # the margins hold the title and the ticks' numbers
            chart,
            left=left + 88,
            top=upper + (52 if has_titles else 24),
            right=left + panel_width - 36,
            bottom=upper + panel_height - 48,
        )
        if has_titles:
            _write(image, (frame.left, frame.top - 26), f"Panel {place + 1}", "left")
        _draw_axes(image, frame)
        # Squares go first, so that a dot in the same place shows inside one.
        for series in sorted(panel, key=lambda series: series.style != "dashed line"):
            _draw_series(image, frame, series)

    _draw_legend(image, legend)
    _write(image, (WIDTH / 2 + LINE_HEIGHT, image.height - LINE_HEIGHT / 2), chart.x.name)
    _write(image, (LINE_HEIGHT / 2, (top + image.height) / 2 - 30), chart.y.name, turned=True)
    return image


def _share_of(axis: Axis, value: float) -> float:
    return (value - axis.ticks[0]) / (axis.ticks[-1] - axis.ticks[0])


def _draw_axes(image: Image.Image, frame: Frame) -> None:
    pen = ImageDraw.Draw(image)
    xs, ys = frame.chart.x.ticks, frame.chart.y.ticks
    for tick in xs:
        x, _ = frame.pixel(tick, ys[0])
        pen.line([(x, frame.top), (x, frame.bottom)], PALE, 2)
        _write(image, (x, frame.bottom + 26), written(tick))
    for tick in ys:
        _, y = frame.pixel(xs[0], tick)
        pen.line([(frame.left, y), (frame.right, y)], GREY if tick == 0 else PALE, 2)
        _write(image, (frame.left - 14, y), written(tick), "right")


def _draw_series(image: Image.Image, frame: Frame, series: Series) -> None:
    pen = ImageDraw.Draw(image)
    pixels = [frame.pixel(x, y) for x, y in series.points]
    for start, end in itertools.pairwise(pixels):
        _join(pen, start, end, series.style)
    for x, y in pixels:
        if series.style == "bars":
            _, zero = frame.pixel(0, 0)
            left, right = x - BAR_WIDTH / 2, x + BAR_WIDTH / 2
            pen.rectangle([left, min(y, zero), right, max(y, zero)], GREY, BLACK, 2)
        else:
            _mark(pen, (x, y), series.style)


def _join(pen: ImageDraw.ImageDraw, start: Point, end: Point, style: Style) -> None:
    if style == "solid line":
        pen.line([start, end], BLACK, 4)
    elif style == "dashed line":
        pieces = max(round(math.dist(start, end) / DASH), 1)
        dx, dy = (end[0] - start[0]) / pieces, (end[1] - start[1]) / pieces
        for piece in range(0, pieces, 2):
            x, y = start[0] + piece * dx, start[1] + piece * dy
            pen.line([(x, y), (x + dx, y + dy)], BLACK, 4)


def _mark(pen: ImageDraw.ImageDraw, centre: Point, style: Style) -> None:
    x, y = centre
    left, top, right, bottom = x - MARK_REACH, y - MARK_REACH, x + MARK_REACH, y + MARK_REACH
    if style == "crosses":
        pen.line([(left, top), (right, bottom)], BLACK, 5)
        pen.line([(left, bottom), (right, top)], BLACK, 5)
    elif style == "dashed line":
        pen.rectangle([left, top, right, bottom], WHITE, BLACK, 3)
    else:
        pen.circle(centre, DOT_RADIUS, BLACK)


def _draw_legend(image: Image.Image, legend: list[Series]) -> None:
    pen = ImageDraw.Draw(image)
    x, y = 132, LINE_HEIGHT / 2
    for series in legend:
        _join(pen, (x, y), (x + 84, y), series.style)
        _mark(pen, (x + 42, y), series.style)
        x += 96 if series.style.endswith("line") else 66
        _write(image, (x, y), series.name, "left")
        x += _lettering(series.name).width + 36


def _draw_matrix(matrix: Matrix) -> Image.Image:
    left, top, cell_height = 220, 2 * LINE_HEIGHT, 96
    size = len(matrix.labels)
    cell_width = (WIDTH - left - 20) / size
    image = Image.new("L", (WIDTH, top + size * cell_height + 20), WHITE)
    pen = ImageDraw.Draw(image)
    _write(image, (left + size * cell_width / 2, LINE_HEIGHT / 2), matrix.across)
    _write(image, (LINE_HEIGHT / 2, top + size * cell_height / 2), matrix.down, turned=True)
    for place, label in enumerate(matrix.labels):
        _write(image, (left + (place + 0.5) * cell_width, top - LINE_HEIGHT / 2), label)
        _write(image, (left - 14, top + (place + 0.5) * cell_height), label, "right")

    largest = max(max(row) for row in matrix.counts)
    for row, counts in enumerate(matrix.counts):
        for column, count in enumerate(counts):
            x, y = left + column * cell_width, top + row * cell_height
            shade = round(WHITE - 90 * count / largest)  # black text stays clear on it
            pen.rectangle([x, y, x + cell_width, y + cell_height], shade, BLACK, 2)
            _write(image, (x + cell_width / 2, y + cell_height / 2), str(count))
    return image


def _write(
    image: Image.Image, at: Point, text: str, align: str = "centre", turned: bool = False
) -> None:
    letters = _lettering(text).rotate(90, expand=True) if turned else _lettering(text)
    shift = {"left": 0, "centre": letters.width / 2, "right": letters.width}[align]
    image.paste(BLACK, (round(at[0] - shift), round(at[1] - letters.height / 2)), letters)


@lru_cache(maxsize=1000)
def _lettering(text: str) -> Image.Image:
    """The text in white on black. It is kept, because the same numbers label many axes."""
    letters = Image.new("L", (math.ceil(_font().getlength(text)), FONT_SIZE + 8))
    ImageDraw.Draw(letters).text((0, letters.height / 2), text, WHITE, _font(), anchor="lm")
    return letters


@cache
def _font() -> ImageFont.FreeTypeFont:
    """The lessons' font. It comes with Matplotlib, which is too slow to import just for this."""
    matplotlib = importlib.util.find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    path = Path(matplotlib.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
    return ImageFont.truetype(path, FONT_SIZE)
