"""Scenarios of any size, in which every part of the map is like every other."""

from itertools import product
from random import Random

from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.game.map import Place, spread
from tuxwar_pbem.game.map.grid import hex_at
from tuxwar_pbem.game.units import by_hex
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Sheet

SIDES = [f"realm{letter}" for letter in "abcdefghijklmnopqrst"]

_PROVINCE = 5
"""A province is this many hexes each way, with a city in the middle."""
_SEA_ROWS = range(9, 13)
_BAND = 25
"""The rows repeat after this many."""
_INLAND = ["IN-4", "AR-3", "MK-2", "FA-2"]
_IN_PORT = ["IN-4", "MA-3", "DD-2", "DB-2"]
_COUNTRY = "......dffwm"
_STANCES = ["aggressive", "aggressive", "cautious", "scouting"]


def continent(columns: int, rows: int) -> dict[str, object]:
    """A scenario file's contents. It has four blocks to a city, and neighbouring cities are always at war."""
    rng, digits = Random(0), 3 if max(columns, rows) > 99 else 2

    def at(column: int, row: int) -> Place:
        return hex_at(column, row, digits)

    def is_sea(column: int, row: int) -> bool:
        return column == 1 or row % _BAND in _SEA_ROWS

    across, down = range(3, columns + 1, _PROVINCE), range(3, rows + 1, _PROVINCE)
    cities: dict[str, object] = {}
    deployments: dict[str, dict[str, list[str]]] = {side: {} for side in SIDES}
    for row, column in product(down, across):
        name, side = f"City {len(cities) + 1}", SIDES[(column // _PROVINCE + 7 * (row // _PROVINCE)) % len(SIDES)]
        cities[name] = {"hex": at(column, row), "pp": 2}
        deployments[side][name] = _IN_PORT if is_sea(column, row - 1) or is_sea(column, row + 1) else _INLAND
    roads = [[at(column, row) for column in range(across[0], across[-1] + 1)] for row in down]
    roads += (
        [at(column, row) for row in range(top, top + _PROVINCE + 1)]
        for column in across
        for top in down[:-1]
        if not is_sea(column, top + 1)
    )
    terrain = "\n".join(
        " ".join("~" if is_sea(column, row) else rng.choice(_COUNTRY) for column in range(1, columns + 1))
        for row in range(1, rows + 1)
    )
    mix = dict.fromkeys((block.partition("-")[0] for block in _INLAND + _IN_PORT), len(cities))
    return {
        "extends": "standard-rules",
        "title": "The continent",
        "sides": {side: {"name": side.title(), "mix": dict(mix)} for side in SIDES},
        "deployments": deployments,
        "map": {"terrain": terrain, "cities": cities, "roads": roads},
    }


def wilderness(size: int, *, rough: bool) -> dict[str, object]:
    """A square of mixed or open country with a road to every 40 rows, and a block in each of two far corners."""
    rng = Random(0)
    terrain = "\n".join(" ".join(rng.choices(_COUNTRY if rough else ".", k=size)) for _ in range(size))
    roads = [[hex_at(column, row, 3) for column in range(1, size + 1)] for row in range(20, size, 40)]
    homes = {"west": hex_at(2, 2, 3), "east": hex_at(size - 1, size - 1, 3)}
    return {
        "extends": "standard-rules",
        "title": "The wilderness",
        "sides": {side: {"name": side.title(), "mix": {"IN": 1}} for side in homes},
        "deployments": {side: {side.title(): ["IN-4"]} for side in homes},
        "map": {
            "terrain": terrain,
            "roads": roads,
            "cities": {side.title(): {"hex": home, "pp": 2} for side, home in homes.items()},
        },
    }


def raids(view: View, rng: Random) -> Sheet:
    """Every stack goes for an enemy nearby. The bots look farther on a larger map, so their turns would not compare."""
    pad, rules, board = Pad(view), view.rules, view.rules.map
    cities, sighted = view.cities, {seen.hex for seen in view.sightings if seen.turn == view.turn}
    foes, stacks = sighted | (board.pp.keys() - cities), by_hex(view.units)
    for city in cities if view.turn > 0 else ():
        if rng.random() < 0.1:
            pad.work(build="IN", at=city)
        for unit in stacks.get(city, ()):
            pad.work(reinforce=unit.id)
    for place, stack in stacks.items():
        near = spread([place], board.land_beside, _PROVINCE)
        goal = min((each for each in near if each in foes), key=lambda each: (near[each], rng.random()), default=place)
        troops = [unit for unit in stack if unit.type in rules.troops][place in cities :]
        while troops and not pad.send(troops, move=goal, stance=rng.choice(_STANCES)):
            troops.pop()
        for unit in stack:
            if unit.type in rules.ships:
                waters = list(spread([place], board.sea_beside, _PROVINCE))
                pad.send([unit], move=rng.choice(waters), stance="aggressive")
            elif unit.type in rules.aircraft and not pad.send([unit], support=goal):
                pad.send([unit], recon=rng.choice(board.beside[place]))
    return pad.sheet()
