"""A paused turn, and the seats that its questions are put to."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

from msgspec import Struct

from tuxwar_pbem.game.formats import Since
from tuxwar_pbem.game.questions import Answer, Briefing, Choice, Question, Tabletop, same_question
from tuxwar_pbem.game.seats import Seat


def seats_briefed(briefing: Briefing) -> list[Seat]:
    """A side's briefing goes to each of its commands that has a block in the battle."""
    return list(dict.fromkeys(unit.seat for unit in (*briefing.units, *briefing.baggage))) or [briefing.side]


def seats_asked(question: Question) -> list[Seat]:
    if isinstance(question, Choice):
        return [question.seat]
    return [seat for briefing in question.briefings for seat in seats_briefed(briefing)]


class Pause(Struct):
    """A turn that has begun, and waits on questions."""

    round: int = 0
    questions: list[Question] = []
    answers: dict[str, Answer] = {}
    until: datetime | None = None
    """When standing orders take over from the choices not yet made."""
    threads: dict[str, Seat] = {}
    """The seat that each of this round's mails went to, by Message-ID."""
    set_aside: Annotated[list[tuple[Question, Answer]], Since(2)] = []
    """Answers from before an amendment, each with the question that it answered."""

    postponed: Annotated[list[Tabletop], Since(2)] = []
    """The battles of this turn that were postponed, in any round."""

    def take_up(self, questions: Iterable[Question]) -> list[Question]:
        """Answer those that are asked again just as they were before an amendment, and return them."""
        again = [(new, old) for new in questions for old in self.set_aside if same_question(new, old[0])]
        for question, old in again:
            self.answers[question.key] = old[1]
            self.set_aside.remove(old)
        return [question for question, _ in again]

    @property
    def open(self) -> list[Question]:
        return [question for question in self.questions if question.key not in self.answers]

    @property
    def choosing(self) -> list[Seat]:
        """The seats that still owe a choice."""
        return list(dict.fromkeys(question.seat for question in self.open if isinstance(question, Choice)))

    def choices_of(self, seat: Seat) -> list[Choice]:
        """Those of this round, answered or not."""
        return [each for each in self.questions if isinstance(each, Choice) and each.seat == seat]
