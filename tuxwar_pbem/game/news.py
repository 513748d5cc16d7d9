"""Things that happen in a turn and are told as they are: to the side that they name, or to all."""

from enum import StrEnum

from msgspec import Struct

from tuxwar_pbem.game.hexes import Hex
from tuxwar_pbem.game.terms import Relation, Stance, Way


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


class Task(StrEnum):
    SUPPORT = "support"
    RECON = "recon"
    INTERCEPT = "intercept"
    DEMOLISH = "demolish"


class Outcome(StrEnum):
    DONE = "done"
    FOUGHT = "fought"
    STRUCK = "struck"
    NOTHING_THERE = "nothing-there"
    LEFT_OUT = "left-out"
    PREVENTED = "prevented"


class Event(Struct, frozen=True, tag=str.lower, tag_field="event", omit_defaults=True):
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
    path: tuple[Hex, ...]
    """Where it began, then each hex entered."""
    goal: Hex
    halt: Halt


class Withdrew(Private, frozen=True):
    units: tuple[str, ...]
    path: tuple[Hex, ...]
    cause: Cause


class Tasked(Private, frozen=True):
    units: tuple[str, ...]
    task: Task
    hex: Hex
    outcome: Outcome


class Lost(Private, frozen=True):
    unit: str
    hex: Hex
    before: int
    after: int
    cause: Cause


class Grew(Private, frozen=True):
    unit: str
    hex: Hex
    cv: int


class Initiative(Public, frozen=True):
    order: tuple[str, ...]
    rolls: dict[str, tuple[tuple[int, int], ...]]


class ChangedHands(Public, frozen=True):
    hex: Hex
    was: str | None
    now: str | None


class Marked(Public, frozen=True):
    hex: Hex
    destroyed: bool


class Treaty(Public, frozen=True):
    sides: tuple[str, str]
    relation: Relation


class Resigned(Public, frozen=True):
    side: str


Told = Moved | Withdrew | Tasked | Lost | Grew | Initiative | ChangedHands | Marked | Treaty | Resigned
