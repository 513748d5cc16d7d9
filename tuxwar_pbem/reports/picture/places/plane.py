"""Points, lines and boxes on a plane."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, comb, cos, dist, hypot, sin, tau
from operator import mul
from typing import Generic, TypeAlias, TypeVar

from tuxwar_pbem.reports.picture.pen import Box, Point

Polyline: TypeAlias = Sequence[Point]
_Key = TypeVar("_Key")


def between(one: Point, other: Point, share: float) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def heading(one: Point, other: Point) -> Point:
    """One step from a point towards another; eastward if they are the same."""
    far = dist(one, other)
    return ((other[0] - one[0]) / far, (other[1] - one[1]) / far) if far else (1, 0)


def moved(at: Point, way: Point, far: float) -> Point:
    return at[0] + way[0] * far, at[1] + way[1] * far


def circle(at: Point, radius: float, count: int = 16) -> list[Point]:
    return [moved(at, (cos(tau * step / count), sin(tau * step / count)), radius) for step in range(count)]


def extent(line: Polyline) -> float:
    return sum(dist(one, other) for one, other in pairwise(line))


def part(line: Polyline, start: float, end: float) -> list[Point]:
    """The stretch of a line between two distances along it."""
    points: list[Point] = []
    for one, other in pairwise(line):
        far = dist(one, other)
        if far and start < far and end >= 0:
            points = points or [between(one, other, max(start, 0) / far)]
            points.append(between(one, other, min(end / far, 1)))
        start, end = start - far, end - far
    return points or [line[-1], line[-1]]


def along(line: Polyline, share: float) -> tuple[Point, Point]:
    """The point that is some share of the way along a line, and the line's heading there."""
    far = extent(line) * share
    stretch = part(line, far - 1, far + 1)
    return between(stretch[0], stretch[-1], 0.5), heading(stretch[0], stretch[-1])


def dotted(line: Polyline, step: float) -> Iterator[Point]:
    """A line's points, with more between them wherever they are over a step apart."""
    yield line[0]
    for one, other in pairwise(line):
        count = ceil(dist(one, other) / step)
        yield from (between(one, other, each / count) for each in range(1, count + 1))


def curve(*controls: Point, steps: int = 12) -> list[Point]:
    """A Bézier curve."""
    xs, ys = zip(*controls, strict=True)
    return [(sum(map(mul, pulls, xs)), sum(map(mul, pulls, ys))) for pulls in _pulls(len(controls) - 1, steps)]


@lru_cache(maxsize=64)
def _pulls(order: int, steps: int) -> list[list[float]]:
    shares = (step / steps for step in range(steps + 1))
    return [[comb(order, n) * share**n * (1 - share) ** (order - n) for n in range(order + 1)] for share in shares]


def rounded(start: Point, corner: Point, end: Point) -> list[Point]:
    far = min(dist(start, corner), dist(corner, end), 60) / 2
    before, after = (moved(corner, heading(corner, each), far) for each in (start, end))
    return [start, *curve(before, corner, after, steps=6), end]


def bounds(points: Iterable[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def box_at(at: Point, size: Point, margin: float = 0) -> Box:
    across, down = size[0] / 2 + margin, size[1] / 2 + margin
    return at[0] - across, at[1] - down, at[0] + across, at[1] + down


def holds(box: Box, at: Point, margin: float = 0) -> bool:
    return box[0] - margin <= at[0] <= box[2] + margin and box[1] - margin <= at[1] <= box[3] + margin


def encloses(ring: Polyline, at: Point) -> bool:
    x, y = at
    crossed = (a for a, b in pairwise([*ring, ring[0]]) if (a[1] > y) != (b[1] > y) and _x_at(a, b, y) > x)
    return sum(1 for _ in crossed) % 2 == 1


def _x_at(one: Point, other: Point, y: float) -> float:
    return between(one, other, (y - one[1]) / (other[1] - one[1]))[0]


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def gap(one: Box, other: Box) -> float:
    return hypot(*(max(0, one[axis] - other[axis + 2], other[axis] - one[axis + 2]) for axis in (0, 1)))


def clear_of(line: Polyline, box: Box, margin: float) -> Polyline:
    """A line without the last stretch of it, which is in or near a box."""
    far = extent(line)
    end = list(dotted(part(line, far - dist(box[:2], box[2:]) - 3 * margin - 20, far), 2))[::-1]
    inside = next((count for count, at in enumerate(end) if not holds(box, at, margin)), 0)
    return part(line, 0, far - extent(end[: inside + 1]))


def aside(line: Polyline, far: float) -> Polyline:
    """A line moved to its right."""
    x, y = heading(line[0], line[-1])
    return [moved(at, (-y, x), far) for at in line]


def nearer_half(ring: Polyline, own: Point, other: Point) -> list[Point]:
    """The part of a convex ring that is nearer to one point than to another."""
    (x, y), (dx, dy) = between(own, other, 0.5), heading(own, other)
    over = [(each[0] - x) * dx + (each[1] - y) * dy for each in ring]
    kept = []
    for index, point in enumerate(ring):
        before = over[index - 1]
        if (before > 0) != (over[index] > 0):
            kept.append(between(ring[index - 1], point, before / (before - over[index])))
        if over[index] <= 0:
            kept.append(point)
    return kept


class Buckets(Generic[_Key]):
    """Things sorted by where they are, to find those near a point without trying them all."""

    def __init__(self, reach: float, things: Iterable[tuple[_Key, Point]] = ()) -> None:
        self._reach = reach
        self.cells: dict[tuple[int, int], list[tuple[_Key, Point]]] = {}
        self._blocks: dict[tuple[int, int], list[tuple[_Key, Point]]] = {}
        for key, at in things:
            self.add(key, at)

    def add(self, key: _Key, at: Point) -> None:
        self.cells.setdefault((int(at[0] // self._reach), int(at[1] // self._reach)), []).append((key, at))
        self._blocks.clear()

    def near(self, at: Point) -> list[tuple[_Key, Point]]:
        """All that is within reach."""
        reach = self._reach
        cell = column, row = int(at[0] // reach), int(at[1] // reach)
        if (block := self._blocks.get(cell)) is None:
            around = product(range(column - 1, column + 2), range(row - 1, row + 2))
            block = self._blocks[cell] = [each for other in around for each in self.cells.get(other, ())]
        return [each for each in block if dist(each[1], at) < reach]
