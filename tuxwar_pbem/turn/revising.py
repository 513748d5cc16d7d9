"""Carrying a position over to a revised scenario."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.revisions import mentions, new_keys, renamed, under_commands
from tuxwar_pbem.game.routes import IN_ONE_GO, going
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.terms import Time, Way
from tuxwar_pbem.game.units import AT_REST, Route, Unit, where_it_belongs
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.game.world import World
from tuxwar_pbem.truth.events import Happening
from tuxwar_pbem.truth.muster import mustered
from tuxwar_pbem.truth.state import Knowledge, State
from tuxwar_pbem.turn.amending import without_idle_sieges
from tuxwar_pbem.turn.closing.revising import carried_over
from tuxwar_pbem.turn.couriers.meddling import forgetting
from tuxwar_pbem.turn.couriers.starting import fitted
from tuxwar_pbem.turn.opening import between_turns, opening
from tuxwar_pbem.turn.supply import Lines, trace_all


def misfits(old: Rules, new: Rules) -> Iterator[str]:
    """What no game could survive, each with its remedy."""
    if new.start_turn != old.start_turn:
        yield f"The game began with turn {old.start_turn}. Keep `start_turn: {old.start_turn}`."
    for side in old.sides:
        if side not in new.sides:
            yield f"The side {side} is missing. Keep its key: a side can change its `name`, or resign."


def obstacles(old: Rules, state: State, scenario: Scenario) -> Iterator[str]:
    """What this position could not survive, each with its remedy."""
    new = scenario.rules
    for place in (battle.hex for battle in state.battles if battle.hex not in new.map.ground):
        yield f"The battle at {place} has yet to be settled. Keep the place as it is called until then."
    state = renamed(state, new_keys(old.map, new.map))
    for side, units in state.units.items():
        yield from filter(None, (_no_place_for(new, unit) for unit in units))
        for code, count in Counter(unit.type for unit in units if unit.type in new.units).items():
            if (most := new.sides[side].mix.get(code, 0)) < min(count, old.sides[side].mix.get(code, 0)):
                yield (
                    f"{side} have {counted(count, f'{code} block')} on the map, and their mix would be {most}. "
                    "Raise it, or remove blocks first with `tuxwar amend`."
                )
    for battle in state.battles:
        cell = next((cell for cell in new.matrix if cell.result == battle.grant.result), None)
        if not (cell and cell.battle and battle.grant.time in new.combat.times):
            yield (
                f"The open battle at {battle.hex} is result {battle.grant.result}, at {battle.grant.time}, and the "
                "rules would have no such battle. Keep that cell and that time until it is settled."
            )
    if joining := [side for side in new.sides if side not in old.sides]:
        yield from _no_room(state, scenario, joining)


def _no_place_for(rules: Rules, unit: Unit) -> str | None:
    block, board = f"{unit.id} of {unit.side}", rules.map
    if unit.type not in rules.units:
        return f"{block} is of a type that would be gone. Keep {unit.type}, or remove it first with `tuxwar amend`."
    if unit.cv not in rules.units[unit.type].steps:
        return f"{block} has CV {unit.cv}, which would be no step. Keep that step, or `tuxwar amend` its CV first."
    if unit.hex not in board.ground:
        hint = "" if board.hexed else " To rename a place, leave its `at` as it is."
        return f"{block} is at {unit.hex}, which would be gone. Keep it, or move the block with `tuxwar amend`.{hint}"
    if needs := where_it_belongs(rules, unit.type, unit.hex):
        return f"{block} could not stay in {board.label(unit.hex)}. First put it {needs}, with `tuxwar amend`."
    return None


def _no_room(state: State, scenario: Scenario, joining: list[str]) -> Iterator[str]:
    rules, start = scenario.rules, opening(scenario)
    for side in joining:
        if rules.sides[side].setup and state.turn >= 0:
            yield f"{side} have a `setup`, and turn 0 is past. Give their blocks under `deployments`."
        places = {unit.hex for unit in start.units[side]} | {p for p, o in start.world.owners.items() if o == side}
        for place in sorted(places):
            there = [o for o in sorted(start.world.strangers[side]) if place in _held(state.units.get(o, ()))]
            if there:
                yield (
                    f"{side} would start in {rules.map.label(place)}, where {listed(there)} have blocks. "
                    "Start them elsewhere, make them allies under `relations`, or move those with `tuxwar amend`."
                )


def _held(units: Iterable[Unit]) -> set[Place]:
    return {unit.hex for unit in units}


def revised(old: Rules, state: State, scenario: Scenario, earlier: Scenario | None = None) -> State:
    """The position, which has no `obstacles`. Of the scenario's own start, only what is new to the game counts."""
    new, start = scenario.rules, opening(scenario)
    keys = new_keys(old.map, new.map)
    before = renamed(_lines(old, state), keys)
    state = carried_over(old, new, renamed(state, keys), start, keys)
    joining = [side for side in new.sides if side not in old.sides]
    world = _overruled(old, new, _world(scenario, state.world, start.world, joining))
    units = {side: tuple(_carried(new, unit) for unit in own) for side, own in state.units.items()}
    units = {side: units.get(side, own) for side, own in start.units.items()}
    wishes = {
        side: {other: state.wishes.get(side, {}).get(other, relation) for other, relation in stands.items()}
        for side, stands in world.relations.items()
    }
    state = without_idle_sieges(new, replace(state, units=units, world=world, wishes=wishes))
    state = _staffed(new, state, start, earlier)
    state = under_commands(state, new) if old.commands != new.commands else state
    units = state.units
    # No line may tell of blocks that have only now come, or of any that the umpire has moved unseen.
    after = _lines(new, replace(state, units=units | dict.fromkeys(joining, ())))
    arrived, gone, knowledge = _lines(new, state) if joining else {}, _gone(old, new), {}
    for side, fresh in start.knowledge.items():
        if side in joining:
            knowledge[side] = Knowledge(supply=arrived[side])
            continue
        known = state.knowledge[side]
        seen = {each.hex: each for each in known.sightings if not mentions(each, gone)}
        seen |= {e.hex: replace(e, turn=state.turn) for e in fresh.sightings if e.sides and {*e.sides} <= {*joining}}
        supply = {
            place: known.supply.get(place, line) if before[side].get(place) == line else line
            for place, line in after.get(side, {}).items()
        }
        knowledge[side] = replace(
            known,
            sightings=tuple(seen[place] for place in sorted(seen)),
            watched=tuple(sorted(place for place in known.watched if place in new.map.ground)),
            supply=known.supply if supply == known.supply else supply,
        )
    fallen = tuple(unit for unit in state.fallen if not mentions(unit, gone))
    state = _succeeded(old, new, replace(state, knowledge=knowledge, fallen=fallen))
    return fitted(new, forgetting(mustered(new, state), gone))


