"""A side's position while its production is carried out. The checker and the turn both work on one."""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from tuxwar_pbem.game.almanac.climate import Effects
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.routes import Going, closed_cities
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import General, Seat
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.world import World


@lru_cache(maxsize=1 << 8)
def _goings(rules: Rules, closed: frozenset[Place] | None, effects: Effects) -> dict[Hashable, Going]:
    """One table for all the Drafts whose forces travel alike, as the checker's and the turn's do."""
    return {}


class Draft:
    def __init__(self, rules: Rules, world: World, side: str, units: Iterable[Unit]) -> None:
        self.rules = rules
        self.world = world
        self.side = side
        self.units = {unit.id: unit for unit in units}
        self.command = ""
        self.others: dict[str, Unit] = {}
        """The blocks of the side's other commands."""
        self.engaged: dict[str, Unit] = {}
        """Its own blocks that are in open battles, and take no orders."""
        self.pp = world.income_of[rules.map, side].copy()
        """What each owned city has left to spend."""
        self.saved: dict[Seat, int] = {}
        """What is left in each treasury."""
        self.generals: tuple[General, ...] = ()
        self.markers = world.markers
        self.steps_added: dict[str, int] = {}
        self.gone: dict[str, str] = {}
        """What became of each block that left the map on this sheet."""
        self.blocks_given: dict[str, str] = {}
        """The command that each is to pass to as the turn ends."""
        self.cities_given: dict[Place, str] = {}
        self.escorts: dict[str, str] = {}
        """The block that each general joins."""
        closed = closed_cities(rules, world, side) if side in world.relations else None
        self.goings = _goings(rules, closed, world.effects)
        """What `routing.going_of` has worked out."""

    @classmethod
    def of(cls, view: View) -> "Draft":
        """A command's holds only the blocks that it orders, and the pp that it spends."""
        draft = cls(view.rules, view.world, view.side, view.own)
        draft.engaged = {unit.id: draft.units.pop(unit.id) for unit in view.own if unit.engaged}
        if view.command:
            draft.command = view.command
            draft.others = {unit.id: unit for unit in view.units if unit.command != view.command}
            draft.pp = {city: draft.pp[city] for city in view.own_cities if city in draft.pp}
        if view.treasury:
            draft.fund({view.seat: view.treasury}, view.generals, view.turn + 1)
        return draft

    def fund(self, savings: Mapping[Seat, int], generals: Iterable[General], turn: int) -> None:
        """Open the treasuries. Once production has begun, a debt is paid first, by its seat's richest cities."""
        self.saved, self.generals = dict(savings), tuple(generals)
        if turn >= self.rules.production.from_turn and any(pp < 0 for pp in savings.values()):
            for city in sorted(self.pp, key=lambda city: (-self.pp[city], city)):
                if paid := min(self.pp[city], max(0, -self.saved.get(self.spender(city), 0))):
                    self.pp[city] -= paid
                    self.saved[self.spender(city)] += paid

    def spender(self, city: Place) -> Seat:
        given = (general.seat for general in self.generals if city in general.cities)
        return self.command or next(given, self.rules.chief(self.side))

    @property
    def in_treasury(self) -> int:
        """What one seat's Draft has left to draw on."""
        return sum(pp for pp in self.saved.values() if pp > 0) if self.saved else 0

    def can_spend(self, city: Place) -> int:
        """A city's own pp, and the treasury of whoever spends them."""
        return self.pp[city] + max(0, self.saved.get(self.spender(city), 0)) if self.saved else self.pp[city]

    def pay(self, city: Place, cost: int) -> None:
        """The treasury makes up what the city lacks."""
        if self.saved and (drawn := min(cost, self.can_spend(city)) - self.pp[city]) > 0:
            self.saved[self.spender(city)] -= drawn
            cost -= drawn
        self.pp[city] -= cost

    @property
    def all_units(self) -> dict[str, Unit]:
        return self.units | self.engaged | self.others if self.others or self.engaged else self.units

    def in_pool(self, code: str) -> int:
        on_map = [unit for unit in self.all_units.values() if unit.type == code]
        return self.rules.sides[self.side].mix.get(code, 0) - len(on_map)

    def place(
        self, unit_id: str, code: str, cv: int, place: Place, command: str = "", name: str = "", heir: str = ""
    ) -> None:
        self.units[unit_id] = Unit(self.side, unit_id, code, cv, place, name=name, command=command)
        if heir:
            self.blocks_given[unit_id] = heir

    def remove(self, unit_id: str, fate: str) -> None:
        del self.units[unit_id]
        self.steps_added.pop(unit_id, None)
        self.gone[unit_id] = fate
        self.blocks_given.pop(unit_id, None)
        self.escorts = {seat: escort for seat, escort in self.escorts.items() if escort != unit_id}


class Order(Struct, frozen=True, tag=str.lower, tag_field="order", omit_defaults=True, gc=False):
    """An order that has passed its checks."""

    def apply(self, draft: Draft) -> None:
        """Carry out whatever the order does in the production phase."""
