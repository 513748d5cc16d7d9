"""What the umpire's amendments and revisions do to riders, and to what commanders know."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from tuxwar_pbem.game.amendments import DelayRider, ForgeLetter, LoseRider, Rumour
from tuxwar_pbem.game.revisions import mentions
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.staff.dispatches import Heard
from tuxwar_pbem.truth.couriers import Carried, Journal, Picture
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.couriers.journals import word_of
from tuxwar_pbem.turn.couriers.starting import saddled

_T = TypeVar("_T")
_Known = TypeVar("_Known", Picture, Journal)


def meddled(rules: Rules, state: State, change: DelayRider | LoseRider | ForgeLetter) -> State:
    """An amendment to a rider who is not on the road, nor about to set out, changes nothing."""
    state = saddled(rules, state)
    relay, key = state.relay, (change.sender, change.to, change.turn)
    rider = next((each for each in relay.riders if each.key == key), None) if relay else None
    if relay is None or rider is None:
        return state
    letters = relay.letters
    if isinstance(change, DelayRider):
        now = replace(rider, waits=rider.waits + change.turns)
    elif isinstance(change, LoseRider):
        now = replace(rider, lost=True)
    else:
        now = replace(rider, forged=rider.forged or change.instead)
        letters = tuple(each for each in letters if not (change.instead and each.rider == key and not each.forged))
        letters += (Carried(key, (change.to,), change.text, forged=True),)
    riders = tuple(now if each is rider else each for each in relay.riders)
    return replace(state, relay=replace(relay, riders=riders, letters=letters))


def reassigned(rules: Rules, before: State, after: State) -> State:
    """A commander knows how his own blocks stand when the umpire gives them to another, and who is then with them."""
    if after.relay is None:
        return after
    was = {(unit.side, unit.id): unit.seat for units in before.units.values() for unit in units}
    pictures = dict(after.relay.pictures)
    for unit in (unit for units in after.units.values() for unit in units):
        giver = was[unit.side, unit.id]
        if giver != unit.seat and giver in pictures:
            old = pictures[giver]
            others = (word for word in old.words if (word.unit.side, word.unit.id) != (unit.side, unit.id))
            pictures[giver] = replace(old, words=(*others, word_of(rules, after, unit)))
    return replace(after, relay=replace(after.relay, pictures=pictures))


def spread_rumour(rules: Rules, state: State, rumour: Rumour) -> State:
    """Hearsay needs no courier: it reaches all of a side's commanders."""
    if state.relay is None:
        return state
    pictures, told = dict(state.relay.pictures), replace(rumour.sighting, rumour=True)
    for seat in rules.seats_of(rumour.side):
        sightings = {seen.hex: seen for seen in pictures[seat].sightings}
        old = sightings.get(told.hex)
        earlier = replace(old, earlier=None) if old and old.cv and not old.rumour else old.earlier if old else None
        sightings[told.hex] = replace(told, earlier=earlier)
        pictures[seat] = replace(pictures[seat], sightings=tuple(sightings[place] for place in sorted(sightings)))
    return replace(state, relay=replace(state.relay, pictures=pictures))


def forgetting(state: State, gone: set[str]) -> State:
    """A state with no word of the places and types that a revision takes away. A rider in such a place is lost."""
    relay = state.relay
    if relay is None or not gone:
        return state

    def kept(items: Iterable[_T]) -> tuple[_T, ...]:
        return tuple(each for each in items if not mentions(each, gone))

    def found(heard: Heard) -> Heard:
        return Heard(heard.turn, None) if mentions(heard, gone) else heard

    def trimmed(old: _Known) -> _Known:
        watched = tuple(place for place in old.watched if place not in gone)
        return replace(old, sightings=kept(old.sightings), watched=watched, words=kept(old.words))

    pictures = {
        seat: replace(
            trimmed(old),
            looked={place: turn for place, turn in old.looked.items() if place not in gone},
            heard={each: found(heard) for each, heard in old.heard.items()},
            readings=kept(old.readings),
        )
        for seat, old in relay.pictures.items()
    }
    journals = tuple(
        replace(trimmed(old), heard=found(old.heard), events=kept(old.events), captures=kept(old.captures))
        for old in relay.journals
    )
    riders = tuple(
        replace(rider, shuns=tuple(place for place in rider.shuns if place not in gone))
        for rider in relay.riders
        if rider.hex not in gone
    )
    return replace(state, relay=replace(relay, pictures=pictures, journals=journals, riders=riders))
