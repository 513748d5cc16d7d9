"""Ships that are not supporting an assault: they refit, hunt weaker fleets, and lie off enemy ports."""

from collections.abc import Sequence

from tuxwar_pbem.bots.classic import temper
from tuxwar_pbem.bots.classic.odds import Might, best_time, might_of
from tuxwar_pbem.bots.classic.staff import Staff
from tuxwar_pbem.bots.travel import by_water
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Odds, Stance, Way
from tuxwar_pbem.game.units import Unit, by_hex


def sail(staff: Staff) -> None:
    for ship in staff.idle(staff.rules.ships):
        if staff.worn(ship):
            _make_for(staff, [ship], dict.fromkeys(staff.depots(ship), 1), dock=True)
    for target, enemy in staff.outlook.fleets.items():
        _hunt(staff, target, enemy)
    # Off an enemy port, ships stop its convoys and its supply, and are at hand for an assault on it.
    board = staff.board
    ports = {
        port: worth * (3 if port in staff.aims else 1)
        + temper.BLOCKADE * board.pp[port] / len(board.sea_beside[port]) ** 2
        for port, worth in staff.outlook.prizes.items()
        if port in board.ports
    }
    for ships in by_hex(staff.idle(staff.rules.ships)).values():
        _make_for(staff, ships, ports, dock=False)


def _outguns(ours: Might, theirs: Might) -> bool:
    return ours.cv * ours.fire > 1.2 * theirs.cv * theirs.fire


def _hunt(staff: Staff, target: Place, enemy: Might) -> None:
    rules = staff.rules
    ships = [ship for ship in staff.idle(rules.ships) if target in staff.reach(ship)][: rules.stacking.naval]
    if _outguns(might_of(rules, ships, Arm.NAVAL), enemy):
        for ship in ships:
            staff.go([ship], staff.reach(ship)[target], stance=Stance.AGGRESSIVE.value, time=best_time(rules).value)
        staff.sea_fights.append(target)


def _make_for(staff: Staff, ships: Sequence[Unit], ports: dict[Place, float], *, dock: bool) -> None:
    rules, board, fleets, start = staff.rules, staff.board, staff.outlook.fleets, ships[0].hex
    slowest = min(ships, key=lambda ship: (rules.units[ship.type].canals, rules.units[ship.type].move))
    reach, how, might = staff.reach(slowest), staff.going(ships, Way.SAIL), might_of(rules, ships, Arm.NAVAL)
    if dock and (homes := [port for port in ports if port in reach]):
        staff.go(ships, reach[start if start in homes else homes[0]])
        return
    open_water = [
        place
        for place, trip in reach.items()
        if (place in board.sea or place in board.canal_hexes) and place not in fleets and len(trip.path) <= how.move
    ]
    choices = [
        ((2 + away[place]) / worth, place)
        for port, worth in ports.items()
        if (away := by_water(how, port))
        for place in open_water
        if place in away and place not in staff.outlook.armies
    ]
    feared = {near for at, fleet in fleets.items() if _outguns(fleet, might) for near in board.in_sight[at, 2]}
    for _, place in sorted(choices, key=lambda choice: (choice[1] in feared, choice))[:3]:
        contact = {Odds.WEAKER.value: Stance.AGGRESSIVE.value, Odds.STRONGER.value: Stance.RETREAT.value}
        if staff.go(ships, reach[place], stance=Stance.SCOUTING.value, on_contact={**contact}):
            return
