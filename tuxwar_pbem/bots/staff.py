"""The units that still await an order this turn, where each can go, and the sending of them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from random import Random

from tuxwar_pbem.bots import temper
from tuxwar_pbem.bots.economy import full_cv
from tuxwar_pbem.bots.outlook import Outlook
from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.reach import Trip
from tuxwar_pbem.game.routes import Going, find_route
from tuxwar_pbem.game.supply import trace
from tuxwar_pbem.game.terms import Stance, Way
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.orders.force import BY_WAY, targets
from tuxwar_pbem.orders.routing import destinations, going_of
from tuxwar_pbem.orders.sheet import Value


class Staff:
    def __init__(self, pad: Pad, outlook: Outlook, rng: Random) -> None:
        self.pad, self.outlook, self.rng = pad, outlook, rng
        self.rules, self.board = pad.rules, pad.rules.map
        self.free = dict(pad.draft.units)
        self.ends: dict[Place, list[Unit]] = {}
        """The units that are settled to end the turn in each hex."""
        self.sentries: set[str] = set()
        """Aircraft that hold a city. They may still fly out and back."""
        self.aims: dict[Place, float] = {}
        """The places that troops are making for, with their worth."""
        self.shortfalls: dict[Place, float] = {}
        """The CV that each threatened city still lacks."""
        self.sea_fights: list[Place] = []
        self._reach: dict[tuple[Place, str], Mapping[Place, Trip]] = {}

    def idle(self, types: frozenset[str]) -> list[Unit]:
        return [unit for unit in self.free.values() if unit.type in types]

    def worn(self, unit: Unit) -> bool:
        return unit.cv <= temper.WORN * full_cv(self.rules, unit.side, unit.type)

    def depots(self, unit: Unit) -> list[Place]:
        """The cities where a block could add steps."""
        board, supply = self.board, self.pad.view.supply
        cities = [city for city in self.outlook.stakes if board.pp[city]]
        for rule in self.rules.build_rules(unit.side, unit.type):
            sites, sources = set(map(board.at, rule.reinforce_at)), set(map(board.at, rule.reinforce_traces_to))
            cities = [
                city
                for city in cities
                if (not sites or city in sites)
                and (not sources or not sources.isdisjoint(supply[city].cities))
                and rule.needs_edge in (None, *supply[city].edges)
            ]
        return cities

    def going(self, units: Sequence[Unit], way: Way) -> Going:
        return going_of(self.pad.draft, units, way)

    def in_range(self, plane: Unit) -> Collection[Place]:
        return targets(self.pad.draft, [plane], plane.hex)

    def reach(self, unit: Unit) -> Mapping[Place, Trip]:
        """Where a ground unit or a ship can end this turn, and the safest way there."""
        key = unit.hex, unit.type
        if key not in self._reach:
            self._reach[key] = self._afloat(unit) if unit.type in self.rules.ships else self._ashore(unit)
        return self._reach[key]

    def _trips(self, unit: Unit, way: Way, *enemies: Iterable[Place]) -> Mapping[Place, Trip]:
        """Only the enemies within reach are named, so that the answer can be remembered for other turns."""
        most = self.rules.movement.convoy if way is Way.CONVOY else self.going([unit], way).move
        stops = self.board.in_sight[unit.hex, most].intersection(chain(*enemies))
        return destinations(self.pad.draft, [unit], way, stops)

    def _afloat(self, unit: Unit) -> Mapping[Place, Trip]:
        return self._trips(unit, Way.SAIL, self.outlook.fleets, self.outlook.armies)

    def _ashore(self, unit: Unit) -> Mapping[Place, Trip]:
        """By sea only from open water, and by road only where no enemy stands. A march is preferred to both."""
        board, armies, found = self.board, self.outlook.armies, dict[Place, Trip]()
        if unit.hex in board.ports:
            landings = self._trips(unit, Way.CONVOY, self.outlook.fleets, armies)
            found.update(item for item in landings.items() if (unit.hex, *item[1].path)[-2] in board.sea)
        if unit.hex in board.road_links:
            found.update(item for item in self._trips(unit, Way.ROAD, armies).items() if item[0] not in armies)
        found.update(self._trips(unit, Way.MARCH, armies))
        return found

    @cached_property
    def supplied(self) -> frozenset[Place]:
        """The hexes within reach that would have a line of supply, if the enemy stayed where it was seen."""
        view, outlook = self.pad.view, self.outlook
        troops = (unit for unit in self.pad.draft.units.values() if unit.type in self.rules.troops)
        places = {place for unit in troops for place in self.reach(unit)}
        lines = trace(self.rules, view.world, view.side, places, outlook.armies, outlook.fleets)
        return frozenset(place for place, line in lines.items() if line.cities)

    def go(self, units: Sequence[Unit], trip: Trip, **choices: Value) -> bool:
        """Send units that are in one hex, and can each make the trip. Waypoints are written only if needed."""
        if not trip.path:
            if choices:
                return self.order(units, **choices)
            self.hold(units)
            return True
        way, start, goal = trip.how.way, units[0].hex, trip.path[-1]
        usual = find_route(self.going(units, way), start, [goal]) or ()
        dangers = self.outlook.fleets.keys() | self.outlook.armies.keys()
        order: dict[str, Value] = {"move": goal if dangers.isdisjoint(usual[:-1]) else list(trip.path)}
        if way in BY_WAY:
            order["by"] = BY_WAY[way]
        if way is Way.ROAD:
            choices = {}
        return self.order(units, **order, **choices)

    def order(self, units: Sequence[Unit], **order: Value) -> bool:
        end = self.pad.send(units, **order)
        if end:
            self._settle(units, end)
        return end is not None

    def hold(self, units: Sequence[Unit]) -> None:
        """Stand on the defensive, which needs an order only if an earlier one still has effect."""
        for unit in units:
            if unit.route or unit.standing.stance is not Stance.DEFENSIVE:
                self.pad.send([unit], stance=Stance.DEFENSIVE.value)
            self._settle([unit], unit.hex)

    def _settle(self, units: Sequence[Unit], place: Place) -> None:
        for unit in units:
            del self.free[unit.id]
            if unit.id not in self.sentries:
                self.ends.setdefault(place, []).append(unit)

    def troops_at(self, place: Place) -> list[Unit]:
        return [unit for unit in self.ends.get(place, ()) if unit.type in self.rules.troops]
