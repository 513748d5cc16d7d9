"""The finished picture: a title, the map in its frame, and the margin beneath."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from tuxwar_pbem.game.words import counted
from tuxwar_pbem.reports.picture import inks
from tuxwar_pbem.reports.picture.inks import BLACK, GREY, PAPER
from tuxwar_pbem.reports.picture.pen import Sprite, Weight, in_rows, put, text, wrapped

LIMIT = 4096
_MARGIN, _HEAD, _GAP, _LEADING = 18, 62, 17, 6
_NARROWEST = 760


def text_width(map_width: int) -> int:
    return max(map_width, _NARROWEST)


def page(
    chart: Image.Image,
    titles: tuple[str, str],
    legend: Sequence[Sequence[Sprite]],
    notes: Sequence[str],
    crowded: Sequence[Sprite],
) -> Image.Image:
    width = text_width(chart.width)
    key = [row for group in legend for row in in_rows(group, width, _GAP)]
    key += [[_note(line, width)] for note in notes for line in wrapped(note, 15, width)]
    room = LIMIT - _HEAD - chart.height - 2 * _MARGIN - _height(key) - 60
    rows = in_rows(crowded, width, _GAP)
    while rows and _height(rows) > room:
        rows.pop()
    if left := len(crowded) - sum(map(len, rows)):
        rows.append(
            [_note(f"No room here for {counted(left, 'more crowded hex')}: the text lists every block.", width)]
        )
    foot = _HEAD + chart.height + 14
    bottom = foot + _height(rows) + (12 if rows else 0) + _height(key) + 8
    picture = Image.new("RGB", (width + 2 * _MARGIN, min(bottom, LIMIT)), PAPER)
    draw, x = ImageDraw.Draw(picture), (picture.width - chart.width) // 2
    picture.paste(chart, (x, _HEAD))
    draw.rectangle((x - 2, _HEAD - 2, x + chart.width + 1, _HEAD + chart.height + 1), None, BLACK, 2)
    heading = text(titles[1], 24, BLACK, Weight.MEDIUM, width * 3 // 5)
    title = text(titles[0], 32, BLACK, Weight.BOLD, width - heading.width - 24)
    put(picture, title, _MARGIN + title.width / 2, 32)
    put(picture, heading, _MARGIN + width - heading.width / 2, 35)
    if rows:
        foot = _set(picture, rows, foot, centred=False) + 12
        draw.line((_MARGIN, foot - 8, _MARGIN + width, foot - 8), GREY)
    _set(picture, key, foot, centred=True)
    return picture


def _note(words: str, width: int) -> Sprite:
    return text(words, 15, BLACK, Weight.MEDIUM, width)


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


def png(picture: Image.Image, palette: bytes) -> bytes:
    file = BytesIO()
    inks.indexed(picture, palette).save(file, "PNG", compress_level=3)
    return file.getvalue()
