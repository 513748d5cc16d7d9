"""Where a force can get to this turn, and roughly how many turns it is from a place."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from tuxwar_pbem.game.hexes import Hex, distance
from tuxwar_pbem.game.map import Table, spread
from tuxwar_pbem.game.routes import Going
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Way

# Turns for each hex, for a typical unit that marches for some of the way and takes the road for the rest.
_ROAD, _OPEN, _ROUGH = 0.3, 0.5, 1.0
_VOYAGE = 1.7
"""A convoy takes one turn, but may have to wait for the sea to be clear."""
_SURVEYED = 600
"""How many hexes round a goal are measured. On a larger map the rest are judged as the crow flies."""


class Trip(NamedTuple):
    how: Going
    path: tuple[Hex, ...]


@lru_cache(maxsize=1 << 13)
def trips(how: Going, start: Hex, stops: frozenset[Hex]) -> Mapping[Hex, Trip]:
    """One turn's moves by land or under sail, staying put included. A move may end in `stops`, but not go through."""
    found = {start: Trip(how, ())}
    rim = [start]
    passed = {start}
    for _ in range(how.move):
        inner, rim = rim, []
        for place in inner:
            for step in _steps(how, place):
                docks = how.way is Way.SAIL and step not in how.map.sea and step not in how.map.canal_hexes
                ends = docks or step in stops or how.ends_move(place, step)
                if step not in found or (step not in passed and not ends):
                    found[step] = Trip(how, (*found[place].path, step))
                    if not ends:
                        passed.add(step)
                        rim.append(step)
    return found


def _steps(how: Going, place: Hex) -> list[Hex]:
    steps = list(how.exits(place, None))
    if how.way is Way.SAIL:
        steps += (port for port in how.map.land_beside[place] if port in how.exits(place, port))
    return steps


@lru_cache(maxsize=1 << 12)
def landings(how: Going, port: Hex, limit: int, patrolled: frozenset[Hex]) -> Mapping[Hex, Trip]:
    """Every coast that a convoy can reach from a port, keeping out of `patrolled` water."""
    found: dict[Hex, Trip] = {}
    paths: dict[Hex, tuple[Hex, ...]] = {port: ()}
    rim = [port]
    for _ in range(limit):
        inner, rim = rim, []
        for place in inner:
            for step in how.exits(place, None):
                if step not in paths and step not in patrolled:
                    paths[step] = (*paths[place], step)
                    rim.append(step)
        for place in rim:
            for coast in how.map.land_beside[place] if place in how.map.sea else ():
                if coast != port and coast not in found and coast not in paths[place]:
                    found[coast] = Trip(how, (*paths[place], coast))
    return found


@lru_cache(maxsize=1 << 10)
def turns_to(rules: Rules, goal: Hex, closed: frozenset[Hex] | None) -> Mapping[Hex, float]:
    """Turns from each land hex to a goal. Convoys land at ports that are not `closed`; with None, on any coast."""
    board, rough = rules.map, rules.movement.stopped_by
    found: dict[Hex, float] = {}
    heap = [(0.0, goal)]
    while heap and len(found) < _SURVEYED:
        turns, place = heappop(heap)
        if place in found:
            continue
        found[place] = turns
        for other in board.land_beside[place]:
            if other not in found:
                slow = board.ground[place] in rough or (place, other) in board.river_sides
                cost = _ROAD if other in board.road_links.get(place, ()) else _ROUGH if slow else _OPEN
                heappush(heap, (turns + cost, other))
        if closed is None or (place in board.ports and place not in closed):
            for port in _ports_near(rules, place):
                heappush(heap, (turns + _VOYAGE, port))
    horizon = max(found.values()) if heap else inf
    table = Table[Hex, float](lambda place: horizon + _OPEN * distance(place, goal))
    table.update(found)
    return table


@lru_cache(maxsize=1 << 14)
def _ports_near(rules: Rules, coast: Hex) -> tuple[Hex, ...]:
    board = rules.map
    water = spread(board.sea_beside[coast], board.sea_beside, rules.movement.convoy - 1)
    return tuple(sorted({port for place in water for port in board.land_beside[place] if port in board.ports}))


@lru_cache(maxsize=1 << 9)
def by_water(how: Going, goal: Hex) -> Mapping[Hex, int]:
    """Hexes of sailing to the water at or beside a goal, for as far as is worth going."""
    board = how.map
    starts = [goal] if goal in board.sea else board.sea_beside[goal]
    return spread(starts, Table(lambda place: how.exits(place, None)), 6 * how.move)
