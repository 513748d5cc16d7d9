"""Finding routes, and how far along one a force gets in a turn. The checker and the turn both use these."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tuxwar_pbem.game.almanac.climate import CALM, Effects
from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import CONVOY, FLIGHT, MARCH, ROAD, SAIL, Way
from tuxwar_pbem.game.ways.costs import Lead, route_by_cost
from tuxwar_pbem.game.ways.searching import quickest
from tuxwar_pbem.game.world import World

IN_ONE_GO = frozenset({CONVOY, FLIGHT})
"""The ways of travel that stop nowhere between their two ends."""


class Going(NamedTuple):
    """All that decides where a force may go, and how fast."""

    map: Map
    way: Way
    move: int
    stopped_by: frozenset[str]
    canals: bool
    destroyed: frozenset[Place]
    barred: frozenset[Place]
    """Cities that it may not enter."""

    @property
    def cost(self) -> Callable[[Place, Place], int]:
        """The Move that a step takes. Terrain adds nothing for ships and aircraft."""
        return self.map.cost if self.way in (MARCH, ROAD) else self.map.length

    @property
    def even(self) -> bool:
        """Whether every step takes 1 Move."""
        return self.map.uniform or (self.map.hexed and self.way not in (MARCH, ROAD))

    def length(self, start: Place, path: Sequence[Place]) -> int:
        """The Move that a path takes. A convoy's step ashore is free."""
        return (len(path) if self.even else sum(map(self.cost, (start, *path), path))) - (self.way is CONVOY)

    def exits(self, place: Place, goal: Place | None) -> Sequence[Place]:
        """Where the force can step from a hex. Ships put in to land only at `goal`, the end of their route."""
        board, way = self.map, self.way
        if way is MARCH:
            return board.land_beside[place]
        if way is FLIGHT:
            return board.beside[place]
        if way is ROAD:
            links, down = board.road_links.get(place, ()), self.destroyed
            if self.barred.isdisjoint(links) and (not down or (place not in down and down.isdisjoint(links))):
                return links
            return self._open_roads(place, links)
        afloat = place in board.sea
        if afloat and place not in board.canal_links and goal not in board.land_beside[place]:
            return board.sea_beside[place]
        found = list(board.sea_beside[place]) if afloat or place in board.ports else []
        for each in board.canal_links.get(place, ()):
            if each in board.sea or (self.canals and each not in self.destroyed and each not in self.barred):
                found.append(each)
        if afloat and goal and goal in board.land_beside[place] and self._docks_at(goal):
            found.append(goal)
        return found

    def _open_roads(self, place: Place, links: Sequence[Place]) -> list[Place]:
        return [each for each in links if each not in self.barred and not self.map.cut(place, each, self.destroyed)]

    def _docks_at(self, goal: Place) -> bool:
        if self.way is CONVOY:
            return True
        board = self.map
        return goal in board.ports and goal not in self.barred and (self.canals or goal not in board.canal_hexes)

    def ends_move(self, place: Place, step: Place) -> bool:
        """Whether rough ground or a river stops the force for the turn on making this step."""
        if self.way is not MARCH:
            return False
        board = self.map
        if step in board.road_links.get(place, ()):
            return board.cut(place, step, self.destroyed)
        return board.ground[step] in self.stopped_by or (place, step) in board.river_sides

    def spend(self, used: int, place: Place, step: Place) -> int:
        """The points of Move used after an `even` step; 0 if that step ends the turn's move."""
        return 0 if used + 1 >= self.move or self.ends_move(place, step) else used + 1


def closed_cities(rules: Rules, world: World, side: str) -> frozenset[Place]:
    """The cities that a side's ships, aircraft and road columns may not enter."""
    return world.cities_of[rules.map, world.strangers[side]]


@lru_cache(maxsize=1 << 12)
def going(
    rules: Rules,
    types: frozenset[str],
    way: Way,
    destroyed: frozenset[Place],
    closed: frozenset[Place],
    effects: Effects = CALM,
) -> Going:
    move, rough, canals = _gait(rules, types, way, effects)
    if way is ROAD:
        barred = closed
    elif way is SAIL:
        barred = closed & (rules.map.ports | rules.map.canal_hexes)
    else:
        barred = closed & rules.map.canal_hexes if way is CONVOY else frozenset()
    return Going(rules.map, way, move, rough, canals, destroyed, barred)


@lru_cache(maxsize=1 << 10)
def _gait(rules: Rules, types: frozenset[str], way: Way, effects: Effects) -> tuple[int, frozenset[str], bool]:
    """A force's Move, the terrain that stops it, and whether it fits a canal."""
    kinds = [rules.units[code] for code in types]
    move = rules.movement.road if way is ROAD else min(kind.move for kind in kinds)
    if way is FLIGHT:
        move *= rules.movement.rebase
    elif way is CONVOY:
        move = rules.movement.convoy
    shifts = {MARCH: effects.move, ROAD: effects.on_roads, FLIGHT: 0}
    rough = frozenset(each for each in rules.movement.stopped_by if any(each not in kind.at_home_in for kind in kinds))
    return max(1, move + shifts.get(way, effects.sail)), rough, all(kind.canals for kind in kinds)


def find_route(
    how: Going, start: Place, waypoints: Sequence[Place], lead: Lead | None = None
) -> tuple[Place, ...] | None:
    """The places to enter, through each waypoint in turn; None if there is no way."""
    if not how.even:
        return route_by_cost(how, start, waypoints, lead)
    if len(waypoints) == 1:
        return () if waypoints[0] == start else quickest(how, start, waypoints[0], 0, waypoints[0])
    path: list[Place] = []
    used = 0
    for count, goal in enumerate(waypoints, 1):
        last = count == len(waypoints)
        leg = () if goal == start else quickest(how, start, goal, used, goal if last else None)
        if leg is None:
            return None
        if last:
            return (*path, *leg)
        for step in leg:
            used = how.spend(used, start, step)
            start = step
        path += leg
    return tuple(path)


def advance(how: Going, start: Place, path: Sequence[Place], progress: int = 0) -> tuple[int, int]:
    """How many places of a path a force enters in one turn, and the progress that it then has towards the next."""
    left = how.move + progress
    if how.way in IN_ONE_GO:
        return (len(path), 0) if how.map.hexed or left >= how.length(start, path) else (0, left)
    cost, last = None if how.even else how.cost, len(path) - 1
    for count, step in enumerate(path):
        if left < (price := cost(start, step) if cost else 1):
            return count, left
        if count < last and how.ends_move(start, step):
            return count + 1, 0
        start, left = step, left - price
    return len(path), 0


def stages(how: Going, start: Place, path: Sequence[Place], progress: int = 0) -> list[int]:
    """How many places of a path have been entered at the end of each turn."""
    ends, done = [], 0
    while done < len(path):
        entered, progress = advance(how, path[done - 1] if done else start, path[done:], progress)
        ends.append(done := done + entered)
    return ends


def still_open(how: Going, start: Place, path: Sequence[Place], progress: int = 0) -> int:
    """How many places of a route can be entered this turn. Bridges and cities may have fallen since it was laid."""
    return open_for(how, start, path, advance(how, start, path, progress)[0])


def open_for(how: Going, start: Place, path: Sequence[Place], stage: int) -> int:
    """How many of a route's first `stage` places can be entered."""
    for count, step in enumerate(() if how.way in IN_ONE_GO else path[:stage]):
        if step not in how.exits(start, path[-1]):
            return count
        start = step
    return stage
