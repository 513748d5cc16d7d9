"""Where a side stands: its forces, its cities, what it has seen and how near each side is to winning."""

from collections.abc import Iterable
from functools import partial

from msgspec import Struct

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Goal, Rules
from tuxwar_pbem.game.terms import Arm, Level
from tuxwar_pbem.game.units import Unit, by_hex
from tuxwar_pbem.game.victory import aim, city_pp, goals_of, points_of, points_short, wanting
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import counted
from tuxwar_pbem.game.world import World
from tuxwar_pbem.orders import deploy
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.legs import legs_of
from tuxwar_pbem.reports.ground import worth
from tuxwar_pbem.reports.ground.journeys import still_to_go
from tuxwar_pbem.reports.ground.places import abridged, named, series, too_many
from tuxwar_pbem.reports.phrases import Voice, sentence, sighting_in_words, when
from tuxwar_pbem.reports.receipt import choices_in_words

_FEW = 5


class Group(Struct, frozen=True):
    """Units of one class in one place that are doing the same thing."""

    hex: Place
    place: str
    arm: Arm
    units: list[Unit]
    doing: str
    supplied: bool
    siege: str = ""
    """`Besieged` or `Besieging`, for ground units that are."""


class Seen(Struct, frozen=True):
    hex: Place
    place: str
    level: Level
    when: str
    fresh: bool
    text: str


class Holding(Struct, frozen=True):
    hex: Place
    name: str
    pp: int
    garrison: list[str]
    notes: list[str]
    place: str = ""
    linked: bool = True
    """Whether it has a line of supply to most of the side's cities."""
    worth: str = ""


class OpenCity(Struct, frozen=True):
    """A city that may take one block at set-up."""

    hex: Place
    place: str
    pp: int
    types: list[str]


class Runner(Struct, frozen=True):
    """One side in the race for victory."""

    side: str
    name: str
    cities: int
    pp: int
    goals: list[str]
    short_by: int | None
    """How many cities it lacks for its nearest goal of boards or pp."""
    share: int = 0
    """Its pp, or its points where there are no pp."""
    tally: str = ""


def groups(view: View) -> list[Group]:
    """Of the blocks that the seat orders."""
    rules, found = view.rules, []
    plain = rules.map.hexed and rules.map.uniform
    legs = [] if plain else legs_of(Draft.of(view), [])
    to_go = {unit.id: still_to_go(leg, view.turn + 1) for leg in legs for unit in leg.units}
    for place, stack in sorted(by_hex(view.own).items()):
        alike: dict[tuple[Arm, str], list[Unit]] = {}
        for unit in sorted(stack, key=lambda unit: (tuple(Arm).index(rules.arm[unit.type]), rules.row[unit.type])):
            doing = _doing(rules, unit, to_go.get(unit.id), _part_in_siege(view, unit))
            alike.setdefault((rules.arm[unit.type], doing), []).append(unit)
        for (arm, doing), units in alike.items():
            needy = arm is not Arm.NAVAL and any(unit.type in rules.fighting for unit in units)
            supplied = not needy or units[0].engaged or bool(view.supply[place].cities)
            found.append(
                Group(place, rules.map.label(place), arm, units, doing, supplied, _part_in_siege(view, units[0]))
            )
    return found


def _part_in_siege(view: View, unit: Unit) -> str:
    world = view.world
    if unit.hex not in world.sieges or view.rules.arm[unit.type] is not Arm.GROUND:
        return ""
    if world.shuts_in(view.side, unit.hex):
        return "Besieged"
    return "Besieging" if unit.type in view.rules.troops and world.owners[unit.hex] in world.enemies[view.side] else ""


def _doing(rules: Rules, unit: Unit, to_go: str | None, siege: str) -> str:
    standing, route, label = unit.standing, unit.route, partial(named, rules.map)
    if unit.engaged:
        return "Engaged in an open battle: no orders until it is settled."
    text = siege or "Holding"
    if route:
        how = " by road" if route.way == "road" else ""
        text = f"Bound for {label(route.path[-1])}{how}, {to_go or f'{rules.map.steps(len(route.path))} to go'}"
    return " ".join([f"{text}, {standing.stance.title()}.", *choices_in_words(label, standing)])


