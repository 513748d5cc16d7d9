"""A checked order, once some of the new blocks that it names have other ids or were never built."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from tuxwar_pbem.orders.draft import Order
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.merge import Merge

Kind = TypeVar("Kind", bound=Order)


def blocks_of(order: Order) -> tuple[str, ...]:
    """An order names blocks under `id`, `units` or `others`."""
    one = (getattr(order, "id"),) if hasattr(order, "id") else ()  # noqa: B009
    return (*one, *getattr(order, "units", ()), *getattr(order, "others", ()))


def renamed(order: Kind, aliases: Mapping[str, str | None]) -> Kind | None:
    """None if the order cannot do without a missing block. A force goes on with the rest."""

    def now(units: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, (aliases.get(unit, unit) for unit in units)))

    named = blocks_of(order)
    if not aliases or not named:
        return order
    units, changes = now(named), dict[str, object]()
    if not units or (isinstance(order, Merge) and len(units) < len(named)):
        return None
    if isinstance(order, Force):
        units = tuple(sorted(units, key=lambda unit: (unit.rstrip("0123456789"), len(unit), unit)))
        changes["standing"] = replace(order.standing, flank=now(order.standing.flank))
        if order.route:
            changes["route"] = replace(order.route, force=f"{order.route.force.partition('/')[0]}/{units[0]}")
    if isinstance(order, Merge):
        changes["others"] = units[1:]
    changes |= {"id": units[0]} if hasattr(order, "id") else {"units": units}
    return replace(order, **changes)
