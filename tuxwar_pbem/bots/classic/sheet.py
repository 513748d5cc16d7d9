"""The order in which the classic style writes its sheet."""

from random import Random

from tuxwar_pbem.bots.chores import deploy
from tuxwar_pbem.bots.classic import air, assaults, economy, garrisons, marches, navy, temper
from tuxwar_pbem.bots.classic.outlook import Outlook
from tuxwar_pbem.bots.classic.staff import Staff
from tuxwar_pbem.bots.commanding import for_seat
from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Sheet


def classic_sheet(view: View, rng: Random) -> Sheet:
    return for_seat(_sheet, view, rng)


def _sheet(view: View, rng: Random) -> Sheet:
    pad = Pad(view)
    if not view.playing:
        return pad.sheet()
    if view.turn < 0:
        deploy(pad)
        return pad.sheet()
    outlook = Outlook(view)
    _pick_a_quarrel(pad, outlook)
    economy.produce(pad, outlook)
    # Each task takes what it needs from the units that the ones before it have left.
    staff = Staff(pad, outlook, rng)
    garrisons.post_sentries(staff)
    garrisons.defend(staff, 0)
    assaults.storm_cities(staff)
    assaults.sally(staff, temper.MOP_UP)
    marches.refit(staff)
    garrisons.defend(staff, temper.GUARD)
    assaults.sally(staff, temper.SALLY)
    marches.advance(staff)
    marches.move_baggage(staff)
    navy.sail(staff)
    air.fly(staff)
    staff.hold(list(staff.free.values()))
    return pad.sheet()


def _pick_a_quarrel(pad: Pad, outlook: Outlook) -> None:
    """With no city left to fight for, declare war on the side that holds most of what it needs."""
    view = pad.view
    if not view.rules.diplomacy or outlook.prizes:
        return
    wanted, owners = outlook.wanted_by(view.side), view.world.owners
    held = {
        other: sum(pp + wanted.get(city, 0) for city, pp in view.rules.map.pp.items() if owners[city] == other)
        for other in view.world.relations[view.side]
        if other not in outlook.enemies
    }
    if held:
        pad.work(war=max(held, key=held.__getitem__))
