"""What the parts of one plan share while it is written."""

from collections.abc import Sequence
from copy import copy
from operator import attrgetter
from random import Random

from tuxwar_pbem.bots.chores import full_cv
from tuxwar_pbem.bots.dispatch import Dispatcher
from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.bots.planner.odds import Firepower, joint_strength, telling_times
from tuxwar_pbem.bots.planner.situation import Situation
from tuxwar_pbem.bots.planner.temper import Temper
from tuxwar_pbem.bots.planner.worth import wealth
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Stance
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.ways.reach import Trip
from tuxwar_pbem.orders.buying import step_cost

STEP = 0.7
"""What a step is worth to a side that can just afford its losses, in the pp by which places are valued."""
_SURPLUS, _AMPLE = 0.85, 0.3
"""How much less a step is worth to a side with pp to spare, and the share of its pp left over that is plenty."""
_WORN = 0.55
"""The share of its full CV at or below which a block goes back for steps."""
_FACE = attrgetter("type", "cv")


class Headquarters(Dispatcher):
    def __init__(self, pad: Pad, situation: Situation, worth: dict[Place, float], temper: Temper, rng: Random) -> None:
        super().__init__(pad, situation.armies, situation.fleets)
        self.situation, self.worth, self.temper, self.rng = situation, worth, temper, rng
        owners, view = pad.view.world.owners, pad.view
        self.cities = view.cities
        self.prizes = [place for place in worth if owners[place] is None or owners[place] in situation.enemies]
        self.prizes += [city for city in view.world.sieges if owners[city] == view.side]
        self.times = [time for time in self.rules.combat.times if pad.allows(time)] or [*self.rules.combat.times]
        self.rough_times = telling_times(self.rules, tuple(self.times))
        self.own_step = STEP / wealth(view, view.side)
        self.their_step = STEP / min((wealth(view, each) for each in situation.enemies), default=1)
        """What a step is worth to each: the poorer a side, the more."""
        self.aims: dict[Place, float] = {}
        """The places that troops are making for, with their worth."""
        self.pressed: dict[Place, float] = {}
        """What the side stands to lose at each city, with the garrison that it has been given."""
        self.sea_fights: list[Place] = []
        self.alarms: dict[Place, float] = {}
        """By how much to multiply the worth of some places."""
        self._depots: dict[str, list[Place]] = {}

    def branch(self, temper: Temper, alarms: dict[Place, float]) -> "Headquarters":
        """A fresh start on the movement orders. What has been worked out about the map is shared."""
        other = copy(self)
        other.pad, other.temper, other.alarms = self.pad.branch(), temper, alarms
        other.free, other.ends, other.sentries = dict(self.pad.draft.units), {}, set()
        other.aims, other.pressed, other.sea_fights = {}, {}, []
        return other

    def count_change(self) -> None:
        """A side that could not spend its pp has steps to spare."""
        if income := sum(self.board.pp[city] for city in self.pad.draft.pp):
            self.own_step *= 1 - _SURPLUS * min(1, sum(self.pad.draft.pp.values()) / income / _AMPLE)

    @property
    def ambition(self) -> float:
        return self.temper.ambition * min(10, 1 + self.temper.restless * self.pad.view.turn)

    def exchange(self, dealt: float, lost: float) -> float:
        """What a trade of steps is worth."""
        return dealt * self.their_step * self.temper.spite - lost * self.own_step * self.temper.thrift

    def worn(self, unit: Unit) -> bool:
        return unit.cv <= _WORN * full_cv(self.rules, unit.side, unit.type)

    def depots(self, unit: Unit) -> list[Place]:
        """The cities where a block could add steps, and that can pay for one."""
        cost = step_cost(self.rules, unit.side, unit.type)
        if unit.type not in self._depots:
            self._depots[unit.type] = self.depots_among((c for c in self.cities if self.board.pp[c] >= cost), unit)
        return self._depots[unit.type]

    def needs_depot(self, unit: Unit) -> bool:
        return not self.rules.units[unit.type].reinforced_anywhere and self.worn(unit)

    def strength(
        self, units: Sequence[Unit], place: Place | None = None, *, holding: bool = False, target: Arm = Arm.GROUND
    ) -> Firepower:
        return joint_strength(self.rules, tuple(map(_FACE, units)), place, holding, target)

    def fire(self, unit: Unit, target: Arm = Arm.GROUND) -> float:
        return unit.cv * self.rules.units[unit.type].hits.get(target, 0) / 6

    def planes_for(self, place: Place, target: Arm = Arm.GROUND) -> list[Unit]:
        """The free aircraft that would help most in a battle."""
        able = [u for u in self.idle(self.rules.aircraft) if self.fire(u, target) and place in self.in_range(u)]
        able.sort(key=lambda unit: -self.fire(unit, target))
        return able[: self.rules.stacking.air * self.pad.allows("support")]

    def ships_for(self, place: Place) -> list[tuple[Unit, Trip]]:
        """The free ships whose guns can bear on a place, each with its way to the water beside it."""
        berths = [each for each in self.board.sea_beside[place] if each not in self.fleets]
        found = []
        for ship in self.idle(self.rules.ships) if berths and self.pad.allows("support") else ():
            if self.fire(ship) and (ways := [trip for berth in berths if (trip := self.reach(ship).get(berth))]):
                found.append((ship, min(ways, key=lambda trip: len(trip.path))))
        return found[: self.rules.stacking.naval]

    def stance(self, *wanted: Stance) -> str:
        """The first of some stances that is not forbidden."""
        return next((each for each in wanted if self.pad.allows(each)), wanted[0]).value
