"""The rules as they stand, once amendments and events have changed a city's pp or a side's counter mix."""

from functools import lru_cache

from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.world import World


def rules_in(rules: Rules, world: World) -> Rules:
    """The same object if they differ in nothing, so that what is cached on it is kept."""
    if not world.pp and not world.mixes:
        return rules
    pp = tuple((city, now) for city, now in world.pp.items() if rules.map.pp.get(city, now) != now)
    mixes = tuple(
        (side, code, now)
        for side, mix in world.mixes.items()
        for code, now in mix.items()
        if code in rules.units and rules.sides[side].mix.get(code, 0) != now
    )
    return _changed(rules, pp, mixes) if pp or mixes else rules


@lru_cache(maxsize=8)
def _changed(rules: Rules, pp: tuple[tuple[Place, int], ...], mixes: tuple[tuple[str, str, int], ...]) -> Rules:
    board, sides = rules.map, dict(rules.sides)
    if worth := dict(pp):
        cities = {name: replace(city, pp=worth.get(city.hex, city.pp)) for name, city in board.cities.items()}
        board = replace(board, cities=cities)
    for side, code, count in mixes:
        sides[side] = replace(sides[side], mix=sides[side].mix | {code: count})
    return replace(rules, map=board, sides=sides)
