"""What it is worth to a side to own each place, in pp."""

from functools import cache
from math import fsum

from tuxwar_pbem.bots.planner.points import city_worths
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.victory import Owners, city_pp, goals_of, wanting
from tuxwar_pbem.game.view import View

VICTORY = 90.0
"""The last city that a goal needs."""
_STEEPNESS = 1.25
"""With n cities still wanted, the next is worth VICTORY over n to this power."""
_WON = 250.0
"""How much more it is worth for ending the game."""
_DENIAL, _SPOILING = 0.35, 0.9
"""What setting the enemy back counts for, beside coming nearer to a goal; and to a side that empty cities revert to."""
_LAST_STAND = 1.1
"""And for a city of the side's own with which an enemy would win."""
_CITY, _PP = 1.0, 3.0
"""A city for itself, and for each of its pp."""
_DEPOT = 12.0
"""Being able to build the whole counter mix. It is shared among the cities that build rules name."""
_CENTRE = 2.0
_UPKEEP = 0.7
"""The steps that a block loses in a turn of a hard war."""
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
        theirs = max(
            (_standing(rules, {**owners, city: each}, each) - _standing(rules, ours, each) for each in rivals),
            default=0,
        )
        usual = _SPOILING if rules.default_owner == side else _DENIAL
        worth[city] += theirs * (_LAST_STAND if theirs > _WON and owners[city] == side else usual)
    for each in (side, *enemies):
        for city, more in _depots(rules, owners, each).items():
            worth[city] += more if each == side else more / 2
    for city, more in city_worths(view).items():
        worth[city] += more
    return dict.fromkeys(board.centres, plunder * _CENTRE) | worth


def coveted(view: View) -> set[Place]:
    """The cities that stand between an enemy and its goals, by its shortest way to each."""
    rules, owners, enemies = view.rules, view.world.owners, view.world.enemies[view.side]
    lacking = (wanting(rules, owners, enemy, goal) for enemy in enemies for goal in goals_of(rules, enemy))
    return {city for cities in lacking for city in cities or ()}


def wealth(view: View, side: str) -> float:
    """A side's pp, over what it would take to keep its troops up to strength in a hard war."""
    rules = view.rules
    blocks = sum(count for code, count in rules.sides[side].mix.items() if code in rules.troops)
    upkeep = _UPKEEP * blocks * rules.production.step_cost
    return min(2.0, max(0.4, city_pp(rules, view.world.owners, side) / upkeep)) if upkeep else 2.0


def _standing(rules: Rules, owners: Owners, side: str) -> float:
    """Less than nothing by what the side still lacks for its goals."""
    lacking = (wanting(rules, owners, side, goal) for goal in goals_of(rules, side))
    return sum(_lack(len(cities)) for cities in lacking if cities is not None)


@cache
def _lack(cities: int) -> float:
    return -fsum(VICTORY / n**_STEEPNESS for n in range(1, cities + 1)) if cities else _WON


def _depots(rules: Rules, owners: Owners, side: str) -> dict[Place, float]:
    mix, worth = rules.sides[side].mix, dict[Place, float]()
    for rule in rules.sides[side].builds:
        share = sum(mix.get(code, 0) for code in rule.types) / max(1, sum(mix.values()))
        depots = [city for city in map(rules.map.at, rule.build_at) if city in rules.map.pp]
        for city in depots:
            others = sum(each != city and owners[each] == side for each in depots)
            worth[city] = worth.get(city, 0) + _DEPOT * share / (1 + others)
    return worth
