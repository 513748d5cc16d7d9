"""`join`: a general leaves his block for another in the same place, before anything moves."""

from collections.abc import Iterator

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.orders.commands.give import need_commands
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.sheet import Option

KEYS = ("join",)
_RULE = "Commands: a general travels with one block, and may change to another of his side in the same place."


class Join(Order, frozen=True):
    general: Seat
    id: str
    at: Place

    def apply(self, draft: Draft) -> None:
        draft.escorts[self.general] = self.id


def check(order: Fields) -> Join:
    need_commands(order)
    unit, general, label = order.unit("join"), order.view.general, order.rules.map.label
    assert general
    if general.seat in order.draft.escorts:
        raise Refusal(Code.CONFLICT, f"An earlier line says whom {general.name} joins.", "Keep one of them.", _RULE)
    if general.hex not in (None, unit.hex):
        problem = f"{general.name} is at {label(general.hex or '')}, and {unit.id} at {label(unit.hex)}."
        raise Refusal(Code.RANGE, problem, "Bring the two blocks together, and join it the turn after.", _RULE)
    if unit.id == general.unit:
        order.warnings.append(f"{general.name} is with {unit.id} already.")
    return Join(general.seat, unit.id, unit.hex)


def candidates(draft: Draft) -> Iterator[Option]:
    return ({"join": unit} for unit in (draft.all_units if draft.command else ()))
