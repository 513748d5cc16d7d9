"""The drawn symbols of the ground, and the markers that are put on it."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache
from hashlib import shake_128
from math import cos, hypot, pi, sin

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.terms import Arm, Duty, Terrain
from tuxwar_pbem.reports.picture.figures import Figure, figure_of
from tuxwar_pbem.reports.picture.inks import (
    BLACK,
    BLOOD,
    EARTH,
    GOLD,
    PAPER,
    RIVER,
    ROAD,
    WHITE,
    Ink,
    Look,
    looks,
    mix,
    usual_look,
)
from tuxwar_pbem.reports.picture.pen import Point, Sketch, Sprite
from tuxwar_pbem.reports.picture.pixels.painting import painted
from tuxwar_pbem.reports.picture.window import CORNERS, DOWN, RADIUS


class Gait(StrEnum):
    """How a type's Move compares with that of most troops."""

    SLOW = "Slow troops"
    USUAL = "Troops"
    FAST = "Fast troops"


def scatter(label: str, count: int) -> bytes:
    """Numbers that look haphazard, but are the same every time."""
    return shake_128(label.encode()).digest(count)


def _tree(sketch: Sketch, x: float, y: float, look: Look) -> None:
    sketch.line([(x, y), (x, y + 9)], EARTH, 1.5)
    sketch.disc((x, y), 6.5, look.detail)
    sketch.disc((x - 0.9, y - 0.9), 4.8, mix(look.fill, look.detail, 0.5))


def _peak(sketch: Sketch, x: float, y: float, look: Look) -> None:
    fill, top, left, right = look.fill, (x, y - 13), (x - 15, y + 9), (x + 15, y + 9)
    sketch.shape([left, top, right], mix(fill, PAPER, 0.6))
    sketch.shape([top, (x - 2, y - 4), (x + 3, y + 1), (x + 1, y + 9), right], mix(fill, look.detail, 0.5))
    sketch.line([left, top, right], look.detail, 1.3)


def _tuft(sketch: Sketch, x: float, y: float, look: Look) -> None:
    for lean, height in ((-6, 4), (-3, 7), (0, 9), (3, 7), (6, 4)):
        sketch.line([(x + lean / 2, y + 3), (x + lean, y + 3 - height)], look.detail)
    sketch.line([(x - 9, y + 4), (x + 9, y + 4)], RIVER)
    sketch.line([(x - 4, y + 7), (x + 6, y + 7)], RIVER)


def _dune(sketch: Sketch, x: float, y: float, look: Look) -> None:
    ink = look.detail
    sketch.line([(x - 12, y + 3), (x - 6, y), (x - 1, y - 3), (x + 2, y - 3), (x + 6, y), (x + 11, y + 2)], ink, 1.2)
    for dx, dy in ((1, 1), (4, 4), (-3, 4)):
        sketch.disc((x + dx, y + dy), 0.7, ink)


def _grass(sketch: Sketch, x: float, y: float, look: Look) -> None:
    for lean in (-2.5, 0, 2.5):
        sketch.line([(x + lean / 2, y + 2), (x + lean, y - 2)], look.detail)


_SPARSE = ((-14, -19), (17, -15), (-25, 3), (4, 4), (25, 14), (-9, 24))
_DENSE = ((-17, -22), (1, -23), (18, -21), (-28, -6), (-9, -7), (9, -6), (28, -5))
_DENSE_FOOT = ((-19, 10), (0, 10), (19, 11), (-10, 26), (10, 26))
GROWTH: dict[Terrain, tuple[Callable[[Sketch, float, float, Look], None], tuple[Point, ...]]] = {
    Terrain.CLEAR: (_grass, _SPARSE[1:3] + _SPARSE[5:]),
    Terrain.DESERT: (_dune, _SPARSE),
    Terrain.FOREST: (_tree, _DENSE + _DENSE_FOOT),
    Terrain.MARSH: (_tuft, _SPARSE),
    Terrain.MOUNTAIN: (_peak, ((-11, -16), (14, -12), (-23, 6), (23, 10), (0, 17))),
}


@lru_cache(maxsize=1 << 14)
def variant(place: Place) -> int:
    return scatter(place, 1)[0] % 5


def _spots(kind: Terrain, variant: int) -> list[Point]:
    spots = GROWTH[kind][1]
    jitter = iter(scatter(f"{kind}{variant}", 2 * len(spots)))
    return [(x + next(jitter) % 7 - 3, y + next(jitter) % 7 - 3) for x, y in spots]


