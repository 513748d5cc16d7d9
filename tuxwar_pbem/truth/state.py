"""The whole position between two turns."""

from msgspec import Struct

from tuxwar_pbem.game.almanac.script import Arrival
from tuxwar_pbem.game.intel import Sighting
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.seats import General, Seat
from tuxwar_pbem.game.supply import Line
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.world import World
from tuxwar_pbem.truth.battles import OpenBattle
from tuxwar_pbem.truth.couriers import Relay

Treasuries = dict[str, dict[Seat, int]]
"""By side, and then by seat."""


class Knowledge(Struct, frozen=True):
    """What one side has learned."""

    sightings: tuple[Sighting, ...] = ()
    watched: tuple[Place, ...] = ()
    supply: dict[Place, Line] = {}


class State(Struct, frozen=True, omit_defaults=True):
    turn: int
    """The turn just played."""
    units: dict[str, tuple[Unit, ...]]
    world: World
    wishes: dict[str, dict[str, Relation]]
    """How each side wishes to stand with each other one. The colder wish of a pair holds."""
    knowledge: dict[str, Knowledge]
    generals: dict[Seat, General] = {}
    fallen: tuple[Unit, ...] = ()
    """The blocks with a name or a command that left the map in this turn."""
    relay: Relay | None = None
    """Under couriers, this and not `knowledge` has what each seat has seen."""
    treasury: Treasuries = {}
    happened: dict[str, int] = {}
    """The turn on which each of the scenario's events last happened, by its key."""
    waiting: dict[str, tuple[Arrival, ...]] = {}
    """Each side's blocks that are overdue, for want of a place to arrive in."""
    battles: tuple[OpenBattle, ...] = ()
