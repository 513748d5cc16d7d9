"""The orders for ground units: guards and attacks first, then the marches, and the baggage."""

from collections.abc import Mapping, Sequence
from math import inf

from tuxwar_pbem.bots.planner import marches, sieges
from tuxwar_pbem.bots.planner.headquarters import Headquarters
from tuxwar_pbem.bots.planner.missions import Attack, Guard, arrival, share_out
from tuxwar_pbem.bots.planner.odds import Belligerent, best_attack
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Duty, Odds, Stance, Way
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.orders.sheet import Value

_RISKY = 0.45
"""The chance of winning below which a force that does not know its enemy looks before it attacks."""
_CARRIED = 2
"""The steps at which a resource block is worth taking to a city."""


def command(hq: Headquarters) -> None:
    sieges.conduct(hq)
    missions = share_out(hq)
    guards = [mission for mission in missions if isinstance(mission, Guard)]
    goals: dict[str, Place] = {}
    for guard in guards:
        here = guard.at_hand(guard.party)
        hq.pressed[guard.place] = guard.worth * guard.risk(here)
        if any(unit.type in hq.rules.troops for unit in here):
            guard.party = [unit for unit in guard.party if unit.type in hq.rules.troops]
            here = guard.at_hand(guard.party)
        hq.sentries.update(unit.id for unit in here if unit.type in hq.rules.aircraft and unit.hex == guard.place)
        _stand_guard(hq, [unit for unit in here if unit.hex == guard.place])
        goals |= {unit.id: guard.place for unit in guard.party}
    for attack in sorted((each for each in missions if isinstance(each, Attack)), key=lambda each: -each.worth):
        now, later = attack.values(attack.party)
        if now > later:
            _attack(hq, attack)
        if attack.prize:
            hq.aims[attack.place] = attack.worth * (0.3 if now > later else 1)
            goals |= {unit.id: attack.place for unit in attack.party}
    # Guards come in last, when those that are leaving have made room.
    coming = [(unit, guard.place) for guard in guards for unit in guard.at_hand(guard.party) if unit.id in hq.free]
    coming = [(unit, place) for unit, place in coming if not _bring(hq, unit, place)]
    waiting = {unit.id for unit, _ in coming}
    marches.advance(hq, [unit for unit in hq.idle(hq.rules.troops) if unit.id not in waiting], goals)
    for unit, place in coming:
        _bring(hq, unit, place)
    _move_baggage(hq)


def _stand_guard(hq: Headquarters, units: Sequence[Unit]) -> None:
    marches.halt(hq, [unit for unit in units if unit.type in hq.rules.troops], stays=True)
    hq.hold([unit for unit in units if unit.type in hq.rules.ships])


def _bring(hq: Headquarters, unit: Unit, place: Place) -> bool:
    if unit.type in hq.rules.aircraft:
        return unit.hex == place or hq.order([unit], move=place)
    trip = hq.reach(unit).get(place)
    if trip is None:
        return False
    # Whoever got to the city first must be thrown out of it.
    contested = unit.type in hq.rules.troops and hq.situation.threat[place].chance > 0.3
    return hq.go([unit], trip, **({"give_battle": "yes"} if contested else {}))


def _attack(hq: Headquarters, attack: Attack) -> None:
    place, foe, troops = attack.place, attack.foe, attack.at_hand(attack.party)
    planes, ships = (hq.planes_for(place), hq.ships_for(place)) if foe.chance > 0.3 else ([], [])
    air, guns = sum(map(hq.fire, planes)), sum(hq.fire(ship) for ship, _ in ships)
    flankers = _flankers(hq, troops)
    ours = Belligerent(hq.strength(troops, place), air, guns)
    forecast = best_attack(hq.rules, ours, foe.side, attack.ground, hq.times, flank=bool(flankers))
    choices: dict[str, Value] = {"stance": hq.stance(Stance.AGGRESSIVE, Stance.CAUTIOUS), "time": forecast.time.value}
    if not hq.pad.allows(Stance.AGGRESSIVE):
        choices["give_battle"] = "yes"
    elif foe.doubt > 0.3 and forecast.chance < _RISKY and hq.pad.allows(Stance.CAUTIOUS):
        cases: list[Value] = [Odds.WEAKER.value, Odds.EVEN.value, Odds.UNKNOWN.value]
        turn: dict[str, Value] = dict.fromkeys(map(str, cases), Stance.AGGRESSIVE.value)
        choices |= {"stance": Stance.CAUTIOUS.value, "give_battle": cases, "on_contact": turn}
    if sieges.would_storm(hq, place, troops):
        choices["assault"] = "yes"
    if forecast.flank:
        choices["flank"] = [unit.id for unit in flankers]
    forces: dict[tuple[Place, Way, tuple[Place, ...]], list[Unit]] = {}
    for unit in troops:
        trip = hq.reach(unit)[place]
        forces.setdefault((unit.hex, trip.how.way, trip.path), []).append(unit)
    if not [units for units in forces.values() if hq.go(units, hq.reach(units[0])[place], **choices)]:
        return
    for plane in planes if hq.rules.combat.times[forecast.time].aircraft_from else ():
        hq.order([plane], support=place)
    for ship, trip in ships:
        hq.go([ship], trip, support=place)


def _flankers(hq: Headquarters, troops: Sequence[Unit]) -> list[Unit]:
    """As many as may go, those that hit least first, since they gain most by it."""
    room, found = hq.rules.combat.flank_share * sum(unit.cv for unit in troops) / 100, list[Unit]()
    for unit in sorted(troops, key=lambda unit: hq.fire(unit) / unit.cv) if hq.pad.allows("flank") else ():
        if unit.cv <= room:
            found.append(unit)
            room -= unit.cv
    return found


def _move_baggage(hq: Headquarters) -> None:
    """Take resources to a city, and supplies to troops that have no line."""
    rules, board = hq.rules, hq.board
    hungry = [p for p in hq.ends if hq.troops_at(p) and p not in hq.supplied and p not in hq.armies]
    for unit in list(hq.free.values()):
        duty, ripe = rules.units[unit.type].duty, rules.steps_in(unit.type, unit.cv) >= _CARRIED
        goals: Mapping[Place, float] = {}
        if duty is Duty.SUPPLY:
            goals = {place: len(hq.troops_at(place)) for place in hungry if place in hq.reach(unit)}
        elif duty is Duty.RESOURCE and (ripe or unit.hex not in board.centres):
            near = sorted(hq.cities, key=lambda city: board.distance(city, unit.hex))[:4]
            goals = {city: board.pp[city] / away**2 for city in near if (away := arrival(hq, unit, city)) < inf}
        if goals:
            goal, reach = max(goals, key=goals.__getitem__), hq.reach(unit)
            turns = hq.situation.turns(goal, unit.type)
            hq.go([unit], reach[min(reach, key=lambda place: inf if place in hq.armies else turns[place])])
