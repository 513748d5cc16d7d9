"""What one commander knows of a turn at first hand: what his own blocks did and saw."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tuxwar_pbem.game import news
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import General, Seat
from tuxwar_pbem.game.staff.dispatches import Heard, Word
from tuxwar_pbem.game.units import AT_REST, Unit, by_hex
from tuxwar_pbem.truth.couriers import Journal
from tuxwar_pbem.truth.events import Encounter, Happening, Strike
from tuxwar_pbem.truth.quarters import serving, whereabouts
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.field import Field, Piece
from tuxwar_pbem.turn.sighting import look_around

_Told = TypeVar("_Told", bound=news.Private)
_Block = tuple[str, str]
"""A side, and an id of that side's."""
_AT_CLOSE_QUARTERS = (Encounter, Strike, news.Lost, news.Fled)
"""What shows a commander the enemy. Troops that only set out for a battle have seen nothing of it."""


def journals_of(field: Field, after: State) -> dict[Seat, Journal]:
    rules, alive = field.rules, [piece for piece in field.pieces if piece.cv]
    blocks = {(unit.side, unit.id): unit for units in after.units.values() for unit in units}
    was, events = _commanders(field), _shared_out(field)
    stacks, journals = by_hex(alive), {}
    for seat in serving(rules, after):
        side, heard = rules.seats[seat], whereabouts(rules, after, seat)
        own = {key for key, unit in blocks.items() if seat in (unit.seat, was.get(key))}
        # A general who has no block of his own looks out from the one that he is with.
        eyes = own | {(side, heard.general.unit)} if heard.general else own
        places = {event.hex for event in events.get(seat, ()) if isinstance(event, _AT_CLOSE_QUARTERS)}
        places.update(event.path[0] for event in events.get(seat, ()) if isinstance(event, news.Withdrew))
        lessons = [lesson for lesson in field.lessons if lesson.side == side and lesson.sighting.hex in places]
        watched, seen = look_around(field, side, [p for p in alive if (p.side, p.id) in eyes], stacks, lessons)
        friends = after.world.friends[side]
        words = [word_of(rules, after, unit) for key, unit in blocks.items() if key in own]
        words += [
            Word(replace(unit, standing=AT_REST, route=None), after.turn, True, generals=_with(rules, after, unit))
            for key, unit in blocks.items()
            if unit.hex in watched and unit.side in friends and key not in own
        ]
        sightings = tuple(seen[place] for place in sorted(seen))
        journals[seat] = Journal(
            seat, side, heard, tuple(words), sightings, tuple(sorted(watched)), tuple(events.get(seat, ()))
        )
    return journals


def last_words(field: Field, before: State, after: State) -> list[Journal]:
    """The events of the seats that left the game in this turn, for their own last reports."""
    rules = field.rules
    leavers = sorted(set(serving(rules, before)) - set(serving(rules, after)))
    events = _shared_out(field) if leavers else {}
    return [
        Journal(seat, rules.seats[seat], Heard(after.turn, None), (), events=tuple(events.get(seat, ())))
        for seat in leavers
    ]


def word_of(rules: Rules, state: State, unit: Unit) -> Word:
    """All that a block's own commander knows of it."""
    needy, lines = unit.type in rules.fighting and unit.type not in rules.ships, state.knowledge[unit.side].supply
    cut_off = needy and unit.hex in lines and not lines[unit.hex].cities
    return Word(unit, state.turn, cut_off=cut_off, generals=_with(rules, state, unit))


def _with(rules: Rules, state: State, unit: Unit) -> tuple[General, ...]:
    staff = (state.generals.get(seat) for seat in rules.commands.get(unit.side, ()))
    return tuple(replace(each, cities=()) for each in staff if each and each.unit == unit.id and not each.resigned)


def _commanders(field: Field) -> dict[_Block, Seat]:
    """Who had each block during the turn. Blocks are handed over only as it ends."""
    gifts = (event for event in field.events if isinstance(event, news.HandedOver))
    given = {(gift.side, unit): gift.giver for gift in gifts for unit in gift.units}
    return {(piece.side, piece.id): piece.unit.seat for piece in field.pieces} | given


def _shared_out(field: Field) -> dict[Seat, list[Happening]]:
    """Each seat's part in what happened. What is public goes in no journal."""
    shares: dict[Seat, list[Happening]] = {}
    seats = _commanders(field)
    for event in field.events:
        if isinstance(event, news.Private):
            for seat, share in _private(field.rules, event, seats):
                shares.setdefault(seat, []).append(share)
        elif isinstance(event, Encounter | Strike):
            for seat in {seats[block] for block in _present(event, field.pieces) if block in seats}:
                shares.setdefault(seat, []).append(_as_seen(event, seat, seats))
    return shares


def _as_seen(event: Encounter | Strike, seat: Seat, seats: Mapping[_Block, Seat]) -> Encounter | Strike:
    """Of the blocks that were sent to a battle and never came into it, a commander knows only his own."""
    if isinstance(event, Strike) or event.battle is None:
        return event
    fighters = tuple(
        each
        for each in event.battle.fighters
        if each.fought or not (each.arrives or each.supporting) or seats.get((each.side, each.id)) == seat
    )
    return replace(event, battle=replace(event.battle, fighters=fighters))


def _present(event: Encounter | Strike, pieces: Sequence[Piece]) -> list[_Block]:
    if isinstance(event, Strike):
        beneath = [(p.side, p.id) for p in pieces if p.hex == event.hex and p.side == event.defender]
        return [(fighter.side, fighter.id) for fighter in event.fighters] + beneath
    fighters = event.battle.fighters if event.battle else ()
    met = [(party.side, unit.id) for party in event.parties for unit in party.units]
    return met + [(fighter.side, fighter.id) for fighter in fighters if fighter.fought]


def _private(rules: Rules, event: _Told, seats: Mapping[_Block, Seat]) -> Iterable[tuple[Seat, _Told]]:
    """An event goes to the seats that it names or whose blocks it names, and with neither to the chief."""
    chief = rules.chief(event.side)
    if named := getattr(event, "seats", ()):
        return [(seat, event) for seat in dict.fromkeys(named)]
    if unit := getattr(event, "unit", None):
        return [(seats.get((event.side, unit), chief), event)]
    owners: dict[Seat, list[str]] = {}
    for unit in getattr(event, "units", ()):
        owners.setdefault(seats.get((event.side, unit), chief), []).append(unit)
    if len(owners) < 2:
        return [(next(iter(owners), chief), event)]
    return [(seat, replace(event, units=tuple(units))) for seat, units in owners.items()]
