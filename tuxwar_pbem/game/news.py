"""Things that happen in a turn and are told as they are: to the side that they name, or to all."""

from enum import StrEnum
from typing import Annotated, Final

from msgspec import Struct

from tuxwar_pbem.game.almanac.climate import Conditions
from tuxwar_pbem.game.almanac.script import Arrival
from tuxwar_pbem.game.formats import Since
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Relation, Stance, Time, Way
from tuxwar_pbem.game.units import Unit


class Halt(StrEnum):
    """Why a force went no farther this turn."""

    ARRIVED = "arrived"
    UNDER_WAY = "under-way"
    MET_ENEMY = "met-enemy"
    HELD = "held"
    STOPPED_SHORT = "stopped-short"
    OVERSTACK = "overstack"
    ROUTE_CLOSED = "route-closed"
    OPENING_BATTLE = "opening-battle"
    PORT_ENTERED = "port-entered"
    INTERCEPTED = "intercepted"
    WEATHER = "weather"


class Cause(StrEnum):
    """Why a unit lost steps or ground."""

    ATTRITION = "attrition"
    BATTLE = "battle"
    STRIKE = "strike"
    SUPPLY = "supply"
    FED_STACK = "fed-stack"
    CONVOY = "convoy"
    OVERRUN = "overrun"
    STANCE = "stance"
    TURNED_BACK = "turned-back"
    SURRENDER = "surrender"
    DISPERSED = "dispersed"
    NO_ROOM = "no-room"
    WEATHER = "weather"


class Task(StrEnum):
    SUPPORT = "support"
    RECON = "recon"
    INTERCEPT = "intercept"
    DEMOLISH = "demolish"
    GUNS = "guns"
    """To march to a battle next door. With the force's own place as its target, to any."""


SUPPORT: Final = Task.SUPPORT
RECON: Final = Task.RECON
INTERCEPT: Final = Task.INTERCEPT
DEMOLISH: Final = Task.DEMOLISH
GUNS: Final = Task.GUNS


class Outcome(StrEnum):
    DONE = "done"
    FOUGHT = "fought"
    STRUCK = "struck"
    NOTHING_THERE = "nothing-there"
    LEFT_OUT = "left-out"
    PREVENTED = "prevented"
    ENGAGED = "engaged"
    """It is to take part in a battle that was left open."""


class Hindrance(StrEnum):
    """Why a unit took no part in its task."""

    NO_FLYING = "no-flying"
    """No aircraft fly at the battle's time of day."""
    OVER_TOO_SOON = "over-too-soon"
    """The battle ended before the round in which aircraft join."""
    CAME_LATE = "came-late"
    STACKING = "stacking"
    NO_TARGET = "no-target"
    AIR_ONLY = "air-only"
    """The only fight there was an air strike, which ships do not join."""
    NOT_BESIDE = "not-beside"
    OWN_BATTLE = "own-battle"
    WITHDREW = "withdrew"
    DESTROYED = "destroyed"
    NOT_TROOPS = "not-troops"
    PINNED = "pinned"
    """Troops had an enemy in their own place."""


class Step(StrEnum):
    """What became of some blocks' part in an open battle."""

    JOINED = "joined"
    LEFT = "left"
    LAPSED = "lapsed"
    UNFOUGHT = "unfought"


class HeadOn(Struct, frozen=True):
    """A meeting with a force that was coming the other way along a link."""

    link: tuple[Place, Place]
    """In the direction that this force was going."""
    entered: bool
    """Whether it was this force that went on to the far end."""
    halfway: bool
    """Both sides had covered as much of the link, so the initiative decided."""


class Event(Struct, frozen=True, tag=str.lower, tag_field="event", omit_defaults=True, gc=False):
    """Something that happened."""


class Private(Event, frozen=True):
    """Told only to its side."""

    side: str


class Public(Event, frozen=True):
    """Told to every side."""


class Moved(Private, frozen=True):
    units: tuple[str, ...]
    way: Way
    stance: Stance
    path: tuple[Place, ...]
    """Where it began, then each hex entered."""
    goal: Place
    halt: Halt
    short_of: Annotated[Place | None, Since(2)] = None
    """The hex that ships stopped short of."""
    towards: Annotated[Place | None, Since(2)] = None
    """Where it is part-way to, having set out from the last place of `path`."""
    still_to_go: Annotated[int, Since(2)] = 0
    """The Move that is left between it and `towards`."""
    head_on: Annotated[HeadOn | None, Since(2)] = None
    """Not recorded among hexes that all take 1 Move, where only the initiative can decide."""


