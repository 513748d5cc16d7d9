"""How near each side is to its goals. Ownership is public, so anyone can work this out."""

from collections.abc import Mapping

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Goal, Rules
from tuxwar_pbem.game.words import counted, listed

Owners = Mapping[Place, str | None]


def goals_of(rules: Rules, side: str) -> list[Goal]:
    return [goal for goal in rules.victory.goals if goal.side in (None, side)]


def city_pp(rules: Rules, owners: Owners, side: str) -> int:
    return sum(pp for city, pp in rules.map.pp.items() if owners[city] == side)


def wanting(rules: Rules, owners: Owners, side: str, goal: Goal) -> list[Place] | None:
    """The fewest cities that a side must still take to reach a goal; None if the map cannot give it."""
    board = rules.map
    cities = {city for city in map(board.at, goal.own) if owners[city] != side}
    lacking = [[city for city in each if owners[city] != side] for each in board.board_cities.values()]
    if len(lacking) < goal.boards:
        return None
    cities.update(*sorted(lacking, key=len)[: goal.boards])
    if goal.pp:
        short = goal.pp - city_pp(rules, owners, side) - sum(board.pp[city] for city in cities)
        for city in sorted(board.pp, key=lambda city: -board.pp[city]):
            if short > 0 and owners[city] != side and city not in cities:
                cities.add(city)
                short -= board.pp[city]
        if short > 0:
            return None
    return sorted(cities)


def in_words(goal: Goal) -> str:
    """What a side must own, to follow a verb such as `own`."""
    parts = list(goal.own)
    if goal.boards:
        parts.append(f"every city of {counted(goal.boards, 'board')}")
    if goal.pp:
        parts.append(f"cities worth {goal.pp} pp{' in all' if parts else ''}")
    return listed(parts)
