"""The ground units that are not fighting this turn: refitting, closing on the next objectives, and the baggage."""

from collections.abc import Mapping, Sequence
from math import ceil, inf

from tuxwar_pbem.bots.classic import temper
from tuxwar_pbem.bots.classic.odds import might_of, prospects
from tuxwar_pbem.bots.classic.staff import Staff
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Duty, Stance, Way
from tuxwar_pbem.game.units import Unit

_AIR_HELP = 1.0
"""The hits a round that a planned assault counts on from aircraft."""
_CARRIED = 2
"""The steps at which a resource block is worth taking to a city."""


def refit(staff: Staff) -> None:
    """Take worn troops that need a city to the nearest one that can give them steps."""
    outlook, rules = staff.outlook, staff.rules
    for unit in staff.idle(rules.troops):
        kind = rules.units[unit.type]
        if kind.reinforced_anywhere or not staff.worn(unit):
            continue
        homes = [city for city in staff.depots(unit) if rules.map.distance(city, unit.hex) <= rules.movement.road]
        ways = [(outlook.turns(city, invading=kind.invades), rules.map.pp[city]) for city in homes]
        if ways:
            turns, _ = min(ways, key=lambda way: way[0][unit.hex] - way[1] / 4)
            if turns[unit.hex] < 2.5:
                _step(staff, [unit], turns, stand_off=0)


def advance(staff: Staff) -> None:
    """Share the troops out among the objectives, the best bargain first, and move each party up."""
    troops = staff.idle(staff.rules.troops)
    goals = dict.fromkeys(goal for unit in troops for goal in staff.outlook.nearest_prizes(unit.hex))
    goals.update(dict.fromkeys(city for city, lacking in staff.shortfalls.items() if lacking > 2))
    queues = {goal: _queue(staff, goal, troops) for goal in goals}
    sent: dict[str, Place] = {}
    offers = {goal: _party(staff, goal, queue) for goal, queue in queues.items() if queue}
    while offers:
        goal = max(offers, key=lambda goal: offers[goal][0])
        _, party = offers.pop(goal)
        if any(unit.id in sent for unit in party):
            if rest := [each for each in queues[goal] if each[1].id not in sent]:
                offers[goal] = _party(staff, goal, rest)
            continue
        # A party too small for its task does better to join one that is on its way already.
        if len(staff.aims) >= 1 + len(troops) // temper.PARTY:
            break
        if goal in staff.outlook.prizes:
            staff.aims[goal] = staff.outlook.prizes[goal]
        sent.update((unit.id, goal) for unit in party)
    forces: dict[tuple[float, Place, Place, int, bool], list[Unit]] = {}
    for unit in troops:
        kind = staff.rules.units[unit.type]
        aims = [sent[unit.id]] if unit.id in sent else staff.aims or goals
        away, goal = min(((_away(staff, unit, goal), goal) for goal in aims), default=(inf, unit.hex))
        if away < inf:
            forces.setdefault((away, goal, unit.hex, kind.move, kind.invades), []).append(unit)
    for (_, goal, _, _, invades), units in sorted(forces.items(), key=lambda item: item[0]):
        _step(
            staff, units, staff.outlook.turns(goal, invading=invades), stand_off=0 if goal in staff.shortfalls else 0.6
        )


def _away(staff: Staff, unit: Unit, goal: Place) -> float:
    return staff.outlook.turns(goal, invading=staff.rules.units[unit.type].invades)[unit.hex]


def _queue(staff: Staff, goal: Place, troops: Sequence[Unit]) -> list[tuple[float, Unit]]:
    near = [(away, unit) for unit in troops if (away := _away(staff, unit, goal)) < inf]
    return sorted(near, key=lambda each: each[0])


