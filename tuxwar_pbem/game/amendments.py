"""Changes that the umpire makes by hand between two turns."""

from msgspec import Struct

from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.terms import Relation


class Change(Struct, frozen=True, tag=str.lower, tag_field="change"):
    reason: str


class SetUnit(Change, frozen=True):
    """Put a unit somewhere at some strength, whether it was on the map or not. CV 0 removes it."""

    side: str
    id: str
    type: str
    cv: int
    hex: Place


class SetOwner(Change, frozen=True):
    hex: Place
    owner: str | None


class SetMarker(Change, frozen=True):
    hex: Place
    destroyed: bool


class SetPp(Change, frozen=True):
    """What a city is worth from now on."""

    hex: Place
    pp: int


class SetTreasury(Change, frozen=True):
    """What a seat has saved."""

    side: str
    seat: Seat
    pp: int


class SetPoints(Change, frozen=True):
    """Victory points given to a side, or taken from it."""

    side: str
    more: int


class SetRelation(Change, frozen=True):
    sides: tuple[str, str]
    relation: Relation


class SetMix(Change, frozen=True):
    """How many blocks of a type a side has, on the map and in its pool together."""

    side: str
    type: str
    count: int


class Rumour(Change, frozen=True):
    """Hearsay that reaches a side. It is told neither the reason nor whether it is false."""

    side: str
    sighting: Sighting
    false: bool


class RiderChange(Change, frozen=True):
    """Something done to one courier. No seat is told."""

    sender: Seat
    to: Seat
    turn: int
    """The turn in which he sets out."""


class DelayRider(RiderChange, frozen=True):
    turns: int


class LoseRider(RiderChange, frozen=True):
    """He never arrives, and nobody reads what he carried."""


class ForgeLetter(RiderChange, frozen=True):
    """A letter in the sender's name, which the rider carries."""

    text: str
    instead: bool = False
    """It takes the place of the sender's own."""


class Assign(Change, frozen=True):
    """Put blocks and cities under a command, or its general with a block."""

    side: str
    command: str
    units: tuple[str, ...] = ()
    cities: tuple[Place, ...] = ()
    general: str | None = None
    """The block that he is now with."""


class Request(Struct, frozen=True):
    """An amendment as the umpire wrote it, not yet judged against the position."""

    kind: str
    values: dict[str, str]
    reason: str
    file: str = ""
    line: int = 0


Correction = SetUnit | Assign | SetOwner | SetMarker | SetPp | SetTreasury | SetPoints | SetRelation | SetMix | Rumour
Amendment = Correction | DelayRider | LoseRider | ForgeLetter
