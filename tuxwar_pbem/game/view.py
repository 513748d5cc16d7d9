"""All that one seat knows. Everything that a seat is sent is made from this."""

from typing import Annotated

from msgspec import Struct

from tuxwar_pbem.game.battles import Battle
from tuxwar_pbem.game.conduct import Conduct
from tuxwar_pbem.game.formats import Since
from tuxwar_pbem.game.intel import Face, Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import News
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.supply import Line
from tuxwar_pbem.game.terms import Odds, Relation, Stance
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.world import World

VIEW_FORMAT = 1


class Meeting(Struct, frozen=True):
    """An encounter, as one side knew it."""

    hex: Place
    units: tuple[str, ...]
    cv: int
    stances: tuple[Stance, ...]
    """The force's own stance, then any that it changed to."""
    enemy: Sighting
    odds: Odds
    results: tuple[int, ...]
    """Empty unless the side had detailed intelligence or fought."""
    battle: Battle | None
    stayed: bool
    """It was still in the hex when every encounter there was over."""
    conduct: Annotated[Conduct | None, Since(2)] = None


class Raid(Struct, frozen=True):
    """An air strike, as one side knew it."""

    hex: Place
    ours: bool
    units: tuple[str, ...]
    before: tuple[Face, ...]
    enemy: Sighting


class Ruling(Struct, frozen=True, omit_defaults=True):
    """One of the side's orders for the turn just played, and what the checker said of it."""

    line: int
    text: str
    accepted: bool
    units: tuple[str, ...] = ()
    """The units that it gave a movement order to."""


class Press(Struct, frozen=True):
    sender: str
    to: tuple[str, ...]
    text: str


class Post(Struct, frozen=True, omit_defaults=True):
    """What comes with a report but is no part of the game's state."""

    campaign: str = ""
    deadline: str | None = None
    last_turn: int | None = None
    rulings: tuple[Ruling, ...] = ()
    press: tuple[Press, ...] = ()
    gazette: tuple[Press, ...] = ()
    notices: tuple[str, ...] = ()
    scenario_hash: str | None = None
    seed_hash: str | None = None


class View(Struct, frozen=True, kw_only=True):
    format: int = VIEW_FORMAT
    turn: int
    """The turn just played."""
    side: str
    units: tuple[Unit, ...]
    sightings: tuple[Sighting, ...]
    watched: tuple[Place, ...]
    """The hexes that the side could see as the turn ended."""
    supply: dict[Place, Line]
    """The line from each of its cities, and each land hex where it has a unit."""
    world: World
    offers: dict[str, Relation] = {}
    """What other sides have offered to this one, beyond how they stand now."""
    offered: dict[str, Relation] = {}
    events: tuple[News, ...] = ()
    encounters: tuple[Meeting, ...] = ()
    strikes: tuple[Raid, ...] = ()
    post: Post = Post()
    rules: Rules

    @property
    def seat(self) -> Seat:
        """Whose View this is."""
        return self.side

    @property
    def cities(self) -> list[Place]:
        return [city for city in self.rules.map.pp if self.world.owners[city] == self.side]

    @property
    def playing(self) -> bool:
        return self.world.ending is None and self.side in self.world.relations
