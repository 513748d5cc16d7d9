"""What must be true of every position between two turns, whatever the orders and the dice."""

from collections import Counter
from collections.abc import Iterator

from tuxwar_pbem.game.routes import IN_ONE_GO
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.game.units import Unit, by_hex
from tuxwar_pbem.truth.state import State

_WARMTH = tuple(Relation)


def broken(rules: Rules, state: State, before: State | None = None) -> list[str]:
    """Each invariant that fails, in words. CV caps are judged only with `before`, the state a turn earlier."""
    faults = [*_of_blocks(rules, state), *_of_control(rules, state), *_of_world(rules, state), *_of_fog(state)]
    faults += _of_commands(rules, state)
    return faults + list(_of_change(rules, before, state)) if before else faults


def _of_blocks(rules: Rules, state: State) -> Iterator[str]:
    for side, units in state.units.items():
        for code, count in Counter(unit.type for unit in units).items():
            # Blocks that an event brings come on top of the counter mix.
            if count > (most := rules.sides[side].mix.get(code, 0)) and not state.happened:
                yield f"{side} have {count} {code} on the map, and {most} in their counter mix"
        for unit_id, count in Counter(unit.id for unit in units).items():
            if count > 1:
                yield f"{side} have {count} blocks called {unit_id}"
        if units and side not in state.world.relations:
            yield f"{side} have left the game, but still have units"
            continue
        for unit in units:
            yield from (f"{side} {unit.id} at {unit.hex} {fault}" for fault in _of_block(rules, state, side, unit))


def _of_block(rules: Rules, state: State, side: str, unit: Unit) -> Iterator[str]:
    board, kind = rules.map, rules.units[unit.type]
    if unit.side != side or not unit.id.removeprefix(unit.type).isdigit():
        yield "has the wrong side or id"
    if unit.cv not in kind.steps:
        yield f"has CV {unit.cv}, which is not one of its steps"
    if unit.type in rules.ships:
        berth = kind.canals if unit.hex in board.canal_hexes else unit.hex in board.sea or unit.hex in board.ports
        if not berth:
            yield "is not in water that it can use"
    elif unit.type in rules.aircraft:
        if unit.hex not in board.bases:
            yield "is not at a base"
    elif unit.hex not in board.land:
        yield "is not on land that is in play"
    if unit.route and unit.hex in board.ground:
        path = (unit.hex, *unit.route.path)
        if len(path) < 2 or any(path[at + 1] not in board.beside[path[at]] for at in range(len(path) - 1)):
            yield f"has a route that is not a chain of open {board.nouns}"
        elif unit.route.progress:
            whole = unit.route.way in IN_ONE_GO
            length = sum(map(board.length, path, path[1:])) if whole else board.cost(path[0], path[1])
            if not 0 < unit.route.progress < length:
                yield f"is {unit.route.progress} Move along a way of {length}"


def _of_control(rules: Rules, state: State) -> Iterator[str]:
    world = state.world
    stacks = by_hex(unit for side in world.relations for unit in state.units[side])
    for place, owner in world.owners.items():
        stack = stacks.get(place, ())
        guarded = any(unit.side == owner and unit.type in rules.fighting for unit in stack)
        if owner and owner not in world.relations:
            yield f"{place} belongs to {owner}, who are not in the game"
        elif owner and rules.sides[owner].needs_garrisons and owner != rules.default_owner and not guarded:
            yield f"{owner} own {place} with no garrison"
    if rules.diplomacy or state.turn < max(1, rules.start_turn):
        return  # A scenario may deploy blocks anywhere, and a war may find them anywhere as it breaks out.
    for place, stack in stacks.items():
        if any(battle.hex == place for battle in state.battles):
            continue
        holders = {unit.side for unit in stack if unit.type in rules.troops}
        for unit in stack:
            enemies = world.enemies[unit.side]
            owner = world.owners.get(place)
            besieged = place in world.sieges or (
                rules.edition > 1
                and not holders.isdisjoint(world.friends.get(owner or "", ()))
                and unit.type in rules.troops
            )
            if owner in enemies and place in rules.map.pp and unit.type in rules.fighting and not besieged:
                yield f"{unit.side} {unit.id} stands in {place}, which an enemy owns"
            elif holders & enemies and not holders & world.friends[unit.side]:
                yield f"{unit.side} {unit.id} shares {place} with enemy troops, and has none of its own"


