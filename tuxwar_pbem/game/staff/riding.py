"""The way that a courier rides. The receipt and the turn both use this."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Map, Place, Table, spread

AFLOAT = 2
"""How many times the usual Move a step onto the water takes."""
SHOWN_FOR = 4
"""Of how many turns commanders in one place show each other the dispatches. What they know is shared whole."""
WARY_FOR = 1
"""For how many turns after it was made a sighting keeps couriers away."""


def ride_cost(board: Map, one: Place, other: Place) -> int:
    return AFLOAT * board.length(one, other) if other in board.sea else board.cost(one, other)


def shunned(sightings: Iterable[Sighting], turn: int) -> tuple[Place, ...]:
    """The places that a sender warns his couriers of, as a turn ends."""
    return tuple(s.hex for s in sightings if not s.ally and not s.gone and turn - s.turn <= WARY_FOR)


@lru_cache(maxsize=1 << 11)
def way_to(board: Map, start: Place, goal: Place, shuns: tuple[Place, ...], speed: int) -> tuple[Place, ...] | None:
    """The places to enter; None if there is no way. It is worth a turn's ride to go round a place that is shunned."""
    if goal not in _open_from(board)[start]:
        return None
    beside = {each for place in shuns for each in board.touching[place]}
    off_line = board.layout.astray(start, goal)
    came_from: dict[Place, Place] = {}
    heap = [(0, 0, 0, start, start)]
    while goal not in came_from:
        _, stray, spent, place, last = heappop(heap)
        if place in came_from:
            continue
        came_from[place] = last
        for step in _exits(board)[place]:
            if step not in came_from:
                cost = spent + ride_cost(board, place, step) + (speed if step in shuns else step in beside)
                heappush(heap, (cost + board.distance(step, goal), stray + off_line(step), cost, step, place))
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return tuple(path[-2::-1])


def turns_along(board: Map, start: Place, path: Sequence[Place], speed: int, progress: int = 0) -> int:
    """How many turns a ride takes, counting the one in which it ends."""
    move = sum(ride_cost(board, one, other) for one, other in zip((start, *path), path, strict=False)) - progress
    return max(1, -(-move // speed))


@lru_cache(maxsize=8)
def _exits(board: Map) -> Table[Place, tuple[Place, ...]]:
    return Table(lambda place: board.land_beside[place] + board.sea_beside[place])


@lru_cache(maxsize=8)
def _open_from(board: Map) -> Table[Place, frozenset[Place]]:
    """All that can be reached from each place, so that a search never has to find out that there is no way."""
    parts: list[frozenset[Place]] = []

    def part_of(place: Place) -> frozenset[Place]:
        if not any(place in part for part in parts):
            parts.append(frozenset(spread([place], _exits(board))))
        return next(part for part in parts if place in part)

    return Table(part_of)
