"""Everywhere that a force could get to in one turn, by the same steps as `routes` takes."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.routes import Going
from tuxwar_pbem.game.terms import Way
from tuxwar_pbem.game.ways.costs import Lead, price


class Trip(NamedTuple):
    how: Going
    path: tuple[Place, ...]


@lru_cache(maxsize=1 << 13)
def trips(how: Going, start: Place, stops: frozenset[Place], lead: Lead | None = None) -> Mapping[Place, Trip]:
    """One turn's moves, staying put included. A move may end in `stops`, but not go through."""
    found = {start: Trip(how, ())}
    passed = {start: 0}
    """The least Move after which a force can go on from each place."""
    rims, even, sails = {0: [start]}, how.even, how.way is Way.SAIL
    for used in range(how.move):
        for place in rims.get(used, ()):
            for step in steps(how, place) if passed[place] == used else ():
                total = used + (1 if even else price(how, place, step, None if used else lead))
                if total >= passed.get(step, how.move + 1):
                    continue
                docks = sails and step not in how.map.sea and step not in how.map.canal_hexes
                ends = docks or step in stops or how.ends_move(place, step)
                if step not in found or not ends:
                    found[step] = Trip(how, (*found[place].path, step))
                    if not ends:
                        passed[step] = total
                        rims.setdefault(total, []).append(step)
    return found


def steps(how: Going, place: Place) -> list[Place]:
    """The neighbours that a force can be sent to."""
    found = list(how.exits(place, None))
    if how.way == "sail":
        found += (port for port in how.map.land_beside[place] if port in how.exits(place, port))
    return found


@lru_cache(maxsize=1 << 12)
def landings(how: Going, port: Place, limit: int, patrolled: frozenset[Place]) -> Mapping[Place, Trip]:
    """Every coast that a convoy can reach from a port, keeping out of `patrolled` water."""
    board, found = how.map, dict[Place, Trip]()
    if not how.even:
        waters = (trip.path for place, trip in trips(how, port, patrolled).items() if place not in patrolled)
        return _ashore(how, port, waters, limit)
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


@lru_cache(maxsize=1 << 12)
def crossings(how: Going, start: Place) -> Mapping[Place, Trip]:
    """On a map of places, where a convoy or a flight may go however long it takes: one link, sea or lane away."""
    board = how.map
    if board.hexed:
        return {}
    waters: list[tuple[Place, ...]] = [(sea,) for sea in board.sea_beside[start]]
    own = (sea for sea in board.sea_beside[start] if board.places[sea].off)
    waters += ((sea, far) for sea in own for far in board.sea_beside[sea])
    hops = {place: Trip(how, (place,)) for place in board.land_beside[start] if how.way is Way.FLIGHT}
    return hops | _ashore(how, start, waters, None)


def _ashore(how: Going, start: Place, waters: Iterable[tuple[Place, ...]], limit: int | None) -> dict[Place, Trip]:
    """The shortest way to each coast that lies at the end of one of some paths by water."""
    paths = [(*path, coast) for path in waters if path for coast in how.map.land_beside[path[-1]] if coast != start]
    found: dict[Place, Trip] = {}
    for length, path in sorted((how.length(start, path), path) for path in paths):
        if limit is None or length <= limit:
            found.setdefault(path[-1], Trip(how, path))
    return found
