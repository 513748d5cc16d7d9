"""For a long march over hexes: where a force can be at each moment, and still arrive as soon as is possible."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from tuxwar_pbem.game.map import Place, Table

if TYPE_CHECKING:
    from tuxwar_pbem.game.routes import Going

_MOST_MOVE = 2_000
"""A longer march would take too much memory."""


def in_time(how: "Going", start: Place, goal: Place, used: int) -> Callable[[Place, int], bool] | None:
    """A test of a place and the clock there. None if there is no way, or it is too long to work out."""
    bits, (land, any_step, easy_step) = how.map.bitmaps, _steps(how)
    # For each amount of Move, the hexes from which it reaches the goal, if the last of it ends a turn.
    within, halting = [1 << bits.bit[goal]], 0
    while (len(within) - 1 + used) % how.move or not within[-1] >> bits.bit[start] & 1:
        if (len(within) - 1) % how.move == 0:
            halting = bits.before(within[-1], any_step)
        if len(within) > _MOST_MOVE:
            return None
        within.append(within[-1] | land & (halting | bits.before(within[-1], easy_step)))
    due = len(within) - 1 + used
    tables = Table[int, bytes](lambda clock: (within[due - clock] if clock <= due else 0).to_bytes(bits.size, "little"))

    def holds(place: Place, clock: int) -> bool:
        bit = bits.bit[place]
        return bool(tables[clock][bit >> 3] >> (bit & 7) & 1)

    return holds


@lru_cache(maxsize=8)
def _steps(how: "Going") -> tuple[int, dict[int, int], dict[int, int]]:
    """The land, every step onto it, and the steps that do not end a turn's move."""
    board, bits = how.map, how.map.bitmaps
    land = bits.of(board.land)
    rough = bits.of({place for place, terrain in board.ground.items() if terrain in how.stopped_by})
    links = [*board.river_sides, *((place, step) for place, steps in board.road_links.items() for step in steps)]
    easy = bits.steps(land & ~rough, ((*link, not how.ends_move(*link)) for link in links))
    return land, bits.steps(land), easy
