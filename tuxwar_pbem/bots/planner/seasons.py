"""Winter quarters, victory points and savings."""

from collections.abc import Iterator

from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.bots.planner import troops
from tuxwar_pbem.bots.planner.economy import Buyer
from tuxwar_pbem.bots.planner.headquarters import Headquarters
from tuxwar_pbem.game.almanac import outlook
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.game.units import Unit

_HARSH = 2
"""The chance in 6 of losing a step, from which a block looks for a roof before anything else."""
_MOST_LOANS = 4


def spend_savings(hq: Headquarters) -> None:
    """After the cities' own pp: the treasury is put at the call of each of the neediest cities in turn."""
    pad = hq.pad
    if not pad.draft.in_treasury:
        return
    need = Buyer(pad, hq.situation, hq.worth).need
    for city in sorted(pad.draft.pp, key=lambda city: (-need[city], city))[:_MOST_LOANS]:
        if pad.draft.in_treasury:
            _buy_at(pad, hq, city)


def _buy_at(pad: Pad, hq: Headquarters, city: Place) -> None:
    draft, loan = pad.draft, pad.draft.in_treasury
    draft.saved[draft.spender(city)] -= loan
    draft.pp[city] += loan
    Buyer(pad, hq.situation, hq.worth).buy()
    unused = min(loan, draft.pp[city])
    draft.saved[draft.spender(city)] += unused
    draft.pp[city] -= unused


def take_shelter(hq: Headquarters) -> None:
    """Blocks that the usual plan would leave out in harsh weather stay under a roof, or make for one."""
    view = hq.pad.view
    rules, world = view.rules, view.world
    if max(world.effects.attrition, world.effects.sea_attrition) < _HARSH or _never_better(hq):
        return
    shelters = outlook.shelters(rules, world, view.side)
    roofs = {code: rules.map.ports & shelters if code in rules.ships else shelters for code in rules.units}
    usual = hq.branch(hq.temper, hq.alarms)
    troops.command(usual)
    bound = {
        unit.id for place, stack in usual.ends.items() if place in shelters or place in rules.map.pp for unit in stack
    }
    for unit in sorted(_at_risk(hq), key=lambda unit: (unit.hex not in roofs[unit.type], -unit.cv)):
        if unit.id in bound:
            continue
        reach = hq.reach(unit)
        near = [place for place in reach if place in roofs[unit.type] and place not in hq.armies]
        for place in sorted(near, key=lambda place: (len(reach[place].path), -usual.pressed.get(place, 0), place)):
            stance = {"stance": hq.stance(Stance.CAUTIOUS, Stance.AGGRESSIVE)} if reach[place].path else {}
            if hq.go([unit], reach[place], **stance):
                break


def _at_risk(hq: Headquarters) -> Iterator[Unit]:
    effects = hq.pad.view.world.effects
    yield from hq.idle(hq.rules.troops) if effects.attrition >= _HARSH else ()
    yield from hq.idle(hq.rules.ships) if effects.sea_attrition >= _HARSH else ()


def _never_better(hq: Headquarters) -> bool:
    """Waiting is no use on the last turn, or where every turn to come is likely to be as bad."""
    view, rules = hq.pad.view, hq.rules
    now, last = view.world.effects, view.post.last_turn or rules.last_turn
    for turn in range(view.turn + 2, min(view.turn + 60, last or view.turn + 60) + 1):
        then = outlook.conditions_of(rules, turn, outlook.likeliest_weather(rules, turn))
        if then is None or then.effects.attrition + then.effects.sea_attrition < now.attrition + now.sea_attrition:
            return False
    return True
