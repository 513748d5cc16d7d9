"""The finished picture: a title, the map in its frame, and the margin beneath."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageDraw

from tuxwar_pbem.game.words import counted
from tuxwar_pbem.reports.picture import inks
from tuxwar_pbem.reports.picture.figures import Part, figure_of
from tuxwar_pbem.reports.picture.inks import BLACK, GREY, PAPER
from tuxwar_pbem.reports.picture.pen import Sketch, Sprite, Weight, in_rows, put, text, wrapped
from tuxwar_pbem.reports.picture.pixels.png import png_of
from tuxwar_pbem.reports.picture.vector import svg
from tuxwar_pbem.reports.render.direction import marked

LIMIT = 4096
LARGEST_CHART = 3900, 3100
"""In pixels, leaving room for the margins."""
_MARGIN, _HEAD, _GAP, _LEADING = 18, 62, 15, 6
_NARROWEST = 760
_HASTY, _TIGHT = 2, 6
"""How hard a picture is compressed. The second takes two thirds as long again, and saves a tenth."""

Placed: TypeAlias = tuple[Sprite, float, float]
"""With its centre."""


def text_width(map_width: int) -> int:
    return max(map_width, _NARROWEST)


class PageLayout(NamedTuple):
    size: tuple[int, int]
    chart: tuple[int, int, int, int]
    head: Sequence[Placed]
    foot: Sequence[Placed]
    """Measured from the foot of the chart."""


def laid_out(
    chart: tuple[int, int],
    titles: tuple[str, str],
    legend: Sequence[Sequence[Sprite]],
    notes: Sequence[str],
    crowded: Sequence[Sprite],
    noun: str = "hex",
) -> PageLayout:
    width, bottom = text_width(chart[0]), _HEAD + chart[1]
    key = [row for group in legend for row in in_rows(group, width, _GAP)]
    key += [[_note(line, width)] for note in notes for line in wrapped(note, 15, width)]
    room = LIMIT - bottom - 2 * _MARGIN - _height(key) - 60
    rows = in_rows(crowded, width, _GAP)
    while rows and _height(rows) > room:
        rows.pop()
    if left := len(crowded) - sum(map(len, rows)):
        more = counted(left, f"more crowded {noun}")
        rows.append([_note(f"No room here for {more}; see the written report.", width)])
    (foot, height), x = _foot(rows, key, width), (width - chart[0]) // 2 + _MARGIN
    size = width + 2 * _MARGIN, min(bottom + height, LIMIT)
    return PageLayout(size, (x, _HEAD, x + chart[0], bottom), _head(titles, width), foot)


def page(
    chart: Image.Image,
    titles: tuple[str, str],
    legend: Sequence[Sequence[Sprite]],
    notes: Sequence[str],
    crowded: Sequence[Sprite],
    palette: bytes,
    noun: str = "hex",
) -> bytes:
    return as_png(joined(laid_out(chart.size, titles, legend, notes, crowded, noun), chart, palette))


def joined(layout: PageLayout, chart: Image.Image, palette: bytes) -> Image.Image:
    """The parts are joined as palette images, which are a quarter of the size."""
    (width, height), (left, top, right, bottom) = layout.size, layout.chart
    head, foot = _strip(layout.head, width, top), _strip(layout.foot, width, height - bottom)
    picture = Image.new("P", layout.size, inks.TERRAIN.index(PAPER))
    picture.putpalette(palette)
    for part, corner in ((head, (0, 0)), (chart, (left, top)), (foot, (0, bottom))):
        picture.paste(inks.indexed(part, palette), corner)
    frame = left - 2, top - 2, right + 1, bottom + 1
    ImageDraw.Draw(picture).rectangle(frame, None, inks.TERRAIN.index(BLACK), 2)
    return picture


def as_svg(layout: PageLayout, ground: str, marks: Iterable[Part]) -> bytes:
    markup, (left, top, right, bottom) = svg.Markup("m"), layout.chart
    placed = [*layout.head, *((sprite, x, y + bottom) for sprite, x, y in layout.foot)]
    body = [
        markup.box((0, 0, *layout.size), PAPER),
        f'<svg x="{left}" y="{top}" width="{right - left}" height="{bottom - top}">{ground}{markup.of(marks)}</svg>',
        markup.box((left - 2, top - 2, right + 2, bottom + 2), None, BLACK, 2),
        *(markup.put(figure_of(sprite), x, y) for sprite, x, y in placed),
    ]
    return svg.document(layout.size, markup.definitions + "".join(body))


def close_up(chart: Image.Image, crowded: Sequence[Sprite], palette: bytes) -> bytes:
    """A part of the map with no title or legend, and beneath it whatever its hexes had no room for."""
    parts, width = [chart], close_up_width(chart.width)
    if crowded:
        foot, height = _foot(in_rows(crowded, width, _GAP), [], width)
        parts.append(_strip(foot, chart.width, height))
    picture = Image.new("P", (chart.width, sum(part.height for part in parts)))
    picture.putpalette(palette)
    for part, y in zip(parts, (0, chart.height), strict=False):
        picture.paste(inks.indexed(part, palette), (0, y))
    return as_png(picture)


def close_up_width(map_width: int) -> int:
    return map_width - 2 * _MARGIN


def as_png(picture: Image.Image, *, hasty: bool = False) -> bytes:
    # Land in other colours than the usual may be a photograph, which repays the time.
    usual = bytes(picture.getpalette() or ()).startswith(inks.packed(inks.TERRAIN))
    return png_of(picture, _HASTY if hasty and usual else _TIGHT)


def _strip(placed: Iterable[Placed], width: int, height: int) -> Image.Image:
    strip = Image.new("RGB", (width, height), PAPER)
    for sprite, x, y in placed:
        put(strip, sprite, x, y)
    return strip


def _head(titles: tuple[str, str], width: int) -> list[Placed]:
    heading = text(marked(titles[1]), 24, BLACK, Weight.MEDIUM, width * 3 // 5)
    title = text(titles[0], 32, BLACK, Weight.BOLD, width - heading.width - 24)
    return [(title, _MARGIN + title.width / 2, 32), (heading, _MARGIN + width - heading.width / 2, 35)]


def _foot(crowded: Sequence[Sequence[Sprite]], key: Sequence[Sequence[Sprite]], width: int) -> tuple[list[Placed], int]:
    """What is in it, and its height."""
    placed, y = list(_set(crowded, 14, centred=False)), 14 + _height(crowded)
    if crowded:
        rule = Sketch(width, 1)
        rule.box((-width / 2, -0.5, width / 2, 0.5), GREY)
        placed.append((rule.done(), _MARGIN + width / 2, y + 4.5))
        y += 12
    return [*placed, *_set(key, y, centred=True)], y + _height(key) + 8


def _note(words: str, width: int) -> Sprite:
    return text(marked(words), 15, BLACK, Weight.MEDIUM, width)


def _height(rows: Sequence[Sequence[Sprite]]) -> int:
    return sum(max(each.height for each in row) + _LEADING for row in rows)


def _set(rows: Sequence[Sequence[Sprite]], y: int, *, centred: bool) -> Iterator[Placed]:
    for row in rows:
        x, height = _MARGIN, max(each.height for each in row)
        for sprite in row:
            yield sprite, x + sprite.width / 2, y + (height if centred else sprite.height) / 2
            x += sprite.width + _GAP
        y += height + _LEADING
