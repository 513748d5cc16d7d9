"""Winter quarters, victory points and savings."""

from functools import cache

from msgspec.structs import replace

from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.bots.planner import ships, troops
from tuxwar_pbem.bots.planner.economy import Buyer
from tuxwar_pbem.bots.planner.headquarters import Headquarters
from tuxwar_pbem.game.almanac import outlook
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Stance, Way
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.world import World
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.routing import destinations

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
    """Blocks that the usual plan would leave out in harsh weather stay under a roof, or make for one.

    On the turn before such weather, they go no farther than they could then come back.
    """
    view = hq.pad.view
    coming = _next_world(view)
    now, soon = _at_risk(view.rules, view.world), _at_risk(view.rules, coming)
    if not (now or soon) or _never_better(view, view.world if now else coming):
        return
    shelters, draft = outlook.shelters(view.rules, view.world, view.side), Draft(view.rules, coming, view.side, ())
    roofs = {code: hq.board.ports & shelters if code in hq.rules.ships else shelters for code in now | soon}

    @cache
    def safe(code: str, place: Place) -> bool:
        if place in roofs[code] or code in now:
            return place in roofs[code]
        block, ways = [Unit(view.side, code, code, 1, place)], [Way.SAIL if code in hq.rules.ships else Way.MARCH]
        ways += [Way.ROAD] if code in hq.rules.troops and place in hq.board.road_links else []
        return any(not roofs[code].isdisjoint(destinations(draft, block, way)) for way in ways)

    usual = hq.branch(hq.temper, hq.alarms)
    troops.command(usual)
    if not hq.rules.ships.isdisjoint(roofs):
        ships.sail(usual)
    ends = {unit.id: place for place, stack in usual.ends.items() for unit in stack}
    for unit in sorted(hq.idle(now | soon), key=lambda unit: (unit.hex not in roofs[unit.type], -unit.cv)):
        end = ends.get(unit.id, unit.hex)
        if end in hq.board.pp or safe(unit.type, end):
            continue
        reach = hq.reach(unit)
        near = [place for place in reach if place not in hq.armies and safe(unit.type, place)]
        if unit.type in now:
            near.sort(key=lambda place: (len(reach[place].path), -usual.pressed.get(place, 0), place))
        else:
            near.sort(key=lambda place: (hq.board.distance(place, end), len(reach[place].path), place))
        for place in near:
            stance = {"stance": hq.stance(Stance.CAUTIOUS, Stance.AGGRESSIVE)} if reach[place].path else {}
            if hq.go([unit], reach[place], **stance):
                break


def _at_risk(rules: Rules, world: World) -> frozenset[str]:
    risks = (rules.troops, world.effects.attrition), (rules.ships, world.effects.sea_attrition)
    return frozenset(code for types, risk in risks if risk >= _HARSH for code in types)


def _next_world(view: View) -> World:
    """In the likeliest conditions of the turn after this, or in those foretold. After the last turn there are none."""
    rules, turn = view.rules, view.turn + 2
    if turn > (view.post.last_turn or rules.last_turn or turn):
        return replace(view.world, conditions=None)
    due = (
        each.weather for each in view.foretold if each.open_on(turn - 1) and not each.taken and (each.chance or 6) > 3
    )
    weather = next(filter(None, due), outlook.likeliest_weather(rules, turn))
    return replace(view.world, conditions=outlook.conditions_of(rules, turn, weather))


def _never_better(view: View, harsh: World) -> bool:
    """Waiting is no use on the last turn, or where every turn to come is likely to be as bad."""
    rules, now = view.rules, harsh.effects
    last = view.post.last_turn or rules.last_turn
    for turn in range(view.turn + 2, min(view.turn + 60, last or view.turn + 60) + 1):
        then = outlook.conditions_of(rules, turn, outlook.likeliest_weather(rules, turn))
        if then is None or then.effects.attrition + then.effects.sea_attrition < now.attrition + now.sea_attrition:
            return False
    return True