def _party(staff: Staff, goal: Place, queue: Sequence[tuple[float, Unit]]) -> tuple[float, list[Unit]]:
    """The nearest troops that should be enough for an objective, and how good a use of them it is."""
    if goal in staff.shortfalls:
        relief = queue[: ceil(staff.shortfalls[goal] / 4)]
        worth = staff.outlook.stakes[goal]
        return worth / (1 + relief[-1][0]), [unit for _, unit in relief]
    rules, enemy = staff.rules, staff.outlook.armies.get(goal)
    party: list[Unit] = []
    chance = turns = 0.0
    for turns, unit in queue[: rules.stacking.ground]:  # noqa: B007
        party.append(unit)
        chance = prospects(rules, might_of(rules, party), _AIR_HELP, enemy, cover=True) if enemy else inf
        if chance >= 2:
            break
    worth = staff.outlook.prizes[goal] * (0.1 if staff.troops_at(goal) else 1)
    return worth * min(1, chance) ** 2 / (1 + turns), party


def _step(staff: Staff, units: Sequence[Unit], turns: Mapping[Place, float], stand_off: float) -> None:
    """Move towards a goal, by the hex that best joins progress, supply, cover and company."""
    outlook, board, start = staff.outlook, staff.board, units[0].hex
    reach, cv = staff.reach(units[0]), sum(unit.cv for unit in units)

    def cost(place: Place) -> float:
        way, friends = reach[place].how.way, sum(unit.cv for unit in staff.troops_at(place))
        facing = sum(outlook.armies[each].cv for each in board.beside[place] if each in outlook.armies)
        total = max(turns[place], stand_off) + turns[place] / 10 + staff.rng.random() / 10
        total += 0.9 * (place not in staff.supplied) - 0.15 * outlook.covered(place) - 0.1 * bool(friends)
        total -= 0.2 * (place in outlook.stakes) + 0.15 * (place == start) + 0.2 * (place in outlook.prizes)
        if place not in outlook.stakes:
            total += min(0.8, temper.WARINESS * facing / (cv + friends)) * (2 if way is Way.ROAD else 1)
        return total

    places = [
        place
        for place in reach
        if place == start or (place not in outlook.armies and turns[place] <= max(turns[start], 1) + 0.5)
    ]
    for place in sorted(places, key=cost):
        if place == start:
            break
        room = staff.pad.stacks.room(place, Arm.GROUND)
        if room > 0 and staff.go(units[:room], reach[place], **_bearing(staff, units, place)):
            units = units[room:]
            if not units:
                return
    staff.hold(units)


def _bearing(staff: Staff, units: Sequence[Unit], place: Place) -> dict[str, str]:
    """A lone fast block goes as a scout; the rest march Cautious, and fight only what is weaker."""
    scout = len(units) == 1 and staff.rules.units[units[0].type].scout > 2 and not staff.troops_at(place)
    return {"stance": Stance.SCOUTING.value} if scout and place not in staff.board.pp else {}


def move_baggage(staff: Staff) -> None:
    """Take resources to a city, and supplies to troops that have no line."""
    rules, outlook = staff.rules, staff.outlook
    hungry = [place for place in staff.ends if staff.troops_at(place) and place not in staff.supplied]
    for unit in list(staff.free.values()):
        duty = rules.units[unit.type].duty
        if duty is Duty.SUPPLY:
            goals = [place for place in hungry if place not in outlook.prizes and place not in outlook.armies]
        elif duty is Duty.RESOURCE and (
            unit.hex not in rules.map.centres or rules.steps_in(unit.type, unit.cv) >= _CARRIED
        ):
            goals = list(outlook.stakes)
        else:
            continue
        reach = staff.reach(unit)
        if near := [place for place in goals if place in reach]:
            staff.go([unit], reach[max(near, key=lambda place: rules.map.pp.get(place, 0))])
        elif goals and duty is Duty.RESOURCE:
            turns = outlook.turns(min(goals, key=lambda city: rules.map.distance(city, unit.hex)), invading=False)
            staff.go([unit], reach[min(reach, key=lambda place: inf if place in outlook.armies else turns[place])])
