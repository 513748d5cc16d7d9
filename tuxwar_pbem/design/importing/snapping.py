"""Fitting Worldographer's free lines to its hexes.

All is reckoned with the hexes in columns, counted from 1. A map that has them in rows exchanges x and y first.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, pairwise
from typing import TypeVar

from tuxwar_pbem.design.importing.geometry import mean
from tuxwar_pbem.design.importing.sketch import Ring
from tuxwar_pbem.game.map.grid import Corner, around
from tuxwar_pbem.game.map.network import Position

Square = tuple[int, int]
T = TypeVar("T")

HEX = 300
"""A hex's height and width in the file."""
_STRETCH = math.sqrt(3) / 1.5
"""The file's hexes are narrower than true ones."""
_STEP = HEX / 5


def true_shape(at: Position) -> Position:
    return at[0] * _STRETCH, at[1]


def centre(cell: Square) -> Position:
    column, row = cell
    return true_shape((0.75 * HEX * (column - 1) + HEX / 2, HEX * row - HEX / 2 * (column % 2)))


def outline(cell: Square) -> Ring:
    (x, y), radius = centre(cell), HEX / math.sqrt(3)
    return [(x + radius * math.cos(n * math.tau / 6), y + radius * math.sin(n * math.tau / 6)) for n in range(6)]


def cells_by_distance(at: Position) -> list[Square]:
    """The hexes round a point, nearest first."""
    column, row = round((at[0] / _STRETCH - HEX / 2) / (0.75 * HEX)) + 1, round(at[1] / HEX)
    cells = [(column + across, row + down) for across in (-1, 0, 1) for down in (-1, 0, 1, 2)]
    return sorted(cells, key=lambda cell: round(math.dist(centre(cell), at), 3))


def length(line: Ring) -> float:
    """In hexes."""
    return sum(math.dist(*ends) for ends in pairwise(line)) / HEX


def hexes_along(line: Ring, towns: set[Square]) -> list[Square]:
    """A chain of touching hexes, which cuts a corner unless a town is there."""
    chain: list[Square] = []
    for cell in _walk((cells_by_distance(at)[0] for at in _samples(line)), lambda cell: around(*cell), centre):
        while len(chain) > 1 and chain[-1] not in towns and cell in around(*chain[-2]):
            chain.pop()
        chain.append(cell)
    return chain


def hexsides_along(line: Ring) -> list[tuple[Square, ...]]:
    """An unbroken run of hexsides, each as the two hexes that it parts."""
    corners = _walk(map(_corner, _samples(line)), _next_corners, lambda corner: mean(sorted(map(centre, corner))))
    return [tuple(sorted(one & other)) for one, other in pairwise(corners)]


def _corner(at: Position) -> Corner:
    first, *rest = cells_by_distance(at)
    second = next(cell for cell in rest if cell in around(*first))
    return frozenset((first, second, next(c for c in rest if c in around(*first) and c in around(*second))))


def _next_corners(corner: Corner) -> Iterator[Corner]:
    for one, other in combinations(sorted(corner), 2):
        yield frozenset({one, other} | ({*around(*one)} & {*around(*other)}) - corner)


def _samples(line: Ring) -> Iterator[Position]:
    for (x0, y0), (x1, y1) in pairwise(line):
        steps = int(math.hypot(x1 - x0, y1 - y0) / _STEP) + 1
        yield from ((x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps) for step in range(steps + 1))


def _walk(goals: Iterable[T], beside: Callable[[T], Iterable[T]], where: Callable[[T], Position]) -> list[T]:
    """Go through some goals by single steps. A step straight back undoes the one before."""
    path: list[T] = []
    for goal in goals:
        path = path or [goal]
        while path[-1] != goal:
            step = min((math.dist(where(each), where(goal)), n, each) for n, each in enumerate(beside(path[-1])))[2]
            if path[-2:-1] == [step]:
                path.pop()
            else:
                path.append(step)
    return path
