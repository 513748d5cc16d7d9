"""Events that hold secrets of more than one side. `fog` cuts them down before a side is told."""

from typing import Annotated

from tuxwar_pbem.game.battles import Battle, Fighter, Volley
from tuxwar_pbem.game.conduct import Conduct
from tuxwar_pbem.game.formats import Since
from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Event, News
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


class Encounter(Event, frozen=True):
    hex: Place
    results: tuple[int, ...]
    intel: dict[str, Level]
    attrition: dict[str, int]
    battle: Battle | None
    holder: str | None
    parties: tuple[Party, Party]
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


Happening = News | Encounter | Strike | Rolled