def _succeeded(old: Rules, new: Rules, state: State) -> State:
    """Under couriers, a chief whose seat has a new key knows what he knew."""
    if state.relay is None:
        return state
    known = state.relay.pictures
    heirs = {new.chief(side): known[old.chief(side)] for side in old.sides if new.chief(side) not in known}
    return replace(state, relay=replace(state.relay, pictures=known | heirs))


def _staffed(rules: Rules, state: State, start: State, earlier: Scenario | None) -> State:
    """A new command takes the blocks and cities that the scenario gives it, and a block a name that is mended."""
    names = {(unit.side, unit.id): unit.name for unit in earlier.units} if earlier else {}
    first = {(unit.side, unit.id): unit for own in start.units.values() for unit in own}
    come = {seat: general for seat, general in start.generals.items() if seat not in state.generals}

    def staffed(unit: Unit) -> Unit:
        if (given := first.get(key := (unit.side, unit.id))) is None:
            return unit
        # A chief has every block that is given to nobody, and a new one must not take those of the others.
        listed_for_him = given.command in come and (given.command != rules.chief(unit.side) or not unit.command)
        name = given.name if names.get(key) == unit.name else unit.name
        return replace(unit, name=name, command=given.command if listed_for_him else unit.command)

    taken = {city for general in come.values() for city in general.cities}
    generals = {s: replace(g, cities=tuple(c for c in g.cities if c not in taken)) for s, g in state.generals.items()}
    units = {side: tuple(map(staffed, own)) for side, own in state.units.items()}
    return replace(state, units=units, generals=generals | come)


