"""Putting together news of many dates. The latest word of each place, block and commander stands."""

from collections.abc import Container, Iterable, Mapping

from msgspec.structs import replace

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.intel import RANK, Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.dispatches import Heard, Word
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.game.units import Unit, id_order
from tuxwar_pbem.truth.couriers import Journal, Picture, Reading
from tuxwar_pbem.truth.quarters import inherited


class Mind:
    """A seat's picture while news comes in. The order in which it comes makes no difference to what is latest."""

    def __init__(self, picture: Picture) -> None:
        self._sightings = {seen.hex: seen for seen in picture.sightings}
        self._looked = dict(picture.looked)
        self._words = {(word.unit.side, word.unit.id): word for word in picture.words}
        self._heard = dict(picture.heard)
        self.readings: list[Reading] = []

    def read(self, journal: Journal) -> None:
        looked = dict.fromkeys(journal.watched, journal.heard.turn)
        self._learn(journal.sightings, looked, journal.words, {journal.seat: journal.heard})

    def share(self, other: Picture) -> None:
        self._learn(other.sightings, other.looked, other.words, other.heard)

    def _learn(
        self,
        sightings: Iterable[Sighting],
        looked: Mapping[Place, int],
        words: Iterable[Word],
        heard: Mapping[Seat, Heard],
    ) -> None:
        for seen in sightings:
            self._see(seen)
        for place, turn in looked.items():
            if self._looked.get(place, turn) <= turn:
                self._looked[place] = turn
        for word in words:
            old = self._words.get(key := (word.unit.side, word.unit.id))
            if old is None or (old.turn, not old.glimpsed) < (word.turn, not word.glimpsed):
                self._words[key] = word
        for seat, last in heard.items():
            if seat not in self._heard or self._heard[seat].turn <= last.turn:
                self._heard[seat] = last

    def _see(self, seen: Sighting) -> None:
        old = self._sightings.get(seen.hex)
        if old is not None and old != seen:
            old, seen = sorted((old, seen), key=lambda each: (each.turn, RANK[each.level], bool(each.survivors)))
            detail = replace(old, earlier=None) if old.cv or old.survivors else old.earlier
            if old.turn == seen.turn and old.survivors and not seen.survivors:
                seen = replace(seen, survivors=old.survivors)
            elif seen.level is Level.CONTACT and detail and (not seen.earlier or seen.earlier.turn < detail.turn):
                seen = replace(seen, earlier=detail)
        self._sightings[seen.hex] = seen

    def picture(self, rules: Rules, friends: frozenset[str], seats: Container[Seat], since: int) -> Picture:
        """What is left once the stale is dropped. No place's date is kept from before `since`."""
        heard, looked = self._heard, self._looked
        # A commander's journal lists all his blocks, so one that a later journal lacks is no longer his.
        words = [inherited(rules, word, seats) for word in self._words.values()]
        words = [w for w in words if w.unit.seat not in heard or heard[w.unit.seat].turn <= w.turn]
        for seen in as_sightings(rules, (word for word in words if word.unit.side not in friends)):
            self._see(seen)
        kept = [
            replace(word, gone=True) if looked.get(word.unit.hex, word.turn) > word.turn else word
            for word in words
            if word.unit.side in friends
        ]
        return Picture(
            sightings=tuple(
                seen
                for place, seen in sorted(self._sightings.items())
                if looked.get(place, seen.turn) <= seen.turn and not (seen.sides and friends.issuperset(seen.sides))
            ),
            looked={place: turn for place, turn in sorted(looked.items()) if turn >= since},
            words=tuple(sorted(kept, key=lambda word: (word.unit.side, id_order(word.unit)))),
            heard={seat: heard[seat] for seat in sorted(heard) if seat in seats and rules.seats[seat] in friends},
            readings=tuple(self.readings),
        )


def as_sightings(rules: Rules, words: Iterable[Word]) -> list[Sighting]:
    """Word of blocks that are no friends of the reader: a former ally's, or those in a captured dispatch."""
    stacks: dict[tuple[Place, int], list[Unit]] = {}
    for word in words:
        if not word.gone:
            stacks.setdefault((word.unit.hex, word.turn), []).append(word.unit)
    return [
        intel.describe(rules, place, turn, Level.DETAILED, {unit.side for unit in units}, units)
        for (place, turn), units in stacks.items()
    ]
