"""The colours of a map, and the fixed palette that makes its file small and quick to write."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from threading import Lock
from typing import NamedTuple, TypeAlias

from PIL import Image

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.colours import channels

Ink: TypeAlias = tuple[int, int, int]

WHITE = (255, 255, 255)
PAPER = (248, 244, 232)
BLACK = (32, 32, 36)
GREY = (112, 112, 116)
GOLD = (255, 212, 64)
BLOOD = (168, 28, 28)
SHALLOWS = (204, 228, 236)
RIVER = (76, 144, 196)
COAST = (64, 108, 140)
ROAD = (252, 232, 176)
EARTH = (116, 84, 52)
FOREIGN = (216, 212, 204)
BOARD = (112, 72, 128)
FOG, FOGGINESS = (108, 112, 128), 0.25
HEAT = ((255, 236, 160), (252, 188, 88), (232, 116, 48), (176, 44, 40), (88, 16, 52))

FILL = {
    Terrain.SEA: (172, 208, 228),
    Terrain.CLEAR: (232, 232, 192),
    Terrain.DESERT: (244, 220, 164),
    Terrain.FOREST: (176, 204, 148),
    Terrain.MARSH: (196, 220, 196),
    Terrain.MOUNTAIN: (208, 192, 152),
}
DETAIL = {
    Terrain.CLEAR: (184, 192, 132),
    Terrain.DESERT: (196, 156, 88),
    Terrain.FOREST: (76, 124, 76),
    Terrain.MARSH: (68, 124, 120),
    Terrain.MOUNTAIN: EARTH,
}
_TINTS = ((150, 100, 50), (60, 130, 110), (130, 100, 170), (210, 110, 100), (90, 100, 120), (200, 180, 20))


class Livery(NamedTuple):
    """How a side is shown."""

    ink: Ink
    letters: str
    """Empty if lightness alone tells the sides apart."""


def mix(one: Ink, other: Ink, share: float) -> Ink:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def lightness(ink: Ink) -> float:
    return 0.299 * ink[0] + 0.587 * ink[1] + 0.114 * ink[2]


def legible_on(ink: Ink) -> Ink:
    return BLACK if lightness(ink) > 125 else WHITE


def shaded(ink: Ink) -> Ink:
    """A colour as it looks where a side cannot see."""
    return mix(ink, FOG, FOGGINESS)


def _between(one: Ink, other: Ink, count: int) -> list[Ink]:
    return [mix(one, other, step / (count + 1)) for step in range(1, count + 1)]


def _terrain_inks() -> tuple[Ink, ...]:
    grounds = [*FILL.values(), SHALLOWS, FOREIGN]
    inks = [*grounds, *DETAIL.values(), RIVER, COAST, ROAD, BOARD, PAPER, BLACK]
    inks += [mix(ground, BLACK, share) for ground in grounds for share in (0.08, 0.18, 0.34, 0.55)]
    inks += chain(*(_between(FILL[kind], detail, 3) for kind, detail in DETAIL.items()))
    inks += _between(SHALLOWS, FILL[Terrain.SEA], 3) + _between(SHALLOWS, COAST, 2) + _between(SHALLOWS, RIVER, 2)
    inks += _between(ROAD, EARTH, 3) + _between(FOREIGN, BOARD, 2)
    return tuple(dict.fromkeys(inks))


TERRAIN = _terrain_inks()
"""The colours of the ground on a map that has no picture and no terrain of its own."""
PICTURE_INKS = 52

_FIXED = TERRAIN.index(BLACK) + 1
"""So many of them keep their places on every map."""


class Look(NamedTuple):
    """How a terrain is drawn."""

    like: Terrain
    """Whose trees, peaks or dunes it has."""
    fill: Ink
    detail: Ink


def look(board: Map, terrain: str) -> Look:
    """One of the umpire's own that has no colour gets a tint of the terrain that it is like, to tell the two apart."""
    like, own = board.look(terrain), board.terrain_types.get(terrain)
    if own and own.colour:
        fill = channels(f"#{own.colour}")
    elif terrain == like:
        return usual_look(like)
    else:
        alike = [word for word, kind in board.terrain_types.items() if kind.like is like and word != like]
        fill = mix(FILL[like], _TINTS[alike.index(terrain) % len(_TINTS)], 0.3)
    # Pillow matches a colour to a palette by its upper six bits.
    fill = fill[0] & ~3, fill[1] & ~3, fill[2] & ~3
    return Look(like, fill, mix(fill, BLACK if lightness(fill) > 90 else WHITE, 0.45))


