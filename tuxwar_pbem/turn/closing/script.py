"""The scenario's events: which happen as a turn ends, and what they do."""

from collections.abc import Sequence

from msgspec.structs import replace

from tuxwar_pbem.game.almanac.script import Scripted
from tuxwar_pbem.game.news import Announced, Informed, Paid, Treaty, Yielded
from tuxwar_pbem.truth.savings import serving
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.closing.arrivals import bring_on, take_off
from tuxwar_pbem.turn.control import lose_ungarrisoned
from tuxwar_pbem.turn.diplomacy import Wishes, imposed
from tuxwar_pbem.turn.field import Field
from tuxwar_pbem.turn.overrun import overrun


class Playbook:
    """One turn's part of a script. Events happen in the order in which they are written."""

    def __init__(self, field: Field, before: State, script: Sequence[Scripted]) -> None:
        self._field, self._before, self._script = field, before, script
        self.happened, self.waiting = dict(before.happened), dict(before.waiting)
        self.now: list[Scripted] = []

    def unfold(self) -> bool:
        """All but changes of relations, which wait for the sides' own. Returns whether any blocks came or went."""
        if not self._script and not self.waiting:
            return False
        field = self._field
        self.now = [event for event in self._script if self._happens(event)]
        self.happened |= {event.key: field.turn for event in self.now}
        due = {side: list(blocks) for side, blocks in self.waiting.items()}
        for event in self.now:
            self._carry_out(event)
            if event.arrive:
                due.setdefault(event.side[0], []).extend(event.arrive)
        if left := any(event.leave for event in self.now):
            overrun(field, landing=True)
        # Where enemies are due in one place at once, the side with the initiative is there first.
        sides = sorted(due.keys() & field.sides, key=field.initiative.__getitem__)
        self.waiting = {side: late for side in sides if (late := bring_on(field, self._before, side, due[side]))}
        if left:
            lose_ungarrisoned(field)
        return left or bool(sides)

    def treaties(self, wishes: Wishes) -> Wishes:
        field = self._field
        for one, other, relation in (pact for event in self.now for pact in event.relations):
            if field.world.relations.get(one, {}).get(other, relation) is not relation:
                field.world, wishes = imposed(field.world, wishes, one, other, relation)
                field.events.append(Treaty((min(one, other), max(one, other)), relation))
        return wishes

    @property
    def weather(self) -> str | None:
        """What an event has ordained for the next turn. The latest holds."""
        spells = [
            (turn, number, event.weather)
            for number, event in enumerate(self._script)
            if event.weather and (turn := self.happened.get(event.key)) and self._field.turn < turn + event.lasts
        ]
        return max(spells)[2] if spells else None

    def _happens(self, event: Scripted) -> bool:
        field = self._field
        if not event.open_on(field.turn) or (event.key in self.happened and not event.every):
            return False
        if event.side and field.world.relations.keys().isdisjoint(event.side):
            return False
        if event.taken:
            place = field.rules.map.at(event.taken)
            owner = field.world.owners[place]
            if owner in (None, self._before.world.owners[place]) or (event.by and owner not in event.by):
                return False
        return event.chance is None or field.roll(f"event/{event.key}") <= event.chance

    def _carry_out(self, event: Scripted) -> None:
        field = self._field
        sides = [side for side in field.sides if side in event.side or not event.side]
        if event.tell and (event.public or not event.side):
            field.events.append(Announced(event.tell))
        elif event.tell:
            field.events += (Informed(side, self._seats(event, side), event.tell) for side in sides)
        if event.leave:
            take_off(field, event.side[0], event.leave)
        if event.pp:
            field.world = replace(field.world, pp=field.world.pp | event.pp)
            field.events += (Yielded(city, pp) for city, pp in event.pp.items())
        for side in sides if event.treasury else ():
            savings, seat = field.treasury.setdefault(side, {}), self._seats(event, side)[0]
            savings[seat] = savings.get(seat, 0) + event.treasury
            field.events.append(Paid(side, (seat,), event.treasury))

    def _seats(self, event: Scripted, side: str) -> tuple[str, ...]:
        """The command that an event is for while it serves, or else all of the side's, the chief first."""
        named = serving(self._field.rules, self._before, side, event.command)
        return (named,) if named == event.command else self._field.rules.seats_of(side)
