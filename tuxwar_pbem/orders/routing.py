"""Laying a force's route, and saying why there is none."""

from collections.abc import Iterable, Mapping, Sequence

from tuxwar_pbem.game.almanac.climate import CALM, Effects
from tuxwar_pbem.game.map import Place, spread
from tuxwar_pbem.game.routes import IN_ONE_GO, Going, closed_cities, find_route, going
from tuxwar_pbem.game.terms import MARCH, Way
from tuxwar_pbem.game.units import Route, Unit
from tuxwar_pbem.game.ways.costs import Lead
from tuxwar_pbem.game.ways.reach import Trip, crossings, landings, steps, trips
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.conditions.weatherbound import need_sailing, weatherbound
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.refusal import Code, Mend, Refusal
from tuxwar_pbem.orders.sheet import Value

MOST_WAYPOINTS = 60

_NO_PORT = "No other port is open to this force and within its reach."
_NO_BASE = "No other base is open to these aircraft and within their reach."
_ACROSS_COUNTRY = Mend("Leave out `by` to march across country.", {"by": None})


def going_of(draft: Draft, units: Sequence[Unit], way: Way, *, calm: bool = False) -> Going:
    """In this turn's weather, unless `calm`."""
    if calm:
        return _going(draft, units, way, CALM)
    key = way, units[0].type if len(units) == 1 else frozenset([unit.type for unit in units]), draft.markers
    if (how := draft.goings.get(key)) is None:
        how = draft.goings[key] = _going(draft, units, way, draft.world.effects)
    return how


def _going(draft: Draft, units: Sequence[Unit], way: Way, effects: Effects) -> Going:
    closed = frozenset() if way is MARCH else closed_cities(draft.rules, draft.world, draft.side)
    return going(draft.rules, frozenset([unit.type for unit in units]), way, draft.markers, closed, effects)


def route_of(draft: Draft, units: Sequence[Unit], way: Way, waypoints: Sequence[Place], turn: int) -> Route:
    path = lay(draft, units, way, waypoints)
    return Route(
        way, path, f"{str(turn).zfill(4)}/{units[0].id}", progress_on(units, way, path) if units[0].route else 0
    )


def lay(draft: Draft, units: Sequence[Unit], way: Way, waypoints: Sequence[Place]) -> tuple[Place, ...]:
    if len(waypoints) > MOST_WAYPOINTS:
        raise Refusal(Code.LIMIT, f"A route has at most {MOST_WAYPOINTS} waypoints.", "Give only the main ones.")
    how, start = going_of(draft, units, way), units[0].hex
    _NEEDS[way](draft, units, waypoints)
    if draft.world.conditions:
        need_sailing(draft, way, start, waypoints[-1])
    path = find_route(how, start, waypoints, lead_of(units, way) if units[0].route else None)
    if path is None:
        raise _no_route(draft, how, units, waypoints)
    if way not in IN_ONE_GO or (length := how.length(start, path)) <= how.move:
        return path
    board, goal = how.map, path[-1]
    if (crossing := crossings(how, start).get(goal)) and {start, *crossing.path}.issuperset(waypoints):
        return crossing.path
    far = f"{board.label(goal)} is {board.span(length)} away"
    if way is Way.CONVOY:
        problem = f"{far} by water, and a convoy sails {how.move}."
        raise Refusal(Code.RANGE, problem, _NO_PORT, mends=[_instead(draft, units, board.ports, goal)])
    problem = f"{far}, and these aircraft rebase up to {how.move}."
    raise Refusal(Code.RANGE, problem, _NO_BASE, mends=[_instead(draft, units, board.bases, goal)])


def progress_on(units: Sequence[Unit], way: Way, path: tuple[Place, ...]) -> int:
    """How far along a new route's first link, or its crossing, the last of some units already is."""

    def made(old: Route | None) -> int:
        if old is None:
            return 0
        if way in IN_ONE_GO or old.way in IN_ONE_GO:
            return old.progress if (old.way, old.path) == (way, path) else 0
        return old.progress if old.path[0] == path[0] else 0

    return min(made(unit.route) for unit in units) if units[0].route and units[0].route.progress else 0


def lead_of(units: Sequence[Unit], way: Way) -> Lead | None:
    old = units[0].route
    if old and old.progress and way not in IN_ONE_GO and (progress := progress_on(units, way, old.path)):
        return Lead(old.path[0], progress)
    return None


def long_hauls(draft: Draft, units: Sequence[Unit], way: Way) -> set[Place]:
    """The neighbours that a force may set out for, though it may take more than a turn to get there."""
    how, start = going_of(draft, units, way), units[0].hex
    if way in IN_ONE_GO:
        return set(crossings(how, start))
    return set() if how.even else set(steps(how, start))


