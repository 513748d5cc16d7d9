"""Writing whole sheets. Production is settled once, and each plan then moves the same blocks in its own way."""

from random import Random

from tuxwar_pbem.bots.chores import repair_and_convert
from tuxwar_pbem.bots.guns import stand_to
from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.bots.planner import aircraft, ships, treaties, troops
from tuxwar_pbem.bots.planner.economy import Buyer
from tuxwar_pbem.bots.planner.headquarters import Headquarters
from tuxwar_pbem.bots.planner.marches import keeps_cut
from tuxwar_pbem.bots.planner.seasons import spend_savings, take_shelter
from tuxwar_pbem.bots.planner.situation import Situation
from tuxwar_pbem.bots.planner.temper import Temper
from tuxwar_pbem.bots.planner.worth import worths
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.orders.sheet import Sheet


def prepare(pad: Pad, temper: Temper, rng: Random, *, buys: bool = True) -> Headquarters:
    view = pad.view
    situation, worth = Situation(view, rng), worths(view, temper.plunder)
    hq = Headquarters(pad, situation, worth, temper, rng)
    treaties.negotiate(pad, worth)
    if buys and view.turn + 1 >= pad.rules.production.from_turn:
        held = sorted(pad.draft.markers.intersection(unit.hex for unit in view.units))
        repair_and_convert(pad, [place for place in held if keeps_cut(hq, place)])
        Buyer(pad, situation, worth).buy()
        spend_savings(hq)
        hq.count_change()
    return hq


def plan(prepared: Headquarters, temper: Temper, alarms: dict[Place, float] | None = None) -> Sheet:
    """`alarms` multiplies the worth of some places."""
    hq = prepared.branch(temper, alarms or {})
    take_shelter(hq)
    troops.command(hq)
    ships.sail(hq)
    aircraft.fly(hq)
    hq.hold(list(hq.free.values()))
    stand_to(hq)
    return hq.pad.sheet()
