"""The orders that are not a force's, each with what it would do. That is found by carrying it out on a copy."""

from collections import ChainMap
from collections.abc import Hashable, Iterable, Iterator
from copy import copy
from typing import Any

from msgspec import Struct

from tuxwar_pbem.game.map import Place, Table
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders import build, force, keys, reinforce
from tuxwar_pbem.orders.draft import Draft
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


class _Trial:
    """Judges orders, and carries each out alone on one copy of a draft."""

    def __init__(self, view: View, draft: Draft) -> None:
        self._view, self.draft, self._after = view, draft, copy(draft)
        self._written: dict[str, dict[str, Any]] = {
            name: {} for name, value in vars(draft).items() if isinstance(value, dict) and name != "saved"
        }
        changes = {name: _Changes(entries, getattr(draft, name)) for name, entries in self._written.items()}
        self._before: dict[str, object] = vars(draft) | changes | {"saved": {}}

    def offers(self, candidates: Iterable[Option]) -> list[Offer]:
        return list(filter(None, map(self.offer, candidates)))

    def offer(self, option: Option) -> Offer | None:
        if (order := judged(self._view, self.draft, option)) is None:
            return None
        vars(self._after).update(self._before)
        order.apply(self._after)
        written = {name: entries.copy() for name, entries in self._written.items() if entries}
        for name in written:
            self._written[name].clear()
        return _offer(self.draft, option, written)


def offers_of(view: View, draft: Draft) -> list[Offer]:
    purchases: list[object] = [build.candidates, reinforce.candidates]
    kinds = [listed for listed in keys.CANDIDATES if listed is not force.candidates]
    trial = _Trial(view, draft)
    offers = {listed: trial.offers(listed(draft)) for listed in kinds if listed not in purchases}
    if gains := [offer.pays for found in offers.values() for offer in found if sum(offer.pays.values()) < 0]:
        # What a city gains on this sheet may be spent on it. The page keeps the accounts.
        draft = copy(draft)
        draft.pp = {city: pp - sum(gain.get(city, 0) for gain in gains) for city, pp in draft.pp.items()}
        trial = _Trial(view, draft)
    offers[build.candidates] = list(_builds(trial))
    offers[reinforce.candidates] = trial.offers(_near_payers(view, draft, reinforce.candidates(draft)))
    return [offer for listed in (offers if gains else kinds) for offer in offers[listed]]


def _builds(trial: _Trial) -> Iterator[Offer]:
    """A block is judged in one city, which speaks for those like it."""
    samples: dict[Hashable, Offer | None] = {}
    for option in build.candidates(trial.draft):
        code, city = str(option["build"]), str(option["at"])
        key = code, str(option["cv"]), _site(trial.draft, code, city)
        if key not in samples:
            samples[key] = offer = trial.offer(option)
        elif (offer := samples[key]) and offer.adds and offer.pays:
            offer = Offer(option, city, {city: offer.pays[offer.adds.place]}, NewBlock(code, offer.adds.cv, city))
        elif offer:
            offer = trial.offer(option)
        if offer:
            yield offer


def _site(draft: Draft, code: str, city: Place) -> Hashable:
    """All that the checker asks of a city that can pay for a type."""
    rules = draft.rules
    if rules.sides[draft.side].builds and rules.build_rules(draft.side, code):
        return city
    return code in rules.ships and (city in rules.map.ports, city in rules.map.canal_hexes)


def _near_payers(view: View, draft: Draft, candidates: Iterable[Option]) -> Iterator[Option]:
    """A payer is named wherever there is a choice of one, so that the page's accounts are the checker's."""
    units = draft.all_units
    payers = Table[str, tuple[Place, ...]](lambda unit: reinforce.payers(view, units[unit])[:_MOST_PAYERS])
    for option in candidates:
        unit = units[str(option["reinforce"])]
        payer = option.get("from") if draft.rules.units[unit.type].reinforced_anywhere else unit.hex
        if payer in payers[unit.id] and payer in draft.pp:
            yield option


def _offer(draft: Draft, option: Option, written: dict[str, dict[str, Any]]) -> Offer:
    # The treasury is the page's to draw on, so the whole cost is put down to the city.
    pays = {city: draft.pp[city] - left for city, left in written.pop("pp", {}).items()}
    units, gone = written.pop("units", {}) | written.pop("others", {}), written.pop("gone", {})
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