def may_land(draft: Draft, units: Sequence[Unit], way: Way, goal: Place) -> bool:
    """Whether a convoy or a flight may end at a place."""
    return _is_base(draft, goal) if way is Way.FLIGHT else not _landsmen(draft, units, goal)


def destinations(
    draft: Draft, units: Sequence[Unit], way: Way, stops: frozenset[Place] = frozenset()
) -> Mapping[Place, Trip]:
    """Where a force can end this turn by one way of travel, on a path that goes through none of `stops`."""
    rules, start, how = draft.rules, units[0].hex, going_of(draft, units, way)
    if way is Way.CONVOY:
        coasts = (
            landings(how, start, how.move, stops) if start in rules.map.ports and draft.world.effects.sailing else {}
        )
        if all(rules.units[unit.type].invades for unit in units):
            return coasts
        ports = rules.map.ports
        return {place: trip for place, trip in coasts.items() if place in ports and not _landsmen(draft, units, place)}
    if way is Way.FLIGHT and rules.map.hexed and not _has_base_near(draft, start, how.move):
        return {start: Trip(how, ())} if _is_base(draft, start) else {}
    found = trips(how, start, stops, lead_of(units, way))
    if way is Way.SAIL and not draft.world.effects.sailing:
        return {
            place: trip for place, trip in found.items() if place == start or not weatherbound(draft, way, start, place)
        }
    if way is Way.FLIGHT:
        return {place: found[place] for place in filter(rules.map.bases.__contains__, found) if _is_base(draft, place)}
    return found


def _landsmen(draft: Draft, units: Sequence[Unit], goal: Place) -> list[str]:
    """The units that cannot land at a place from a convoy."""
    if goal in draft.rules.map.ports and goal not in closed_cities(draft.rules, draft.world, draft.side):
        return []
    return [unit.id for unit in units if not draft.rules.units[unit.type].invades]


def _is_base(draft: Draft, place: Place) -> bool:
    return place in draft.rules.map.bases and place not in closed_cities(draft.rules, draft.world, draft.side)


def _has_base_near(draft: Draft, start: Place, reach: int) -> bool:
    """As the crow flies, which is much sooner known than the way there."""
    board, closed = draft.rules.map, closed_cities(draft.rules, draft.world, draft.side)
    return any(board.distance(start, base) <= reach for base in board.bases - closed if base != start)


def _terrain(problem: str, remedy: str, *mends: Mend) -> Refusal:
    return Refusal(Code.TERRAIN, problem, remedy, mends=mends)


def _nearest(draft: Draft, places: Iterable[Place], goal: Place) -> list[str]:
    usable = set(places) - closed_cities(draft.rules, draft.world, draft.side)
    return [
        draft.rules.map.label(place)
        for place in sorted(usable, key=lambda place: (draft.rules.map.distance(place, goal), place))
    ]


def _instead(draft: Draft, units: Sequence[Unit], places: Iterable[Place], goal: Place) -> Mend:
    choices = _nearest(draft, set(places) - {units[0].hex}, goal)
    return Mend("The nearest that this force can go to: {}.", key="move", choices=choices, most=3)


def _need_land(draft: Draft, _units: Sequence[Unit], waypoints: Sequence[Place]) -> None:
    for place in waypoints:
        if place not in draft.rules.map.land:
            if place in draft.rules.map.impassable:
                raise _terrain(f"{place} is {draft.rules.map.ground[place]}, which is impassable.", "Go round it.")
            wanted = "land hex" if draft.rules.map.hexed else "place on land"
            raise _terrain(f"{place} is sea.", f"Choose a {wanted}: ground units cross water only from port to shore.")


def _need_road(draft: Draft, units: Sequence[Unit], waypoints: Sequence[Place]) -> None:
    board, closed = draft.rules.map, closed_cities(draft.rules, draft.world, draft.side)
    for place in (units[0].hex, *waypoints):
        if place not in board.road_links:
            raise _terrain(f"{board.label(place)} is not on a road.", "", _ACROSS_COUNTRY)
    for place in waypoints:
        if place in closed:
            problem = f"{board.label(place)} belongs to another side, so a road column cannot enter it."
            raise _terrain(problem, "Stop short of it.", _ACROSS_COUNTRY)


def _need_water(draft: Draft, units: Sequence[Unit], waypoints: Sequence[Place]) -> None:
    board, goal = draft.rules.map, waypoints[-1]
    _need_afloat(draft, waypoints[:-1])
    if goal not in board.sea and goal not in board.canal_hexes and goal not in board.ports:
        mend = _instead(draft, units, {*board.ports, *board.sea_beside[goal]}, goal)
        raise _terrain(f"{board.label(goal)} is neither sea, canal nor port.", f"Choose a {board.noun} that is.", mend)
    if goal in closed_cities(draft.rules, draft.world, draft.side):
        problem = f"{board.label(goal)} belongs to another side, so your ships cannot enter it."
        raise _terrain(problem, "Stop short of it.", _instead(draft, units, board.sea_beside[goal], goal))


