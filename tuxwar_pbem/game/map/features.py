"""What an umpire adds to a map of either kind: terrain of his own, and a picture to lie under it."""

from msgspec import Struct

from tuxwar_pbem.game.map.links import Place
from tuxwar_pbem.game.map.network import Position
from tuxwar_pbem.game.terms import Terrain


class TerrainType(Struct, frozen=True, omit_defaults=True):
    """Whether it stops a march or gives cover is in the rules, as it is for the built-in terrain."""

    like: Terrain = Terrain.CLEAR
    """The built-in terrain that it is drawn like. It takes no effect from that."""
    colour: str | None = None
    """Six hex digits."""
    symbol: str | None = None
    """What stands for it in a grid of hexes."""
    cost: int = 1
    """How many times the usual Move it takes to enter off a road."""
    impassable: bool = False


class Backdrop(Struct, frozen=True, omit_defaults=True):
    """The umpire's picture. Its bytes are kept apart, since every report holds the map."""

    sha256: str
    size: tuple[int, int]
    """Width and height in pixels, once it is turned upright."""
    fit: dict[Place, Position] = {}
    """Two places, each with the pixel at its centre; or none."""
