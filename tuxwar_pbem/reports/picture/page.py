"""The finished picture: a title, the map in its frame, and the margin beneath."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from tuxwar_pbem.game.words import counted
from tuxwar_pbem.reports.picture import inks
from tuxwar_pbem.reports.picture.inks import BLACK, GREY, PAPER
from tuxwar_pbem.reports.picture.pen import Sprite, Weight, in_rows, put, text, wrapped
from tuxwar_pbem.reports.render.direction import marked

LIMIT = 4096
LARGEST_CHART = 3900, 3100
"""In pixels, leaving room for the margins."""
_MARGIN, _HEAD, _GAP, _LEADING = 18, 62, 15, 6
_NARROWEST = 760


def text_width(map_width: int) -> int:
    return max(map_width, _NARROWEST)


def page(
    chart: Image.Image,
    titles: tuple[str, str],
    legend: Sequence[Sequence[Sprite]],
    notes: Sequence[str],
    crowded: Sequence[Sprite],
    palette: bytes,
    noun: str = "hex",
) -> bytes:
    """The parts are joined as palette images, which are a quarter of the size."""
    width = text_width(chart.width)
    key = [row for group in legend for row in in_rows(group, width, _GAP)]
    key += [[_note(line, width)] for note in notes for line in wrapped(note, 15, width)]
    room = LIMIT - _HEAD - chart.height - 2 * _MARGIN - _height(key) - 60
    rows = in_rows(crowded, width, _GAP)
    while rows and _height(rows) > room:
        rows.pop()
    if left := len(crowded) - sum(map(len, rows)):
        more = counted(left, f"more crowded {noun}")
        rows.append([_note(f"No room here for {more}; see the written report.", width)])
    head, foot = _head(titles, width), _foot(rows, key, width)
    picture = Image.new("P", (head.width, min(_HEAD + chart.height + foot.height, LIMIT)), inks.TERRAIN.index(PAPER))
    picture.putpalette(palette)
    x, bottom = (picture.width - chart.width) // 2, _HEAD + chart.height
    for part, corner in ((head, (0, 0)), (chart, (x, _HEAD)), (foot, (0, bottom))):
        picture.paste(inks.indexed(part, palette), corner)
    frame = x - 2, _HEAD - 2, x + chart.width + 1, bottom + 1
    ImageDraw.Draw(picture).rectangle(frame, None, inks.TERRAIN.index(BLACK), 2)
    return _png(picture)


def close_up(chart: Image.Image, crowded: Sequence[Sprite], palette: bytes) -> bytes:
    """A part of the map with no title or legend, and beneath it whatever its hexes had no room for."""
    width = close_up_width(chart.width)
    parts = [chart, _foot(in_rows(crowded, width, _GAP), [], width)] if crowded else [chart]
    picture = Image.new("P", (chart.width, sum(part.height for part in parts)))
    picture.putpalette(palette)
    for part, y in zip(parts, (0, chart.height), strict=False):
        picture.paste(inks.indexed(part, palette), (0, y))
    return _png(picture)


def close_up_width(map_width: int) -> int:
    return map_width - 2 * _MARGIN


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    file.name = "map.png"  # Given a format in place of a name, Pillow imports the code of four others too.
    # Ground in other colours than the usual may be a photograph, which repays the time.
    usual = bytes(picture.getpalette() or ()).startswith(inks.packed(inks.TERRAIN))
    picture.save(file, compress_level=2 if usual else 5)
    return file.getvalue()


def _head(titles: tuple[str, str], width: int) -> Image.Image:
    head = Image.new("RGB", (width + 2 * _MARGIN, _HEAD), PAPER)
    heading = text(marked(titles[1]), 24, BLACK, Weight.MEDIUM, width * 3 // 5)
    title = text(titles[0], 32, BLACK, Weight.BOLD, width - heading.width - 24)
    put(head, title, _MARGIN + title.width / 2, 32)
    put(head, heading, _MARGIN + width - heading.width / 2, 35)
    return head


def _foot(crowded: Sequence[Sequence[Sprite]], key: Sequence[Sequence[Sprite]], width: int) -> Image.Image:
    foot = Image.new("RGB", (width + 2 * _MARGIN, _height(crowded) + 12 * bool(crowded) + _height(key) + 22), PAPER)
    y = _set(foot, crowded, 14, centred=False)
    if crowded:
        ImageDraw.Draw(foot).line((_MARGIN, y + 4, _MARGIN + width, y + 4), GREY)
        y += 12
    _set(foot, key, y, centred=True)
    return foot


def _note(words: str, width: int) -> Sprite:
    return text(marked(words), 15, BLACK, Weight.MEDIUM, width)


def _height(rows: Sequence[Sequence[Sprite]]) -> int:
    return sum(max(each.height for each in row) + _LEADING for row in rows)


def _set(picture: Image.Image, rows: Sequence[Sequence[Sprite]], y: int, *, centred: bool) -> int:
    for row in rows:
        x, height = _MARGIN, max(each.height for each in row)
        for sprite in row:
            put(picture, sprite, x + sprite.width / 2, y + (height if centred else sprite.height) / 2)
            x += sprite.width + _GAP
        y += height + _LEADING
    return y