def _need_afloat(draft: Draft, waypoints: Sequence[Place]) -> None:
    board = draft.rules.map
    for place in waypoints:
        if place not in board.sea and place not in board.canal_hexes:
            raise _terrain(f"The route cannot pass through {board.label(place)}.", "Give waypoints on sea or canal.")


def _need_ports(draft: Draft, units: Sequence[Unit], waypoints: Sequence[Place]) -> None:
    board, start, goal = draft.rules.map, units[0].hex, waypoints[-1]
    if start not in board.ports:
        ports = _nearest(draft, spread([start], board.land_beside).keys() & board.ports, start)[:3]
        remedy = f"March to one first: {listed(ports, 'or')}." if ports else "None that it can march to is open to you."
        raise _terrain(f"{board.label(start)} is not a port to sail from.", remedy)
    _need_afloat(draft, waypoints[:-1])
    if goal in board.sea or not board.sea_beside[goal]:
        raise _terrain(
            f"A convoy must end on land beside the sea, and {board.label(goal)} is not that.",
            _NO_PORT,
            _instead(draft, units, board.ports, goal),
        )
    if landsmen := _landsmen(draft, units, goal):
        problem = f"{listed(landsmen)} cannot invade, and {board.label(goal)} is not a port open to you."
        raise _terrain(problem, _NO_PORT, _instead(draft, units, board.ports, goal))


def _need_base(draft: Draft, units: Sequence[Unit], waypoints: Sequence[Place]) -> None:
    board, goal = draft.rules.map, waypoints[-1]
    if not _is_base(draft, goal):
        problem = f"Aircraft must land at a town or at a city open to you, and {board.label(goal)} is neither."
        visit = Mend("To fly there and back, use `support` or `recon`.", {"move": None, "by": None, "recon": goal})
        raise _terrain(problem, _NO_BASE, _instead(draft, units, board.bases, goal), visit)


_NEEDS = {
    Way.MARCH: _need_land,
    Way.ROAD: _need_road,
    Way.SAIL: _need_water,
    Way.CONVOY: _need_ports,
    Way.FLIGHT: _need_base,
}


def _no_route(draft: Draft, how: Going, units: Sequence[Unit], waypoints: Sequence[Place]) -> Refusal:
    start = units[0].hex
    trip = f"from {how.map.label(start)} to {how.map.label(waypoints[-1])}"
    if how.way is Way.MARCH:
        remedy = "Choose a place on the same land, or a port from which a convoy can cross."
        return _terrain(f"There is no way by land {trip}.", remedy, Mend("Use `by: sea`.", {"by": "sea"}))
    cleared = how._replace(canals=True, destroyed=frozenset(), barred=frozenset())
    if how.way is Way.ROAD:
        if (road := find_route(cleared, start, waypoints)) is None:
            return _terrain(f"No road runs {trip}.", "", _ACROSS_COUNTRY)
        return _terrain(
            f"No open road runs {trip}: on the shortest, {_closures(how, start, road)}.", "", _ACROSS_COUNTRY
        )
    if how.way is Way.FLIGHT:
        return _terrain(f"Foreign {how.map.nouns} close every way {trip}.", "Choose another base.")
    if (passage := find_route(cleared, start, waypoints)) is None:
        return _terrain(f"There is no way by water {trip}.", "Choose a place on the same sea.")
    if not how.canals:
        problem = f"The only way {trip} is by a canal, and this force has a ship too large for it."
        small: list[Value] = [unit.id for unit in units if draft.rules.units[unit.type].canals]
        return Refusal(
            Code.CANAL, problem, "Stay on this sea.", mends=[Mend(f"Send only {listed(small)}.", {"units": small})]
        )
    problem = f"The only way {trip} is by a canal, and {_closures(how, start, passage)}."
    return Refusal(Code.CANAL, problem, "Open the canal first, or stay on this sea.")


def _closures(how: Going, start: Place, path: Sequence[Place]) -> str:
    """What closes a road or a canal, in the order that a force would come to it."""
    board, found = how.map, list[str]()
    for place, step in zip((start, *path), path, strict=False):
        if how.way is Way.ROAD and board.cut(place, step, how.destroyed):
            found += [f"the bridge at {board.label(end)} is down" for end in (place, step) if end in how.destroyed]
        elif how.way is not Way.ROAD and step in how.destroyed and step in board.canal_hexes:
            found.append(f"it is destroyed at {board.label(step)}")
        if step in how.barred:
            found.append(f"{board.label(step)} belongs to another side")
    return listed(dict.fromkeys(found)) or "the way is closed"
