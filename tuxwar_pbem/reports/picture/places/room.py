"""Finding room on a picture for counters and names, so that none covers another."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil, floor, inf

from tuxwar_pbem.reports.picture.pen import Box, Point
from tuxwar_pbem.reports.picture.places import plane
from tuxwar_pbem.reports.picture.places.plane import Polyline

_CELL = 2
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0), (0.7, 1), (-0.7, 1), (0.7, -1), (-0.7, -1))
_CORNERS = ((1, 0.6), (-1, 0.6), (1, -0.6), (-1, -0.6), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Room:
    """What is taken, and what had better be left clear. Each row of small squares is the bits of a number."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._taken, self._busy = ([0] * (size[1] // _CELL + 1) for _ in range(2))

    def _squares(self, box: Box) -> tuple[range, int]:
        left, right = max(0, floor(box[0] / _CELL)), max(0, ceil(box[2] / _CELL))
        rows = range(max(0, floor(box[1] / _CELL)), min(ceil(box[3] / _CELL), len(self._taken)))
        return rows if right > left else range(0), (1 << right) - (1 << left)

    def take(self, box: Box) -> None:
        rows, bits = self._squares(box)
        for row in rows:
            self._taken[row] |= bits

    def release(self, box: Box) -> None:
        rows, bits = self._squares(box)
        for row in rows:
            self._taken[row] &= ~bits

    def avoid(self, line: Polyline) -> None:
        width, height = self._size
        for x, y in plane.dotted(line, 2 * _CELL):
            if 0 <= x < width and 0 <= y < height:
                self._busy[int(y) // _CELL] |= 1 << int(x) // _CELL

    def holds(self, at: Point) -> bool:
        return plane.holds((0, 0, *self._size), at)

    def free(self, box: Box) -> bool:
        if box[0] < 0 or box[1] < 0 or box[2] > self._size[0] or box[3] > self._size[1]:
            return False
        rows, bits = self._squares(box)
        return not any(self._taken[row] & bits for row in rows)

    def best(self, choices: Iterable[tuple[float, Box]], doubt: Callable[[Box], float] = lambda _: 0) -> Box | None:
        """Of some boxes, each with a fault, the free one with the least. A line beneath it adds to that,
        and so does `doubt`, which may rule it out."""
        least: tuple[float, Box] | None = None
        for fault, box in choices:
            if (least is None or fault < least[0]) and self.free(box):
                rows, bits = self._squares(box)
                fault += doubt(box) + sum((self._busy[row] & bits).bit_count() for row in rows)
                least = min(least, (fault, box)) if least else (fault, box)
        return least[1] if least and least[0] < inf else None


def beside(box: Box, size: Point, gap: float) -> Iterator[tuple[float, Box]]:
    """Boxes of some size all round another, with a fault that grows the less plainly they belong to it."""
    middle = plane.between(box[:2], box[2:], 0.5)
    across, down = (box[2] - box[0] + size[0]) / 2 + gap, (box[3] - box[1] + size[1]) / 2 + gap
    for rank, (x, y) in enumerate(_SIDES + _CORNERS):
        yield rank * 0.4, plane.box_at((middle[0] + x * across, middle[1] + y * down), size)
