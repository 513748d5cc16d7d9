"""Aircraft that are not supporting an assault: they move up, scout, help at sea or stand by to intercept."""

from collections import Counter
from collections.abc import Collection

from tuxwar_pbem.bots.classic import temper
from tuxwar_pbem.bots.classic.odds import fire_of
from tuxwar_pbem.bots.classic.staff import Staff
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Way
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.orders.routing import destinations


def fly(staff: Staff) -> None:
    rules = staff.rules
    looked_at, covering = set[Place](), Counter[Place]()
    risks = {city: stake * staff.outlook.threat[city] for city, stake in staff.outlook.stakes.items()}
    guarded = [city for city in risks if staff.troops_at(city) and staff.outlook.threat[city] > temper.PRESSED]
    guarded.sort(key=lambda city: -risks[city] / sum(unit.cv for unit in staff.troops_at(city)) ** 2)
    for plane in sorted(staff.idle(rules.aircraft), key=lambda unit: -fire_of(rules, unit)):
        kind = rules.units[plane.type]
        in_range = staff.in_range(plane)
        fights = [place for place in staff.sea_fights if place in in_range]
        if fights and fire_of(rules, plane, Arm.NAVAL) and staff.order([plane], support=fights[0]):
            continue
        if plane.id not in staff.sentries and _rebase(staff, plane):
            continue
        pressed = [city for city in guarded if city in in_range and covering[city] < rules.stacking.air]
        # One light bomber is spared to scout, however hard the garrisons are pressed.
        if pressed and (kind.hits.get(Arm.GROUND, 0) > 1 or kind.intercepts or looked_at):
            covering[pressed[0]] += 1
            if plane.hex != pressed[0]:
                staff.order([plane], support=pressed[0])
            continue
        if spot := _worth_a_look(staff, in_range, looked_at):
            staff.order([plane], recon=spot)
            looked_at.update(staff.board.in_sight[spot, rules.scouting.recon_sight])


def _worth_a_look(staff: Staff, in_range: Collection[Place], looked_at: set[Place]) -> Place | None:
    """An objective or a force of unknown strength, or else a road that nobody watches."""
    for place in (*staff.aims, *staff.outlook.armies):
        if place in in_range and place not in looked_at and place not in staff.outlook.scouted:
            return place
    roads = sorted((staff.board.road_links.keys() & in_range) - looked_at - set(staff.pad.view.watched))
    return min(roads, key=lambda place: abs(staff.outlook.from_front[place] - 1), default=None)


def _rebase(staff: Staff, plane: Unit) -> bool:
    outlook, move = staff.outlook, staff.rules.units[plane.type].move
    depots = staff.depots(plane) if staff.worn(plane) else []
    aims = staff.aims or outlook.prizes

    def merit(base: Place) -> float:
        use = max(
            (worth / (1 + max(0, staff.board.distance(base, aim) - move)) for aim, worth in aims.items()), default=0
        )
        safety = 1 if staff.troops_at(base) or not outlook.threat[base] else 0.6
        return (use + 100 * (base in depots)) * safety * (1.25 if base == plane.hex else 1)

    bases = sorted(destinations(staff.pad.draft, [plane], Way.FLIGHT).keys() - outlook.armies.keys())
    for base in sorted(bases, key=lambda base: -merit(base)):
        if base == plane.hex:
            return False
        if staff.order([plane], move=base):
            return True
    return False
