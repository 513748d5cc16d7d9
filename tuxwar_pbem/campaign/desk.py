"""What is stored of the umpire's desk: the items that wait for him, and the results that players have reported."""

from collections.abc import Container
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from tuxwar_pbem.game.seats import Seat


class ItemKind(StrEnum):
    SPECIAL = "special"
    LETTER = "letter"
    RESULT = "result"
    MAIL = "mail"


class Closed(StrEnum):
    ANSWERED = "answered"
    RULED = "ruled"
    DISMISSED = "dismissed"
    WITHDRAWN = "withdrawn"
    """A later sheet left it out."""
    SETTLED = "settled"
    """Its battle has had a result."""


class Item(Struct, kw_only=True):
    """These are the fields that `desk --json` gives."""

    id: int
    """It counts every seat's items, so no player is told it."""
    kind: ItemKind
    seat: Seat
    text: str
    turn: int
    """The turn that was awaited when it came."""
    received: datetime
    in_sheet: bool = False
    proven: bool = True
    """False if nothing but its From address says whose it is."""
    battle: str | None = None
    """For a result, the battle that it is about."""
    closed: Closed | None = None
    reply: str = ""
    amendments: int = 0
    """How many were made with the ruling."""


class Form(Struct, frozen=True):
    """One side's report of a tabletop battle."""

    battle: str
    side: str
    seat: Seat
    won: bool | None
    """Whether its camp held the field; None if nobody did."""
    survivors: dict[str, int]
    enemy_lost: int | None
    """In CV. None takes the enemy's word for it."""
    story: str


class Desk(Struct):
    items: list[Item] = []
    """Those that wait, and those closed since the last turn, which go into the next turn's record."""
    numbered: int = 0
    forms: list[Form] = []
    """Oldest first. Each side's last counts."""

    def clear(self, still_open: Container[str]) -> None:
        """A turn has ended, and left open the battles with these names."""
        self.items = self.open
        self.forms = [form for form in self.forms if form.battle.partition("/")[0] in still_open]

    @property
    def open(self) -> list[Item]:
        return [item for item in self.items if not item.closed]

    @property
    def closed(self) -> tuple[Item, ...]:
        return tuple(item for item in self.items if item.closed)
