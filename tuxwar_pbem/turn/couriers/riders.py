"""Riders on the road, once the turn's fighting is over."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from tuxwar_pbem.game.map import Place, segment
from tuxwar_pbem.game.rules import Couriers
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.riding import ride_cost, way_to
from tuxwar_pbem.game.world import World
from tuxwar_pbem.truth.couriers import Rider
from tuxwar_pbem.truth.events import Danger, RideEnd, Rode
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.field import Field


class Roads:
    """`world` has the relations that held during the turn, and `quarters` where each commander ended it."""

    def __init__(
        self, field: Field, rule: Couriers, world: World, after: State, quarters: Mapping[Seat, Place]
    ) -> None:
        self._field, self._rule, self._world, self._quarters = field, rule, world, quarters
        rules = field.rules
        self._pickets: dict[Place, Counter[Seat]] = {}
        """Each seat's CV of troops on land, or of ships at sea."""
        for units in after.units.values():
            for unit in units:
                if unit.type in (rules.ships if unit.hex in rules.map.sea else rules.troops):
                    self._pickets.setdefault(unit.hex, Counter())[unit.seat] += unit.cv

    def ride(self, rider: Rider, letters: int) -> tuple[Rode, Rider | None]:
        """What became of a rider, and how he stands if he is still on the road."""
        rules, speed, goal = self._field.rules, self._rule.speed, self._quarters.get(rider.to)
        rode = Rode(rider.sender, rider.to, rider.turn, (rider.hex,), RideEnd.RIDING, letters)
        friends = self._world.friends.get(rules.seats.get(rider.sender, ""), frozenset())
        if rider.lost:
            return replace(rode, fate=RideEnd.LOST), None
        if goal is None or rules.seats[rider.to] not in friends:
            return replace(rode, fate=RideEnd.TURNED_BACK), None
        if rider.waits:
            return replace(rode, fate=RideEnd.DELAYED), replace(rider, waits=rider.waits - 1)
        if rider.by_hand:
            return replace(rode, fate=RideEnd.HANDED_OVER), None
        path = way_to(rules.map, rider.hex, goal, rider.shuns, speed)
        if path is None:
            return replace(rode, fate=RideEnd.GAVE_UP), None
        left = speed + (rider.progress if path[:1] == (rider.towards,) else 0)
        for step in path:
            here = rode.path[-1]
            if left < (cost := ride_cost(rules.map, here, step)):
                if rider.ridden + 1 >= self._rule.patience:
                    return replace(rode, fate=RideEnd.GAVE_UP), None
                return rode, replace(rider, hex=here, towards=step, progress=left, ridden=rider.ridden + 1)
            left, danger = left - cost, self._danger(rider, step)
            rode = replace(rode, path=(*rode.path, step), dangers=(*rode.dangers, danger) if danger else rode.dangers)
            if danger and danger.die <= danger.needs:
                return replace(rode, fate=RideEnd.CAPTURED), None
        return replace(rode, fate=RideEnd.ARRIVED), None

    def _danger(self, rider: Rider, place: Place) -> Danger | None:
        """One die for the place, for the strongest command in it, or else beside it."""
        rules, board = self._field.rules, self._field.rules.map
        enemies = self._world.enemies[rules.seats[rider.sender]]
        beside = board.sea_beside[place] if place in board.sea else board.land_beside[place]
        for places, needs in (((place,), self._rule.captured_on), (beside, self._rule.captured_beside_on)):
            near = [
                (-cv, seat)
                for each in places
                for seat, cv in self._pickets.get(each, {}).items()
                if rules.seats.get(seat, seat) in enemies
            ]
            if near and needs:
                die = self._field.roll(f"courier/{segment(place)}/{rider.sender}/{rider.to}/of turn {rider.turn}")
                return Danger(place, min(near)[1], places is beside, needs, die)
        return None
