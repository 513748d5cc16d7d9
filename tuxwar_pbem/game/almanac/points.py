"""The score. It is public, so anyone can work this out."""

from typing import NamedTuple

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.game.world import World


class Score(NamedTuple):
    side: str
    earned: int
    """Kept for good."""
    held: int
    """For cities that count only while they are owned."""
    income: int
    """What its cities will add each turn."""

    @property
    def total(self) -> int:
        return self.earned + self.held


def score_of(rules: Rules, world: World, side: str) -> Score:
    tables = (rules.points.holding, rules.points.each_turn) if rules.points else ({}, {})
    held, income = (sum(n for city, n in each.items() if world.owners[rules.map.at(city)] == side) for each in tables)
    return Score(side, world.points.get(side, 0), held, income)


def standings(rules: Rules, world: World) -> list[Score]:
    """The sides still playing, the leader first; empty if the scenario has no points."""
    scores = (score_of(rules, world, side) for side in world.relations if rules.points and side in rules.players)
    return sorted(scores, key=lambda score: (-score.total, score.side))


def worth_in_words(rules: Rules, place: Place) -> str:
    """What a city scores for its owner, such as `2 points a turn`; empty if nothing."""
    tables = {"a turn": rules.points.each_turn, "while it is held": rules.points.holding} if rules.points else {}
    name = rules.map.name(place)
    return listed(f"{counted(each[name], 'point')} {when}" for when, each in tables.items() if each.get(name))
