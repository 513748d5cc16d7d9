"""How near each side is to its goals. Ownership is public, so anyone can work this out."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from tuxwar_pbem.game.almanac.points import score_of
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Goal, Rules
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.game.world import World

Owners = Mapping[Place, str | None]
Team = tuple[str, ...]
"""Sides that would win together, by name. Most often there is one."""


def goals_of(rules: Rules, side: str) -> list[Goal]:
    return [goal for goal in rules.victory.goals if not goal.side or side in goal.sides]


def partners_of(rules: Rules, side: str) -> set[str]:
    """The other sides with which it shares a goal."""
    return {each for goal in goals_of(rules, side) for each in goal.sides} - {side}


def city_pp(rules: Rules, owners: Owners, *sides: str) -> int:
    return sum(pp for city, pp in rules.map.pp.items() if owners[city] in sides)


def points_of(rules: Rules, world: World, *sides: str) -> int:
    return sum(score_of(rules, world, side).total for side in sides)


def points_short(rules: Rules, world: World, side: str, goal: Goal) -> int:
    """The victory points that a side and its partners still lack for a goal."""
    team = [each for each in goal.sides or (side,) if each in world.relations]
    return max(0, goal.points - points_of(rules, world, *team)) if goal.points else 0


def teams(rules: Rules, world: World, sides: Iterable[str]) -> list[Team]:
    """Those who are counted together after the last turn: each largest group in which all stand with all.

    Two sides stand together if they are allied, or share a goal and are not at war. A side may be in several groups.
    """
    allies_count = rules.edition > 1 and not rules.victory.alone
    groups: list[Team] = [()]
    for side in sorted(sides):
        mates = (partners_of(rules, side) - world.enemies[side]) | (world.friends[side] if allies_count else set())
        groups = largest([*groups, *((*(each for each in group if each in mates), side) for group in groups)])
    return groups


def largest(groups: Iterable[Team]) -> list[Team]:
    """Leave out each group that is part of another."""
    members = {group: set(group) for group in groups}
    return sorted(group for group in members if not any(members[group] < other for other in members.values()))


@lru_cache(maxsize=1 << 8)
def owned_for(rules: Rules, *owners: tuple[Place, str | None]) -> tuple[tuple[str, Goal], ...]:
    """Each side and goal that is `wanting` no city. In most turns none has changed hands."""
    held = dict(owners)
    goals = ((side, goal) for side in sorted(rules.players) for goal in reversed(goals_of(rules, side)))
    return tuple((side, goal) for side, goal in goals if wanting(rules, held, side, goal) == [])


def wanting(rules: Rules, owners: Owners, side: str, goal: Goal) -> list[Place] | None:
    """The fewest cities that a side and its partners must still take for a goal; None if the map cannot give it."""
    board, team = rules.map, goal.sides or (side,)
    cities = {city for city in map(board.at, goal.own) if owners[city] not in team}
    lacking = [[city for city in each if owners[city] not in team] for each in board.board_cities.values()]
    if len(lacking) < goal.boards:
        return None
    cities.update(*sorted(lacking, key=len)[: goal.boards])
    if goal.pp:
        short = goal.pp - city_pp(rules, owners, *team) - sum(board.pp[city] for city in cities)
        for city in sorted(board.pp, key=lambda city: -board.pp[city]):
            if short > 0 and owners[city] not in team and city not in cities:
                cities.add(city)
                short -= board.pp[city]
        if short > 0:
            return None
    return sorted(cities)


def who_wins(rules: Rules, goal: Goal) -> str:
    """The start of a sentence that goes on with `by` and `aim`."""
    names = listed(f"the {rules.sides[side].name}" for side in goal.sides)
    return f"T{names[1:]} win{' together' * (len(goal.sides) > 1)}" if names else "Any side wins"


def aim(goal: Goal, own: str = "owning", have: str = "having") -> str:
    """All that a goal asks for, with its verbs: `owning Paris and having 20 victory points`."""
    parts = [f"{own} {cities}"] if (cities := in_words(goal)) else []
    return " and ".join([*parts, f"{have} {counted(goal.points, 'victory point')}"] if goal.points else parts)


def in_words(goal: Goal) -> str:
    """What a side must own, to follow a verb such as `own`."""
    parts = list(goal.own)
    if goal.boards:
        parts.append(f"every city of {counted(goal.boards, 'board')}")
    if goal.pp:
        parts.append(f"cities worth {goal.pp} pp{' in all' if parts else ''}")
    return listed(parts)
