"""`war`, `peace` and `ally`: how a side wishes to stand with another."""

from collections.abc import Iterator

from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.orders import buying
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.sheet import Option

WISHES = {"war": Relation.WAR, "peace": Relation.PEACE, "ally": Relation.ALLIED}


class Wish(Order, frozen=True):
    other: str
    relation: Relation


def check(order: Fields) -> Wish:
    (key,) = order.values
    other = order.side(key)
    if not order.rules.diplomacy:
        remedy = "To offer a draw, put `draw: yes` on a line of its own, above `orders:`."
        raise Refusal(Code.LIMIT, "This scenario has no diplomacy.", remedy)
    if not order.view.is_chief:
        chief = order.rules.seat_name(order.rules.chief(order.view.side))
        rule = "Commands: the chief speaks for his side."
        raise Refusal(Code.LIMIT, f"Only {chief} makes war, peace and alliances.", "Ask for it by press.", rule)
    buying.need_play(order)
    if other not in order.view.world.relations[order.view.side]:
        problem = "That is your own side." if other == order.view.side else "That side has left the game."
        raise Refusal(Code.LIMIT, problem, "Name another.")
    if other in order.rules.independents and WISHES[key] is not Relation.WAR:
        raise Refusal(
            Code.LIMIT, f"The {order.rules.sides[other].name} are independent, and make no treaty.", "Leave it out."
        )
    return Wish(other, WISHES[key])


def candidates(draft: Draft) -> Iterator[Option]:
    return ({key: other} for other in draft.world.relations[draft.side] for key in WISHES)
