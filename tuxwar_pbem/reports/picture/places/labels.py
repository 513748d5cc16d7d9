"""A place's name with its worth and owner, in the shapes that it may take to find room."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.reports.ground import worth
from tuxwar_pbem.reports.picture import marks, symbols
from tuxwar_pbem.reports.picture.inks import BLACK, COAST, Ink, Livery, look, mix
from tuxwar_pbem.reports.picture.pen import Sprite, Weight, across, down, fits, haloed, length, text
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.scene import Scene

_WIDEST, _LONG = 170, 120
_AFLOAT = mix(COAST, BLACK, 0.4)


class Label(NamedTuple):
    sprite: Sprite
    whole: bool
    """Whether all of the name is there."""


def forms(rules: Rules, port: Viewport, liveries: Mapping[str, Livery], scene: Scene, place: Place) -> Iterator[Label]:
    """The best first."""
    board = port.survey.board
    badge = marks.badges(board, worth.figure(rules, place), liveries, scene, place)
    if port.survey.underlay and board.ground[place] not in (Terrain.CLEAR, Terrain.SEA):
        badge.insert(0, symbols.token(look(board, board.ground[place])))
    size, ink, weight = 14, BLACK, Weight.MEDIUM
    if place in board.pp:
        size, weight = 16, Weight.BOLD
    elif place not in board.names:
        size, ink, weight = 14, _AFLOAT, Weight.ITALIC
    names = (name for each in (size - 2 * port.small, size - 3) for name in _written(place, each, ink, weight))
    return (Label(across([*badge, name.sprite]), name.whole) if badge else name for name in names)


@lru_cache(maxsize=1 << 11)
def _written(name: str, size: int, ink: Ink, weight: Weight) -> list[Label]:
    """On one line, and on two if it has a place to break."""

    def label(*lines: str) -> Label:
        sprite = haloed(down([text(line, size, ink, weight, _WIDEST) for line in lines], -3))
        return Label(sprite, all(fits(line, size, weight, _WIDEST) for line in lines))

    breaks = [index + 1 for index, letter in enumerate(name[:-2]) if letter in " -" and index > 1]
    if not breaks:
        return [label(name)]
    middle = min(breaks, key=lambda index: abs(2 * index - len(name)))
    both = [label(name), label(name[:middle], name[middle:])]
    return both[::-1] if length(name, size, weight) > _LONG else both
