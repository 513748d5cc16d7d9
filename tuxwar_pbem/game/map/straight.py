"""The shortest ways between two hexes, if nothing bars them. They fill a parallelogram, and differ in their roads."""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise

from tuxwar_pbem.game.map.grid import axial
from tuxwar_pbem.game.map.links import Place

_ROUND = (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)
_UNPAVED = 1 << 40
"""A step off roads weighs more than any amount of straying."""


def best_of_shortest(
    start: Place, goal: Place, roads: Mapping[Place, Iterable[Place]]
) -> Callable[[Place], tuple[int, int] | None]:
    """For a hex on one of them: the fewest steps off roads from there on, and with so few the least `astray` in all."""
    (goal_q, goal_r), (start_q, start_r) = axial(goal), axial(start)

    def steps(q: int, r: int, one: tuple[int, int], other: tuple[int, int]) -> tuple[int, int]:
        """How many in each of two neighbouring directions lead from the goal to a hex."""
        q, r = q - goal_q, r - goal_r
        return q * other[1] - r * other[0], r * one[0] - q * one[1]

    ways = next(pair for pair in pairwise(_ROUND) if min(steps(start_q, start_r, *pair)) >= 0)
    rows, columns = steps(start_q, start_r, *ways)
    cell = {place: steps(*axial(place), *ways) for place in roads}
    paved_up = {(i, j) for place, (i, j) in cell.items() if any(cell[each] == (i - 1, j) for each in roads[place])}
    paved_left = {(i, j) for place, (i, j) in cell.items() if any(cell[each] == (i, j - 1) for each in roads[place])}
    table: list[list[int]] = []
    entering = [_UNPAVED**2] * (columns + 1)
    """For each hex of the last row, the cost of entering it across country and going on."""
    for i in range(rows + 1):
        row, left = [], _UNPAVED**2 if i else _UNPAVED * ((0, 0) in paved_left)
        for j, up in enumerate(entering):
            row.append(cost := min(up - _UNPAVED * ((i, j) in paved_up), left - _UNPAVED * ((i, j) in paved_left)))
            entering[j] = left = cost + _UNPAVED + abs(i * columns - j * rows)
        table.append(row)

    def at(place: Place) -> tuple[int, int] | None:
        i, j = steps(*axial(place), *ways)
        return divmod(table[i][j], _UNPAVED) if 0 <= i <= rows and 0 <= j <= columns else None

    return at