def _of_world(rules: Rules, state: State) -> Iterator[str]:
    board, world = rules.map, state.world
    if world.owners.keys() != {*board.pp, *board.centres}:
        yield "the places that have owners are not the cities and resource centres"
    if list(world.destroyed) != sorted(world.markers & board.works):
        yield f"the markers {world.destroyed} are not each on a bridge or canal, once and in order"
    for side, stands in world.relations.items():
        for other, relation in stands.items():
            if relation is not min(state.wishes[side][other], state.wishes[other][side], key=_WARMTH.index):
                yield f"{side} and {other} do not stand as the colder of their wishes"
    for city in world.sieges:
        there = {
            unit.side
            for units in state.units.values()
            for unit in units
            if unit.hex == city and unit.type in rules.troops
        }
        owner = world.owners[city] or ""
        if there.isdisjoint(world.friends.get(owner, ())) or there.isdisjoint(world.enemies[owner]):
            yield f"the siege of {city} lacks a garrison or a besieger"
    if world.ending and not world.relations.keys() >= set(world.ending.winners):
        yield f"the winners, {world.ending.winners}, are not in the game"


def _of_commands(rules: Rules, state: State) -> Iterator[str]:
    for side, units in state.units.items():
        staff = [state.generals[seat] for seat in rules.commands.get(side, ()) if seat in state.generals]
        if len(staff) < len(rules.commands.get(side, ())):
            yield f"{side} have a command with no general"
        serving = [general for general in staff if not general.resigned]
        for unit in units:
            if unit.command not in ([general.seat for general in serving] or [""]):
                yield f"{side} {unit.id} is under {unit.command or 'nobody'}, who is not one of their commands"
        places: list[object] = [(unit.id, unit.hex) for unit in units] or [(None, None)]
        yield from (
            f"{each.seat} is not with a block of {side}" for each in serving if (each.unit, each.hex) not in places
        )
        for city, count in Counter(city for general in staff for city in general.cities).items():
            if count > 1 or state.world.owners[city] != side:
                yield f"{city} is given to two commands, or is not a city of {side}"


def _of_fog(state: State) -> Iterator[str]:
    for side, known in state.knowledge.items():
        if len({seen.hex for seen in known.sightings}) < len(known.sightings):
            yield f"{side} have two sightings of one place"
        if any(seen.turn > state.turn for seen in known.sightings):
            yield f"{side} have a sighting from a later turn"


def _of_change(rules: Rules, before: State, state: State) -> Iterator[str]:
    if state.turn != before.turn + 1:
        yield f"turn {state.turn} follows turn {before.turn}"
    for side, units in state.units.items():
        if state.happened != before.happened or side in before.waiting:
            continue  # A block that arrives is no purchase.
        was = {unit.id: unit.cv for unit in before.units[side]}
        for unit in units:
            # A block may start above its cap. Deployment and merging are not purchases, so no cap binds them.
            if unit.cv <= was.get(unit.id, 0) or state.turn == 0 or unit.type in rules.sides[side].merges:
                continue
            for rule in rules.build_rules(side, unit.type):
                if rule.max_cv is not None and unit.cv > rule.max_cv:
                    yield f"{side} {unit.id} grew to CV {unit.cv}, above its cap of {rule.max_cv}"
                if not rule.build and unit.id not in was:
                    yield f"{side} {unit.id} appeared, though it cannot be built"
