"""This turn's attacks: troops from every side of a target, with the aircraft and ships that can help."""

from collections.abc import Sequence

from tuxwar_pbem.bots.classic import temper
from tuxwar_pbem.bots.classic.odds import best_time, fire_of, might_of, prospects
from tuxwar_pbem.bots.classic.staff import Staff
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Odds, Stance
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.ways.reach import Trip
from tuxwar_pbem.orders.sheet import Value


def storm_cities(staff: Staff) -> None:
    for city, worth in staff.outlook.prizes.items():
        if city in staff.outlook.armies:
            _attack(staff, city, temper.NERVE + temper.CAUTION / worth**0.5)
        else:
            _occupy(staff, city)


def sally(staff: Staff, least: float) -> None:
    """Fall on forces that were just seen in the open, where the odds are good."""
    outlook = staff.outlook
    for place in outlook.armies:
        if place in outlook.fresh and place not in outlook.prizes:
            _attack(staff, place, least)


def _able(staff: Staff, target: Place) -> list[Unit]:
    return [unit for unit in staff.idle(staff.rules.troops) if target in staff.reach(unit)]


def _occupy(staff: Staff, city: Place) -> None:
    """Walk into an empty city, with enough to meet whatever may walk in too."""
    able = sorted(_able(staff, city), key=lambda unit: fire_of(staff.rules, unit))
    count = 1 + int(staff.outlook.threat[city] // 6)
    _send(staff, city, able[:count], stance=Stance.AGGRESSIVE.value)


def _attack(staff: Staff, target: Place, least: float) -> None:
    rules, outlook, able = staff.rules, staff.outlook, _able(staff, target)
    if not able:
        return
    enemy, cover = outlook.armies[target], outlook.covered(target)
    able.sort(key=lambda unit: -fire_of(rules, unit) - unit.cv / 4)
    planes, ships = _planes(staff, target), _ships(staff, target)
    support = might_of(rules, [*planes, *(ship for ship, _ in ships)]).fire
    troops: list[Unit] = []
    chance = 0.0
    for unit in able[: staff.pad.stacks.room(target, Arm.GROUND) + sum(unit.hex == target for unit in able)]:
        troops.append(unit)
        chance = prospects(rules, might_of(rules, troops), support, enemy, cover=cover)
        if chance >= temper.AMPLE and len(troops) > 1:
            break
    # A varying nerve keeps two bots out of a standing draw.
    if chance < least * staff.rng.uniform(0.6, 1.3):
        return
    if _send(staff, target, troops, **_approach(staff, target, troops, support)):
        for plane in planes:
            staff.order([plane], support=target)
        for ship, trip in ships:
            staff.go([ship], trip, support=target)


def _approach(staff: Staff, target: Place, troops: Sequence[Unit], support: float) -> dict[str, Value]:
    """Storm a known enemy. Feel out an unknown one, and leave it be if it proves the stronger."""
    rules, might = staff.rules, might_of(staff.rules, troops)
    choices: dict[str, Value] = {"time": best_time(rules).value}
    if target in staff.outlook.scouted or support >= might.fire / 2:
        return choices | {"stance": Stance.AGGRESSIVE.value}
    cases = [odds.value for odds in Odds if odds is not Odds.STRONGER]
    return choices | {"give_battle": [*cases], "on_contact": dict.fromkeys(cases, Stance.AGGRESSIVE.value)}


def _send(staff: Staff, target: Place, troops: Sequence[Unit], **choices: Value) -> bool:
    forces: dict[tuple[Place, str, tuple[Place, ...]], list[Unit]] = {}
    for unit in troops:
        trip = staff.reach(unit)[target]
        forces.setdefault((unit.hex, trip.how.way, trip.path), []).append(unit)
    sent = False
    for units in forces.values():
        sent |= staff.go(units, staff.reach(units[0])[target], **choices)
    return sent


def _planes(staff: Staff, target: Place) -> list[Unit]:
    rules = staff.rules
    planes = [unit for unit in staff.idle(rules.aircraft) if target in staff.in_range(unit) and fire_of(rules, unit)]
    return sorted(planes, key=lambda unit: -fire_of(rules, unit))[: rules.stacking.air]


def _ships(staff: Staff, target: Place) -> list[tuple[Unit, Trip]]:
    """The ships whose guns can bear, each with its way to the water beside the target."""
    berths = [place for place in staff.board.sea_beside[target] if place not in staff.outlook.fleets]
    found = []
    for ship in staff.idle(staff.rules.ships) if berths else ():
        if fire_of(staff.rules, ship) and (ways := [trip for b in berths if (trip := staff.reach(ship).get(b))]):
            found.append((ship, min(ways, key=lambda trip: len(trip.path))))
    return found
