"""Walled cities, and how a siege stands. That a city is besieged, and for how long, is public."""

from msgspec import Struct

from tuxwar_pbem.game.matrix import Count, DieRoll
from tuxwar_pbem.game.references import CityName


class Sieges(Struct, frozen=True, omit_defaults=True):
    walls: dict[CityName, Count]
    """Each walled city, and the turns of siege that its stores last."""
    surrender: DieRoll | None = None
    """The lowest roll on which a garrison gives up. Without it, none does."""

    def stores_left(self, city: str, turns: int) -> int:
        """For how many more turns a city that has stood so many is fed; below 0, for how many it has gone hungry."""
        return self.walls[city] - turns

    def gives_up_on(self, city: str, turns: int) -> int | None:
        """The lowest such roll as that turn of a siege ends. There is none in the first, and hunger lowers it."""
        if self.surrender is None or turns < 2:
            return None
        return max(1, self.surrender + min(0, self.stores_left(city, turns)))
