"""Keeping commands whole: every block under a command that exists, and every general with a block."""

from collections.abc import Iterable

from msgspec.structs import replace

from tuxwar_pbem.game.amendments import Assign
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import General
from tuxwar_pbem.game.units import Unit, by_strength
from tuxwar_pbem.truth.state import State


def mustered(rules: Rules, state: State) -> State:
    """The blocks and cities of a command that has resigned, or that the rules no longer have, fall to the chief."""
    if not rules.commands and not state.generals:
        return state
    units, generals = dict(state.units), {}
    for side, blocks in state.units.items():
        commands = rules.commands.get(side, {})
        chief = next(iter(commands), "")
        staff = {seat: state.generals.get(seat) or General(seat, each.name) for seat, each in commands.items()}
        serving = {seat for seat, general in staff.items() if seat == chief or not general.resigned}
        units[side] = tuple(unit if unit.command in serving else replace(unit, command=chief) for unit in blocks)
        for seat, general in staff.items():
            escort = next((unit for unit in units[side] if unit.id == general.unit), None)
            escort = (escort or refuge(rules, general, units[side])) if seat in serving else None
            given = general.cities if seat in serving and seat != chief else ()
            generals[seat] = replace(
                general,
                name=commands[seat].general(general.captures),
                unit=escort.id if escort else None,
                hex=escort.hex if escort else None,
                cities=tuple(city for city in given if state.world.owners.get(city) == side),
                resigned=seat not in serving,
            )
    whole = units == state.units and generals == state.generals
    return state if whole else replace(state, units=units, generals=generals)


def assigned(rules: Rules, state: State, change: Assign) -> State:
    """The umpire's change of command. It brings a command that has resigned back into the game."""
    state = mustered(rules, state)
    if change.command not in state.generals:
        return state
    own = (replace(u, command=change.command) if u.id in change.units else u for u in state.units[change.side])
    generals = {
        seat: replace(each, cities=tuple(city for city in each.cities if city not in change.cities))
        for seat, each in state.generals.items()
    }
    was = generals[change.command]
    cities = tuple(sorted((*was.cities, *change.cities)))
    # A general who had no blocks of his own goes to the nearest of his new ones.
    escort = change.general or (was.unit if any(u.command == was.seat for u in state.units[change.side]) else None)
    generals[change.command] = replace(was, unit=escort, cities=cities, resigned=False)
    return mustered(rules, replace(state, units=state.units | {change.side: tuple(own)}, generals=generals))


def refuge(rules: Rules, general: General, units: Iterable[Unit]) -> Unit | None:
    """The block that a general makes for: one of his own if he has any, then troops, the nearest, the strongest."""

    def rank(unit: Unit) -> tuple[bool, bool, int]:
        far = rules.map.distance(general.hex, unit.hex) if general.hex else 0
        return unit.command != general.seat, unit.type not in rules.troops, far

    return min(by_strength(rules, units), key=rank, default=None)
