"""A sheet's spending. The nearest city pays, and nothing is worked out, until some order needs more than that."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from msgspec import Struct

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import reinforce
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.convert import Convert
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.reinforce import Reinforce
from tuxwar_pbem.orders.short.purse import Cost, Purse

_PLENTY = 10**12


class Bill(Struct, frozen=True, gc=False):
    order: Build | Reinforce
    unit: Unit | None = None
    """The block reinforced, if any city that it traces to may pay."""


class Accounts:
    def __init__(self, view: View, draft: Draft) -> None:
        self._view, self._draft, self._opening = view, draft, dict(draft.pp)
        self._saved = draft.in_treasury
        self._entries: list[Bill | Convert] = []
        self._purse: Purse | None = None
        self._cities: dict[tuple[str, Place], tuple[Place, ...]] = {}

    @contextmanager
    def on_credit(self) -> Iterator[None]:
        """Within this, an order is judged on all but its cost."""
        pp, self._draft.pp = self._draft.pp, dict.fromkeys(self._draft.pp, _PLENTY)
        try:
            yield
        finally:
            self._draft.pp = pp

    def enter(self, entry: Bill | Convert) -> None:
        """Carry out an order that its own city can afford."""
        self._entries.append(entry)
        (entry.order if isinstance(entry, Bill) else entry).apply(self._draft)
        if self._purse:
            self._post(self._purse, entry)
            self._take_stock(self._purse)

    def afford(self, bills: Sequence[Bill]) -> bool:
        """Carry out all of some orders, if any choice of payers allows that."""
        if self._purse is None:
            self._purse = Purse(self._opening, self._saved)
            for entry in self._entries:
                self._post(self._purse, entry)
        if not self._purse.meet([cost for bill in bills for cost in self._costs(bill)]):
            return False
        for bill in bills:
            bill.order.apply(self._draft)
        self._entries += bills
        self._take_stock(self._purse)
        return True

    def _take_stock(self, purse: Purse) -> None:
        self._draft.pp = purse.left()
        if self._saved:
            self._draft.saved[self._view.seat] = purse.saved

    def settled(self) -> dict[int, list[Reinforce]]:
        """By the `id()` of each order whose payer was left open: the orders that it comes to, one for each payer."""
        if self._purse is None:
            return {}
        payers, found = iter(self._purse.payers()), {}
        for bill in (entry for entry in self._entries if isinstance(entry, Bill)):
            cities = Counter(islice(payers, len(self._costs(bill))))
            if bill.unit and isinstance(bill.order, Reinforce):
                found[id(bill.order)] = list(self._split(bill.order, bill.unit.type, cities))
        return found

    def _split(self, order: Reinforce, code: str, cities: Counter[Place]) -> Iterator[Reinforce]:
        rules = self._view.rules
        has = rules.steps_in(code, order.cv) - order.steps
        for city, steps in cities.items():
            has += steps
            yield Reinforce(order.id, steps, rules.units[code].steps[has - 1], city, order.cost // order.steps * steps)

    def _post(self, purse: Purse, entry: Bill | Convert) -> None:
        if isinstance(entry, Convert):
            purse.grant(entry.city, entry.pp)
        else:
            purse.meet(self._costs(entry), _payer(entry.order))

    def _costs(self, bill: Bill) -> list[Cost]:
        order, unit = bill.order, bill.unit
        if unit is None or isinstance(order, Build):
            return [Cost(order.cost, (_payer(order),))]
        if (key := (unit.type, unit.hex)) not in self._cities:
            self._cities[key] = reinforce.payers(self._view, unit)
        return [Cost(order.cost // order.steps, self._cities[key])] * order.steps


def _payer(order: Build | Reinforce) -> Place:
    return order.at if isinstance(order, Build) else order.city
