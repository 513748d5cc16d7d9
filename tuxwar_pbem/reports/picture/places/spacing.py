"""Choosing a map's scale, and parting the places that would lie on top of each other."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from math import cos, dist, inf, sin, sqrt

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.picture.page import LARGEST_CHART
from tuxwar_pbem.reports.picture.pen import Box, Point
from tuxwar_pbem.reports.picture.places.plane import Buckets, between, heading, moved

MARGIN = 90
_USUAL_GAP = 125
"""In pixels, from a place to the nearest other: room for counters, a name and a stretch of road."""
_SMALLEST, _VAST = 700, 30_000
_SQUEEZE, _FIXED_SQUEEZE = 0.55, 0.72
"""The least share of its best scale that a large map is drawn at."""
_WIDEST_BAND = 420
_SAMPLE, _ROUNDS, _THRONG = 120, 14, 8
_STAGES = 0.3, 0.45, 0.6, 0.7, 0.8, 0.9, 0.95, 1, 1
_GOLDEN_ANGLE = 2.39996


def scale_for(points: Iterable[Point], box: Box, *, fixed: bool) -> float:
    """Pixels to one unit of the positions, going by how densely they lie. `fixed` if they cannot be parted."""
    distinct, width, height = sorted(set(points)), box[2] - box[0], box[3] - box[1]
    span = max(width, height)
    if span < 1e-9:
        return 1
    sample = distinct[:: len(distinct) // _SAMPLE + 1]
    gaps = sorted(min((dist(one, other) for other in distinct if other != one), default=inf) for one in sample)
    best = min(max(_USUAL_GAP / gaps[len(gaps) // 2], _SMALLEST / span), _VAST / span)
    # The third margin is for what is pushed outward, or put offshore.
    fitting = min((most - 3 * MARGIN) / (far or 1e-9) for most, far in zip(LARGEST_CHART, (width, height), strict=True))
    return min(best, max(fitting, (_FIXED_SQUEEZE if fixed else _SQUEEZE) * best))


def drawn_in(points: Mapping[Place, Point]) -> dict[Place, Point]:
    """Positions with every wide band that holds no place made narrow, so that a far outpost does not dwarf the rest."""
    axes: list[dict[float, float]] = []
    for values in map(sorted, map(set, zip(*points.values(), strict=True))):
        steps = (min(high - low, _WIDEST_BAND) for low, high in pairwise(values))
        axes.append(dict(zip(values, accumulate(steps, initial=values[0]), strict=True)))
    return {place: (axes[0][x], axes[1][y]) for place, (x, y) in points.items()}


def parted(points: Mapping[Place, Point], gap: float) -> dict[Place, Point]:
    """Positions that are about a gap apart or more. A place with room stays where it is."""
    at = dict(points)
    for throng in Buckets(gap / 4, at.items()).cells.values():
        if len(throng) > _THRONG:
            for count, (place, _) in enumerate(throng):
                at[place] = moved(throng[0][1], _turned(count), 0.6 * gap * sqrt(count))
    # Parted a little at a time, places keep their order and their roads do not tangle.
    for share in _STAGES:
        _push(at, share * gap)
    return at


def _push(at: dict[Place, Point], gap: float) -> None:
    restless = list(at)
    for _ in range(_ROUNDS):
        buckets, pushed = Buckets(gap, at.items()), dict[Place, None]()
        for count, place in enumerate(restless):
            for other, _ in buckets.near(at[place])[: 3 * _THRONG]:
                one, two = at[place], at[other]
                if other != place and dist(one, two) < 0.97 * gap:
                    middle, way = between(one, two, 0.5), heading(one, two) if one != two else _turned(count)
                    at[place], at[other] = moved(middle, way, -gap / 2), moved(middle, way, gap / 2)
                    pushed[place] = pushed[other] = None
        if not (restless := list(pushed)):
            return


def _turned(count: int) -> Point:
    return cos(count * _GOLDEN_ANGLE), sin(count * _GOLDEN_ANGLE)
