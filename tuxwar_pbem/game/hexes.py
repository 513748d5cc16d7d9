"""Hex numbers and their geometry.

A hex is its printed number, column then row: "0412". All numbers on a map have one width, so they sort as text.
Hexes are flat-topped, and even columns sit half a hex lower.
"""

from functools import lru_cache
from typing import TypeAlias

Hex: TypeAlias = str


def hex_at(column: int, row: int, digits: int) -> Hex:
    return f"{column:0{digits}}{row:0{digits}}"


@lru_cache(maxsize=1 << 17)
def column_row(place: Hex) -> tuple[int, int]:
    half = len(place) // 2
    return int(place[:half]), int(place[half:])


@lru_cache(maxsize=1 << 17)
def axial(place: Hex) -> tuple[int, int]:
    """Coordinates in which the six directions are the same in every column."""
    column, row = column_row(place)
    return column, row - (column + 1) // 2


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


def distance(one: Hex, other: Hex) -> int:
    q1, r1 = axial(one)
    q2, r2 = axial(other)
    return (abs(q1 - q2) + abs(r1 - r2) + abs(q1 + r1 - q2 - r2)) // 2
