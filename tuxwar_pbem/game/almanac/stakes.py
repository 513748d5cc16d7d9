"""What scores victory points, and how many pp can be saved."""

from msgspec import Struct

from tuxwar_pbem.game.matrix import Count, Positive
from tuxwar_pbem.game.references import CityName, SideKey


class Points(Struct, frozen=True, omit_defaults=True):
    each_turn: dict[CityName, Positive] = {}
    """Scored by a city's owner as every turn ends."""
    holding: dict[CityName, Positive] = {}
    """Counted for as long as a city is owned, and lost with it."""
    battle: Count = 0
    """For holding the field."""
    least_cv: Count = 0
    """What the beaten side must have brought to a battle, for `battle` to be scored."""
    block: Count = 0
    """For each enemy block destroyed in a battle."""


class Treasury(Struct, frozen=True, omit_defaults=True):
    limit: Positive | None = None
    """Unspent pp are saved only up to this."""
    start: dict[SideKey, Count] = {}

    def after_saving(self, balance: int, unspent: int) -> int:
        return balance + unspent if self.limit is None else max(balance, min(self.limit, balance + unspent))
