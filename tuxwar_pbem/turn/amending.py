"""Applying the umpire's amendments to a position."""

from collections.abc import Iterable

from msgspec.structs import replace

from tuxwar_pbem.game.amendments import Amendment, SetOwner, SetUnit
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import Unit, id_order
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.opening import between_turns
from tuxwar_pbem.turn.supply import trace_all


def touched(state: State, amendment: Amendment) -> list[str]:
    """A unit is its side's secret; owners and markers are public."""
    return [amendment.side] if isinstance(amendment, SetUnit) else list(state.world.relations)


def amended(rules: Rules, state: State, amendments: Iterable[Amendment]) -> State:
    for amendment in amendments:
        state = _changed(state, amendment)
        units = (unit for own in state.units.values() for unit in own)
        lines = trace_all(between_turns(rules, state.turn, state.world, units))
        # A side that is not told of a change keeps the lines of supply that its report gave.
        told = {side: replace(state.knowledge[side], supply=lines[side]) for side in touched(state, amendment)}
        state = replace(state, knowledge=state.knowledge | told)
    return state


def _changed(state: State, amendment: Amendment) -> State:
    world = state.world
    if isinstance(amendment, SetUnit):
        side = amendment.side
        own = {unit.id: unit for unit in state.units[side]}
        was = own.pop(amendment.id, None)
        if amendment.cv:
            placed = Unit(side, amendment.id, amendment.type, amendment.cv, amendment.hex)
            # A route is no use from another hex.
            own[amendment.id] = replace(was, cv=amendment.cv) if was and was.hex == amendment.hex else placed
        return replace(state, units=state.units | {side: tuple(sorted(own.values(), key=id_order))})
    if isinstance(amendment, SetOwner):
        return replace(state, world=replace(world, owners=world.owners | {amendment.hex: amendment.owner}))
    markers = world.markers | {amendment.hex} if amendment.destroyed else world.markers - {amendment.hex}
    return replace(state, world=replace(world, destroyed=tuple(sorted(markers))))
