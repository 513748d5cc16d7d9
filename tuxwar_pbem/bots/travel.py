"""Roughly how many turns a force is from a place."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.game.map.links import cheapest
from tuxwar_pbem.game.routes import Going
from tuxwar_pbem.game.rules import Rules

# Turns for each point of Move, for a typical unit that marches for some of the way and takes the road for the rest.
_ROAD, _OPEN, _ROUGH = 0.3, 0.5, 1.0
_VOYAGE = 1.7
"""A convoy takes one turn, but may have to wait for the sea to be clear."""
_SURVEYED = 600
"""How many hexes round a goal are measured. On a larger map the rest are judged as the crow flies."""


@lru_cache(maxsize=1 << 10)
def turns_to(
    rules: Rules, goal: Place, closed: frozenset[Place] | None, surveyed: int = _SURVEYED
) -> Mapping[Place, float]:
    """Turns from each land hex to a goal. Convoys land at ports that are not `closed`; with None, on any coast."""
    board, rough = rules.map, rules.movement.stopped_by
    found: dict[Place, float] = {}
    heap = [(0.0, goal)]
    while heap and len(found) < surveyed:
        turns, place = heappop(heap)
        if place in found:
            continue
        found[place] = turns
        for other in board.land_beside[place]:
            if other not in found:
                slow = board.ground[place] in rough or (place, other) in board.river_sides
                cost = _ROAD if other in board.road_links.get(place, ()) else _ROUGH if slow else _OPEN
                heappush(heap, (turns + cost * board.cost(other, place), other))
        if closed is None or (place in board.ports and place not in closed):
            for port in _ports_near(rules, place):
                heappush(heap, (turns + _VOYAGE, port))
    horizon = max(found.values()) if heap else inf
    table = Table[Place, float](lambda place: horizon + _OPEN * board.distance(place, goal))
    table.update(found)
    return table


@lru_cache(maxsize=1 << 14)
def _ports_near(rules: Rules, coast: Place) -> tuple[Place, ...]:
    board = rules.map
    water = cheapest(board.sea_beside[coast], board.sea_beside, board.cost, rules.movement.convoy - 1)
    return tuple(sorted({port for place in water for port in board.land_beside[place] if port in board.ports}))


@lru_cache(maxsize=1 << 9)
def by_water(how: Going, goal: Place) -> Mapping[Place, int]:
    """The Move that it takes to sail to the water at or beside a goal, for as far as is worth going."""
    board = how.map
    starts = [goal] if goal in board.sea else board.sea_beside[goal]
    return cheapest(starts, Table(lambda place: how.exits(place, None)), board.cost, 6 * how.move)
