"""Which hexes a picture shows, and where each one lies in it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.map.grid import column_row, hex_at

# A hex is a pixel short of regular, so that every centre and corner falls on a whole pixel.
RADIUS, ACROSS, DOWN = 56, 84, 96
CORNERS = ((56, 0), (28, 48), (-28, 48), (-56, 0), (-28, -48), (28, -48))

LARGEST = 46, 32
"""The most columns and rows that leave room for the margins in 4,096 pixels."""
_MODEST = 24, 18
"""A map of up to this size is never cropped."""
_SMALLEST = 18, 14
_AROUND = 2
_CLOSE = 5
"""The columns and rows of a close-up, which a phone shows at nearly full size."""


class Window(NamedTuple):
    left: int
    top: int
    columns: int
    rows: int

    @classmethod
    def whole(cls, board: Map) -> "Window":
        return cls(1, 1, board.columns, board.rows)

    @classmethod
    def between(cls, corner: Place, opposite: Place) -> "Window":
        (left, right), (top, bottom) = map(sorted, zip(column_row(corner), column_row(opposite), strict=True))
        return cls(left, top, right - left + 1, bottom - top + 1)

    @classmethod
    def around(cls, board: Map, places: Iterable[Place]) -> "Window":
        """Narrow enough to be read on a phone, if the places allow."""
        columns, rows = zip(*map(column_row, places), strict=True)
        left, across = _span(list(columns), _CLOSE, max(_CLOSE, max(columns) - min(columns) + 1), board.columns)
        top, down = _span(list(rows), _CLOSE, max(_CLOSE, max(rows) - min(rows) + 1), board.rows)
        return cls(left, top, across, down)

    def widened(self, board: Map) -> "Window":
        """With the hexes all round it, as far as the map goes."""
        left, top = max(self.left - 1, 1), max(self.top - 1, 1)
        right, bottom = min(self.left + self.columns, board.columns), min(self.top + self.rows, board.rows)
        return Window(left, top, right - left + 1, bottom - top + 1)

    def box_in(self, outer: "Window") -> tuple[int, int, int, int]:
        """Where it lies in the picture of a window that holds it."""
        x, y = (self.left - outer.left) * ACROSS, (self.top - outer.top) * DOWN
        return x, y, x + self.size[0], y + self.size[1]

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * ACROSS + RADIUS // 2, self.rows * DOWN + DOWN // 2

    def point(self, column: int, row: int) -> tuple[int, int]:
        return (column - self.left) * ACROSS + RADIUS, (row - self.top) * DOWN + (DOWN // 2 if column % 2 else DOWN)

    def centre(self, place: Place) -> tuple[int, int]:
        return self.point(*column_row(place))

    def corners(self, place: Place) -> list[tuple[int, int]]:
        x, y = self.centre(place)
        return [(x + dx, y + dy) for dx, dy in CORNERS]

    def outline(self, place: Place) -> list[list[tuple[int, int]]]:
        return [self.corners(place)]

    def course(self, one: Place, other: Place) -> list[tuple[int, int]]:
        return [self.centre(one), self.centre(other)]

    def hexside(self, one: Place, other: Place) -> list[tuple[int, int]]:
        return sorted(set(self.corners(one)) & set(self.corners(other)))

    def shows(self, place: Place, beyond: int = 0) -> bool:
        column, row = column_row(place)
        return -beyond <= column - self.left < self.columns + beyond and -beyond <= row - self.top < self.rows + beyond

    def cells(self, beyond: int = 0) -> Iterator[tuple[int, int]]:
        for column in range(self.left - beyond, self.left + self.columns + beyond):
            for row in range(self.top - beyond, self.top + self.rows + beyond):
                yield column, row

    def grounds(self, board: Map, beyond: int) -> Iterator[tuple[tuple[int, int], str]]:
        """Each cell with its terrain. One that is off the map has that of the nearest hex."""
        places = dict(zip(map(column_row, near := self.hexes(board, beyond)), near, strict=True))
        for cell in self.cells(beyond):
            place = places.get(cell) or places[min(max(cell[0], 1), board.columns), min(max(cell[1], 1), board.rows)]
            yield cell, board.ground[place]

    def hexes(self, board: Map, beyond: int = 0) -> list[Place]:
        columns = range(max(self.left - beyond, 1), min(self.left + self.columns + beyond, board.columns + 1))
        rows = range(max(self.top - beyond, 1), min(self.top + self.rows + beyond, board.rows + 1))
        return list(_hexes(columns, rows, board.digits))


@lru_cache(maxsize=16)
def _hexes(columns: range, rows: range, digits: int) -> tuple[Place, ...]:
    return tuple(hex_at(column, row, digits) for column in columns for row in rows)


def in_column(board: Map, place: Place, rows: int) -> Place:
    """The hex some rows below another. It may be off the map."""
    column, row = column_row(place)
    return hex_at(column, row + rows, board.digits)


def is_huge(board: Map) -> bool:
    return board.columns > LARGEST[0] or board.rows > LARGEST[1]


def window_on(board: Map, interest: Mapping[Place, int], *, modest: bool = False) -> Window:
    """The part of a map that holds the most of what matters, with a little ground around it.

    With `modest`, what is so scattered that no picture can hold half of it is shown only where it is thickest.
    """
    if board.columns <= _MODEST[0] and board.rows <= _MODEST[1]:
        return Window.whole(board)
    if not interest:
        columns, rows = min(board.columns, LARGEST[0]), min(board.rows, LARGEST[1])
        return Window((board.columns - columns) // 2 + 1, (board.rows - rows) // 2 + 1, columns, rows)
    points = tuple(sorted((*column_row(place), weight) for place, weight in interest.items()))
    weight, busiest = _busiest(board, points, LARGEST)
    if modest and 2 * weight < sum(interest.values()):
        _, busiest = _busiest(board, points, _MODEST)
    held = [column_row(place) for place in interest if busiest.shows(place)]
    left, columns = _span([column for column, _ in held], _SMALLEST[0], busiest.columns, board.columns)
    top, rows = _span([row for _, row in held], _SMALLEST[1], busiest.rows, board.rows)
    return Window(left, top, columns, rows)


@lru_cache(maxsize=2)
def _busiest(board: Map, points: tuple[tuple[int, int, int], ...], size: tuple[int, int]) -> tuple[int, Window]:
    """Each point is a column, a row and a weight, in order. A map's picture and its page ask the same."""
    columns, rows = size
    best, by_row, entered, gone = (0, 1, 1), [0] * (board.rows + rows), 0, 0
    for left in sorted({column for column, _, _ in points}):
        while entered < len(points) and points[entered][0] < left + columns:
            by_row[points[entered][1]] += points[entered][2]
            entered += 1
        while points[gone][0] < left:
            by_row[points[gone][1]] -= points[gone][2]
            gone += 1
        above = list(accumulate(by_row))
        weights = list(map(sub, above[rows:], above))
        if (most := max(weights)) >= best[0]:
            best = most, left, len(weights) - weights[::-1].index(most)
    return best[0], Window(best[1], best[2], columns, rows)


def _span(values: list[int], least: int, most: int, limit: int) -> tuple[int, int]:
    needed = max(values) - min(values) + 1
    span = min(max(needed + 2 * _AROUND, least), most, limit)
    return max(1, min(min(values) - (span - needed) // 2, limit - span + 1)), span
