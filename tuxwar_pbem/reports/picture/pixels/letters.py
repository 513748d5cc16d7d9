"""A line of lettering: how long it is, and which pixels it covers."""

from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING
from unicodedata import normalize

from PIL import Image, ImageDraw, ImageFont

from tuxwar_pbem.game.words import printable
from tuxwar_pbem.reports.picture.fonts import Lettering, lettering, shipped

if TYPE_CHECKING:
    from tuxwar_pbem.reports.picture.shaping import Glyph


class Weight(StrEnum):
    REGULAR = "Regular"
    MEDIUM = "Semibold"
    BOLD = "Bold"
    ITALIC = "SemiboldIt"


_THICKENING = {Weight.MEDIUM: 0.015, Weight.BOLD: 0.028}
"""For a borrowed font, in ems. Any more would fill in a Chinese character."""


@lru_cache(maxsize=64)
def _font(size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so the lettering does not depend on the machine's libraries.
    return ImageFont.truetype(shipped(weight), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1 << 12)
def _advance(letter: str, size: int, weight: Weight) -> int:
    return round(_font(size, weight).getlength(letter))


@lru_cache(maxsize=1 << 12)
def _letter(letter: str, size: int, weight: Weight) -> tuple[Image.Image, int, int]:
    """Its ink, and where that lies from its place on the baseline. To draw each anew would be most of a map's cost."""
    ink, (left, top) = _font(size, weight).getmask2(letter, "L", anchor="ls")
    return Image.frombytes("L", ink.size, bytes(ink)), left, top


@lru_cache(maxsize=1 << 12)
def lettered(words: str) -> Lettering:
    return lettering(normalize("NFC", " ".join(printable(words[:300]).split())))


def _shaped(line: Lettering, size: int, weight: Weight) -> tuple[list["Glyph"], float]:
    from tuxwar_pbem.reports.picture.shaping import shaped

    return shaped(line.words, line.fonts, shipped(weight), size, _THICKENING.get(weight, 0))


@lru_cache(maxsize=1 << 12)
def length(words: str, size: int, weight: Weight = Weight.MEDIUM) -> int:
    line = lettered(words)
    if line.fonts:
        return round(_shaped(line, size, weight)[1])
    return sum(_advance(letter, size, weight) for letter in line.words)


def height_and_baseline(size: int) -> tuple[int, int]:
    """Of a line in the shipped font, with its capitals centred. Other scripts may need more above and below."""
    height = size + size // 4 + 1
    return height, round(height / 2 + size * 0.33)


@lru_cache(maxsize=1 << 12)
def cover(words: str, size: int, weight: Weight, room: int) -> Image.Image:
    """A mask, narrowed to `room` if it would be wider."""
    line, width, (height, baseline) = lettered(words), length(words, size, weight) + 1, height_and_baseline(size)
    if line.fonts:
        from tuxwar_pbem.reports.picture.shaping import inked

        mask = inked(_shaped(line, size, weight)[0], width, height, baseline)
    else:
        mask, x = Image.new("L", (width, height)), 0
        draw = ImageDraw.Draw(mask)
        for letter in line.words:
            if letter != " ":
                inked_letter, left, top = _letter(letter, size, weight)
                draw.bitmap((x + left, baseline + top), inked_letter, 255)
            x += _advance(letter, size, weight)
    return mask.resize((room, mask.height), Image.Resampling.LANCZOS) if mask.width > room else mask
