"""Orders for the troops on either side of a besieged city's walls."""

from tuxwar_pbem.bots.planner.headquarters import Headquarters
from tuxwar_pbem.bots.planner.odds import Belligerent, Ground, Prospect, best_attack
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Stance
from tuxwar_pbem.game.units import Unit, by_hex

_STORMS = 0.85
"""The chance in the field at which troops assault. It is high, since a garrison never breaks off."""
_SALLIES, _HUNGRY = 0.65, 0.25
"""The chance at which a garrison sallies, and one that has no more stores."""
_SAFE = 0.3
"""The chance of being beaten in a sally that besiegers accept, so that the rest of them can march on."""


def conduct(hq: Headquarters) -> None:
    view = hq.pad.view
    for city, troops in by_hex(hq.idle(hq.rules.troops)).items() if view.world.sieges else ():
        if view.world.shuts_in(view.side, city):
            _endure(hq, city, troops)
        elif city in view.world.sieges:
            _besiege(hq, city, troops)
    _man_the_walls(hq)


def _man_the_walls(hq: Headquarters) -> None:
    """Of a type that is slower than all other troops and no stronger than any, one block stays in each fortress."""
    rules = hq.rules
    for code in rules.troops if rules.walls else ():
        kind, others = rules.units[code], [rules.units[each] for each in rules.troops - {code}]
        hits = kind.hits.get(Arm.GROUND, 0)
        if others and all(kind.move < each.move and hits <= each.hits.get(Arm.GROUND, 0) for each in others):
            for city, troops in by_hex(hq.idle(frozenset([code]))).items():
                if city in rules.walls and city in hq.cities:
                    hq.hold(troops[:1])


def would_storm(hq: Headquarters, city: Place, troops: list[Unit]) -> bool:
    return city in hq.rules.walls and _prospect(hq, city, troops, walled=True).chance > _STORMS


def _prospect(hq: Headquarters, city: Place, troops: list[Unit], *, walled: bool) -> Prospect:
    foe = hq.situation.garrison[city]
    if not foe.chance:
        return Prospect(0, 0, 0)
    ground = Ground(walled, True, foe.doubt)
    return best_attack(hq.rules, Belligerent(hq.strength(troops, city)), foe.side, ground, hq.rough_times)


def _endure(hq: Headquarters, city: Place, troops: list[Unit]) -> None:
    assert hq.rules.sieges
    fed = hq.rules.sieges.stores_left(hq.board.name(city), hq.pad.view.world.sieges[city]) > 0
    bold = _prospect(hq, city, troops, walled=False).chance > (_SALLIES if fed else _HUNGRY)
    if not (bold and hq.order(troops, stance=Stance.AGGRESSIVE.value)):
        hq.hold(troops)


def _besiege(hq: Headquarters, city: Place, troops: list[Unit]) -> None:
    if would_storm(hq, city, troops) and hq.order(troops, assault="yes"):
        return
    garrison, lines = hq.situation.garrison[city], list[Unit]()
    for unit in sorted(troops, key=lambda unit: (hq.rules.units[unit.type].move, -unit.cv)):
        lines.append(unit)
        if hq.situation.loss_at(city, garrison, hq.strength(lines, city, holding=True)).chance < _SAFE:
            break
    hq.hold(lines)
