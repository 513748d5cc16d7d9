"""Where a force can go, this turn and the next few, by the same steps that the checker takes."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from msgspec import Struct

from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.game.routes import Going
from tuxwar_pbem.game.terms import Way
from tuxwar_pbem.game.ways.costs import Lead, price
from tuxwar_pbem.game.ways.reach import steps
from tuxwar_pbem.orders.routing import MOST_WAYPOINTS


class Tree(Struct):
    """Routes from one place, as lists of the same length. The first entry is that place."""

    places: list[Place]
    before: list[int]
    """The entry that each is reached from."""
    turns: list[int]
    """The turn of arrival, from 1. Where a route may only pass through, it is 0 or negative."""

    def add(self, place: Place, before: int, turn: int) -> int:
        self.places.append(place)
        self.before.append(before)
        self.turns.append(turn)
        return len(self.places) - 1


def of_paths(start: Place, paths: Iterable[tuple[Sequence[Place], int]]) -> Tree:
    """From each path, and the turn on which it ends."""
    tree, entries = Tree([start], [0], [0]), dict[tuple[int, Place], int]()
    for path, turn in paths:
        entry = 0
        for place in path[:-1]:
            if (entry, place) not in entries:
                entries[entry, place] = tree.add(place, entry, 0)
            entry = entries[entry, place]
        tree.add(path[-1], entry, turn)
    return tree


def fanning(start: Place, places: Sequence[Place]) -> Tree:
    """Straight to each place, this turn."""
    return Tree([start, *places], [0] * (len(places) + 1), [0] + [1] * len(places))


def spreading(how: Going, start: Place, lead: Lead | None, turns: int, shunned: Container[Place]) -> Tree:
    """The quickest routes. Of two as quick, the one is taken that keeps out of `shunned`, is shorter, or has more road.

    A neighbour is there however long the link to it takes.
    """
    ways, move, last = _steps_of(_as_to_steps(how)), how.move, turns * how.move
    entries: list[tuple[Place, int, int]] = []
    passed: set[Place] = set()
    docked: set[Place] = set()
    best: dict[Place, tuple[int, int, int, int, bool, Place, int]] = {}
    """The best way yet that can go on from each place. No worse one need wait in the heap."""
    heap = [(0, 0, 0, 0, False, start, 0)]
    while heap:
        clock, risk, length, rough, docks, place, before = heappop(heap)
        if place in passed or (docks and place in docked):
            continue
        (docked if docks else passed).add(place)
        entries.append((place, before, -(-clock // move)))
        if docks or length == MOST_WAYPOINTS or clock >= last:
            continue
        risk, entry = risk + (place in shunned), len(entries) - 1
        for step, cost, halts, off_road, ashore in ways[place]:
            if step not in passed:
                later = clock + (price(how, place, step, lead) if lead and not length else cost)
                if halts:
                    later += -later % move
                if later <= last or not length:
                    way = later, risk, length + 1, rough + off_road, ashore, step, entry
                    if step not in best or way < best[step]:
                        if not ashore:
                            best[step] = way
                        heappush(heap, way)
    places, befores, arrivals = zip(*entries, strict=True)
    return Tree(list(places), list(befores), list(arrivals))


def _as_to_steps(how: Going) -> Going:
    """Without what has no bearing on a step, so that more forces share a table."""
    return how._replace(move=0, canals=True) if how.way is Way.MARCH else how._replace(move=0, stopped_by=frozenset())


@lru_cache(maxsize=64)
def _steps_of(how: Going) -> Table[Place, list[tuple[Place, int, bool, bool, bool]]]:
    """Each step from a place: its cost, and whether it ends the turn's move, leaves the road, and ends the route."""
    cost, ends_move, sails = None if how.even else how.cost, how.ends_move, how.way is Way.SAIL

    def steps_from(place: Place) -> list[tuple[Place, int, bool, bool, bool]]:
        onward, roads = how.exits(place, None), how.map.road_links.get(place, ())
        return [
            (step, cost(place, step) if cost else 1, ends_move(place, step), step not in roads, step not in onward)
            for step in (steps(how, place) if sails else onward)
        ]

    return Table(steps_from)