@lru_cache(maxsize=64)
def _sprig(kind: Terrain, look: Look) -> Sprite:
    """One tree, peak or tuft."""
    sketch = Sketch(34, 30)
    GROWTH[kind][0](sketch, 0, 0, look)
    return sketch.done()


@lru_cache(maxsize=256)
def growth(kind: Terrain, variant: int, look: Look | None = None) -> Sprite:
    """What covers one hex of land, painted once so that it is laid in one piece."""
    return painted(growth_figure(kind, variant, look or usual_look(kind)))


@lru_cache(maxsize=256)
def growth_figure(kind: Terrain, variant: int, look: Look) -> Figure:
    """The same, without the pixels."""
    sprig = figure_of(_sprig(kind, look))
    return Figure(2 * RADIUS, DOWN, tuple(("put", sprig, *spot) for spot in _spots(kind, variant)))


@lru_cache(maxsize=32)
def swatch(fill: Ink, kind: Terrain | None = None, *, hatched: bool = False, look: Look | None = None) -> Sprite:
    sketch = Sketch(36, 28)
    sketch.box((-18, -14, 18, 14), fill)
    if kind in GROWTH:
        GROWTH[kind][0](sketch, 0, 1 if kind is Terrain.MOUNTAIN else -1, look or usual_look(kind))
    for x in range(-44, 18, 9) if hatched else ():
        sketch.line([(end, 14 + x - end) for end in (max(x, -18), min(x + 28, 18))], mix(fill, BLACK, 0.34))
    sketch.box((-18, -14, 18, 14), None, mix(fill, BLACK, 0.55))
    return sketch.done()


def terrain_key(board: Map) -> Iterator[tuple[Sprite, str]]:
    """A swatch and a name for each terrain that a map has."""
    present = set(board.ground.values())
    for terrain, look in looks(board).items():
        if terrain in present:
            barred = terrain in board.terrain_types and board.terrain_types[terrain].impassable
            yield swatch(look.fill, look.like, look=look), terrain[:1].upper() + terrain[1:] + " (impassable)" * barred


@lru_cache(maxsize=64)
def token(look: Look) -> Sprite:
    """A terrain in little, where the umpire's picture takes the place of the painted ground."""
    sketch = Sketch(36, 36)
    sketch.disc((0, 0), 17.5, look.fill)
    if look.like in GROWTH:
        GROWTH[look.like][0](sketch, 0, 0 if look.like is Terrain.MOUNTAIN else -1, look)
    else:
        for y in (-4, 4):
            sketch.line([(x, y + 2 * sin(x * 0.6)) for x in range(-10, 11)], look.detail, 2)
    sketch.disc((0, 0), 17.5, None, mix(look.fill, BLACK, 0.55), 2)
    return sketch.done().reduce(2)


@lru_cache(maxsize=2)
def settlement(*, city: bool) -> Sprite:
    sketch = Sketch(44, 44)
    if not city:
        sketch.disc((0, 0), 7.5, PAPER, BLACK, 1.5)
        sketch.disc((0, 0), 3, BLACK)
        return sketch.done()
    sketch.disc((0, 0), 18, PAPER, BLACK, 1.6)
    roofs = [(-12, 9), (-12, -1), (-8.5, -5), (-5, -1), (-5, 2), (-3, 2), (-3, -6), (0, -14), (3, -6), (3, 0)]
    sketch.shape([*roofs, (5, 0), (5, -4), (12, -4), (12, 9)], mix(EARTH, BLACK, 0.5))
    for x, y in ((-8.5, 3), (0, -3), (0, 6.5), (8.5, 0), (8.5, 5)):
        sketch.box((x - 1, y - 1.5, x + 1, y + 1.5), PAPER)
    return sketch.done()


@lru_cache(maxsize=1)
def mine() -> Sprite:
    sketch = Sketch(32, 32)
    sketch.disc((0, 0), 14, PAPER, BLACK, 1.3)
    for way in (-1, 1):
        sketch.line([(-7 * way, 8), (5 * way, -5)], BLACK, 1.8)
        sketch.line([(way, -9), (6 * way, -6), (9 * way, -1)], BLACK, 2.6)
    return sketch.done()


@lru_cache(maxsize=8)
def bridge(heading: Point) -> Sprite:
    x, y = heading[0] / hypot(*heading), heading[1] / hypot(*heading)
    sketch = Sketch(32, 32)
    sketch.line([(-9 * x, -9 * y), (9 * x, 9 * y)], ROAD, 9)
    for way in (-1, 1):
        parapet = ((-12, 9 * way), (-8, 5 * way), (8, 5 * way), (12, 9 * way))
        sketch.line([(x * a - y * b, y * a + x * b) for a, b in parapet], BLACK, 2)
    return sketch.done()


