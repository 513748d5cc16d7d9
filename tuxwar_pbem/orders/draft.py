"""A side's position while its production is carried out. The checker and the turn both work on one."""

from collections.abc import Iterable

from msgspec import Struct

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.world import World


class Draft:
    def __init__(self, rules: Rules, world: World, side: str, units: Iterable[Unit]) -> None:
        self.rules = rules
        self.world = world
        self.side = side
        self.units = {unit.id: unit for unit in units}
        self.command = ""
        self.others: dict[str, Unit] = {}
        """The blocks of the side's other commands."""
        self.pp = {city: pp for city, pp in rules.map.pp.items() if world.owners[city] == side}
        """What each owned city has left to spend."""
        self.markers = world.markers
        self.steps_added: dict[str, int] = {}
        self.gone: dict[str, str] = {}
        """What became of each block that left the map on this sheet."""

    @classmethod
    def of(cls, view: View) -> "Draft":
        """A command's holds only the blocks that it orders, and the pp that it spends."""
        draft = cls(view.rules, view.world, view.side, view.own)
        if view.command:
            draft.command = view.command
            draft.others = {unit.id: unit for unit in view.units if unit.command != view.command}
            draft.pp = {city: draft.pp[city] for city in view.own_cities}
        return draft

    @property
    def all_units(self) -> dict[str, Unit]:
        return self.units | self.others if self.others else self.units

    def in_pool(self, code: str) -> int:
        return self.rules.sides[self.side].mix.get(code, 0) - sum(unit.type == code for unit in self.all_units.values())

    def place(self, unit_id: str, code: str, cv: int, place: Place, command: str = "") -> None:
        self.units[unit_id] = Unit(self.side, unit_id, code, cv, place, command=command)

    def remove(self, unit_id: str, fate: str) -> None:
        del self.units[unit_id]
        self.steps_added.pop(unit_id, None)
        self.gone[unit_id] = fate


class Order(Struct, frozen=True, tag=str.lower, tag_field="order", omit_defaults=True):
    """An order that has passed its checks."""

    def apply(self, draft: Draft) -> None:
        """Carry out whatever the order does in the production phase."""
