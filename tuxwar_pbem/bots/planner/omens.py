"""What the events that a side has been foretold add to the worth of cities."""

from collections.abc import Mapping

from tuxwar_pbem.game.almanac.script import Scripted
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.view import View

_PP, _CV = 3.0, 1.0
"""A pp that a city yields every turn, and a point of CV, in the pp by which places are valued."""
_GATEWAY = 0.5
"""The share of some blocks' worth that lies in owning the city where they are due."""
_PATIENCE = 0.8
"""What an event counts for, for each turn that it lies ahead."""


def omens(view: View, point: float) -> Mapping[Place, float]:
    """`point` is the worth of a victory point."""
    board, found = view.rules.map, dict[Place, float]()
    for event in view.foretold:
        weight = (event.chance or 6) / 6 * _PATIENCE ** max(0, (event.turn or 0) - view.turn - 1)
        if event.taken:
            more = {board.at(event.taken): _at_stake(view, event, point)}
        else:
            more = {city: _PP * (pp - board.pp.get(city, 0)) for city, pp in event.pp.items()}
            for block in event.arrive:
                more[block.hex] = more.get(block.hex, 0) + _GATEWAY * _CV * block.cv
        for city in sorted(more.keys() & board.pp.keys()):
            found[city] = found.get(city, 0) + weight * more[city]
    return found


def _at_stake(view: View, event: Scripted, point: float) -> float:
    """What the side gains by taking the city, or would lose if an enemy took it."""
    world, board = view.world, view.rules.map
    sign = {**dict.fromkeys(world.enemies[view.side], -1), **dict.fromkeys(world.friends[view.side], 1)}
    gift = event.treasury + point * event.points + _CV * sum(block.cv for block in event.arrive)
    gain = gift * sum(sign.get(side, 0) for side in event.side)
    for city, pp in event.pp.items():
        gain += _PP * (pp - board.pp.get(city, 0)) * sign.get(world.owners.get(city) or "", 0)
    takes = world.owners[board.at(event.taken or "")] != view.side and (not event.by or view.side in event.by)
    return gain if takes else -gain