@lru_cache(maxsize=16)
def outline(ink: Ink, width: float, scale: float = 0.95, fill: Ink | None = None) -> Sprite:
    sketch = Sketch(round(2 * RADIUS * scale + width) // 2 * 2 + 4, round(DOWN * scale + width) // 2 * 2 + 4)
    sketch.shape([(x * scale, y * scale) for x, y in CORNERS], fill, ink, width)
    return sketch.done()


@lru_cache(maxsize=1)
def battle() -> Sprite:
    sketch = Sketch(30, 30)
    rays = [(7.5 if step % 2 else 13.5, step * pi / 9) for step in range(18)]
    sketch.shape([(reach * sin(turn), reach * cos(turn)) for reach, turn in rays], GOLD, BLOOD, 1.4)
    sketch.disc((0, 0), 3.5, BLOOD)
    return sketch.done()


@lru_cache(maxsize=1)
def meeting() -> Sprite:
    sketch = Sketch(22, 22)
    sketch.disc((0, 0), 10, WHITE, BLOOD, 1.8)
    sketch.line([(0, -6), (0, 2)], BLOOD, 2.6)
    sketch.disc((0, 5.2), 1.6, BLOOD)
    return sketch.done()


@lru_cache(maxsize=1)
def strike() -> Sprite:
    sketch = Sketch(22, 22)
    sketch.disc((0, 0), 10.5, BLOOD, WHITE)
    _aircraft(sketch, WHITE, 1.15)
    return sketch.done()


@lru_cache(maxsize=1)
def walls() -> Sprite:
    return _tower(WHITE, BLACK)


@lru_cache(maxsize=1)
def siege() -> Sprite:
    return _tower(BLOOD, WHITE)


def _tower(ground: Ink, ink: Ink) -> Sprite:
    sketch = Sketch(22, 22)
    sketch.disc((0, 0), 10, ground, ink, 1.2)
    half = ((1.3, -6), (1.3, -3.6), (2.9, -3.6), (2.9, -6), (5.4, -6), (5.4, -1.6), (4, -0.6), (4.4, 6))
    sketch.shape([*half, *((-x, y) for x, y in reversed(half))], ink)
    sketch.box((-1.2, 2, 1.2, 6.2), ground)
    return sketch.done()


@lru_cache(maxsize=1)
def wreck() -> Sprite:
    sketch = Sketch(22, 22)
    sketch.box((-10, -10, 10, 10), BLACK, WHITE, 1, 3)
    for way in (-1, 1):
        sketch.line([(-5.5, -5.5 * way), (5.5, 5.5 * way)], GOLD, 2.6)
    return sketch.done()


def _aircraft(sketch: Sketch, ink: Ink, scale: float) -> None:
    half = ((0, -6.5), (1.2, -5), (1.2, -2.5), (7.5, 0), (7.5, 1.8), (1.1, 1.2), (0.9, 4), (3.4, 5.2), (3.4, 6.3))
    whole = [*half, *((-x, y) for x, y in reversed(half))]
    sketch.shape([(x * scale, y * scale) for x, y in whole], ink)


@lru_cache(maxsize=64)
def emblem(arm: Arm, duty: Duty, ink: Ink, pace: Gait = Gait.USUAL) -> Sprite:
    """A block's class and duty. Troops have a cross, or tracks if fast, or a dot if slow."""
    sketch = Sketch(18, 14)
    if arm is Arm.AIR:
        _aircraft(sketch, ink, 1)
    elif arm is Arm.NAVAL:
        sketch.shape([(-9, 1), (9, 0), (6, 5), (-7, 5)], ink)
        sketch.shape([(-5, 1), (-5, -2), (-2, -2), (-2, -6), (0, -6), (0, -3), (3, -3), (3, 1)], ink)
    else:
        sketch.box((-8, -6, 8, 6), None, ink, 1.2)
        if duty is Duty.SUPPLY:
            sketch.line([(-8, 2), (8, 2)], ink, 1.4)
        elif duty is Duty.RESOURCE:
            sketch.shape([(-7, 5.5), (0, -4.5), (7, 5.5)], ink)
        elif pace is Gait.SLOW:
            sketch.disc((0, 0), 2.6, ink)
        elif pace is Gait.FAST:
            sketch.box((-5.5, -3, 5.5, 3), None, ink, 1.2, 2.8)
        else:
            for way in (-1, 1):
                sketch.line([(-7.5, -5.5 * way), (7.5, 5.5 * way)], ink, 1.1)
    return sketch.done()
