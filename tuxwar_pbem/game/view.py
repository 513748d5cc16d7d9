"""All that one seat knows. Everything that a seat is sent is made from this."""

from typing import Annotated

from msgspec import Struct

from tuxwar_pbem.game.almanac.script import Scripted
from tuxwar_pbem.game.battles import Battle
from tuxwar_pbem.game.conduct import Conduct
from tuxwar_pbem.game.formats import Since, written
from tuxwar_pbem.game.intel import Face, Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import News
from tuxwar_pbem.game.questions import Briefing, Tale
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import General, Seat
from tuxwar_pbem.game.staff.dispatches import Capture, Heard, Word
from tuxwar_pbem.game.supply import Line
from tuxwar_pbem.game.terms import Odds, Relation, Stance
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.world import World

VIEW_FORMAT = 1


class Meeting(Struct, frozen=True, omit_defaults=True):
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
    allies: dict[str, tuple[Face, ...]] = {}
    """The blocks of each other side in the force. `units` and `cv` are this side's alone."""
    leader: str = ""
    """The side that led it, if it had allies."""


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
    outcome: str = ""
    """For a special order, where it stands with the umpire."""


class Press(Struct, frozen=True, omit_defaults=True):
    sender: str
    to: tuple[str, ...]
    text: str
    sent: int | None = None
    """The turn in which its courier set out, if it came by one."""
    captured: bool = False


class Dispatch(Struct, frozen=True, omit_defaults=True):
    """Another commander's turn, as he knew it."""

    sender: Seat
    turn: int
    heard: Heard | None
    """None if a captured courier had only letters."""
    through: Seat | None = None
    """The commander who showed it, being in the same place."""
    capture: Capture | None = None
    """How it was taken from the enemy, if it was."""
    words: tuple[Word, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    events: tuple[News, ...] = ()
    encounters: tuple[Meeting, ...] = ()
    strikes: tuple[Raid, ...] = ()
    captures: tuple[Capture, ...] = ()
    """The couriers that his troops took."""


class Tidings(Struct, frozen=True):
    """What a commander knows of his side and its allies, under couriers."""

    hex: Place | None
    """Where his couriers set out from."""
    company: tuple[Seat, ...]
    """The friends who are in the same place."""
    heard: dict[Seat, Heard]
    words: tuple[Word, ...]
    """Each friend's block, with its date."""
    dispatches: tuple[Dispatch, ...]
    """Those that he has had in this turn."""


class Post(Struct, frozen=True, omit_defaults=True):
    """What comes with a report but is no part of the game's state."""

    campaign: str = ""
    deadline: str | None = None
    last_turn: int | None = None
    rulings: tuple[Ruling, ...] = ()
    press: tuple[Press, ...] = ()
    gazette: tuple[Press, ...] = ()
    stories: tuple[Tale, ...] = ()
    notices: tuple[str, ...] = ()
    scenario_hash: str | None = None
    seed_hash: str | None = None
    locked: bool = False
    """The next turn has begun and is paused, so it takes no orders."""


class View(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int = written(VIEW_FORMAT)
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
    offers: dict[str, Relation] = written({})
    """What other sides have offered to this one, beyond how they stand now."""
    offered: dict[str, Relation] = written({})
    events: tuple[News, ...] = written(())
    encounters: tuple[Meeting, ...] = written(())
    strikes: tuple[Raid, ...] = written(())
    post: Post = written(Post())
    command: str = ""
    """Whose View this is, on a side that has commands."""
    generals: tuple[General, ...] = ()
    """The side's, the chief first."""
    fallen: tuple[Unit, ...] = ()
    """The side's blocks with a name or a command that left the map in this turn."""
    couriers: Tidings | None = None
    """With these, teammates' blocks among `units`, and the other `generals`, are as last reported."""
    treasury: int = 0
    """The pp that the seat has saved; below 0, what it owes."""
    foretold: tuple[Scripted, ...] = ()
    """The events that the side knows of, and that may yet happen."""
    battles: tuple[Briefing, ...] = ()
    """Its briefing for each battle that is still open."""
    rules: Rules

    @property
    def seat(self) -> Seat:
        """Whose View this is."""
        return self.command or self.side

    @property
    def is_chief(self) -> bool:
        """Whether the seat speaks for its side, as that of a side with no commands does."""
        return self.seat == self.rules.chief(self.side)

    @property
    def general(self) -> General | None:
        return next((general for general in self.generals if general.seat == self.command), None)

    @property
    def own(self) -> tuple[Unit, ...]:
        """Those of `units` that the seat gives orders to."""
        return tuple(unit for unit in self.units if unit.command == self.command) if self.command else self.units

    @property
    def current(self) -> tuple[Unit, ...]:
        """Those of `units` that are known as they are now."""
        if self.couriers is None:
            return self.units
        stale = {word.unit.id for word in self.couriers.words if word.turn < self.turn and word.unit.side == self.side}
        return tuple(unit for unit in self.units if unit.id not in stale)

    @property
    def own_cities(self) -> list[Place]:
        """Those of `cities` whose pp the seat spends."""
        return [city for city in self.cities if self.spender(city) == self.seat] if self.command else self.cities

    @property
    def sets_up(self) -> bool:
        """Whether the seat has blocks to place on turn 0."""
        return self.rules.sides[self.side].setup is not None and (self.is_chief or bool(self.own_cities))

    def spender(self, city: Place) -> Seat:
        """Who spends the pp of one of the side's cities."""
        return next((each.seat for each in self.generals if city in each.cities), self.rules.chief(self.side))

    @property
    def cities(self) -> list[Place]:
        return [city for city in self.rules.map.pp if self.world.owners[city] == self.side]

    @property
    def playing(self) -> bool:
        resigned = self.general is not None and self.general.resigned
        return self.world.ending is None and self.side in self.world.relations and not resigned
