"""A side's position while its production is carried out. The checker and the turn both work on one."""

from collections.abc import Iterable

from msgspec import Struct

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.world import World


class Draft:
    def __init__(self, rules: Rules, world: World, side: str, units: Iterable[Unit]) -> None:
        self.rules = rules
        self.world = world
        self.side = side
        self.units = {unit.id: unit for unit in units}
        self.pp = {city: pp for city, pp in rules.map.pp.items() if world.owners[city] == side}
        """What each owned city has left to spend."""
        self.markers = world.markers
        self.steps_added: dict[str, int] = {}
        self.gone: dict[str, str] = {}
        """What became of each block that left the map on this sheet."""

    def in_pool(self, code: str) -> int:
        return self.rules.sides[self.side].mix.get(code, 0) - sum(unit.type == code for unit in self.units.values())

    def place(self, unit_id: str, code: str, cv: int, place: Place) -> None:
        self.units[unit_id] = Unit(self.side, unit_id, code, cv, place)

    def remove(self, unit_id: str, fate: str) -> None:
        del self.units[unit_id]
        self.steps_added.pop(unit_id, None)
        self.gone[unit_id] = fate


class Order(Struct, frozen=True, tag=str.lower, tag_field="order", omit_defaults=True):
    """An order that has passed its checks."""

    def apply(self, draft: Draft) -> None:
        """Carry out whatever the order does in the production phase."""
