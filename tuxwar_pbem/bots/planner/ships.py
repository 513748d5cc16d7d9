"""Ships that are not supporting an assault: they refit, hunt weaker fleets, guard ports and blockade them."""

from collections.abc import Sequence
from heapq import nlargest

from tuxwar_pbem.bots.planner.headquarters import Headquarters
from tuxwar_pbem.bots.planner.odds import Belligerent, Ground, Prospect, best_attack
from tuxwar_pbem.bots.travel import by_water
from tuxwar_pbem.game.map import Place, spread
from tuxwar_pbem.game.terms import Arm, Odds, Stance, Way
from tuxwar_pbem.game.units import Unit, by_hex
from tuxwar_pbem.orders.sheet import Value

_BLOCKADE = 25.0
"""Lying off a port that has one way to the sea, for each pp that goes through it."""
_HINTERLAND = 7
"""How far along the roads a port's trade reaches."""
_UNARMED = 0.15
"""What lying off a battle is worth to ships that cannot fire at troops, beside those that can."""
_STATIONS = 6
"""How many ports a squadron chooses among."""
_OPEN_SEA = Ground(cover=False, dug_in=False, doubt=0.3)


def sail(hq: Headquarters) -> None:
    rules, board = hq.rules, hq.board
    for ship in hq.idle(rules.ships):
        if hq.worn(ship) and (yards := [city for city in hq.depots(ship) if city in board.ports]):
            _refit(hq, ship, yards)
    for place in hq.situation.fleets:
        _hunt(hq, place)
    for city in sorted(hq.pressed, key=lambda city: -hq.pressed[city]):
        for ship, trip in hq.ships_for(city) if hq.pressed[city] > 2 else ():
            hq.go([ship], trip, support=city)
    theirs = [port for port in hq.prizes if port in board.ports and port in board.pp]
    blockades = {port: _BLOCKADE * pp / len(board.sea_beside[port]) ** 2 for port, pp in _trade(hq, theirs).items()}
    fights = {port: hq.aims.get(port, 0) * 2 + hq.worth[port] / 2 for port in theirs}
    fights |= {city: 3 * risk for city, risk in hq.pressed.items() if city in board.ports and risk}
    for ships in by_hex(hq.idle(rules.ships)).values():
        for canals in (True, False):
            if squadron := [ship for ship in ships if rules.units[ship.type].canals is canals]:
                # Ships whose guns are no use ashore do more good off the enemy's trade.
                guns = 1 if any(map(hq.fire, squadron)) else _UNARMED
                ports = {port: guns * worth + blockades.get(port, 0) for port, worth in fights.items()}
                _take_station(hq, squadron, ports)


def _trade(hq: Headquarters, ports: Sequence[Place]) -> dict[Place, int]:
    """The enemy's pp that reach the sea through each of his ports: its own, and those of the cities behind it."""
    board, trade = hq.board, {port: hq.board.pp[port] for port in ports}
    for city in hq.prizes:
        if city in board.pp and city in board.road_links and city not in board.ports:
            near = spread([city], board.road_links, _HINTERLAND)
            if (port := next((place for place in near if place in board.ports), None)) in trade:
                trade[port] += board.pp[city]
    return trade


def _against(hq: Headquarters, ships: Sequence[Unit], place: Place, air: float = 0) -> Prospect:
    ours = Belligerent(hq.strength(ships, target=Arm.NAVAL), air)
    return best_attack(hq.rules, ours, hq.situation.fleets[place].side, _OPEN_SEA, hq.times)


def _refit(hq: Headquarters, ship: Unit, yards: list[Place]) -> None:
    reach = hq.reach(ship)
    if ship.hex in yards:
        hq.hold([ship])
    elif homes := [yard for yard in yards if yard in reach]:
        hq.go([ship], reach[max(homes, key=hq.board.pp.__getitem__)], stance=hq.stance(Stance.RETREAT, Stance.CAUTIOUS))
    elif place := _nearest_water(hq, [ship], dict.fromkeys(yards, 1.0)):
        hq.go([ship], reach[place], stance=hq.stance(Stance.RETREAT, Stance.CAUTIOUS))


def _hunt(hq: Headquarters, place: Place) -> None:
    ships = [ship for ship in hq.idle(hq.rules.ships) if place in hq.reach(ship)][: hq.rules.stacking.naval]
    planes = hq.planes_for(place, Arm.NAVAL)
    forecast = _against(hq, ships, place, sum(hq.fire(plane, Arm.NAVAL) for plane in planes) / 2)
    if ships and forecast.dealt > 1.3 * forecast.lost:
        choices: dict[str, Value] = {
            "stance": hq.stance(Stance.AGGRESSIVE, Stance.CAUTIOUS),
            "time": forecast.time.value,
        }
        if [ship for ship in ships if hq.go([ship], hq.reach(ship)[place], **choices)]:
            hq.sea_fights.append(place)


def _feared(hq: Headquarters, ships: Sequence[Unit]) -> set[Place]:
    near = (at for at in hq.situation.fleets if hq.board.distance(at, ships[0].hex) <= 8)
    stronger = [at for at in near if (fight := _against(hq, ships, at)).lost > 1.5 * fight.dealt]
    return {place for at in stronger for place in hq.board.in_sight[at, 2]}


def _nearest_water(hq: Headquarters, ships: Sequence[Unit], ports: dict[Place, float]) -> Place | None:
    """The water within this turn's sailing that lies best for some ports, by their worth."""
    board, how, start = hq.board, hq.going(ships, Way.SAIL), ships[0].hex
    reach, feared = hq.reach(min(ships, key=lambda ship: hq.rules.units[ship.type].move)), _feared(hq, ships)
    water = [
        p for p in reach if (p in board.sea or p in board.canal_hexes) and p not in hq.fleets and p not in hq.armies
    ]
    merits = [
        (ports[port] / (2 + away[place]) * (0.4 if place in feared else 1) * (1.05 if place == start else 1), place)
        for port in nlargest(_STATIONS, ports, key=lambda port: ports[port] / (2 + board.distance(port, start)))
        if (away := by_water(how, port))
        for place in water
        if place in away and (place == start or hq.pad.stacks.room(place, Arm.NAVAL) >= len(ships))
    ]
    return max(merits)[1] if merits else None


def _take_station(hq: Headquarters, ships: Sequence[Unit], ports: dict[Place, float]) -> None:
    if not (place := _nearest_water(hq, ships, ports)):
        return
    trip = hq.reach(min(ships, key=lambda ship: hq.rules.units[ship.type].move))[place]
    if place in _feared(hq, ships):
        hq.go(ships, trip, stance=hq.stance(Stance.RETREAT, Stance.SCOUTING))
    elif not trip.path and not any(place in hq.board.beside[aim] for aim in hq.aims):
        hq.hold(ships)
    else:
        turn: dict[str, Value] = {Odds.WEAKER.value: Stance.AGGRESSIVE.value, Odds.STRONGER.value: Stance.RETREAT.value}
        hq.go(ships, trip, stance=hq.stance(Stance.SCOUTING, Stance.CAUTIOUS), on_contact=turn)
