"""Everywhere that a force could get to in one turn, by the same steps as `routes` takes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.routes import Going
from tuxwar_pbem.game.terms import Way


class Trip(NamedTuple):
    how: Going
    path: tuple[Place, ...]


@lru_cache(maxsize=1 << 13)
def trips(how: Going, start: Place, stops: frozenset[Place]) -> Mapping[Place, Trip]:
    """One turn's moves, staying put included. A move may end in `stops`, but not go through."""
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


def _steps(how: Going, place: Place) -> list[Place]:
    steps = list(how.exits(place, None))
    if how.way is Way.SAIL:
        steps += (port for port in how.map.land_beside[place] if port in how.exits(place, port))
    return steps


@lru_cache(maxsize=1 << 12)
def landings(how: Going, port: Place, limit: int, patrolled: frozenset[Place]) -> Mapping[Place, Trip]:
    """Every coast that a convoy can reach from a port, keeping out of `patrolled` water."""
    board, found = how.map, dict[Place, Trip]()
    paths: dict[Place, tuple[Place, ...]] = {port: ()}
    rim = [port]
    for sailed in range(1, limit + 2):
        inner, rim = rim, []
        for place in inner:
            for step in how.exits(place, None):
                if step not in paths and step not in patrolled:
                    paths[step] = (*paths[place], step)
                    rim.append(step)
        for place in rim if sailed <= limit else ():
            for coast in board.land_beside[place] if place in board.sea else ():
                if coast != port and coast not in found and coast not in paths[place]:
                    found[coast] = Trip(how, (*paths[place], coast))
    # A canal's bank that is also a coast can be reached along the canal itself.
    banks = (place for place in paths if place in board.canal_hexes and place != port and board.sea_beside[place])
    return found | {bank: Trip(how, paths[bank]) for bank in banks if bank not in found}
