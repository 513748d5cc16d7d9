"""Where areas meet. Outlines need not share their points, since people draw them by hand."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import dist
from typing import TypeAlias

from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.reports.picture.pen import Point
from tuxwar_pbem.reports.picture.places.plane import Polyline, dotted

Pair: TypeAlias = tuple[Place, Place]
_Square: TypeAlias = tuple[float, float]

_SQUARE = 7
"""Two outlines meet where they pass through one square of this many pixels."""
_LONG, _MOST_MEETING = 4, 6


class Borders:
    def __init__(self, rings: Mapping[Place, Sequence[Polyline]]) -> None:
        self._rings = rings
        self._edges = Table[Place, dict[_Square, Point]](self._squares)

    def _squares(self, place: Place) -> dict[_Square, Point]:
        points = (at for ring in self._rings.get(place, ()) for at in dotted([*ring, ring[0]], _SQUARE / 2))
        return {(x // _SQUARE, y // _SQUARE): (x, y) for x, y in points}

    def exists(self, pair: Pair) -> bool:
        return not self._edges[pair[0]].keys().isdisjoint(self._edges[pair[1]].keys())

    def lines(self, pair: Pair) -> list[list[Point]]:
        """The stretches of outline that two areas share."""
        runs: list[list[Point]] = []
        for square, at in self._edges[pair[0]].items():
            if square in self._edges[pair[1]]:
                if not runs or dist(runs[-1][-1], at) > 4 * _SQUARE:
                    runs.append([])
                runs[-1].append(at)
        return runs

    def gate(self, pair: Pair, start: Point, end: Point) -> Point:
        """The point on a border that is least out of the way between two others."""
        return min((at for run in self.lines(pair) for at in run), key=lambda at: dist(start, at) + dist(at, end))

    def long(self) -> list[Pair]:
        """The areas that share more than a corner."""
        meeting: dict[_Square, list[Place]] = {}
        for place in sorted(self._rings):
            for square in self._edges[place]:
                meeting.setdefault(square, []).append(place)
        shared = Counter(pair for each in meeting.values() for pair in combinations(each[:_MOST_MEETING], 2))
        return [pair for pair, count in shared.items() if count >= _LONG]
