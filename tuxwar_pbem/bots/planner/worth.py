"""What it is worth to a side to own each place, in pp."""

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.victory import Owners, goals_of, wanting
from tuxwar_pbem.game.view import View

VICTORY = 90.0
"""The last city that a goal needs."""
_STEEPNESS = 1.25
"""With n cities still wanted, the next is worth VICTORY over n to this power."""
_DENIAL = 0.6
"""What setting the enemy back counts for, beside coming nearer to a goal."""
_CITY, _PP = 2.0, 2.0
"""A city for itself, and for each of its pp."""
_DEPOT = 12.0
"""Being able to build the whole counter mix. It is shared among the cities that build rules name."""
_CENTRE = 2.5
_MANY_CITIES = 60
"""With more than this, only the cities that a goal names are weighed against it."""


def worths(view: View, plunder: float) -> dict[Place, float]:
    """For each city and resource centre, the difference between owning it and an enemy's owning it."""
    rules, side, owners = view.rules, view.side, view.world.owners
    board, enemies = rules.map, sorted(view.world.enemies[side])
    worth = {city: plunder * (_CITY + _PP * pp) for city, pp in board.pp.items()}
    named = {board.at(name) for goal in rules.victory.goals for name in goal.own}
    for city in worth if len(worth) <= _MANY_CITIES else sorted(named & worth.keys()):
        ours = {**owners, city: side}
        worth[city] += _standing(rules, ours, side) - _standing(rules, {**owners, city: None}, side)
        rivals = [each for each in enemies if each == owners[city]] or enemies
        worth[city] += _DENIAL * max(
            (_standing(rules, {**owners, city: each}, each) - _standing(rules, ours, each) for each in rivals),
            default=0,
        )
    for each in (side, *enemies):
        for city, more in _depots(rules, owners, each).items():
            worth[city] += more if each == side else more / 2
    return dict.fromkeys(board.centres, plunder * _CENTRE) | worth


def _standing(rules: Rules, owners: Owners, side: str) -> float:
    """Less than nothing by what the side still lacks for its goals."""
    lacking = (wanting(rules, owners, side, goal) for goal in goals_of(rules, side))
    return -sum(VICTORY / n**_STEEPNESS for cities in lacking for n in range(1, len(cities or ()) + 1))


def _depots(rules: Rules, owners: Owners, side: str) -> dict[Place, float]:
    mix, worth = rules.sides[side].mix, dict[Place, float]()
    for rule in rules.sides[side].builds:
        share = sum(mix.get(code, 0) for code in rule.types) / max(1, sum(mix.values()))
        depots = [city for city in map(rules.map.at, rule.build_at) if city in rules.map.pp]
        for city in depots:
            others = sum(each != city and owners[each] == side for each in depots)
            worth[city] = worth.get(city, 0) + _DEPOT * share / (1 + others)
    return worth
