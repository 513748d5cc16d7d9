"""Applying the umpire's amendments to a position."""

from collections.abc import Iterable

from msgspec.structs import replace

from tuxwar_pbem.game.amendments import (
    Amendment,
    Assign,
    Correction,
    DelayRider,
    ForgeLetter,
    LoseRider,
    RiderChange,
    Rumour,
    SetMix,
    SetOwner,
    SetPoints,
    SetPp,
    SetRelation,
    SetTreasury,
    SetUnit,
)
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.supply import Line
from tuxwar_pbem.game.units import Unit, id_order
from tuxwar_pbem.truth.muster import assigned, mustered
from tuxwar_pbem.truth.savings import savings_of, without_empty
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.couriers.meddling import meddled, reassigned, spread_rumour
from tuxwar_pbem.turn.couriers.starting import fitted
from tuxwar_pbem.turn.diplomacy import imposed
from tuxwar_pbem.turn.fighting.lapsing import reviewed
from tuxwar_pbem.turn.opening import between_turns
from tuxwar_pbem.turn.sieges.progress import lift_idle
from tuxwar_pbem.turn.supply import trace_all


def touched(state: State, amendment: Amendment) -> list[str]:
    """The sides that are told. A unit, a treasury or a rumour is its side's secret; the rest is public."""
    if isinstance(amendment, RiderChange):
        return []
    return (
        [amendment.side]
        if isinstance(amendment, SetUnit | Assign | Rumour | SetTreasury)
        else list(state.world.relations)
    )


def amended(rules: Rules, state: State, amendments: Iterable[Amendment]) -> State:
    amendments, state = tuple(amendments), fitted(rules, state)
    last = {side: number for number, each in enumerate(amendments) for side in touched(state, each)}
    for number, amendment in enumerate(amendments):
        if isinstance(amendment, DelayRider | LoseRider | ForgeLetter):
            state = meddled(rules, state, amendment)
            continue
        if isinstance(amendment, Assign):
            state = reassigned(rules, mustered(rules, state), assigned(rules, state, amendment))
        else:
            state = _changed(rules, state, amendment)
        if isinstance(amendment, Rumour):
            state = spread_rumour(rules, state, amendment)
        if number not in last.values():
            continue
        units = (unit for own in state.units.values() for unit in own)
        lift_idle(field := between_turns(rules, state.turn, state.world, units))
        lines = trace_all(field)
        # A side that is not told of a change keeps the lines of supply that its report gave.
        told = {side: replace(state.knowledge[side], supply=lines[side]) for side in touched(state, amendment)}
        state = replace(state, knowledge=state.knowledge | told)
    return without_idle_sieges(rules, reviewed(rules, state)[0]) if amendments else state


def without_idle_sieges(rules: Rules, state: State) -> State:
    """A garrison that was cut off is fed by its city again. Any longer line might tell of blocks moved unseen."""
    if not (was := state.world).sieges:
        return state
    lift_idle(field := between_turns(rules, state.turn, was, (unit for own in state.units.values() for unit in own)))
    freed = (was.sieges.keys() - field.world.sieges.keys()) & rules.map.pp.keys()
    knowledge = dict(state.knowledge)
    for side in was.relations:
        lines = knowledge[side].supply
        fed = {
            city: Line((city,)) for city in freed & lines.keys() if was.shuts_in(side, city) and not lines[city].cities
        }
        knowledge[side] = replace(knowledge[side], supply=lines | fed)
    return replace(state, world=field.world, knowledge=knowledge)


def _changed(rules: Rules, state: State, amendment: Correction) -> State:
    assert not isinstance(amendment, Assign)
    world = state.world
    if isinstance(amendment, SetUnit):
        side = amendment.side
        own = {unit.id: unit for unit in state.units[side]}
        was = own.pop(amendment.id, None)
        if amendment.cv:
            placed = Unit(side, amendment.id, amendment.type, amendment.cv, amendment.hex)
            placed = replace(placed, name=was.name, command=was.command) if was else placed
            # A route is no use from another hex.
            own[amendment.id] = replace(was, cv=amendment.cv) if was and was.hex == amendment.hex else placed
        return replace(state, units=state.units | {side: tuple(sorted(own.values(), key=id_order))})
    if isinstance(amendment, Rumour):
        return _rumoured(state, amendment)
    if isinstance(amendment, SetPp):
        return replace(state, world=replace(world, pp=world.pp | {amendment.hex: amendment.pp}))
    if isinstance(amendment, SetTreasury):
        savings = savings_of(rules, state, amendment.side) | {amendment.seat: amendment.pp}
        return replace(state, treasury=without_empty(state.treasury | {amendment.side: savings}))
    if isinstance(amendment, SetPoints):
        points = world.points | {amendment.side: world.points.get(amendment.side, 0) + amendment.more}
        return replace(state, world=replace(world, points=points))
    if isinstance(amendment, SetMix):
        mix = world.mixes.get(amendment.side, {}) | {amendment.type: amendment.count}
        return replace(state, world=replace(world, mixes=world.mixes | {amendment.side: mix}))
    if isinstance(amendment, SetRelation):
        world, wishes = imposed(world, state.wishes, *amendment.sides, amendment.relation)
        return replace(state, world=world, wishes=wishes)
    if isinstance(amendment, SetOwner):
        return replace(state, world=replace(world, owners=world.owners | {amendment.hex: amendment.owner}))
    markers = world.markers | {amendment.hex} if amendment.destroyed else world.markers - {amendment.hex}
    return replace(state, world=replace(world, destroyed=tuple(sorted(markers))))


def _rumoured(state: State, rumour: Rumour) -> State:
    """What the side had seen of the place for itself is kept beside the hearsay."""
    known, place = state.knowledge[rumour.side], rumour.sighting.hex
    sightings = {each.hex: each for each in known.sightings}
    old = sightings.get(place)
    earlier = replace(old, earlier=None) if old and old.cv and not old.rumour else old.earlier if old else None
    sightings[place] = replace(rumour.sighting, rumour=True, earlier=earlier)
    known = replace(known, sightings=tuple(sightings[each] for each in sorted(sightings)))
    return replace(state, knowledge=state.knowledge | {rumour.side: known})
