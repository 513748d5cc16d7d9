"""The map: places, and the links between them. A hex grid is one source of both, and a list of them another."""

from tuxwar_pbem.game.map.board import City, Map
from tuxwar_pbem.game.map.links import Place, Table, in_range, segment, spread

__all__ = ["City", "Map", "Place", "Table", "in_range", "segment", "spread"]
