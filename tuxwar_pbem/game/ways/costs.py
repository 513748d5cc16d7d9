"""Finding routes where steps differ in the Move that they take."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import TYPE_CHECKING, NamedTuple

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Way
from tuxwar_pbem.game.ways.searching import followed, ways_on

if TYPE_CHECKING:
    from tuxwar_pbem.game.routes import Going


class Lead(NamedTuple):
    """The place that a force is part-way to, and the Move that it has made along the link."""

    place: Place
    progress: int


def route_by_cost(
    how: "Going", start: Place, waypoints: Sequence[Place], lead: Lead | None
) -> tuple[Place, ...] | None:
    """A route that is spelt out keeps to the links between its waypoints, even where a way round is quicker."""
    path: list[Place] = []
    clock = 0
    for count, goal in enumerate(waypoints, 1):
        dock = goal if count == len(waypoints) else None
        if goal == start:
            continue
        spelt_out = len(waypoints) > 1 and goal in how.exits(start, dock)
        leg = (goal,) if spelt_out else _soonest(how, start, goal, dock, clock, lead)
        if leg is None:
            return None
        for step in leg:
            clock, start, lead = _after(how, clock, start, step, lead), step, None
        path += leg
    return tuple(path)


def price(how: "Going", place: Place, step: Place, lead: Lead | None) -> int:
    """The Move that a step has yet to take. `lead` is for a force's first step alone."""
    return max(1, how.cost(place, step) - (lead.progress if lead and lead.place == step else 0))


def _after(how: "Going", clock: int, place: Place, step: Place, lead: Lead | None) -> int:
    """The time, in Move, at which a force can go on from a step."""
    clock += price(how, place, step, lead)
    return _turn_end(how, clock) if how.ends_move(place, step) else clock


def _turn_end(how: "Going", clock: int) -> int:
    return -(-clock // how.move) * how.move if how.way is Way.MARCH else clock


@lru_cache(maxsize=1 << 14)
def _soonest(
    how: "Going", start: Place, goal: Place, dock: Place | None, clock: int, lead: Lead | None
) -> tuple[Place, ...] | None:
    """A* on the time of arrival, then least Move, then most road, then straightest, then lowest keys."""
    roads, distance, off_line = how.map.road_links, how.map.distance, how.map.layout.astray(start, goal)
    heap = [(0, 0, 0, 0, "", start, clock, 0)]
    left: set[Place] = set()
    while heap:
        _, _, off_road, stray, trail, place, clock, spent = heappop(heap)
        if place == goal:
            return followed(how, start, dock, trail)
        if place in left:
            continue
        left.add(place)
        for number, step in enumerate(ways_on(how, place, dock)):
            if step not in left:
                later, total = _after(how, clock, place, step, lead), spent + price(how, place, step, lead)
                to_go = distance(step, goal)
                due = _turn_end(how, later) if step == goal else later + to_go
                rough = off_road + (how.way is Way.MARCH and step not in roads.get(place, ()))
                astray = stray + off_line(step)
                heappush(heap, (due, total + to_go, rough, astray, trail + chr(number), step, later, total))
        lead = None
    return None
