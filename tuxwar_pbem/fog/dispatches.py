"""Under couriers: cutting a side's View down to what one commander has seen or been brought."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Informed, News, Paid, Public, Saved
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import General, Seat
from tuxwar_pbem.game.staff.dispatches import Heard, Word
from tuxwar_pbem.game.supply import Line, trace
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.game.units import AT_REST, Unit, id_order
from tuxwar_pbem.game.view import Dispatch, Meeting, Raid, Tidings, View
from tuxwar_pbem.truth.couriers import Picture, Reading, Relay
from tuxwar_pbem.truth.events import Happening
from tuxwar_pbem.truth.quarters import inherited, serving, whereabouts
from tuxwar_pbem.truth.state import State

Told: TypeAlias = tuple[tuple[News, ...], tuple[Meeting, ...], tuple[Raid, ...]]
Cut: TypeAlias = Callable[[Rules, Iterable[Happening], str], Told]
"""What a side is told of some events."""


def witnessed(relay: Relay, turn: int, events: Iterable[Happening], seat: Seat) -> Iterable[Happening]:
    """What is public, and what the seat's own blocks took part in. Before the first dispatches, that is everything."""
    journals = [journal for journal in relay.journals if journal.heard.turn == turn]
    if not journals:
        return events
    own = (event for journal in journals if journal.seat == seat for event in journal.events)
    return [*(event for event in events if isinstance(event, Public)), *own]


def as_brought(view: View, state: State, relay: Relay, cut: Cut) -> View:
    """`view` has the whole side's position, and the events that the seat `witnessed`."""
    rules, seat, own = view.rules, view.seat, view.own
    picture = relay.pictures.get(seat) or replace(relay.pictures.get(rules.chief(view.side), Picture()), readings=())
    mine = {(unit.side, unit.id) for unit in own}
    seats = serving(rules, state)
    words = [inherited(rules, word, seats) for word in picture.words]
    words = [word for word in words if word.unit.seat != seat and (word.unit.side, word.unit.id) not in mine]
    teammates = [word for word in words if word.unit.side == view.side]
    heard = {each: last for each, last in _last_heard(picture).items() if each in seats and each != seat}
    dispatches = tuple(_dispatch(rules, relay, each, cut) for each in picture.readings if each.seat in rules.seats)
    view = replace(
        view,
        units=tuple(sorted((*own, *(word.unit for word in teammates)), key=id_order)),
        sightings=_with_friends(view, picture.sightings, words),
        watched=picture.watched,
        offers=view.offers if view.is_chief else {},
        offered=view.offered if view.is_chief else {},
        generals=tuple(_generals(view, heard)),
        fallen=tuple(_seen_to_fall(view)),
        couriers=Tidings(
            whereabouts(rules, state, seat).hex,
            tuple(each for each in picture.company if each in seats),
            heard,
            tuple(words),
            dispatches,
        ),
    )
    return replace(view, supply=_supply(view, teammates))


def _seen_to_fall(view: View) -> Iterable[Unit]:
    """His own lost blocks, and teammates' that were lost in his battles."""
    fighters = (each for met in view.encounters if met.battle for each in met.battle.fighters)
    beside = {each.id for each in fighters if each.side == view.side and not each.after}
    for unit in view.fallen:
        if unit.seat == view.seat:
            yield unit
        elif unit.id in beside:
            yield replace(unit, standing=AT_REST, route=None)


def _last_heard(picture: Picture) -> dict[Seat, Heard]:
    """A general may have been seen since he last wrote. His cities are still as he gave them then."""
    heard = dict(picture.heard)
    for word in picture.words:
        for general in word.generals:
            last = heard.get(general.seat)
            if last is None or last.turn <= word.turn:
                cities = last.general.cities if last and last.general else ()
                heard[general.seat] = Heard(word.turn, word.unit.hex, replace(general, cities=cities))
    return heard


def _generals(view: View, heard: dict[Seat, Heard]) -> Iterable[General]:
    """Each knows which cities he spends, and so the chief knows which he does not."""
    mine = view.own_cities
    last = {seat: each.general for seat, each in heard.items() if each.general}
    placed = {city for general in last.values() for city in general.cities}
    for true in view.generals:
        if true.seat == view.seat or true.resigned:
            yield true
            continue
        known = last.get(true.seat) or General(true.seat, view.rules.seat_name(true.seat))
        cities = [city for city in known.cities if city in view.cities and city not in mine]
        cities += [city for city in true.cities if view.is_chief and city not in placed]
        yield replace(known, cities=tuple(cities))


def _with_friends(view: View, sightings: Sequence[Sighting], words: Iterable[Word]) -> tuple[Sighting, ...]:
    """An ally's blocks, and a teammate's unless the word is of this turn, show as a dated sighting."""
    stacks: dict[tuple[Place, int, Seat], list[Unit]] = {}
    for word in words:
        if not word.gone and (word.turn < view.turn or word.unit.side != view.side):
            stacks.setdefault((word.unit.hex, word.turn, word.unit.seat), []).append(word.unit)
    friends = [
        replace(
            intel.describe(view.rules, place, turn, Level.DETAILED, [units[0].side], units),
            ally=True,
            command=units[0].command,
        )
        for (place, turn, _), units in sorted(stacks.items())
    ]
    return tuple(sorted((*sightings, *friends), key=lambda seen: seen.hex))


def _supply(view: View, teammates: Sequence[Word]) -> dict[Place, Line]:
    """He knows the lines that he or his company use. Any other is as the map gives it, unless reported cut."""
    rules, board = view.rules, view.rules.map
    near = (word.unit.hex for word in teammates if view.couriers and word.unit.seat in view.couriers.company)
    used = {*view.own_cities, *(unit.hex for unit in view.own), *near}
    lines = {place: line for place, line in view.supply.items() if place in used}
    rest = {*view.cities, *(word.unit.hex for word in teammates if word.unit.hex in board.land)} - lines.keys()
    cut = {word.unit.hex for word in teammates if word.cut_off} if view.side in view.world.relations else rest
    if rest - cut:
        lines |= trace(rules, view.world, view.side, sorted(rest - cut))
    return dict(sorted((dict.fromkeys(rest & cut, Line()) | lines).items()))


def _dispatch(rules: Rules, relay: Relay, reading: Reading, cut: Cut) -> Dispatch:
    """A captor reads a dispatch just as its addressee would have."""
    journal = next((each for each in relay.journals if each.key == (reading.seat, reading.turn)), None)
    if journal is None:
        return Dispatch(reading.seat, reading.turn, None, reading.through, reading.capture)
    # A dispatch tells of the field. What an event told its writer, and what he has saved, he keeps to himself.
    written = (event for event in journal.events if not isinstance(event, Informed | Paid | Saved))
    events, meetings, raids = cut(rules, written, journal.side)
    return Dispatch(
        journal.seat,
        reading.turn,
        journal.heard,
        reading.through,
        reading.capture,
        tuple(word for word in journal.words if word.unit.seat == journal.seat),
        journal.sightings,
        events,
        meetings,
        raids,
        journal.captures,
    )
