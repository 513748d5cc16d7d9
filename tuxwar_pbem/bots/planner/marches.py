"""Troops that are not fighting this turn: where each halts on its way, and in what stance."""

from collections.abc import Mapping, Sequence
from heapq import nsmallest
from math import inf, sqrt

from tuxwar_pbem.bots.planner.headquarters import Headquarters
from tuxwar_pbem.bots.planner.missions import arrival
from tuxwar_pbem.bots.planner.odds import has_cover
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Odds, Stance, Way
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.ways.reach import trips
from tuxwar_pbem.orders.sheet import Value

_WEIGHED = 4
"""How many of the most promising places to halt are weighed for danger."""
_TURN = 2.2
"""The pp that a turn's progress is worth to a block."""
_OUTMATCHED = 2.2
"""How many times its own CV must threaten a force in the open, for it to be ready to run."""


def advance(hq: Headquarters, troops: Sequence[Unit], goals: Mapping[str, Place]) -> None:
    forces: dict[tuple[float, Place, Place, int, bool], list[Unit]] = {}
    for unit in troops:
        kind, goal = hq.rules.units[unit.type], goals.get(unit.id) or _spare(hq, unit)
        away = hq.situation.turns(goal, unit.type)[unit.hex]
        forces.setdefault((away, goal, unit.hex, kind.move, kind.invades), []).append(unit)
    for key in sorted(forces):
        _step(hq, forces[key], key[1])


def _spare(hq: Headquarters, unit: Unit) -> Place:
    """A block with no mission goes for steps if it needs them, and otherwise follows those that have one."""
    board, temper = hq.board, hq.temper
    places: dict[Place, float] = {}
    if hq.needs_depot(unit):
        places = {city: 2 + board.pp[city] for city in hq.depots(unit)}
    if not places and temper.roams:
        places = hq.aims or {place: hq.worth[place] for place in hq.prizes}
    places = places or {city: 1 + hq.pressed.get(city, 0) for city in hq.cities}
    near = nsmallest(5, places, key=lambda place: board.distance(place, unit.hex))
    merits = {place: places[place] * 0.6**turns for place in near if (turns := arrival(hq, unit, place)) < inf}
    return max(merits, key=merits.__getitem__, default=unit.hex)


def _step(hq: Headquarters, units: Sequence[Unit], goal: Place) -> None:
    """Move towards a goal, by the place that best joins progress, supply and safety."""
    situation, start = hq.situation, units[0].hex
    reach, turns, marching = hq.reach(units[0]), situation.turns(goal, units[0].type), hq.going(units, Way.MARCH)
    hostile = goal in hq.prizes

    def delay(place: Place) -> float:
        left = turns[place]
        if hostile and left < 1.7:
            left = left / 4 + (0.4 if goal in trips(marching, place, frozenset()) else 0.9)
        return left + 0.5 * (place not in hq.supplied) - 0.08 * (place == start) + hq.rng.random() / 20

    def cost(place: Place) -> float:
        company = [*units, *hq.troops_at(place)]
        danger = situation.loss_at(place, situation.threat[place], hq.strength(company, place), dug_in=place == start)
        losses = max(0, -hq.exchange(danger.lost / 4, danger.dealt)) * (1.5 if reach[place].how.way is Way.ROAD else 1)
        comfort = 0.1 * has_cover(hq.rules, place) + 0.3 * (place in hq.prizes) + 0.1 * (place in hq.pad.draft.pp)
        return delays[place] - comfort + 0.6 * losses / _TURN / sqrt(len(company))

    delays = {
        place: delay(place)
        for place in reach
        if place == start or (place not in hq.armies and turns[place] <= max(turns[start], 1) + 0.6 < inf)
    }
    for place in sorted(dict.fromkeys((*nsmallest(_WEIGHED, delays, key=delays.__getitem__), start)), key=cost):
        if place == start:
            break
        room = hq.pad.stacks.room(place, Arm.GROUND)
        if room > 0 and hq.go(units[:room], reach[place], **_bearing(hq, units[:room], place)):
            units = units[room:]
            if not units:
                return
    if not hq.set_out(units, goal):
        halt(hq, units, stays=start in hq.board.pp)


def _outmatched(hq: Headquarters, units: Sequence[Unit], place: Place) -> bool:
    foe, cv = hq.situation.threat[place], sum(unit.cv for unit in (*units, *hq.troops_at(place)))
    return place not in hq.board.pp and foe.chance > 0.6 and foe.side.line.cv > _OUTMATCHED * cv


def _bearing(hq: Headquarters, units: Sequence[Unit], place: Place) -> dict[str, Value]:
    """The stance for a march: ready to run, to scout, or to fight whatever is no stronger."""
    cv = sum(unit.cv for unit in units)
    scouts = hq.strength(units).scout >= 2 * cv and not hq.troops_at(place) and place not in hq.board.pp
    if hq.pad.allows(Stance.RETREAT) and not scouts and (_outmatched(hq, units, place) or all(map(hq.worn, units))):
        return {} if place in hq.board.pp else {"stance": Stance.RETREAT.value}
    if scouts and hq.pad.allows(Stance.SCOUTING) and (len(units) == 1 or _outmatched(hq, units, place)):
        return {"stance": Stance.SCOUTING.value, "on_contact": {Odds.STRONGER.value: Stance.RETREAT.value}}
    if not hq.situation.looming[place].chance:
        return {}
    return {"on_contact": {Odds.WEAKER.value: Stance.AGGRESSIVE.value, Odds.STRONGER.value: Stance.RETREAT.value}}


def halt(hq: Headquarters, units: Sequence[Unit], *, stays: bool) -> None:
    """Stand where they are. Those that need not hold the place are ready to run from a far stronger enemy."""
    if not units:
        return
    place = units[0].hex
    if _worth_cutting(hq, place) and hq.order(units, demolish=place):
        return
    if not stays and _outmatched(hq, units, place) and hq.order(units, stance=Stance.RETREAT.value):
        return
    hq.hold(units)


def _worth_cutting(hq: Headquarters, place: Place) -> bool:
    board = hq.board
    if place not in board.works or place in hq.pad.draft.markers or not keeps_cut(hq, place):
        return False
    # On a map of places the bridges may all be on the roads home.
    foe = min(sorted(hq.armies), key=lambda army: board.distance(army, place), default=place)
    banks = (other for one, other in board.bridges if one == place)
    return board.hexed or any(board.distance(bank, foe) < board.distance(place, foe) for bank in banks)


def keeps_cut(hq: Headquarters, place: Place) -> bool:
    """Whether a bridge or canal serves the enemy more: he is coming that way, and in greater strength."""
    foe, near = hq.situation.looming[place], hq.board.in_sight[place, 2]
    ours = sum(unit.cv for unit in hq.pad.view.units if unit.hex in near and unit.type in hq.rules.troops)
    return foe.chance * foe.side.line.cv * hq.temper.guard > ours