def sightings(view: View) -> list[Seen]:
    """The freshest first."""
    rules, now = view.rules, view.turn
    return [
        Seen(s.hex, rules.map.label(s.hex), s.level, when(s.turn, now), s.turn == now, sighting_in_words(rules, s, now))
        for s in sorted(view.sightings, key=lambda sighting: -sighting.turn)
    ]


def holdings(view: View) -> list[Holding]:
    rules, board, stacks = view.rules, view.rules.map, by_hex(view.units)
    words = {w.unit.id: w for w in view.couriers.words if w.unit.side == view.side} if view.couriers else {}
    edges = sorted({rule.needs_edge for rule in rules.sides[view.side].builds if rule.needs_edge})
    found, own = [], set(view.cities)
    for city in sorted(view.cities, key=lambda city: -worth.rank(rules, city)):
        line = view.supply[city]
        notes = ["port"] if city in board.ports else []
        notes += ["BESIEGED" if city in view.world.sieges else "walls"] if city in rules.walls else []
        # Under couriers, a commander has only the map's word for the supply of a city that is not his.
        traced = not view.couriers or view.spender(city) == view.seat
        notes += [f"{'line' if e in line.edges else 'NO line'} to the {e.title()} edge" for e in edges if traced]
        if len(own) > 1 and traced and rules.produces:
            notes.append(_reach(view, city, own))
        if view.command and rules.produces:
            spender = view.spender(city)
            notes.append("yours to spend" if spender == view.seat else f"spent by {rules.seat_name(spender)}")
        garrison = [unit.id for unit in stacks.get(city, ()) if unit.type in rules.fighting]
        garrison = [unit for unit in garrison if not (unit in words and words[unit].gone)]
        if view.couriers and view.command and city not in view.watched and view.turn >= max(1, rules.start_turn):
            notes.insert(0, "that is as last reported")
        linked = 2 * len(line.cities) > len(own)
        name, label, value = board.name(city), board.label(city), worth.in_words(rules, city)
        found.append(Holding(city, name, board.pp[city], garrison, notes, label, linked, value))
    return found


def _reach(view: View, city: Place, own: set[Place]) -> str:
    """Where a link is a road, a line of supply is not called one."""
    board, cities = view.rules.map, view.supply[city].cities
    joined = "linked to" if board.hexed else "supply reaches"
    if own.issubset(cities):
        return f"{joined} all your cities"
    others = [board.name(each) for each in cities if each != city]
    if not board.hexed and len(others) > _FEW:
        return f"{joined} {len(others)} other cities"
    return f"{joined} {series(others, 'and') or 'no other city'}"


def chief_holdings(rules: Rules, cities: list[Holding]) -> tuple[list[Holding], str]:
    """The cities that get a line each, and a sentence for the rest. Of many, only those with a garrison get one."""
    board = rules.map
    if not too_many(board, len(cities)):
        return cities, ""
    rest = [city for city in cities if not city.garrison]
    total = f", and {sum(city.pp for city in rest)} pp in all" * rules.produces
    text = f"With no garrison{total}: {with_pp(rules, rest)}." if rest else ""
    apart = [city.name for city in rest if not city.linked]
    if apart and 2 * len(apart) < len(cities):
        text += f" Cut off from most of your cities: {abridged(board, apart, 'and')}."
    return [city for city in cities if city.garrison], text


def with_pp(rules: Rules, cities: Iterable[Holding | OpenCity]) -> str:
    return abridged(rules.map, (_worth(rules, city.hex) for city in cities))


def _worth(rules: Rules, place: Place) -> str:
    """A name may itself end in a number, so on a map of places the pp are set apart."""
    board = rules.map
    if place not in board.pp:
        return f"resource centre {place}"
    if not (figure := worth.figure(rules, place)):
        return board.name(place)
    return f"{board.name(place)} {figure}" if board.hexed else f"{place} ({figure})"


