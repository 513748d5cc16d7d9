"""The winner's parting fire at a side that has broken off."""

from tuxwar_pbem.game.conduct import NoPursuit
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.turn.fire import Army, Firefight
from tuxwar_pbem.turn.hosts import Clash


def pursue(rules: Rules, clash: Clash, fire: Firefight, number: int, winner: Army, loser: Army) -> None:
    pursuit = rules.combat.pursuit
    if not pursuit or not clash.grant or clash.grant.at_sea or clash.grant.assault:
        return
    if not (pursuers := [piece for piece in winner.on_field() if piece.type in rules.pursuers]):
        return
    account = clash.accounts[winner.side]
    if not rules.combat.times[clash.grant.time].pursuit:
        account.note(no_pursuit=NoPursuit.TIME)
    elif account.host.stance not in pursuit.stances:
        account.note(no_pursuit=NoPursuit.STANCE)
    # Only the troops that came onto the field count, so that a pursuit tells nothing of any others.
    elif not loser.has_lost(pursuit.rout, [piece for piece in loser.seen if piece.type in rules.troops]):
        account.note(no_pursuit=NoPursuit.GOOD_ORDER)
    else:
        fire.pursue(number, pursuers, loser)
