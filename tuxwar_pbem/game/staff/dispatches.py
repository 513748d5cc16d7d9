"""What a commander has been told of his friends, each thing with its date."""

from msgspec import Struct

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.seats import General, Seat
from tuxwar_pbem.game.units import Unit


class Word(Struct, frozen=True, omit_defaults=True):
    """A friend's block, as it was at the end of a turn."""

    unit: Unit
    turn: int
    glimpsed: bool = False
    """It was only seen from outside, so its stance, its route and its supply are not known."""
    cut_off: bool = False
    gone: bool = False
    """Its place has been seen since, without it."""
    generals: tuple[General, ...] = ()
    """Those who were with it. Their cities are not told."""


class Heard(Struct, frozen=True, omit_defaults=True):
    """The last that is known of a commander himself."""

    turn: int
    hex: Place | None
    general: General | None = None
    """None for a side with no commands."""


class Capture(Struct, frozen=True):
    """A courier who fell into an enemy's hands."""

    sender: Seat
    to: Seat
    hex: Place