class Withdrew(Private, frozen=True):
    units: tuple[str, ...]
    path: tuple[Place, ...]
    cause: Cause


class Tasked(Private, frozen=True):
    units: tuple[str, ...]
    task: Task
    hex: Place
    outcome: Outcome
    hindered: Annotated[dict[str, Hindrance], Since(2)] = {}
    """The units that took no part, whatever `outcome` says of the rest, and why."""
    time: Annotated[Time | None, Since(2)] = None
    """The time of day of the battle that kept aircraft out."""
    dice: tuple[int, ...] = ()
    """Those thrown for a march to the guns, one for each round."""


class Engagement(Private, frozen=True):
    units: tuple[str, ...]
    hex: Place
    step: Step


class Lost(Private, frozen=True):
    unit: str
    hex: Place
    before: int
    after: int
    cause: Cause


class Grew(Private, frozen=True):
    unit: str
    hex: Place
    cv: int


class StaffNews(Private, frozen=True):
    """What befell a general or a command."""

    @property
    def seats(self) -> tuple[str, ...]:
        """The commands that know of it at once."""
        return tuple(getattr(self, key) for key in ("seat", "giver", "to_seat", "chief") if hasattr(self, key))


class Fled(StaffNews, frozen=True):
    """A general's block was lost."""

    seat: str
    general: str
    unit: str
    hex: Place
    to: str | None
    """The block that he, or his successor, is now with."""
    to_hex: Place | None
    die: int | None
    successor: str | None
    """Who takes the seat, if he was captured."""


class TookGeneral(StaffNews, frozen=True):
    seat: str
    general: str
    of: str
    hex: Place


class HandedOver(StaffNews, frozen=True):
    giver: str
    to_seat: str
    units: tuple[str, ...]
    cities: tuple[Place, ...]


class LeftCommand(StaffNews, frozen=True):
    seat: str
    chief: str


class Initiative(Public, frozen=True):
    order: tuple[str, ...]
    rolls: dict[str, tuple[tuple[int, int], ...]]


class ChangedHands(Public, frozen=True):
    hex: Place
    was: str | None
    now: str | None


class Marked(Public, frozen=True):
    hex: Place
    destroyed: bool


class Treaty(Public, frozen=True):
    sides: tuple[str, str]
    relation: Relation


class SiegeStage(StrEnum):
    HOLDS = "holds"
    RAISED = "raised"
    SURRENDERED = "surrendered"
    STARVED = "starved"
    LOST = "lost"
    """The garrison was destroyed in battle, or broke out."""


class Siege(Public, frozen=True):
    hex: Place
    stage: SiegeStage
    by: tuple[str, ...] = ()
    turns: int = 0
    die: int | None = None


class Resigned(Public, frozen=True):
    side: str


class Addressed(Private, frozen=True):
    seats: tuple[str, ...]
    """Those of its side that know of it at once, where news goes by courier."""


class Informed(Addressed, frozen=True):
    text: str


class Arrived(Addressed, frozen=True):
    blocks: tuple[Unit, ...]
    hex: Place
    due: Place


class Delayed(Addressed, frozen=True):
    blocks: tuple[Arrival, ...]
    hex: Place


class Recalled(Addressed, frozen=True):
    blocks: tuple[Unit, ...]
    hex: Place


class Paid(Addressed, frozen=True):
    """An event put pp into a treasury, or took them out."""

    pp: int


class Saved(Addressed, frozen=True):
    """What production did to a treasury."""

    before: int
    after: int
    wasted: int


class Announced(Public, frozen=True):
    text: str


class Yielded(Public, frozen=True):
    hex: Place
    pp: int


class Scored(Public, frozen=True):
    side: str
    cities: int
    battles: int
    awarded: int


class Weathered(Public, frozen=True):
    """The conditions that the turn was played in, and the die for the next one's weather, if it was rolled."""

    past: Conditions
    roll: int | None
    weather: str | None


Fortune = Informed | Arrived | Delayed | Recalled | Paid | Saved | Announced | Yielded | Scored | Weathered
"""What comes of a scenario's weather, events, points and treasury."""

News = (
    Fortune
    | Moved
    | Withdrew
    | Tasked
    | Engagement
    | Lost
    | Grew
    | Fled
    | TookGeneral
    | HandedOver
    | LeftCommand
    | Initiative
    | ChangedHands
    | Marked
    | Treaty
    | Resigned
    | Siege
)
