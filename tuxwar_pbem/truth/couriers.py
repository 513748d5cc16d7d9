"""Under couriers: what each seat knows, what it has written, and who is on the road with it."""

from msgspec import Struct

from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.dispatches import Capture, Heard, Word
from tuxwar_pbem.truth.events import Happening


class Journal(Struct, frozen=True, omit_defaults=True):
    """One seat's turn at first hand. `fog` cuts it down to a dispatch."""

    seat: Seat
    side: str
    heard: Heard
    words: tuple[Word, ...]
    """Its own blocks, and the friends' that they saw."""
    sightings: tuple[Sighting, ...] = ()
    watched: tuple[Place, ...] = ()
    events: tuple[Happening, ...] = ()
    captures: tuple[Capture, ...] = ()
    readers: tuple[Seat, ...] = ()
    """Those of its friends who have had it."""

    @property
    def key(self) -> tuple[Seat, int]:
        return self.seat, self.heard.turn


class Reading(Struct, frozen=True, omit_defaults=True):
    """A journal that reached a seat in the turn just played."""

    seat: Seat
    turn: int
    through: Seat | None = None
    """The commander who had it, and was in the same place. None for one that a courier brought."""
    capture: Capture | None = None


class Picture(Struct, frozen=True, omit_defaults=True):
    """All that one seat has learned."""

    sightings: tuple[Sighting, ...] = ()
    watched: tuple[Place, ...] = ()
    looked: dict[Place, int] = {}
    """When each place is last known to have been watched, so that late news brings back no force that has left."""
    words: tuple[Word, ...] = ()
    heard: dict[Seat, Heard] = {}
    company: tuple[Seat, ...] = ()
    """The friends who are in the same place."""
    readings: tuple[Reading, ...] = ()


class Rider(Struct, frozen=True, omit_defaults=True):
    sender: Seat
    to: Seat
    turn: int
    """The turn in which he sets out, with its letters and the dispatch of the turn before."""
    hex: Place
    shuns: tuple[Place, ...] = ()
    by_hand: bool = False
    """The two were in one place, so there is no ride."""
    towards: Place | None = None
    progress: int = 0
    ridden: int = 0
    """For how many turns."""
    waits: int = 0
    lost: bool = False
    """The umpire has lost him. He is kept until the next turn, for the letters that may yet be given to him."""
    forged: bool = False
    """He carries the umpire's forgeries, and none of his sender's letters."""

    @property
    def key(self) -> tuple[Seat, Seat, int]:
        return self.sender, self.to, self.turn


class Carried(Struct, frozen=True, omit_defaults=True):
    """A letter, kept until the turn after it is read."""

    rider: tuple[Seat, Seat, int]
    to: tuple[str, ...]
    """As it was addressed."""
    text: str
    forged: bool = False
    readers: tuple[Seat, ...] = ()
    captured: bool = False


class Relay(Struct, frozen=True, omit_defaults=True):
    pictures: dict[Seat, Picture]
    journals: tuple[Journal, ...] = ()
    """The last turn's, and any earlier ones that may still be read."""
    riders: tuple[Rider, ...] = ()
    letters: tuple[Carried, ...] = ()
