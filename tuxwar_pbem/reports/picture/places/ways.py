"""How each link is shown, and where the rivers run that the links cross."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property, lru_cache
from math import dist, pi, sin
from typing import NamedTuple

from tuxwar_pbem.reports.picture.inks import COAST, EARTH
from tuxwar_pbem.reports.picture.lines import Stroke
from tuxwar_pbem.reports.picture.pen import Point
from tuxwar_pbem.reports.picture.places import plane
from tuxwar_pbem.reports.picture.places.borders import Pair
from tuxwar_pbem.reports.picture.places.plane import Buckets, Polyline
from tuxwar_pbem.reports.picture.places.survey import Survey
from tuxwar_pbem.reports.picture.terrain import ROADS

_FURTHEST, _BANK = 420, 9
_STUBS = 130, 90, 60, 34, 20
"""How far a river runs on from its last crossing: the most that no link is in the way of."""


class LinkKind(StrEnum):
    """In the order that they are drawn, by their words in the legend."""

    LANE = "Sea lane"
    TRACK = "Track, no road"
    ROAD = "Road"


STROKES = {
    LinkKind.LANE: (Stroke(COAST, 1.7, 11, 0.5),),
    LinkKind.TRACK: (Stroke(EARTH, 2.2, 9, 0.4),),
    LinkKind.ROAD: ROADS,
}


class Crossing(NamedTuple):
    """Where a link meets a river, and the link's heading there."""

    at: Point
    way: Point


class Ways:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._board = survey, survey.board
        kinds = {pair: self._kind(pair) for pair in survey.pairs}
        borders = set(filter(survey.borders.exists, kinds))
        by_land = {kinds[pair] for pair in borders if pair not in self._board.river_sides} - {LinkKind.LANE}
        self.all_roads = by_land == {LinkKind.ROAD}
        """Whether a road crosses every border, so that there is no need to draw any."""
        self.drawn = {
            pair: kind
            for pair, kind in kinds.items()
            if pair not in borders or (kind is LinkKind.ROAD and not self.all_roads)
        }
        self.borders = len(self.drawn) < len(kinds)
        """Whether some links are shown only by a shared border."""

    def _kind(self, pair: Pair) -> LinkKind:
        if self._survey.by_sea(pair):
            return LinkKind.LANE
        return LinkKind.ROAD if pair in self._roads else LinkKind.TRACK

    @cached_property
    def _roads(self) -> set[Pair]:
        """With those that run into foreign places, which the rules leave out."""
        return {(min(road), max(road)) for road in self._board.roads}

    @cached_property
    def barriers(self) -> list[Polyline]:
        """The borders on land that no link crosses."""
        survey = self._survey
        shut = (p for p in survey.borders.long() if p[1] not in self._board.touching[p[0]] and not survey.by_sea(p))
        return [run for pair in shut for run in survey.borders.lines(pair) if len(run) > 1]

    @cached_property
    def crossings(self) -> dict[Pair, Crossing]:
        survey, found = self._survey, {}
        for pair in sorted(pair for pair in self._board.river_sides if pair[0] < pair[1]):
            at, way = plane.along(survey.course(*pair), 0.5)
            if survey.borders.exists(pair):
                at = survey.borders.gate(pair, survey.at[pair[0]], survey.at[pair[1]])
            found[pair] = Crossing(at, way)
        return found

    @cached_property
    def rivers(self) -> dict[str, list[Polyline]]:
        return {name: list(self._river(pairs)) for name, pairs in self._board.rivers.items()}

    def _river(self, pairs: tuple[Pair, ...]) -> Iterator[Polyline]:
        """It follows borders. Elsewhere it runs from one crossing to the next, if no other link is in the way."""
        survey = self._survey
        yield from (
            run for pair in pairs if survey.borders.exists(pair) for run in survey.borders.lines(pair) if len(run) > 1
        )
        banks = {(pair, side) for pair in pairs if not survey.borders.exists(pair) for side in (-1, 1)}
        near = Buckets(_FURTHEST, ((bank, self.crossings[bank[0]].at) for bank in sorted(banks)))
        joins = {
            (dist(self._downstream(one, 20), self._downstream(other, 20)), one, other)
            for one in banks
            for other, _ in near.near(self.crossings[one[0]].at)[:40]
            if one[0] < other[0]
        }
        reach = {pair: {pair} for pair in pairs}
        for far, one, other in [] if survey.underlay else sorted(joins):
            if one in banks and other in banks and reach[one[0]] is not reach[other[0]]:
                pulls = (one, 0), (one, far / 2.5 + 10), (other, far / 2.5 + 10), (other, 0)
                line = _winding(plane.curve(*(self._downstream(*pull) for pull in pulls), steps=20))
                if self._unhindered(line, {one[0], other[0]}):
                    banks -= {one, other}
                    both = reach[one[0]] | reach[other[0]]
                    reach |= dict.fromkeys(both, both)
                    yield line
        for bank in sorted(banks):
            lengths = _STUBS[-1:] if survey.underlay else _STUBS
            stubs = [_winding([self._downstream(bank, 0), self._downstream(bank, far)]) for far in lengths]
            yield next((stub for stub in stubs if self._unhindered(stub, {bank[0]})), stubs[-1])

    def _downstream(self, bank: tuple[Pair, int], far: float) -> Point:
        """Some way from a crossing, square to its link, on one side."""
        at, (x, y) = self.crossings[bank[0]]
        return plane.moved(at, (-y, x), far * bank[1])

    def _unhindered(self, line: Polyline, crossed: set[Pair]) -> bool:
        return all(pair in crossed for at in plane.dotted(line, _BANK) for pair, _ in self._paved.near(at))

    @cached_property
    def _paved(self) -> Buckets[Pair]:
        course = self._survey.course
        return Buckets(_BANK, ((pair, at) for pair in self.drawn for at in plane.dotted(course(*pair), _BANK)))


def _winding(line: Polyline) -> Polyline:
    """A line that swings from side to side, but not at its ends."""
    far = plane.extent(line)
    steps, bends = int(far) // 6 + 2, max(2, round(far / 42))
    points = []
    for share in (step / steps for step in range(steps + 1)):
        at, (x, y) = plane.along(line, share)
        points.append(
            plane.moved(at, (-y, x), min(7, far / 12) * sin(pi * share * bends) * min(1, 4 * share, 4 - 4 * share))
        )
    return points


@lru_cache(maxsize=2)
def ways_of(survey: Survey) -> Ways:
    return Ways(survey)
