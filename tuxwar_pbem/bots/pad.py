"""A sheet in the writing. Each order goes before the players' own checker, and is kept only if it passes."""

from collections.abc import Sequence
from copy import copy

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import keys
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.legs import leg_of
from tuxwar_pbem.orders.refusal import Refusal
from tuxwar_pbem.orders.sheet import Sheet, Value, Written
from tuxwar_pbem.orders.stacking import StackCount

FIRST_LINE = 4
"""Where `writing.sheet_text` puts the first order, on a sheet with no `command`."""


class Pad:
    """Write all production before any movement, which is the order in which the checker reads them."""

    def __init__(self, view: View, forbidden: frozenset[str] = frozenset()) -> None:
        self.view = view
        self.forbidden = forbidden
        """The options that no order may use, as `restrictions.forbiddable` lists them."""
        self.rules = view.rules
        self.draft = Draft.of(view)
        self.ordered: set[str] = set()
        self._orders: list[dict[str, Value]] = []
        self.stacks = StackCount(self.draft)

    def allows(self, option: str) -> bool:
        return option not in self.forbidden

    def branch(self) -> "Pad":
        """A copy, made before any movement is written, on which only movement may be."""
        other = copy(self)
        other.ordered, other._orders, other.stacks = set(), [*self._orders], StackCount(self.draft)
        return other

    def work(self, **values: Value) -> bool:
        """Write an order of production, deployment or diplomacy, whose kind is the first key, if it is legal."""
        return self.write(values) is not None

    def send(self, units: Sequence[Unit], **rest: Value) -> Place | None:
        """Give a force an order if it is legal, and return where the force should end the turn."""
        order = self.write({"units": [unit.id for unit in units], **rest})
        if not isinstance(order, Force):
            return None
        return leg.end if (leg := leg_of(self.draft, order)) else order.start

    def write(self, values: dict[str, Value]) -> Order | None:
        if self.forbidden and not self.forbidden.isdisjoint(self._options_in(values)):
            return None
        try:
            order = keys.judge(next(iter(values)), Fields(values, self.view, self.draft), self.ordered)
        except Refusal:
            return None
        if not self.stacks.fits(order):
            return None
        self.stacks.add(order)
        order.apply(self.draft)
        if isinstance(order, Force):
            self.ordered.update(order.units)
        self._orders.append(values)
        return order

    def _options_in(self, values: dict[str, Value]) -> set[str]:
        """A stance that is merely implied is left for `restrictions.restricted` to change."""
        named = {str(values[key]) for key in ("stance", "time", "by", "build") if key in values}
        if unit := self.draft.all_units.get(str(values.get("reinforce"))):
            named.add(unit.type)
        return {*values, *named, *([Stance.PEACETIME] if "road" in named else [])}

    def sheet(self) -> Sheet:
        view, first = self.view, FIRST_LINE + bool(self.view.command)
        orders = tuple(Written(line, values) for line, values in enumerate(self._orders, first))
        return Sheet(view.side, view.turn + 1, orders, command=view.command)
