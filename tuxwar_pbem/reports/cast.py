"""The sides, units and places that the rulebook's examples use. They come from the public rules alone."""

from collections.abc import Iterable
from dataclasses import dataclass

from tuxwar_pbem.game.map import Place, spread
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Duty
from tuxwar_pbem.reports.ground import worth
from tuxwar_pbem.reports.ground.places import typed
from tuxwar_pbem.reports.render import scalar


@dataclass(frozen=True, slots=True)
class Cast:
    """Each is as it would be typed in an order, or None if the scenario has no such thing."""

    other_side: str
    troops: str | None
    ship: str | None
    aircraft: str | None
    resource: str | None
    merges: str | None
    build: tuple[str, int, str] | None
    """A type, a CV and a city."""
    deploy: tuple[str, str] | None
    home: str
    goal: str
    waypoint: Place
    road_end: str | None
    port: str | None
    offshore: Place | None
    works: Place | None


def cast_of(rules: Rules) -> Cast:
    board = rules.map

    def by_name(place: Place) -> str:
        return scalar(board.names[place]) if place in board.names else typed(board, place)

    def commonest(codes: Iterable[str]) -> str | None:
        blocks = {code: sum(side.mix.get(code, 0) for side in rules.sides.values()) for code in sorted(codes)}
        return max(filter(blocks.__getitem__, blocks), key=blocks.__getitem__, default=None)

    ground = sorted(board.bases) or sorted(board.land) or list(board.ground)
    home = max(ground, key=lambda place: worth.rank(rules, place) if place in board.pp else 0)
    near = sorted(ground, key=lambda place: (place == home, place not in board.pp, board.distance(place, home)))
    port = next((place for place in near if place in board.ports), None)
    # On a map of places the nearest city is often next door, which leaves no room for a waypoint.
    links = {} if board.hexed else spread([home], board.land_beside, 2)
    goal = next((place for place in near if links.get(place) == 2), near[0])
    offshore = board.sea_beside[port][0] if port else min(board.sea, default=None)
    ways = [place for place in board.land_beside[home] if board.hexed or goal in board.touching[place]]
    return Cast(
        other_side=scalar(list(rules.players)[-1]),
        troops=commonest(rules.troops),
        ship=commonest(rules.ships),
        aircraft=commonest(rules.aircraft),
        resource=commonest(code for code, kind in rules.units.items() if kind.duty is Duty.RESOURCE),
        merges=commonest(code for side in rules.sides.values() for code in side.merges),
        build=_build(rules, by_name(home)) if rules.produces else None,
        deploy=_deploy(rules, by_name(home)),
        home=by_name(home),
        goal=by_name(goal),
        waypoint=typed(board, min(ways, key=lambda place: board.distance(place, goal), default=home)),
        road_end=next((by_name(place) for place in near if place in board.road_links), None),
        port=by_name(port) if port else None,
        offshore=offshore and typed(board, offshore),
        works=typed(board, min(board.works)) if board.works else None,
    )


def _build(rules: Rules, home: str) -> tuple[str, int, str] | None:
    for key, side in rules.sides.items():
        for code in sorted(side.mix, key=lambda code: (code not in rules.troops, -side.mix[code])):
            limits = rules.build_rules(key, code)
            if side.mix[code] and code in rules.fighting and all(rule.build for rule in limits):
                city = next((scalar(rule.build_at[0]) for rule in limits if rule.build_at), home)
                return code, rules.units[code].steps[0], city
    return None


def _deploy(rules: Rules, home: str) -> tuple[str, str] | None:
    for side in rules.sides.values():
        if side.setup and side.setup.types:
            cities = side.setup.only_at.get(code := side.setup.types[0])
            return code, scalar(cities[0]) if cities else home
    return None
