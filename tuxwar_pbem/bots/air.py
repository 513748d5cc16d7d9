"""Aircraft that are not supporting an assault: they move up, scout, help at sea or stand by to intercept."""

from tuxwar_pbem.bots import temper
from tuxwar_pbem.bots.odds import fire_of
from tuxwar_pbem.bots.staff import Staff
from tuxwar_pbem.game.hexes import Hex, distance
from tuxwar_pbem.game.terms import Arm
from tuxwar_pbem.game.units import Unit


def fly(staff: Staff) -> None:
    rules = staff.rules
    looked_at = set(staff.outlook.scouted)
    for plane in sorted(staff.idle(rules.aircraft), key=lambda unit: -fire_of(rules, unit)):
        kind = rules.units[plane.type]
        in_range = staff.board.within[plane.hex, kind.move]
        fights = [place for place in staff.sea_fights if place in in_range]
        if fights and fire_of(rules, plane, Arm.NAVAL) and staff.order([plane], support=fights[0]):
            continue
        if plane.id not in staff.sentries and _rebase(staff, plane):
            continue
        pressed = [
            city for city in staff.outlook.stakes if city in in_range and staff.outlook.threat[city] > temper.PRESSED
        ]
        unknown = [place for place in (*staff.aims, *staff.outlook.armies) if place in in_range]
        unknown = [place for place in unknown if place not in looked_at]
        if unknown and staff.order([plane], recon=unknown[0]):
            looked_at.update(staff.board.in_sight[unknown[0], rules.scouting.recon_sight])
        elif pressed and not kind.intercepts:
            staff.order([plane], support=pressed[0])


def _rebase(staff: Staff, plane: Unit) -> bool:
    rules, outlook, move = staff.rules, staff.outlook, staff.rules.units[plane.type].move
    depots = staff.depots(plane) if staff.worn(plane) else []
    aims = staff.aims or outlook.prizes

    def merit(base: Hex) -> float:
        use = max((worth / (1 + max(0, distance(base, aim) - move)) for aim, worth in aims.items()), default=0)
        safety = 1 if staff.troops_at(base) or not outlook.threat[base] else 0.6
        return (use + 100 * (base in depots)) * safety * (1.25 if base == plane.hex else 1)

    reach = staff.board.within[plane.hex, move * rules.movement.rebase]
    bases = sorted((reach.keys() & staff.board.bases) - outlook.closed - outlook.armies.keys())
    for base in sorted(bases, key=lambda base: -merit(base)):
        if base == plane.hex:
            return False
        if staff.order([plane], move=base):
            return True
    return False
