"""Smooth shapes and lettering, as sprites: small transparent pictures that are made once and never changed."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from math import floor
from typing import TYPE_CHECKING, TypeAlias
from unicodedata import normalize

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from tuxwar_pbem.game.words import printable
from tuxwar_pbem.reports.picture.figures import Part, add, figure_of, noted, traced
from tuxwar_pbem.reports.picture.fonts import Lettering, lettering, shipped
from tuxwar_pbem.reports.picture.inks import BLACK, PAPER, Ink

if TYPE_CHECKING:
    from tuxwar_pbem.reports.picture.shaping import Glyph

Sprite: TypeAlias = Image.Image
Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]

_MOST_PAIRS = 1 << 11
_FINE = 4
"""Pillow draws hard edges, so shapes are drawn this many times too large and then reduced."""


class Weight(StrEnum):
    REGULAR = "Regular"
    MEDIUM = "Semibold"
    BOLD = "Bold"
    ITALIC = "SemiboldIt"


_THICKENING = {Weight.MEDIUM: 0.015, Weight.BOLD: 0.028}
"""For a borrowed font, in ems. Any more would fill in a Chinese character."""


class Sketch:
    """A sprite in the making. Points are measured from its centre."""

    def __init__(self, width: int, height: int) -> None:
        self._image = blank(width * _FINE, height * _FINE)
        self._draw = ImageDraw.Draw(self._image)
        self._parts: list[Part] = []

    def _fine(self, points: Iterable[Point]) -> list[Point]:
        width, height = self._image.size
        return [(x * _FINE + (width - 1) / 2, y * _FINE + (height - 1) / 2) for x, y in points]

    def line(self, points: Sequence[Point], ink: Ink, width: float = 1) -> None:
        self._draw.line(self._fine(points), ink, round(width * _FINE), joint="curve")
        self._parts.append(("line", tuple(points), ink, width))

    def shape(self, points: Sequence[Point], fill: Ink | None, edge: Ink | None = None, width: float = 1) -> None:
        if fill:
            self._draw.polygon(self._fine(points), fill)
            self._parts.append(("shape", tuple(points), fill))
        if edge:
            self.line([*points, *points[:2]], edge, width)

    def box(self, box: Box, fill: Ink | None, edge: Ink | None = None, width: float = 1, radius: float = 0) -> None:
        (left, top), (right, bottom) = self._fine([box[:2], box[2:]])
        corners = round(left + 0.5), round(top + 0.5), round(right - 0.5), round(bottom - 0.5)
        self._draw.rounded_rectangle(corners, round(radius * _FINE), fill, edge, round(width * _FINE))
        self._parts.append(("box", box, fill, edge, width, radius))

    def disc(self, at: Point, radius: float, fill: Ink | None, edge: Ink | None = None, width: float = 1) -> None:
        corners = self._fine([(at[0] - radius, at[1] - radius), (at[0] + radius, at[1] + radius)])
        self._draw.ellipse(corners, fill, edge, round(width * _FINE))
        self._parts.append(("disc", at, radius, fill, edge, width))

    def done(self) -> Sprite:
        return noted(self._image.reduce(_FINE), *self._parts)


def blank(width: int, height: int) -> Sprite:
    return noted(Image.new("RGBA", (width, height)))


def cropped(sprite: Sprite, margin: int) -> Sprite:
    box = margin, margin, sprite.width - margin, sprite.height - margin
    return noted(sprite.crop(box), ("put", figure_of(sprite), 0, 0))


def trimmed(sprite: Sprite) -> Sprite:
    """Without its clear margins."""
    left, top, right, bottom = box = sprite.getbbox() or (0, 0, *sprite.size)
    shift = (sprite.width - left - right) / 2, (sprite.height - top - bottom) / 2
    return noted(sprite.crop(box), ("put", figure_of(sprite), *shift))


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


@lru_cache(maxsize=1 << 12)
def text(words: str, size: int, ink: Ink = BLACK, weight: Weight = Weight.MEDIUM, room: int = 4000) -> Sprite:
    """One line, with its capitals centred. To fit its room it is narrowed by up to a third, then cut with dots."""
    words = lettered(words).words
    if weight is Weight.ITALIC and max(words, default="") > "\u024f":
        weight = Weight.MEDIUM  # The italic has Latin letters only.
    while len(words) > 1 and not fits(words, size, weight, room):
        words = words.removesuffix("…")[:-1].rstrip() + "…"
    line, width, height = lettered(words), length(words, size, weight) + 1, size + size // 4 + 1
    baseline = round(height / 2 + size * 0.33)
    if line.fonts:
        from tuxwar_pbem.reports.picture.shaping import inked

        cover = inked(_shaped(line, size, weight)[0], width, height, baseline)
    else:
        cover, x = Image.new("L", (width, height)), 0
        draw = ImageDraw.Draw(cover)
        for letter in line.words:
            if letter != " ":
                inked_letter, left, top = _letter(letter, size, weight)
                draw.bitmap((x + left, baseline + top), inked_letter, 255)
            x += _advance(letter, size, weight)
    if cover.width > room:
        cover = cover.resize((room, cover.height), Image.Resampling.LANCZOS)
    return noted(tinted(cover, ink), ("text", words, size, ink, weight, cover.width - 1, baseline - height / 2))


def fits(words: str, size: int, weight: Weight, room: int) -> bool:
    return 2 * length(words, size, weight) <= 3 * room


def tinted(cover: Image.Image, ink: Ink) -> Sprite:
    sprite = Image.new("RGBA", cover.size, ink)
    sprite.putalpha(cover)
    return noted(sprite, ("tinted", figure_of(cover), ink))


_SPREAD = bytes(min(255, level * 5) for level in range(256))


def haloed(sprite: Sprite, rim: Ink = PAPER) -> Sprite:
    """A sprite with a pale rim, to be read against any ground."""
    cover = Image.new("L", (sprite.width + 4, sprite.height + 4))
    cover.paste(sprite.getchannel("A"), (2, 2))
    # Pillow's `point` would take longer over the table than over these few pixels.
    spread = cover.filter(ImageFilter.BoxBlur(1.4)).tobytes().translate(_SPREAD)
    rimmed = tinted(Image.frombytes("L", cover.size, spread), rim)
    rimmed.alpha_composite(sprite, (2, 2))
    return noted(rimmed, ("haloed", figure_of(sprite), rim))


def put(picture: Image.Image, sprite: Sprite, x: float, y: float) -> None:
    """Lay a sprite on a picture, or on a sprite that is not yet finished, by its centre."""
    corner = floor(x - sprite.width / 2 + 0.5), floor(y - sprite.height / 2 + 0.5)
    if picture.mode == "RGBA":
        picture.alpha_composite(sprite, corner)
        _note(picture, sprite, corner)
    elif (parts := traced(picture)) is not None:
        parts.append(("put", figure_of(sprite), corner[0] + sprite.width / 2, corner[1] + sprite.height / 2))
    else:
        picture.paste(sprite, corner, sprite)


def _note(whole: Sprite, sprite: Sprite, corner: tuple[int, int]) -> None:
    x, y = corner[0] + (sprite.width - whole.width) / 2, corner[1] + (sprite.height - whole.height) / 2
    add(whole, ("put", figure_of(sprite), x, y))


def _paste(whole: Sprite, sprite: Sprite, corner: tuple[int, int]) -> None:
    whole.paste(sprite, corner)
    _note(whole, sprite, corner)


def across(sprites: Sequence[Sprite], gap: int = 0) -> Sprite:
    row = blank(sum(each.width + gap for each in sprites) - gap, max(each.height for each in sprites))
    x = 0
    for sprite in sprites:
        _paste(row, sprite, (x, (row.height - sprite.height) // 2))
        x += sprite.width + gap
    return row


_pairs: dict[tuple[int, int, int], tuple[Sprite, ...]] = {}


def beside(left: Sprite, right: Sprite, gap: int = 0) -> Sprite:
    """`across`, for a pair that recurs from map to map."""
    if (found := _pairs.get(key := (id(left), id(right), gap))) is None:
        if len(_pairs) >= _MOST_PAIRS:
            _pairs.clear()
        # Both are held, so that no other can come to have either's id.
        found = _pairs[key] = across([left, right], gap), left, right
    return found[0]


def down(sprites: Sequence[Sprite], gap: int = 0, *, centred: bool = True) -> Sprite:
    column = blank(max(each.width for each in sprites), sum(each.height + gap for each in sprites) - gap)
    y = 0
    for sprite in sprites:
        _paste(column, sprite, ((column.width - sprite.width) // 2 if centred else 0, y))
        y += sprite.height + gap
    return column


def in_rows(sprites: Iterable[Sprite], width: int, gap: int) -> list[list[Sprite]]:
    """Sprites broken into rows, as words are into lines."""
    rows: list[list[Sprite]] = []
    used = width
    for sprite in sprites:
        if not rows or used + sprite.width > width:
            rows.append([])
            used = 0
        rows[-1].append(sprite)
        used += sprite.width + gap
    return rows


def wrapped(words: str, size: int, width: int) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and length(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
