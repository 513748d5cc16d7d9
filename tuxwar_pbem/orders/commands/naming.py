"""`name`: what a block is called from now on."""

from collections.abc import Iterator

from msgspec.structs import replace

from tuxwar_pbem.game.staff.names import unfit_name
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.sheet import Option

KEYS = ("name", "as")
_RULE = "Names: each is one short line, and cannot be taken for an id, a place or another block."


class Rename(Order, frozen=True):
    id: str
    name: str
    """Empty takes its name away."""

    def apply(self, draft: Draft) -> None:
        draft.units[self.id] = replace(draft.units[self.id], name=self.name)


def check(order: Fields) -> Rename:
    unit = order.unit("name")
    return Rename(unit.id, "" if fold(order.text("as")) == "none" else new_name(order, "as", unit.id))


def new_name(order: Fields, key: str, unit_id: str = "") -> str:
    """Empty if the order gives none."""
    if key not in order:
        return ""
    name = " ".join(order.text(key).split())
    if unfit := unfit_name(order.rules, name, (unit for unit in order.draft.all_units.values() if unit.id != unit_id)):
        raise Refusal(Code.LIMIT, *unfit, _RULE)
    return name


def candidates(draft: Draft) -> Iterator[Option]:
    """A new name is the player's to make up, so only the taking away of one can be listed."""
    return ({"name": unit.id, "as": "none"} for unit in draft.units.values() if unit.name)
