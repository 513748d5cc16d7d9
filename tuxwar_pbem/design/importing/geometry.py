"""Plane geometry, and finding what is near."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

from tuxwar_pbem.design.importing.sketch import Ring
from tuxwar_pbem.game.map.network import Position

T = TypeVar("T")
Segment = tuple[Position, Position]

_LEAF = 8


def edges(ring: Ring) -> Iterator[Segment]:
    return zip(ring, ring[1:] + ring[:1], strict=True)


def area(ring: Ring) -> float:
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges(ring))) / 2


def bounds(points: Iterable[Position]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def span(points: Iterable[Position]) -> float:
    left, top, right, bottom = bounds(points)
    return max(right - left, bottom - top)


def mean(points: Sequence[Position]) -> Position:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def apart(one: Position, other: Position, degrees: bool) -> float:
    """A distance, which on the globe is in kilometres."""
    if not degrees:
        return math.dist(one, other)
    (x0, y0), (x1, y1) = map(math.radians, one), map(math.radians, other)
    chord = math.sin((y1 - y0) / 2) ** 2 + math.cos(y0) * math.cos(y1) * math.sin((x1 - x0) / 2) ** 2
    return 12_742 * math.asin(math.sqrt(min(1, abs(chord))))


def flattener(points: Iterable[Position], degrees: bool) -> Callable[[Position], Position]:
    """A function that puts both axes on one scale."""
    _, top, _, bottom = bounds(points)
    squeeze = max(0.2, math.cos(math.radians((top + bottom) / 2))) if degrees else 1
    return lambda at: (at[0] * squeeze, at[1])


def off_segment(point: Position, one: Position, other: Position) -> float:
    dx, dy, x, y = other[0] - one[0], other[1] - one[1], point[0] - one[0], point[1] - one[1]
    along = min(1, max(0, (x * dx + y * dy) / (dx * dx + dy * dy or 1)))
    return math.hypot(x - along * dx, y - along * dy)


def cross(one: Segment, other: Segment) -> bool:
    """Whether two segments meet, other than at their ends."""

    def parts(line: Segment, ends: Segment) -> bool:
        (x0, y0), (x1, y1) = line
        first, second = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in ends)
        return first * second < 0

    return parts(one, other) and parts(other, one)


def _crossings(rings: list[Ring], y: float) -> list[float]:
    sides = (edge for ring in rings for edge in edges(ring))
    return sorted(x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in sides if (y0 > y) != (y1 > y))


def inside(point: Position, rings: list[Ring]) -> bool:
    return sum(x > point[0] for x in _crossings(rings, point[1])) % 2 == 1


def heart(rings: list[Ring]) -> Position:
    """A point well inside an area's largest part, and in none of its holes."""
    main = max(rings, key=area)
    left, top, right, bottom = bounds(main)
    best, found = 0.0, mean(main)
    for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.15, 0.85):
        y = top + share * (bottom - top)
        xs = _crossings(rings, y)
        for west, east in zip(xs[::2], xs[1::2], strict=True):
            if left < (west + east) / 2 < right and (room := (east - west) * min(share, 1 - share)) > best:
                best, found = room, ((west + east) / 2, y)
    return found


class Near(Generic[T]):
    """A k-d tree of things at points."""

    def __init__(self, things: Iterable[tuple[Position, T]]) -> None:
        self._things = list(things)
        self._box = bounds(at for at, _ in self._things)
        self._halves: list[Near[T]] = []
        if len(self._things) > _LEAF:
            axis = self._box[3] - self._box[1] > self._box[2] - self._box[0]
            ordered, half = sorted(self._things, key=lambda thing: thing[0][axis]), len(self._things) // 2
            self._halves, self._things = [Near(ordered[:half]), Near(ordered[half:])], []

    def around(self, point: Position) -> Iterator[tuple[float, T]]:
        """Everything with its distance, nearest first."""
        order, (x, y) = count(1), point
        trees, found = [(0.0, 0, self)], list[tuple[float, int, T]]()
        while trees or found:
            if found and (not trees or found[0][0] <= trees[0][0]):
                far, _, thing = heappop(found)
                yield far, thing
                continue
            tree = heappop(trees)[2]
            for at, thing in tree._things:
                heappush(found, (math.dist(at, point), next(order), thing))
            for half in tree._halves:
                left, top, right, bottom = half._box
                far = math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))
                heappush(trees, (far, -next(order), half))
