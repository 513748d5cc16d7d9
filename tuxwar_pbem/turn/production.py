"""Phase 1: each side's production as written, then the growth of resources."""

from collections.abc import Mapping

from msgspec.structs import replace

from tuxwar_pbem.game.news import Grew, Marked
from tuxwar_pbem.game.units import free_id, id_order, strongest
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.closing.saving import open_treasuries, save
from tuxwar_pbem.turn.field import Field, Piece


def produce(field: Field, state: State, plans: Mapping[str, Plan]) -> dict[str, Draft]:
    """Put every side's pieces on the field, and return the positions that they move from."""
    drafts = {side: Draft(field.rules, field.world, side, state.units[side]) for side in field.sides}
    for side, draft in drafts.items():
        saves = bool(state.treasury or field.rules.treasury)
        if saves:
            field.treasury[side] = open_treasuries(draft, state)
        for order in plans[side].work:
            order.apply(draft)
        if field.turn >= field.rules.production.from_turn:
            _grow(field, draft)
            if saves:
                save(field, draft)
        draft.units = {unit.id: unit for unit in sorted(draft.units.values(), key=id_order)}
        field.pieces += [Piece.of(unit) for unit in draft.units.values()]
    if field.world.markers:
        _repair(field, drafts)
    return drafts


def _repair(field: Field, drafts: Mapping[str, Draft]) -> None:
    """What any side has repaired is open to all."""
    markers = field.world.markers.intersection(*(draft.markers for draft in drafts.values()))
    field.events += (Marked(place, destroyed=False) for place in sorted(field.world.markers - markers))
    field.mark(markers)
    for draft in drafts.values():
        draft.markers = markers


def _grow(field: Field, draft: Draft) -> None:
    rules = field.rules
    mix = rules.sides[draft.side].mix
    code = next(filter(mix.__contains__, rules.resources), None)
    if code is None:
        return
    steps = rules.units[code].steps
    for centre in rules.map.centres:
        if field.world.owners[centre] != draft.side:
            continue
        short = [
            unit for unit in draft.units.values() if unit.hex == centre and unit.type == code and unit.cv < steps[-1]
        ]
        if short:
            unit = strongest(rules, short)
            unit_id = unit.id
            draft.units[unit_id] = replace(unit, cv=steps[rules.steps_in(code, unit.cv)])
        elif draft.in_pool(code) > 0:
            unit_id = free_id(code, draft.units)
            draft.place(unit_id, code, steps[0], centre)
        else:
            continue
        field.events.append(Grew(draft.side, unit_id, centre, draft.units[unit_id].cv))
