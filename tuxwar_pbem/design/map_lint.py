"""What is legal on a map, but probably not what its designer meant."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from tuxwar_pbem.design.link_lint import lint_links, parts_of, some_of
from tuxwar_pbem.design.position_lint import lint_picture, lint_strays
from tuxwar_pbem.game.map import Map, Place, Table, spread
from tuxwar_pbem.game.map.grid import Corner
from tuxwar_pbem.game.map.links import cheapest
from tuxwar_pbem.game.routes import closed_cities
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Terrain
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.truth.state import State


def lint_map(rules: Rules, state: State) -> Iterator[str]:
    board = rules.map
    yield from _unused_terrain(board)
    yield from lint_picture(board)
    if not board.hexed:
        yield from lint_strays(board)
        yield from lint_links(rules, parts := parts_of(board))
        cities = {city.hex for city in board.cities.values()}
        if idle := sorted(board.closed & {*cities, *board.resources}):
            yield f"The production of {some_of(idle)} is foreign, so it is out of play. Take out `foreign` to use it."
        yield from _out_of_reach(rules, state, sorted(board.pp.keys() & (parts[0] if parts else ())))
        return
    for place in sorted(board.closed & {*board.names, *board.resources}):
        yield f"{board.label(place)} is foreign, so it is out of play. Take it off the `foreign` list to use it."
    yield from _out_of_reach(rules, state, board.pp)
    yield from _dead_ends(board)
    yield from _stray_rivers(board)


def _unused_terrain(board: Map) -> Iterator[str]:
    used = set(board.ground.values())
    if unused := [word for word in board.terrain_types if word not in used]:
        yield f"No {board.noun} is {listed(unused, 'or')}. Use it on the map, or take it out of `terrain_types`."


def _out_of_reach(rules: Rules, state: State, cities: Iterable[Place]) -> Iterator[str]:
    board, owners = rules.map, state.world.owners
    lands = _lands(board)
    shores = _shores(rules, lands)
    reach = {side: _reach(rules, state, side, lands, shores) for side in rules.players}
    safe: dict[str, list[str]] = {}
    for city in cities:
        if not any(lands[city] in found for side, found in reach.items() if side != owners[city]):
            safe.setdefault("other side's" if owners[city] else "side's", []).append(board.label(city))
    for whose, labels in safe.items():
        yield (
            f"No {whose} troops can ever reach {some_of(labels)}. Join {'each' if labels[1:] else 'it'} to them by "
            f"land, or bring a port within a convoy's range of {rules.movement.convoy}; "
            "only types that invade can land outside an open port."
        )


def _reach(
    rules: Rules, state: State, side: str, lands: dict[Place, Place], shores: Table[Place, set[Place]]
) -> dict[Place, int]:
    """The lands that a side's troops could come to, by any number of marches and convoys."""
    board, world = rules.map, state.world
    types = [code for code, blocks in rules.sides[side].mix.items() if blocks and code in rules.troops]
    starts = [unit.hex for unit in state.units[side] if unit.type in rules.troops]
    starts += (city for city in board.pp if types and world.owners[city] == side)
    invades = any(rules.units[code].invades for code in types)
    landings = board.land if invades else board.ports - closed_cities(rules, world, side)
    crossings = Table[Place, set[Place]](lambda land: {lands[shore] for shore in shores[land] & landings})
    return spread((lands[place] for place in starts), crossings)


def _lands(board: Map) -> dict[Place, Place]:
    """For each place on land, one that stands for its whole island or mainland."""
    lands: dict[Place, Place] = {}
    for place in sorted(board.land):
        if place not in lands:
            lands |= dict.fromkeys(spread([place], board.land_beside), place)
    return lands


def _shores(rules: Rules, lands: dict[Place, Place]) -> Table[Place, set[Place]]:
    """For each land, the coast that is within a convoy's range of its ports."""
    board = rules.map
    water = Table[Place, tuple[Place, ...]](
        lambda place: (*(board.sea_beside[place] if place in board.sea else ()), *board.canal_links.get(place, ()))
    )

    def coast(land: Place) -> set[Place]:
        ports = [port for port in board.ports if lands[port] == land]
        offshore = (each for port in ports for each in (*board.sea_beside[port], *water[port]))
        afloat = board.sea.intersection(cheapest(offshore, water, board.length, rules.movement.convoy - 1))
        return {shore for place in afloat for shore in board.land_beside[place]}

    return Table(coast)


def _dead_ends(board: Map) -> Iterator[str]:
    links: dict[Place, set[Place]] = {}
    for one, other in (pair for road in board.roads for pair in pairwise(road)):
        links.setdefault(one, set()).add(other)
        links.setdefault(other, set()).add(one)
    places = {*board.names, *board.resources, *board.closed}
    for end, others in sorted(links.items()):
        if len(others) == 1 and end not in places and len(board.touching[end]) == 6:
            yield f"A road stops at {end}, where there is nothing. Take it on to a place, another road or the edge."


def _stray_rivers(board: Map) -> Iterator[str]:
    courses = {name: _courses(board, hexsides) for name, hexsides in board.rivers.items()}
    systems = _courses(board, tuple(hexside for river in board.rivers.values() for hexside in river))
    drained = {corner for system in systems if any(_drains(board, each) for each in system) for corner in system}
    for name, hexsides in board.rivers.items():
        if wet := [f"{a}-{b}" for a, b in hexsides if Terrain.SEA in (board.ground[a], board.ground[b])]:
            yield f"The river {name} has sea on one bank at {listed(wet)}, where it does nothing. End it at the coast."
        if len(courses[name]) > 1:
            yield f"The river {name} is in {len(courses[name])} pieces. Add the hexsides that join them."
        elif courses[name] and drained.isdisjoint(courses[name][0]):
            yield f"The river {name} goes nowhere. Take it on to the sea, a marsh, another river or the edge."


def _courses(board: Map, hexsides: tuple[tuple[Place, Place], ...]) -> list[set[Corner]]:
    """The corners along each unbroken run of some hexsides."""
    joined: dict[Corner, set[Corner]] = {}
    for hexside in hexsides:
        ends = board.grid.corners(*hexside)
        course, *rest = sorted((joined.get(end, {end}) for end in ends), key=len, reverse=True)
        for lesser in rest:
            course |= lesser
            joined |= dict.fromkeys(lesser | ends, course)
    return list({id(course): course for course in joined.values()}.values())


def _drains(board: Map, corner: Corner) -> bool:
    wet = (Terrain.SEA, Terrain.MARSH)
    return any(ground is None or board.look(ground) in wet for ground in board.grid.ground_at(corner))
