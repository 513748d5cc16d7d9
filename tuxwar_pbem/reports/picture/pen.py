"""Smooth shapes and lettering, as sprites: small transparent pictures that are made once and never changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import floor
from typing import Any, TypeAlias

from PIL import Image

from tuxwar_pbem.reports.picture.figures import FIGURE, Figure, Part, figure_of, traced
from tuxwar_pbem.reports.picture.figures import Point as Point
from tuxwar_pbem.reports.picture.inks import BLACK, PAPER, Ink
from tuxwar_pbem.reports.picture.pixels import painting
from tuxwar_pbem.reports.picture.pixels.letters import Weight as Weight
from tuxwar_pbem.reports.picture.pixels.letters import cover, height_and_baseline
from tuxwar_pbem.reports.picture.pixels.letters import length as length
from tuxwar_pbem.reports.picture.pixels.letters import lettered as lettered

Sprite: TypeAlias = Image.Image
Box: TypeAlias = tuple[float, float, float, float]


class _Drawn(Image.Image):
    """A figure that is given pixels only when they are asked for, as a picture in a file is. Few ever are."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self._mode, self._size, self.info[FIGURE], self._painted = "RGBA", figure[:2], figure, False

    def load(self) -> Any:
        if not self._painted:
            self.im, self._painted = painting.painted(self.info[FIGURE]).im, True
        return super().load()

    def add(self, part: Part) -> None:
        self.info[FIGURE], self._painted = Figure(*self.size, (*self.info[FIGURE].parts, part)), False


def sprite_of(width: int, height: int, *parts: Part) -> Sprite:
    return _Drawn(Figure(width, height, parts))


class Sketch:
    """A sprite in the making. Points are measured from its centre."""

    def __init__(self, width: int, height: int) -> None:
        self._size = width, height
        self._parts: list[Part] = []

    def line(self, points: Sequence[Point], ink: Ink, width: float = 1) -> None:
        self._parts.append(("line", tuple(points), ink, width))

    def shape(self, points: Sequence[Point], fill: Ink | None, edge: Ink | None = None, width: float = 1) -> None:
        if fill:
            self._parts.append(("shape", tuple(points), fill))
        if edge:
            self.line([*points, *points[:2]], edge, width)

    def box(self, box: Box, fill: Ink | None, edge: Ink | None = None, width: float = 1, radius: float = 0) -> None:
        self._parts.append(("box", box, fill, edge, width, radius))

    def disc(self, at: Point, radius: float, fill: Ink | None, edge: Ink | None = None, width: float = 1) -> None:
        self._parts.append(("disc", at, radius, fill, edge, width))

    def done(self) -> Sprite:
        return sprite_of(*self._size, *self._parts)


def blank(width: int, height: int) -> Sprite:
    return sprite_of(width, height)


def copied(sprite: Sprite) -> Sprite:
    """One that more may be put on."""
    return _Drawn(figure_of(sprite))


def cropped(sprite: Sprite, margin: int) -> Sprite:
    """Without a clear margin."""
    return sprite_of(sprite.width - 2 * margin, sprite.height - 2 * margin, ("put", figure_of(sprite), 0, 0))


def trimmed(sprite: Sprite) -> Sprite:
    """Without its clear margins."""
    left, top, right, bottom = sprite.getbbox() or (0, 0, *sprite.size)
    shift = (sprite.width - left - right) / 2, (sprite.height - top - bottom) / 2
    return sprite_of(right - left, bottom - top, ("put", figure_of(sprite), *shift))


@lru_cache(maxsize=1 << 12)
def text(words: str, size: int, ink: Ink = BLACK, weight: Weight = Weight.MEDIUM, room: int = 4000) -> Sprite:
    """One line, with its capitals centred. To fit its room it is narrowed by up to a third, then cut with dots."""
    words = lettered(words).words
    if weight is Weight.ITALIC and max(words, default="") > "\u024f":
        weight = Weight.MEDIUM  # The italic has Latin letters only.
    while len(words) > 1 and not fits(words, size, weight, room):
        words = words.removesuffix("…")[:-1].rstrip() + "…"
    width, (height, baseline) = min(length(words, size, weight) + 1, room), height_and_baseline(size)
    part = "text", words, size, ink, weight, width - 1, baseline - height / 2
    return sprite_of(width, cover(words, size, weight, width).height if lettered(words).fonts else height, part)


def fits(words: str, size: int, weight: Weight, room: int) -> bool:
    return 2 * length(words, size, weight) <= 3 * room


def tinted(sprite: Sprite, ink: Ink) -> Sprite:
    """In one ink, which is as thick as the sprite is light."""
    return sprite_of(*sprite.size, ("tinted", figure_of(sprite), ink))


def haloed(sprite: Sprite, rim: Ink = PAPER) -> Sprite:
    """A sprite with a pale rim, to be read against any ground."""
    return sprite_of(sprite.width + 4, sprite.height + 4, ("haloed", figure_of(sprite), rim))


def put(picture: Image.Image, sprite: Sprite, x: float, y: float) -> None:
    """Lay a sprite on a picture, or on a sprite that is not yet finished, by its centre."""
    width, height = sprite.size
    left, top = floor(x - width / 2 + 0.5), floor(y - height / 2 + 0.5)
    if (parts := traced(picture)) is not None:
        parts.append(("put", figure_of(sprite), left + width / 2, top + height / 2))
    elif isinstance(picture, _Drawn):
        picture.add(_at(picture.size, sprite, left, top))
    elif picture.mode == "RGBA":
        picture.alpha_composite(sprite, (left, top))
    elif isinstance(sprite, _Drawn):
        painting.lay_on(picture, sprite.info[FIGURE], left, top)
    else:
        picture.paste(sprite, (left, top), sprite)


def _at(whole: tuple[int, int], sprite: Sprite, left: int, top: int) -> Part:
    figure = figure_of(sprite)
    return "put", figure, left + (figure.width - whole[0]) / 2, top + (figure.height - whole[1]) / 2


def across(sprites: Sequence[Sprite], gap: int = 0) -> Sprite:
    size = sum(each.width + gap for each in sprites) - gap, max(each.height for each in sprites)
    parts, x = [], 0
    for sprite in sprites:
        parts.append(_at(size, sprite, x, (size[1] - sprite.height) // 2))
        x += sprite.width + gap
    return sprite_of(*size, *parts)


def down(sprites: Sequence[Sprite], gap: int = 0, *, centred: bool = True) -> Sprite:
    size = max(each.width for each in sprites), sum(each.height + gap for each in sprites) - gap
    parts, y = [], 0
    for sprite in sprites:
        parts.append(_at(size, sprite, (size[0] - sprite.width) // 2 if centred else 0, y))
        y += sprite.height + gap
    return sprite_of(*size, *parts)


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
