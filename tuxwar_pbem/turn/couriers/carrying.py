"""The last phase of a turn under couriers: riders ride, dispatches are read, and commanders in one place confer."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tuxwar_pbem.game.rules import Couriers
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.dispatches import Capture
from tuxwar_pbem.game.staff.riding import SHOWN_FOR
from tuxwar_pbem.truth.couriers import Carried, Journal, Picture, Reading, Relay, Rider
from tuxwar_pbem.truth.events import RideEnd, Rode
from tuxwar_pbem.truth.quarters import friends_of, quarters_of
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.couriers.journals import journals_of, last_words
from tuxwar_pbem.turn.couriers.learning import Mind, as_sightings
from tuxwar_pbem.turn.couriers.riders import Roads
from tuxwar_pbem.turn.couriers.starting import fitted, saddled
from tuxwar_pbem.turn.field import Field


def carry(field: Field, before: State, after: State) -> State:
    """`after` is the turn's outcome, but for what anyone has learned."""
    rules = field.rules
    if before.relay is None or rules.couriers is None:
        return after
    if field.turn == 0:
        return fitted(rules, replace(after, relay=None))
    relay = _Carrying(field, rules.couriers, saddled(rules, before), after).relay()
    # What the chief knows is kept as the side's, for a revision that does away with couriers.
    knowledge = dict(after.knowledge)
    for side in set(rules.seats.values()):
        known = after.knowledge[side]
        watched = {place for seat in rules.seats_of(side) for place in relay.pictures[seat].watched}
        sightings = relay.pictures[rules.chief(side)].sightings
        knowledge[side] = replace(known, sightings=sightings, watched=tuple(sorted(watched)))
    return replace(after, knowledge=knowledge, relay=relay)


class _Carrying:
    def __init__(self, field: Field, rule: Couriers, before: State, after: State) -> None:
        assert before.relay
        self._field, self._rules, self._after, self._old = field, field.rules, after, before.relay
        self._since = after.turn - rule.patience
        self._quarters = quarters_of(field.rules, after)
        self._roads = Roads(field, rule, before.world, after, self._quarters)
        # The field has next turn's weather by now, and it is this turn's that limits sight.
        world = replace(field.world, conditions=before.world.conditions)
        self._own = journals_of(replace(field, world=world), after)
        self._leavers = last_words(field, before, after)
        self._friends = {seat: friends_of(field.rules, after, seat) for seat in self._own}
        self._journals = {journal.key: journal for journal in before.relay.journals}
        self._minds = {seat: Mind(before.relay.pictures[seat]) for seat in self._own}
        self._company = {
            seat: tuple(each for each in self._friends[seat] if self._quarters.get(each) == place)
            for seat, place in self._quarters.items()
        }

    def relay(self) -> Relay:
        riders, letters = self._ride()
        for seat, journal in self._own.items():
            self._journals[journal.key] = journal
            self._minds[seat].read(journal)
        pictures = self._confer({seat: self._picture(seat) for seat in self._own})
        out = {seat: replace(old, watched=(), company=(), readings=()) for seat, old in self._old.pictures.items()}
        return Relay(out | pictures, (*self._kept(riders, pictures.values()), *self._leavers), riders, letters)

    def _ride(self) -> tuple[tuple[Rider, ...], tuple[Carried, ...]]:
        unread = [letter for letter in self._old.letters if not letter.readers]
        counts = Counter(letter.rider for letter in unread)
        riding: dict[tuple[Seat, Seat, int], Rider] = {}
        opened: dict[tuple[Seat, Seat, int], Rode] = {}
        for rider in self._old.riders:
            if not counts[rider.key] and self._dispatch_of(rider) is None:
                continue
            rode, still = self._roads.ride(rider, counts[rider.key])
            self._field.events.append(rode)
            if still:
                riding[rider.key] = still
            elif rode.fate in (RideEnd.ARRIVED, RideEnd.HANDED_OVER) or rode.captor in self._own:
                # Troops that no seat commands capture a courier as any others do, but nobody reads what he had.
                opened[rider.key] = rode
                self._open(rider, rode)
        letters = []
        for letter in unread:
            if letter.rider in riding:
                letters.append(letter)
            elif end := opened.get(letter.rider):
                readers = (end.captor, *self._company[end.captor]) if end.captor else (end.to,)
                letters.append(replace(letter, readers=readers, captured=bool(end.captor)))
        return tuple(riding.values()), tuple(letters)

    def _dispatch_of(self, rider: Rider) -> Journal | None:
        return None if rider.by_hand else self._journals.get((rider.sender, rider.turn - 1))

    def _open(self, rider: Rider, rode: Rode) -> None:
        journal, captor = self._dispatch_of(rider), rode.captor
        if captor:
            capture, own = Capture(rider.sender, rider.to, rode.path[-1]), self._own[captor]
            # What the captor learns of the enemy's blocks goes out in his own dispatch.
            learned = as_sightings(self._rules, journal.words if journal else ())
            hostile = [s for s in learned if self._after.world.friends[own.side].isdisjoint(s.sides)]
            hostile = [s for s in hostile if s not in own.sightings]
            self._own[captor] = replace(own, sightings=(*own.sightings, *hostile), captures=(*own.captures, capture))
            self._minds[captor].readings.append(Reading(rider.sender, rider.turn - 1, capture=capture))
        elif journal and rider.to not in journal.readers:
            self._minds[rider.to].read(journal)
            self._hand(journal, rider.to)

    def _hand(self, journal: Journal, reader: Seat, through: Seat | None = None) -> None:
        self._journals[journal.key] = replace(journal, readers=(*journal.readers, reader))
        self._minds[reader].readings.append(Reading(*journal.key, through))

    def _picture(self, seat: Seat) -> Picture:
        friends = self._after.world.friends[self._rules.seats[seat]]
        picture = self._minds[seat].picture(self._rules, friends, self._own, self._since)
        return replace(picture, watched=self._own[seat].watched)

    def _confer(self, alone: dict[Seat, Picture]) -> dict[Seat, Picture]:
        """Each tells the others all that he knows, and shows them the dispatches that they have not had."""
        pictures, had = dict(alone), dict(self._journals)
        for seat, company in self._company.items():
            if not company:
                continue
            mind, watched = self._minds[seat], set(alone[seat].watched)
            for other in company:
                mind.share(alone[other])
                watched.update(alone[other].watched)
                mind.readings += (replace(each, through=other) for each in alone[other].readings if each.capture)
                for key, journal in had.items():
                    new = journal.seat in self._friends[seat] and seat not in self._journals[key].readers
                    if new and other in (journal.seat, *journal.readers) and key[1] > self._after.turn - SHOWN_FOR:
                        self._hand(self._journals[key], seat, other)
            pictures[seat] = replace(self._picture(seat), watched=tuple(sorted(watched)), company=company)
        return pictures

    def _kept(self, riders: Iterable[Rider], pictures: Iterable[Picture]) -> tuple[Journal, ...]:
        """A journal is kept while a rider or a report has it, or while a friend may yet be shown it."""
        wanted = {(rider.sender, rider.turn - 1) for rider in riders}
        wanted.update((reading.seat, reading.turn) for picture in pictures for reading in picture.readings)
        return tuple(
            journal
            for (seat, turn), journal in self._journals.items()
            if (seat, turn) in wanted
            or turn == self._after.turn
            or (
                turn > self._after.turn - SHOWN_FOR + 1
                and not set(journal.readers).issuperset(self._friends.get(seat, ()))
            )
        )
