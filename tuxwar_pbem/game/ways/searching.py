"""The search for the best route where every step takes 1 Move, and what it shares with the search by cost."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import accumulate, count
from typing import TYPE_CHECKING

from tuxwar_pbem.game.map import Place, Table, spread
from tuxwar_pbem.game.terms import MARCH, ROAD
from tuxwar_pbem.game.ways.timetable import in_time

if TYPE_CHECKING:
    from tuxwar_pbem.game.routes import Going

_LONG_SEARCH = 400
"""After this many steps, it is worth finding out whether there is any way at all, and how soon."""
_NEAR = 4
"""From this distance on, it is worth working out how straight a route could be."""
_FAR = 16
"""And from this, how much of it could be on roads."""

_Arrival = tuple[int, int, int, str]
"""A way to a place: its length, its steps off roads, how far it has strayed in all, and its trail."""
_Outlook = tuple[int, int, int, int]


def ways_on(how: "Going", place: Place, dock: Place | None) -> Sequence[Place]:
    """The exits, lowest key first.

    A search keeps a path as a trail: a character for each step, which numbers it among these. So trails sort as
    their paths do, and are far smaller.
    """
    return how.map.land_beside[place] if how.way is MARCH else sorted(set(how.exits(place, dock)))


def followed(how: "Going", start: Place, dock: Place | None, trail: str) -> tuple[Place, ...]:
    path = []
    for mark in trail:
        path.append(start := ways_on(how, start, dock)[ord(mark)])
    return tuple(path)


@lru_cache(maxsize=1 << 15)
def quickest(how: "Going", start: Place, goal: Place, used: int, dock: Place | None) -> tuple[Place, ...] | None:
    """The way of fewest turns, then fewest places, then most road, then straightest, then lowest keys."""
    if goal in how.exits(start, dock):
        return (goal,)
    if how.way is ROAD:
        return _by_road(how, start, goal)
    return (how.way is MARCH and _in_two_steps(how, start, goal, used)) or _search(how, start, goal, used, dock)


def _in_two_steps(how: "Going", start: Place, goal: Place, used: int) -> tuple[Place, ...] | None:
    """The best march by way of one place, unless a longer one might be sooner."""
    board, ways = how.map, []
    for step in board.land_beside[start]:
        if goal in board.land_beside[step]:
            unpaved = (step not in board.road_links.get(start, ())) + (goal not in board.road_links.get(step, ()))
            ways.append((not how.spend(used, start, step), unpaved, board.layout.astray(start, goal)(step), step))
    if not ways:
        return None
    halts, _, _, step = min(ways)
    return None if halts and used + 3 <= how.move else (step, goal)


def _search(how: "Going", start: Place, goal: Place, used: int, dock: Place | None) -> tuple[Place, ...] | None:
    """A*. Only a march counts turns and roads. Its clock is the Move that has passed, with what a halt has wasted."""
    board, move, marching = how.map, how.move, how.way is MARCH
    roads, ground, rivers, rough = board.road_links, board.ground, board.river_sides, how.stopped_by
    outlook = Table(_outlook(how, start, goal))
    arrivals: dict[Place, dict[int, _Arrival]] = {}
    heap = [(0, 0, 0, 0, "", start, used if marching else 0, (0, 0, 0, ""))]
    timely, long = None, _LONG_SEARCH + board.distance(start, goal)
    for tried in count():
        if not heap or (tried == long and not _reachable(how, start, goal, dock)):
            break
        if tried == long and marching and board.hexed:
            timely = in_time(how, start, goal, used)
        if tried == 2 * long and marching and roads and board.hexed and heap[0][1] == board.distance(start, goal):
            outlook = Table(_with_roads(how, start, goal, outlook))
        _, _, _, _, _, place, clock, arrival = heappop(heap)
        length, off_road, stray, trail = arrival
        if place == goal:
            return followed(how, start, dock, trail)
        if (trail and arrivals[place][clock] is not arrival) or (timely and not timely(place, clock)):
            continue
        length, paved, turn_end = length + 1, roads.get(place, ()), clock - clock % move + move
        for number, step in enumerate(ways_on(how, place, dock)):
            if not marching:
                then, unpaved = 0, 0
            elif step in paved:
                then, unpaved = turn_end if board.cut(place, step, how.destroyed) else clock + 1, off_road
            else:
                halts = ground[step] in rough or (rivers and (place, step) in rivers)
                then, unpaved = turn_end if halts else clock + 1, off_road + 1
            if timely and not timely(step, then):
                continue
            rivals = arrivals.setdefault(step, {})
            for when, rival in rivals.items():
                if when <= then and rival[0] < length:
                    break  # Another way is shorter, and no later.
            else:
                left, off_line, more_unpaved, more_astray = outlook[step]
                arrival = length, unpaved, stray + off_line, trail + chr(number)
                if then not in rivals or arrival < rivals[then]:
                    rivals[then], turns = arrival, marching and -(-(then + left) // move)
                    least = turns, length + left, unpaved + more_unpaved, arrival[2] + more_astray, arrival[3]
                    heappush(heap, (*least, step, then, arrival))
    return None


def _by_road(how: "Going", start: Place, goal: Place) -> tuple[Place, ...] | None:
    """Roads are few and seldom tie, so all are followed at once, and only a tie is measured for straightness."""
    off_line = how.map.layout.astray(start, goal)
    paths: dict[Place, tuple[Place, ...]] = {start: ()}
    places = [start]
    for place in places:
        path = paths[place]
        if place == goal:
            return path
        for step in how.exits(place, None):
            if step not in paths:
                paths[step] = (*path, step)
                places.append(step)
            elif len(paths[step]) > len(path):
                paths[step] = min(paths[step], (*path, step), key=lambda way: (sum(map(off_line, way)), way))
    return None


def _outlook(how: "Going", start: Place, goal: Place) -> Callable[[Place], _Outlook]:
    """For each place: how far from the goal, how far off the line, and the least off roads and astray from there on.

    Any route must enter a place at each lesser distance from the goal, so the best at each distance add up to a bound.
    """
    board = how.map
    distance, off_line, far = board.distance, board.layout.astray(start, goal), board.distance(start, goal)
    if not board.hexed or far < _NEAR:
        return lambda place: (distance(place, goal), off_line(place), 0, 0)
    paved = {distance(place, goal) for place in board.road_links} if how.way is MARCH and far >= _FAR else range(far)
    unpaved = [0, *accumulate(ring not in paved for ring in range(far))]
    astray = [0, *accumulate(board.grid.least_astray(start, goal))]

    def at(place: Place) -> _Outlook:
        left = distance(place, goal)
        ring = left if left < far else far
        return left, off_line(place), unpaved[ring], astray[ring]

    return at


def _with_roads(how: "Going", start: Place, goal: Place, rough: Table[Place, _Outlook]) -> Callable[[Place], _Outlook]:
    """In open country thousands of ways are as quick and as short. This tells them apart before they are tried."""
    from tuxwar_pbem.game.map.straight import best_of_shortest

    best = best_of_shortest(start, goal, how.map.road_links)

    def at(place: Place) -> _Outlook:
        left, off_line, *rest = rough[place]
        unpaved, astray = best(place) or rest
        return left, off_line, unpaved, astray

    return at


def _reachable(how: "Going", start: Place, goal: Place, dock: Place | None) -> bool:
    """Making straight for the goal mostly finds a way, and saves going over the whole map."""
    distance = how.map.distance
    heap, seen = [(0, start)], {start}
    while heap and len(seen) < 10 * _LONG_SEARCH:
        for step in how.exits(heappop(heap)[1], dock):
            if step == goal:
                return True
            if step not in seen:
                seen.add(step)
                heappush(heap, (distance(step, goal), step))
    reach = _reach(how, start)
    return any(place in reach and goal in how.exits(place, dock) for place in how.map.beside[goal])


@lru_cache(maxsize=8)
def _reach(how: "Going", start: Place) -> frozenset[Place]:
    return frozenset(spread([start], Table(lambda place: how.exits(place, None))))
