"""What victory points and omens are worth to a side, in the pp by which places are valued."""

from tuxwar_pbem.bots.planner.omens import omens
from tuxwar_pbem.game.almanac.points import score_of, standings
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Goal
from tuxwar_pbem.game.victory import goals_of, points_short
from tuxwar_pbem.game.view import View

_STAKE = 150.0
"""What all the points that are still to be had from cities are worth together."""
_HORIZON = 10
"""The most turns for which a city's points are counted."""
_SOON = 3
_BATTLES = 4
"""How many battles a side expects to be fought in that time."""


def city_worths(view: View) -> dict[Place, float]:
    """With what has been foretold of them, though no omen makes a city worth less than nothing."""
    price = point_worth(view)
    worths = {city: points * price for city, points in _to_be_had(view).items()}
    for city, more in omens(view, price).items():
        worths[city] = worths.get(city, 0) + max(more, -view.rules.map.pp[city] / 2)
    return worths


def front_runner(view: View) -> str | None:
    """Once a third of the game is gone, the side that will have most points after the last turn, as things stand."""
    last = view.post.last_turn or view.rules.last_turn
    if not last or 3 * view.turn < last:
        return None
    scores = standings(view.rules, view.world)
    return max(scores, key=lambda score: score.total + score.income * (last - view.turn)).side if scores else None


def point_worth(view: View) -> float:
    points = view.rules.points
    if points is None:
        return 0
    return _STAKE / max(1, sum(_to_be_had(view).values()) + _BATTLES * (points.battle + points.block))


def within_reach(view: View, side: str) -> list[Goal]:
    """A side's goals, but for those whose points it will not have for some turns yet."""
    rules, soon = view.rules, _SOON * score_of(view.rules, view.world, side).income
    return [goal for goal in goals_of(rules, side) if points_short(rules, view.world, side, goal) <= soon]


def lead_won(before: View, after: View) -> int:
    """The points that a side and its allies have earned between two Views, less those that its enemies have."""
    world, earned = before.world, after.world.points
    gains = {side: earned.get(side, 0) - world.points.get(side, 0) for side in world.relations}
    return sum(gains[side] for side in world.friends[before.side]) - sum(gains[s] for s in world.enemies[before.side])


def _to_be_had(view: View) -> dict[Place, int]:
    rules, points = view.rules, view.rules.points
    if points is None:
        return {}
    last = view.post.last_turn or rules.last_turn
    turns = min(_HORIZON, last - view.turn) if last else _HORIZON
    if goals := [goal.points for goal in rules.victory.goals if goal.points]:
        racing = (score for score in standings(rules, view.world) if score.income)
        turns = min([turns, *(max(1, -((score.total - min(goals)) // score.income)) for score in racing)])
    cities = {*points.each_turn, *points.holding}
    return {rules.map.at(c): points.each_turn.get(c, 0) * turns + points.holding.get(c, 0) for c in sorted(cities)}
