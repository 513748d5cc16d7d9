"""All that a seat's link shows. Its pages are made from this and nothing else."""

import hashlib

import msgspec
from msgspec import Struct

from tuxwar_pbem.game.questions import Briefing, Choice
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.receipt import Receipt


def fingerprint(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:16]


class OpenChoice(Struct, frozen=True):
    choice: Choice
    answer: str | None

    @property
    def id(self) -> str:
        """An answer carries this, so that it cannot be taken for one to a later question."""
        return fingerprint(self.choice)


class AwaitedResult(Struct, frozen=True):
    id: str
    briefing: Briefing
    reported: list[str]
    """The form that the seat's side has sent, in words."""


class Practice(Struct, frozen=True):
    """A game against bots, which has no umpire."""

    back: int | None
    """The turn that can be taken back."""


class StandingSheet(Struct, frozen=True):
    standing: str
    """Which sheet stands, and what else the seat has sent."""
    receipt: Receipt | None = None


class SeatPages(Struct, frozen=True):
    view: View
    game: str
    """Tells it from another of the same name, whose drafts a browser may still have."""
    closed: str
    """Why no sheet is taken now, if the View does not say."""
    turns: list[int]
    """Those of which the seat has a report."""
    choices: list[OpenChoice]
    until: str | None
    battles: list[AwaitedResult]
    practice: Practice | None

    @property
    def stamp(self) -> str:
        """It changes when an open page should be loaded again."""
        asked = [each.id for each in self.choices], [each.briefing for each in self.battles]
        return fingerprint([self.view, self.closed, asked])
