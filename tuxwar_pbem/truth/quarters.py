"""Where each commander is to be found, and who are his friends."""

from collections import Counter
from collections.abc import Container

from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.dispatches import Heard, Word
from tuxwar_pbem.truth.state import State


def serving(rules: Rules, state: State) -> list[Seat]:
    """The seats that are still in the game."""
    return [
        seat
        for seat, side in rules.seats.items()
        if side in state.world.relations and not (seat in state.generals and state.generals[seat].resigned)
    ]


def friends_of(rules: Rules, state: State, seat: Seat) -> list[Seat]:
    friends = state.world.friends.get(rules.seats.get(seat, ""), frozenset())
    return [other for other in serving(rules, state) if other != seat and rules.seats[other] in friends]


def whereabouts(rules: Rules, state: State, seat: Seat) -> Heard:
    """A side with no general is found with most of its troops' CV, or else in its richest city."""
    side, general = rules.seats[seat], state.generals.get(seat)
    place = general.hex if general else _main_body(rules, state, side)
    if place is None:
        cities = (city for city in rules.map.pp if state.world.owners[city] == side)
        place = max(cities, key=rules.map.pp.__getitem__, default=None)
    return Heard(state.turn, place, general)


def quarters_of(rules: Rules, state: State) -> dict[Seat, Place]:
    """A seat with no block and no city is nowhere, and neither sends nor gets a courier."""
    return {seat: place for seat in serving(rules, state) if (place := whereabouts(rules, state, seat).hex)}


def _main_body(rules: Rules, state: State, side: str) -> Place | None:
    units = state.units[side]
    strengths = Counter[Place]()
    for unit in [unit for unit in units if unit.type in rules.troops] or units:
        strengths[unit.hex] += unit.cv
    return max(sorted(strengths), key=strengths.__getitem__, default=None)


def inherited(rules: Rules, word: Word, seats: Container[Seat]) -> Word:
    """Everyone knows that the blocks of a command that is no more have fallen to its chief."""
    unit = word.unit
    if unit.seat in seats:
        return word
    return replace(word, unit=replace(unit, command=rules.chief(unit.side) if unit.side in rules.commands else ""))
