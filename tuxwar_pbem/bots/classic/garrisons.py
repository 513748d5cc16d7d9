"""Holding what the side has: a sentry in each city that needs one, and troops where the enemy is near."""

from tuxwar_pbem.bots.classic import temper
from tuxwar_pbem.bots.classic.staff import Staff
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.game.units import Unit


def post_sentries(staff: Staff) -> None:
    """Leave the least useful block in each city, and relieve it if one of still less use can come."""
    outlook, rules = staff.outlook, staff.rules
    needed = rules.sides[staff.pad.view.side].needs_garrisons
    posts: dict[Place, Unit | None] = {}
    for city in outlook.stakes:
        if needed or city in outlook.vital:
            here = [unit for unit in staff.idle(rules.fighting) if unit.hex == city]
            posts[city] = min(here, key=lambda unit: _missed(staff, unit, city), default=None)
    taken = {unit.id for unit in posts.values() if unit}
    for city, sentry in posts.items():
        most = _missed(staff, sentry, city) - 1 if sentry else 99
        spare = [u for u in staff.idle(rules.fighting) if u.id not in taken and _missed(staff, u, city) < most]
        if any(_bring(staff, unit, city) for unit in sorted(spare, key=lambda unit: _missed(staff, unit, city))):
            taken.discard(sentry.id if sentry else "")
        elif sentry and sentry.type in rules.aircraft:
            staff.sentries.add(sentry.id)
            staff.ends.setdefault(city, []).append(sentry)
        elif sentry:
            staff.hold([sentry])


def defend(staff: Staff, share: float) -> None:
    """Gather troops in each threatened city, up to a share of the threat; more if its loss would end the game."""
    outlook = staff.outlook
    for city, stake in outlook.stakes.items():
        if city in outlook.vital:
            need = max(4, outlook.danger(city) * temper.GUARD_VITAL)
        else:
            need = outlook.danger(city) * share * min(1, stake / temper.FULL_GUARD)
        if need < 2:
            continue
        near = [unit for unit in staff.idle(staff.rules.troops) if city in staff.reach(unit)]
        for unit in sorted(near, key=lambda unit: (unit.hex != city, _missed(staff, unit, city))):
            if sum(each.cv for each in staff.troops_at(city)) >= need - 1:
                break
            _bring(staff, unit, city)
        staff.shortfalls[city] = need - sum(each.cv for each in staff.troops_at(city))


def _missed(staff: Staff, unit: Unit, city: Place) -> float:
    """How much it costs to tie a block to a city."""
    kind = staff.rules.units[unit.type]
    punch = kind.hits.get(Arm.GROUND, 0)
    if kind.arm is Arm.GROUND:
        roving = 2.5 * kind.reinforced_anywhere + 2 * (kind.invades and staff.outlook.overseas)
        return 2 + 0.9 * punch * kind.move + roving + unit.cv / 10
    # Only troops can keep an enemy out.
    exposed = staff.outlook.threat[city] > temper.EXPOSED or city in staff.outlook.vital
    return 20 * exposed + (punch * punch * 1.6 if kind.arm is Arm.AIR else 3)


def _bring(staff: Staff, unit: Unit, city: Place) -> bool:
    if unit.type in staff.rules.aircraft:
        return staff.order([unit], move=city)
    trip = staff.reach(unit).get(city)
    return trip is not None and staff.go([unit], trip)
