"""`repair`: lift a destruction marker."""

from collections.abc import Iterator

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders import buying
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.sheet import Option

KEYS = ("repair",)


class Repair(Order, frozen=True):
    hex: Place

    def apply(self, draft: Draft) -> None:
        draft.markers -= {self.hex}


def check(order: Fields) -> Repair:
    place, draft = order.place("repair"), order.draft
    order.refuse_foreign()
    label = order.rules.map.label(place)
    if place not in draft.markers:
        remedy = f"Markers lie in {listed(sorted(draft.markers)[:12])}." if draft.markers else "Nothing needs repair."
        raise Refusal(Code.ENGINEERING, f"There is no destruction marker in {label}.", remedy)
    if not any(unit.hex == place and order.rules.arm[unit.type] is Arm.GROUND for unit in draft.units.values()):
        remedy = "Move one there, and repair on the turn after it arrives."
        raise Refusal(Code.ENGINEERING, f"You have no ground unit in {label}.", remedy)
    buying.need_production(order)
    return Repair(place)


def candidates(draft: Draft) -> Iterator[Option]:
    return ({"repair": place} for place in sorted(draft.markers))
