"""The winner's parting fire at a side that has broken off."""

from tuxwar_pbem.game.conduct import NoPursuit
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.turn.fire import Army, Firefight
from tuxwar_pbem.turn.hosts import Clash


def pursue(rules: Rules, clash: Clash, fire: Firefight, number: int, winner: Army, loser: Army) -> None:
    pursuit = rules.combat.pursuit
    pursuers = [piece for piece in winner.on_field() if piece.type in rules.pursuers]
    if not pursuit or not pursuers or not clash.grant or clash.grant.at_sea or clash.grant.assault:
        return
    # Only the troops that came onto the field count, so that a pursuit tells nothing of any others.
    engaged = [piece for piece in loser.seen if piece.type in rules.troops]
    bars = {
        NoPursuit.TIME: not rules.combat.times[clash.grant.time].pursuit,
        NoPursuit.STANCE: clash.host(winner.side).stance not in pursuit.stances,
        NoPursuit.GOOD_ORDER: not loser.has_lost(pursuit.rout, engaged),
    }
    if bar := next((why for why, holds in bars.items() if holds), None):
        clash.accounts[winner.side].note(no_pursuit=bar)
    else:
        fire.pursue(number, pursuers, loser)
