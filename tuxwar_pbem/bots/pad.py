"""A sheet in the writing. Each order goes before the players' own checker, and is kept only if it passes."""

from collections import Counter
from collections.abc import Sequence

from tuxwar_pbem.game.hexes import Hex
from tuxwar_pbem.game.routes import still_open
from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import force, keys
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.legs import Stack, counted
from tuxwar_pbem.orders.merge import Merge
from tuxwar_pbem.orders.refusal import Refusal
from tuxwar_pbem.orders.routing import going_of
from tuxwar_pbem.orders.sheet import Sheet, Value, Written

FIRST_LINE = 4
"""Where `writing.sheet_text` puts the first order."""


class Pad:
    """Write all production before any movement, which is the order in which the checker reads them."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.rules = view.rules
        self.draft = Draft(view.rules, view.world, view.side, view.units)
        self.ordered: set[str] = set()
        self._orders: list[dict[str, Value]] = []
        # A unit counts where it stands until it is sent away, so no later order can overstack an earlier one.
        self._stacks: Counter[Stack] = Counter(
            (unit.hex, self.rules.arm[unit.type]) for unit in view.units if unit.type in self.rules.fighting
        )

    def room(self, place: Hex, arm: Arm) -> int:
        return self.rules.stacking.of(arm) - self._stacks[place, arm]

    def work(self, **values: Value) -> bool:
        """Write an order of production, deployment or diplomacy, whose kind is the first key, if it is legal."""
        try:
            order = keys.WORK[next(iter(values))](Fields(values, self.view, self.draft))
        except Refusal:
            return False
        if isinstance(order, Build) and order.type in self.rules.fighting:
            if self.room(order.at, self.rules.arm[order.type]) < 1:
                return False
            self._stacks[order.at, self.rules.arm[order.type]] += 1
        elif isinstance(order, Merge):
            gone = [self.draft.units[each] for each in order.others]
            self._stacks[gone[0].hex, self.rules.arm[gone[0].type]] -= counted(self.rules, gone)
        order.apply(self.draft)
        self._orders.append(values)
        return True

    def send(self, units: Sequence[Unit], **rest: Value) -> Hex | None:
        """Give a force an order if it is legal, and return where the force should end the turn."""
        values: dict[str, Value] = {"units": [unit.id for unit in units], **rest}
        try:
            order = force.check(Fields(values, self.view, self.draft), self.ordered)
        except Refusal:
            return None
        end = order.start
        if order.route:
            length = still_open(going_of(self.draft, units, order.route.way), order.start, order.route.path)
            end = order.route.path[length - 1] if length else end
            arm, size = self.rules.arm[units[0].type], counted(self.rules, units)
            if size and self.room(end, arm) < (0 if end == order.start else size):
                return None
            self._stacks[order.start, arm] -= size
            self._stacks[end, arm] += size
        self.ordered.update(order.units)
        self._orders.append(values)
        return end

    def sheet(self) -> Sheet:
        orders = tuple(Written(line, values) for line, values in enumerate(self._orders, FIRST_LINE))
        return Sheet(self.view.side, self.view.turn + 1, orders)
