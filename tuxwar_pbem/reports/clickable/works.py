"""The orders that are not a force's, each with what it would do. That is found by carrying it out on a copy."""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

from msgspec import Struct

from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import build, reinforce
from tuxwar_pbem.orders.draft import Draft, Order
from tuxwar_pbem.orders.options import judged
from tuxwar_pbem.orders.sheet import Option

_MOST_PAYERS = 6
"""Only so many cities, the nearest, are offered to pay for a block's steps."""


class NewBlock(Struct, frozen=True):
    type: str
    cv: int
    place: Place


class Offer(Struct, frozen=True, omit_defaults=True):
    fields: Option
    place: Place | None = None
    """Where on the map it belongs."""
    pays: dict[Place, int] = {}
    """What it takes from each city. A gain is negative."""
    adds: NewBlock | None = None
    grows: dict[str, int] = {}
    """The new CV of blocks."""
    removes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    """The blocks that must not be removed by another order."""
    claims: tuple[str, ...] = ()
    """No two orders of a sheet may share one of these."""


class _Changes(ChainMap[str, Any]):
    """A mapping that keeps what is written apart, and forgets nothing."""

    def __delitem__(self, key: str) -> None:
        """A draft's `gone` says what was removed."""


def offers_of(view: View, draft: Draft, candidates: Iterable[Option]) -> list[Offer]:
    offers = list(_offers(view, draft, _near_payers(view, draft, candidates)))
    if gains := [offer.pays for offer in offers if sum(offer.pays.values()) < 0]:
        # What a city gains on this sheet may be spent on it. The page keeps the accounts.
        rich = copy(draft)
        rich.pp = {city: pp - sum(gain.get(city, 0) for gain in gains) for city, pp in draft.pp.items()}
        purchases = [*build.candidates(rich), *reinforce.candidates(rich)]
        kinds = {next(iter(option)) for option in purchases}
        offers = [offer for offer in offers if next(iter(offer.fields)) not in kinds]
        offers += _offers(view, rich, _near_payers(view, rich, purchases))
    return offers


def _near_payers(view: View, draft: Draft, candidates: Iterable[Option]) -> Iterator[Option]:
    """A payer is named wherever there is a choice of one, so that the page's accounts are the checker's."""
    units = draft.all_units
    payers = Table[str, tuple[Place, ...]](lambda unit: reinforce.payers(view, units[unit])[:_MOST_PAYERS])
    for option in candidates:
        if isinstance(unit := option.get("reinforce"), str):
            named = draft.rules.units[units[unit].type].reinforced_anywhere
            if named and option.get("from") not in payers[unit]:
                continue
        yield option


def _offers(view: View, draft: Draft, candidates: Iterable[Option]) -> Iterator[Offer]:
    for option in candidates:
        if order := judged(view, draft, option):
            yield _offer(draft, option, order)


def _offer(draft: Draft, option: Option, order: Order) -> Offer:
    written = _written(draft, order)
    # The treasury is the page's to draw on, so the whole cost is put down to the city.
    pays = {city: draft.pp[city] - left for city, left in written.pop("pp").items()}
    units, gone = written.pop("units") | written.pop("others"), written.pop("gone")
    was = {each: draft.units.get(each) or draft.others.get(each) for each in units}
    new = [NewBlock(unit.type, unit.cv, unit.hex) for each, unit in units.items() if not was[each]]
    grows = {each: units[each].cv for each, old in was.items() if old and old.cv != units[each].cv}

    kind = next(iter(option))
    words = [str(word) for value in option.values() for word in (value if isinstance(value, list) else [value])]
    blocks = [block for word in words if (block := draft.units.get(word) or draft.others.get(word))]
    places = [block.hex for block in blocks] + [word for word in words if word in draft.rules.map.ground]
    claims = [f"block {each}" for each in (*grows, *gone)]
    if not claims and not pays:
        claims = [f"{name} {key}" for name, entries in written.items() for key in entries]
        claims += [f"{kind} {block.id}" for block in blocks] or [f"{kind} {place}" for place in places]
    needs = tuple(block.id for block in blocks if block.id in draft.units and block.id not in gone)
    claimed = tuple(claims or ([] if pays else [f"about {words[0]}"]))
    return Offer(option, next(iter(places), None), pays, next(iter(new), None), grows, tuple(gone), needs, claimed)


def _written(draft: Draft, order: Order) -> dict[str, dict[str, Any]]:
    """What an order writes into each of a draft's mappings."""
    after, written = copy(draft), dict[str, dict[str, Any]]()
    for name, value in vars(draft).items():
        if isinstance(value, dict):
            setattr(after, name, _Changes(written.setdefault(name, {}), value))
    after.saved = {}
    order.apply(after)
    return written