def owes_sheet(view: View) -> bool:
    return view.playing and (view.turn >= 0 or view.sets_up)


def open_cities(view: View) -> list[OpenCity]:
    """The richest first. There are none once the set-up is over."""
    if view.turn >= 0:
        return []
    board, draft = view.rules.map, Draft.of(view)
    types: dict[Place, list[str]] = {}
    for option in deploy.candidates(draft):
        if draft.in_pool(code := str(option["deploy"])):
            types.setdefault(str(option["at"]), []).append(code)
    cities = sorted(types, key=lambda city: (-board.pp[city], board.name(city)))
    return [OpenCity(city, board.label(city), board.pp[city], types[city]) for city in cities]


def race(voice: Voice, world: World) -> list[Runner]:
    rules, runners = voice.rules, []
    for side in sorted(world.relations.keys() & rules.players, key=lambda side: (side != voice.side, side)):
        lacking = [(goal, wanting(rules, world.owners, side, goal)) for goal in goals_of(rules, side)]
        pp = city_pp(rules, world.owners, side)
        goals = [_goal(voice, world, side, goal, cities) for goal, cities in lacking if cities is not None]
        short_by = min(
            (
                len(c)
                for goal, c in lacking
                if c is not None and (goal.boards or goal.pp) and not points_short(rules, world, side, goal)
            ),
            default=None,
        )
        owned = sum(world.owners[city] == side for city in rules.map.pp)
        share = pp if rules.produces else points_of(rules, world, side)
        score = f", {pp} pp" if rules.produces else f", {counted(share, 'point')}" * bool(rules.points)
        tally = f"{owned} {'city' if owned == 1 else 'cities'}{score}"
        runners.append(Runner(side, rules.sides[side].name, owned, pp, goals, short_by, max(0, share), tally))
    return runners


def _goal(voice: Voice, world: World, side: str, goal: Goal, cities: list[Place]) -> str:
    partners = [each for each in goal.sides if each != side and each in world.relations]
    lack = _lack(voice.rules, goal, cities, city_pp(voice.rules, world.owners, side, *partners))
    if short := points_short(voice.rules, world, side, goal):
        lack = f"{'still' if lack == 'done' else f'{lack}, and'} {counted(short, 'point')} short"
    wanted = aim(goal, "own", "have")
    return sentence(f"{f'With {voice.all_of(partners)}, ' if partners else ''}{wanted}: {lack}")


def _lack(rules: Rules, goal: Goal, cities: list[Place], pp: int) -> str:
    """Any cities will do for pp, so only those that the goal itself calls for are named."""
    names = [rules.map.name(city) for city in cities if not goal.pp or goal.boards or rules.map.name(city) in goal.own]
    parts = ([f"{abridged(rules.map, names, 'and')} to take"] if names else []) + (
        [f"{goal.pp - pp} pp short"] if goal.pp > pp else []
    )
    return f"still {', and '.join(parts)}" if parts else "done"


def owners_in_words(voice: Voice, world: World) -> list[str]:
    """Who owns what. A side is not told of its own, and of a long list it is told only the richest."""
    board, by_owner = voice.rules.map, dict[str | None, list[Place]]()
    for place, owner in world.owners.items():
        if owner != voice.side or voice.side is None:
            by_owner.setdefault(owner, []).append(place)

    def names(places: list[Place]) -> str:
        if voice.side and too_many(board, len(places)):
            ranked = sorted(places, key=lambda place: -worth.rank(voice.rules, place) if place in board.pp else 0)
            return abridged(board, (_worth(voice.rules, each) for each in ranked))
        return series(_worth(voice.rules, each) for each in places)

    return [
        f"{voice.rules.sides[owner].name if owner else 'Nobody'}: {names(by_owner[owner])}."
        for owner in sorted(by_owner, key=lambda owner: owner or "~")
    ]
