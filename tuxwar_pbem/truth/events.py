"""Events that hold secrets of more than one side. `fog` cuts them down before a side is told."""

from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from tuxwar_pbem.game.battles import Battle, Fighter, Volley
from tuxwar_pbem.game.conduct import Conduct
from tuxwar_pbem.game.formats import Since
from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Event, News
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.terms import Level, Odds, Stance
from tuxwar_pbem.game.units import Unit


class Party(Event, frozen=True):
    """One side's force in an encounter."""

    side: str
    units: tuple[Unit, ...]
    """As they were met."""
    stances: tuple[Stance, ...]
    scouting: int
    speed: int
    moved: bool
    told: Sighting
    """What it learned of the other force before any battle."""
    odds: Odds
    stayed: bool
    conduct: Annotated[Conduct | None, Since(2)] = None
    leader: str = ""
    """The side that led, if allies made up the force. All but `units` and `came` is then the whole force's."""
    came: tuple[str, ...] = ()
    """Those of `units` that came to the battle from outside the place."""


class Encounter(Event, frozen=True):
    hex: Place
    results: tuple[int, ...]
    intel: dict[str, Level]
    attrition: dict[str, int]
    battle: Battle | None
    holder: str | None
    parties: tuple[Party, ...]
    reasons: tuple[str, ...]
    """Each step of the ruling, in words."""


class Strike(Event, frozen=True):
    hex: Place
    attacker: str
    defender: str
    fighters: tuple[Fighter, ...]
    volleys: tuple[Volley, ...]
    told: dict[str, Sighting]


class Rolled(Event, frozen=True):
    label: str
    die: int


class RideEnd(StrEnum):
    """How a rider's turn ended."""

    RIDING = "riding"
    ARRIVED = "arrived"
    HANDED_OVER = "handed-over"
    CAPTURED = "captured"
    DELAYED = "delayed"
    LOST = "lost"
    TURNED_BACK = "turned-back"
    GAVE_UP = "gave-up"


class Danger(Struct, frozen=True):
    """A roll for a courier's capture."""

    hex: Place
    enemy: Seat
    beside: bool
    needs: int
    die: int


class Rode(Event, frozen=True):
    """One turn of a courier's, which no seat is told of."""

    sender: Seat
    to: Seat
    turn: int
    """The turn in which he set out."""
    path: tuple[Place, ...]
    """Where he began this turn, then each place entered."""
    fate: RideEnd
    letters: int
    dangers: tuple[Danger, ...] = ()

    @property
    def captor(self) -> Seat | None:
        return self.dangers[-1].enemy if self.fate is RideEnd.CAPTURED else None


Happening = News | Encounter | Strike | Rolled | Rode
