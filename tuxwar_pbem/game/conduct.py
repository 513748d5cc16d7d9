"""Why a force did what it did in one encounter. The turn records it, and only the force's own side is told."""

from enum import StrEnum

from msgspec import Struct

from tuxwar_pbem.game.news import Lost, Withdrew


class Turned(StrEnum):
    """Why a force changed stance."""

    CHOSE = "chose"
    OUT_SCOUTED = "out-scouted"
    SLOWER = "slower"
    MATRIX = "matrix"


class NoAmbush(StrEnum):
    ORDERS = "orders"
    OUT_SCOUTED = "out-scouted"
    TIME = "time"


class NoFlank(StrEnum):
    NOT_GRANTED = "not-granted"
    TIME = "time"
    TOO_MANY = "too-many"


class NoPursuit(StrEnum):
    TIME = "time"
    STANCE = "stance"
    GOOD_ORDER = "good-order"
    """The enemy broke off before it was routed."""


class Breaks(StrEnum):
    """Why a force would break off."""

    LOSSES = "losses"
    RETREAT = "retreat"
    """It was in Retreat in the opening battle."""
    HELD = "held"
    """The opening battle held its march."""


class Conduct(Struct, frozen=True, omit_defaults=True):
    turned: tuple[Turned, ...] = ()
    """One for each change of stance."""
    at_peace: bool = False
    """It made out whose the other force was, and their sides were at peace."""
    declined: bool = False
    """It could have given battle, and chose not to."""
    cornered: bool = False
    """It was to leave without a battle, and had nowhere to go."""
    destroyed: bool = False
    """Attrition took the last of its troops, or at sea of its ships."""
    judged_by: int | None = None
    """The turn of the sighting that it judged the enemy by, having learned nothing new."""
    presses_on: bool = False
    """The result let it go on with its move."""
    stood_off: bool = False
    """The result left both forces in the hex."""
    no_pursuit: NoPursuit | None = None
    no_ambush: NoAmbush | None = None
    no_flank: NoFlank | None = None
    breaks: Breaks | None = None
    limit: int = 0
    """Its `break_off`, if it would break off."""
    fought_on: bool = False
    """It would have broken off, but had nowhere to go."""
    postponed: bool = False
    """It was to fight, and the battle was left open."""
    begun: int | None = None
    """The earlier turn on which the battle began."""
    aftermath: tuple[Lost | Withdrew, ...] = ()
    """Its attrition and withdrawals in this encounter."""

    @property
    def withdrew(self) -> bool:
        return any(isinstance(event, Withdrew) for event in self.aftermath)
