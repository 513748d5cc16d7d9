"""`convert`: a resource block becomes pp in the city where it stands."""

from collections.abc import Iterator

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Duty
from tuxwar_pbem.orders import buying
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.sheet import Option

KEYS = ("convert",)


class Convert(Order, frozen=True):
    id: str
    city: Place
    pp: int

    def apply(self, draft: Draft) -> None:
        draft.remove(self.id, "converted")
        draft.pp[self.city] += self.pp


def check(order: Fields) -> Convert:
    rules, unit = order.rules, order.unit("convert")
    buying.need_production(order)
    if rules.units[unit.type].duty is not Duty.RESOURCE:
        raise Refusal(Code.LIMIT, f"{unit.id} is not a resource block.", "Only those convert to pp.")
    buying.need_own_city(order, unit.hex, f"Move {unit.id} to one of your cities, and convert it next turn.")
    return Convert(unit.id, unit.hex, rules.steps_in(unit.type, unit.cv) * rules.map.pp[unit.hex])


def candidates(draft: Draft) -> Iterator[Option]:
    return ({"convert": unit.id} for unit in draft.units.values() if unit.hex in draft.pp)