def _overruled(old: Rules, new: Rules, world: World) -> World:
    """What an amendment or an event made of a city's pp or a side's mix gives way to a revision of the same."""
    was = renamed(old.map.pp, new_keys(old.map, new.map))
    pp = {city: worth for city, worth in world.pp.items() if new.map.pp.get(city) == was.get(city)}
    mixes = {
        side: {code: n for code, n in mix.items() if new.sides[side].mix.get(code) == old.sides[side].mix.get(code)}
        for side, mix in world.mixes.items()
    }
    return replace(world, pp=pp, mixes=mixes)


def retold(old: Rules, new: Rules, events: Iterable[Happening]) -> tuple[Happening, ...]:
    """The last turn's events, so far as the new rules have words for them."""
    if {cell.result for cell in old.matrix} - {cell.result for cell in new.matrix}:
        return ()
    gone = _gone(old, new)
    told = renamed(tuple(events), new_keys(old.map, new.map))
    told = under_commands(told, new) if old.commands != new.commands else told
    return tuple(each for each in told if not mentions(each, gone))


def _gone(old: Rules, new: Rules) -> set[str]:
    places = old.map.ground.keys() - new.map.ground.keys() - new_keys(old.map, new.map).keys()
    commands = old.seats.keys() - new.seats.keys() - new.sides.keys()
    return places | commands | (old.units.keys() - new.units.keys())


def _lines(rules: Rules, state: State) -> Lines:
    units = (unit for own in state.units.values() for unit in own)
    return trace_all(between_turns(rules, state.turn, state.world, units))


def _world(scenario: Scenario, world: World, start: World, joining: list[str]) -> World:
    rules, sides = scenario.rules, sorted([*world.relations, *joining])
    given = {city.hex: city.owner for city in rules.map.cities.values()}
    owners: dict[Place, str | None] = {}
    for place, first in start.owners.items():
        if first in joining:
            owners[place] = first
        elif place in world.owners:
            owners[place] = world.owners[place]
        else:
            owners[place] = next((side for side in (given.get(place), rules.default_owner) if side in sides), None)
    relations = {
        side: {o: world.relations.get(side, {}).get(o, start.relations[side][o]) for o in sides if o != side}
        for side in sides
    }
    markers = tuple(sorted(world.markers & rules.map.works))
    return replace(world, owners=owners, destroyed=markers, relations=relations)


def _carried(rules: Rules, unit: Unit) -> Unit:
    """A block with as much of its route and its standing orders as can still be followed."""
    standing = unit.standing
    if standing.fall_back and standing.fall_back not in rules.map.land | rules.map.sea:
        standing = replace(standing, fall_back=None)
    if standing.time not in rules.combat.times:
        standing = replace(standing, time=Time.DAY)
    route = unit.route and _route_left(rules, unit, unit.route)
    return replace(unit, standing=AT_REST if unit.route and not route else standing, route=route)


def _route_left(rules: Rules, unit: Unit, route: Route) -> Route | None:
    """Fallen bridges and lost cities are the turn's business. Only the map's own gaps count here."""
    board, path = rules.map, route.path
    how = going(rules, frozenset([unit.type]), route.way, frozenset(), frozenset())
    steps = list(zip((unit.hex, *path), path, strict=False))
    kept = next((n for n, (one, other) in enumerate(steps) if other not in how.exits(one, path[-1])), len(path))
    overland = route.way in (Way.MARCH, Way.ROAD)
    if not kept or (kept < len(path) and not overland):
        return None
    ashore = route.way is Way.CONVOY
    if path[kept - 1] not in board.land if ashore else where_it_belongs(rules, unit.type, path[kept - 1]):
        return None
    whole = sum(board.length(*step) for step in steps) if route.way in IN_ONE_GO else how.cost(*steps[0])
    return replace(route, path=path[:kept], progress=min(route.progress, whole - 1))