def looks(board: Map) -> dict[str, Look]:
    """Every terrain that a map may have, the built-in ones first."""
    return {terrain: look(board, terrain) for terrain in (*Terrain, *board.terrain_types)}


def shallows(water: Ink) -> Ink:
    return SHALLOWS if water == FILL[Terrain.SEA] else mix(water, WHITE, 0.3)


def usual_look(kind: Terrain) -> Look:
    return Look(kind, FILL[kind], DETAIL.get(kind, COAST))


def ground(board: Map, picture: Sequence[Ink] = ()) -> tuple[Ink, ...]:
    """The colours of a map's ground, with those of its picture. There are always as many as `TERRAIN` has."""
    own = [each for each in looks(board).values() if each != usual_look(each.like)]
    if not own and not picture:
        return TERRAIN
    inks = [*(each.fill for each in own), *picture, *(each.detail for each in own)]
    inks += [shallows(each.fill) for each in own if each.like is Terrain.SEA]
    used = own if picture else [*own, *map(usual_look, Terrain)]
    fills = FOREIGN, *(each.fill for each in used)
    # Blends come in the order of their use, since there may not be room for all.
    inks += [mix(fill, BLACK, 0.18) for fill in fills] + _between(PAPER, BLACK, 4)
    inks += [mix(each.fill, each.detail, 0.5) for each in used] + _between(ROAD, EARTH, 2)
    inks += [mix(SHALLOWS, other, 0.5) for other in (FILL[Terrain.SEA], COAST, RIVER)]
    inks += [mix(fill, BLACK, share) for share in (0.34, 0.08, 0.55) for fill in fills]
    rest = [ink for ink in dict.fromkeys([*inks, *TERRAIN]) if ink not in TERRAIN[:_FIXED]]
    return (*TERRAIN[:_FIXED], *rest)[: len(TERRAIN)]


def chief(picture: Image.Image, count: int) -> tuple[Ink, ...]:
    """The few colours that best stand for all of a picture's. A rare one, such as a river's, is not lost."""
    sample = picture.resize((min(picture.width, 256), min(picture.height, 256)), Image.Resampling.NEAREST)
    found = sample.quantize(count, Image.Quantize.MAXCOVERAGE, kmeans=40).getpalette() or []
    return tuple(zip(found[0::3], found[1::3], found[2::3], strict=True))[:count]


def palette(accents: Sequence[Ink], terrain: Sequence[Ink] = TERRAIN) -> bytes:
    """The ground's colours, the same again shaded, and as many tints and shades of each accent as there is room for."""
    inks = [*terrain, *map(shaded, terrain), WHITE, GOLD, BLOOD, *_between(WHITE, BLACK, 11)]
    inks += _between(BLOOD, WHITE, 3) + _between(GOLD, BLOOD, 2) + _between(GOLD, BLACK, 2) + list(accents)
    steps = min(7, (256 - len(inks)) // (2 * len(accents) or 1))
    for accent in accents:
        inks += _between(accent, WHITE, steps) + _between(accent, BLACK, steps)
    return packed(inks[:256])


def packed(inks: Iterable[Ink]) -> bytes:
    return bytes(chain(*inks))


_MATCHING = Lock()
"""Pillow fills in a look-up table on a palette's image as it works, so threads take turns with it."""


@lru_cache(maxsize=4)
def _holder(colours: bytes) -> Image.Image:
    holder = Image.new("P", (1, 1))
    holder.putpalette(colours)
    return holder


def indexed(picture: Image.Image, colours: bytes) -> Image.Image:
    with _MATCHING:
        return picture.quantize(palette=_holder(colours), dither=Image.Dither.NONE)
