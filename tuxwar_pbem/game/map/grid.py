"""A grid of hexes as a source of places and links. Only this and the drawing know hex arithmetic.

A hex is its printed number, column then row: "0412". All numbers on a map have one width, so they sort as text.
Hexes are flat-topped, and even columns sit half a hex lower.
"""

import re
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from itertools import chain

from tuxwar_pbem.game.map.links import Place, Table
from tuxwar_pbem.game.terms import Edge, Terrain

SYMBOLS = dict(zip("~.dfwm", Terrain, strict=True))

Corner = frozenset[tuple[int, int]]
"""The three hexes that meet at a point, as columns and rows. Some may be off the map."""

_BEARINGS = ("north-west", "south-west", "north", "south", "north-east", "south-east")


def hex_at(column: int, row: int, digits: int) -> Place:
    return f"{column:0{digits}}{row:0{digits}}"


@lru_cache(maxsize=1 << 17)
def column_row(place: Place) -> tuple[int, int]:
    half = len(place) // 2
    return int(place[:half]), int(place[half:])


@lru_cache(maxsize=1 << 17)
def axial(place: Place) -> tuple[int, int]:
    """Coordinates in which the six directions are the same in every column."""
    half = len(place) // 2
    column = int(place[:half])
    return column, int(place[half:]) - (column + 1) // 2


def around(column: int, row: int) -> tuple[tuple[int, int], ...]:
    """The six neighbours, lowest number first, whether on the map or not."""
    upper = row - column % 2
    return (
        (column - 1, upper),
        (column - 1, upper + 1),
        (column, row - 1),
        (column, row + 1),
        (column + 1, upper),
        (column + 1, upper + 1),
    )


def distance(one: Place, other: Place) -> int:
    q1, r1 = axial(one)
    q2, r2 = axial(other)
    across, down = (q1 - q2, r1 - r2) if q1 > q2 else (q2 - q1, r2 - r1)
    return across + down if down > 0 else across if across > -down else -down


def remoteness(corner: Corner, place: Place) -> int:
    """A whole number that grows with the straight distance from a corner to a hex's centre."""
    q, r = axial(place)
    dq, dr = sum(column - q for column, _ in corner), sum(row - (column + 1) // 2 - r for column, row in corner)
    return dq * dq + dq * dr + dr * dr


class HexGrid:
    """A `Layout` made from one string for each row, with one symbol for each hex."""

    def __init__(self, symbols: tuple[str, ...], key: Mapping[str, str] = SYMBOLS) -> None:
        self._symbols, self._key = symbols, key
        self.columns, self.rows = len(symbols[0]), len(symbols)
        self.digits = 3 if max(self.columns, self.rows) > 99 else 2
        self.touching = Table(self._touching)
        self._numbers = [f"{number:0{self.digits}}" for number in range(max(self.columns, self.rows) + 1)]

    distance = staticmethod(distance)

    def cost(self, one: Place, other: Place) -> int:
        return 1

    @cached_property
    def ground(self) -> dict[Place, str]:
        rows = self._numbers[1 : self.rows + 1]
        places = [column + row for column in self._numbers[1 : self.columns + 1] for row in rows]
        return dict(zip(places, map(self._key.__getitem__, chain(*zip(*self._symbols, strict=True))), strict=True))

    def _touching(self, place: Place) -> tuple[Place, ...]:
        numbers, columns, rows = self._numbers, self.columns, self.rows
        near = around(int(place[: self.digits]), int(place[self.digits :]))
        return tuple(
            [numbers[column] + numbers[row] for column, row in near if 0 < column <= columns and 0 < row <= rows]
        )

    def astray(self, start: Place, goal: Place) -> Callable[[Place], int]:
        (q0, r0), (q1, r1) = axial(start), axial(goal)

        def off_line(place: Place) -> int:
            q, r = axial(place)
            return abs((q - q0) * (r1 - r0) - (r - r0) * (q1 - q0))

        return off_line

    def least_astray(self, start: Place, goal: Place) -> list[int]:
        """For each distance from the goal that is less than the start's, the least that a hex there is `astray`."""
        (q0, r0), (q1, r1) = axial(start), axial(goal)
        slant, _, far = sorted((abs(q1 - q0), abs(r1 - r0), abs(q1 + r1 - q0 - r0)))
        return [min(ring * slant % far, -ring * slant % far) for ring in range(far)]

    def bearings(self, place: Place) -> dict[Place, str]:
        return {
            hex_at(column, row, self.digits): bearing
            for (column, row), bearing in zip(around(*column_row(place)), _BEARINGS, strict=True)
            if 1 <= column <= self.columns and 1 <= row <= self.rows
        }

    def rim(self, edge: Edge) -> frozenset[Place]:
        columns = {Edge.WEST: [1], Edge.EAST: [self.columns]}.get(edge) or range(1, self.columns + 1)
        rows = {Edge.NORTH: [1], Edge.SOUTH: [self.rows]}.get(edge) or range(1, self.rows + 1)
        return frozenset(hex_at(column, row, self.digits) for column in columns for row in rows)

    def between(self, place: Place, corner: Place, opposite: Place) -> bool:
        axes = zip(column_row(place), column_row(corner), column_row(opposite), strict=True)
        return all(min(a, b) <= value <= max(a, b) for value, a, b in axes)

    def find(self, text: str) -> Place | None:
        """A number may lack its leading zeros."""
        number = re.fullmatch(r"(?:hex ?|#)?([0-9]{3,6})", text.strip().lower())
        # On a wide map `1012` could be column 10 as easily as column 1.
        if number is None or (self.digits > 2 and len(number[1]) <= 4):
            return None
        return place if (place := number[1].zfill(2 * self.digits)) in self.ground else None

    def corners(self, one: Place, other: Place) -> set[Corner]:
        """The two ends of the side that two hexes share."""
        pair = column_row(one), column_row(other)
        return {frozenset({*pair, third}) for third in {*around(*pair[0])} & {*around(*pair[1])}}

    def ground_at(self, corner: Corner) -> list[str | None]:
        """The terrain round a corner, with None for what is off the map."""
        return [self.ground.get(hex_at(column, row, self.digits)) for column, row in corner]
