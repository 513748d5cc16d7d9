"""The units that still await an order this turn, where each can go, and the sending of them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain

from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.routes import Going, find_route
from tuxwar_pbem.game.supply import trace
from tuxwar_pbem.game.terms import Stance, Way
from tuxwar_pbem.game.units import Route, Unit
from tuxwar_pbem.game.ways.reach import Trip
from tuxwar_pbem.orders.force import BY_WAY, targets
from tuxwar_pbem.orders.routing import destinations, going_of
from tuxwar_pbem.orders.sheet import Value


class Dispatcher:
    """`armies` and `fleets` are the places where the enemy is thought to be, which routes keep clear of."""

    def __init__(self, pad: Pad, armies: Collection[Place], fleets: Collection[Place]) -> None:
        self.pad, self.armies, self.fleets = pad, armies, fleets
        self.rules, self.board = pad.rules, pad.rules.map
        self.free = dict(pad.draft.units)
        self.ends: dict[Place, list[Unit]] = {}
        """The units that are settled to end the turn in each hex."""
        self.sentries: set[str] = set()
        """Aircraft that hold a city. They may still fly out and back."""
        self._reach: dict[tuple[Place, str, Route | None], Mapping[Place, Trip]] = {}

    def idle(self, types: frozenset[str]) -> list[Unit]:
        return [unit for unit in self.free.values() if unit.type in types]

    def depots_among(self, cities: Iterable[Place], unit: Unit) -> list[Place]:
        """Those of the side's cities where a block could add steps."""
        board, supply = self.board, self.pad.view.supply
        cities = [city for city in cities if board.pp[city]]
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
        key = unit.hex, unit.type, unit.route if unit.route and unit.route.progress else None
        if key not in self._reach:
            self._reach[key] = self._afloat(unit) if unit.type in self.rules.ships else self._ashore(unit)
        return self._reach[key]

    def _trips(self, unit: Unit, way: Way, *enemies: Iterable[Place]) -> Mapping[Place, Trip]:
        """Only the enemies within reach are named, so that the answer can be remembered for other turns."""
        most = self.rules.movement.convoy if way is Way.CONVOY else self.going([unit], way).move
        stops = self.board.in_sight[unit.hex, most].intersection(chain(*enemies))
        return destinations(self.pad.draft, [unit], way, stops)

    def _afloat(self, unit: Unit) -> Mapping[Place, Trip]:
        return self._trips(unit, Way.SAIL, self.fleets, self.armies)

    def _ashore(self, unit: Unit) -> Mapping[Place, Trip]:
        """By sea only from open water, and by road only where no enemy stands. A march is preferred to both."""
        board, armies, found = self.board, self.armies, dict[Place, Trip]()
        if unit.hex in board.ports and self.pad.allows("sea"):
            landings = self._trips(unit, Way.CONVOY, self.fleets, armies)
            found.update(item for item in landings.items() if (unit.hex, *item[1].path)[-2] in board.sea)
        if unit.hex in board.road_links and self.pad.allows("road") and self.pad.allows(Stance.PEACETIME):
            found.update(item for item in self._trips(unit, Way.ROAD, armies).items() if item[0] not in armies)
        found.update(self._trips(unit, Way.MARCH, armies))
        return found

    @cached_property
    def supplied(self) -> frozenset[Place]:
        """The hexes within reach that would have a line of supply, if the enemy stayed where it was seen."""
        view = self.pad.view
        troops = (unit for unit in self.pad.draft.units.values() if unit.type in self.rules.troops)
        places = {place for unit in troops for place in self.reach(unit)}
        lines = trace(self.rules, view.world, view.side, places, self.armies, self.fleets)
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
        dangers = {*self.fleets, *self.armies}
        order: dict[str, Value] = {"move": goal if dangers.isdisjoint(usual[:-1]) else list(trip.path)}
        if way in BY_WAY:
            order["by"] = BY_WAY[way]
        if way is Way.ROAD:
            choices = {}
        return self.order(units, **order, **choices)

    def set_out(self, units: Sequence[Unit], goal: Place) -> bool:
        """Start along the first link of the way to a goal, or keep on, if its far end is beyond this turn's reach."""
        board, start = self.board, units[0].hex
        if board.uniform or start == goal:
            return False
        ways = board.land_beside[start]
        end = min(ways, key=lambda each: board.cost(start, each) + board.distance(each, goal), default=start)
        return end not in self.reach(units[0]) and self.order(units, move=[start, end])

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
