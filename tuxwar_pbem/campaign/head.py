"""head.json: where the campaign stands. Replacing it commits a change."""

from datetime import datetime

from msgspec import Struct, field

from tuxwar_pbem.game.questions import Answer, Question
from tuxwar_pbem.game.world import Ending

FORMAT = 1
"""The version of the campaign folder's layout and of every file that the program keeps in it."""


class Filed(Struct, frozen=True):
    """A side's standing sheet."""

    file: str
    """Its name in the turn's `orders` folder."""
    hash: str
    final: bool
    received: datetime


class Head(Struct, kw_only=True):
    format: int = FORMAT
    serial: int = 0
    sides: dict[str, str]
    """Each side's name by its key."""
    first_turn: int
    turn: int
    """The last turn played; at first, one less than the scenario's first."""
    awaited: list[str] = field(default_factory=list)
    """The sides from which the next turn needs a sheet."""
    sheets: dict[str, Filed] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)
    ending: Ending | None = None
    digests: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each file that the next turn starts from, to tell if one is damaged."""

    @property
    def missing(self) -> list[str]:
        return [side for side in self.awaited if side not in self.sheets]
