"""Positions to give orders in."""

from functools import cache
from pathlib import Path

from tuxwar_pbem import Game

MAPS = Path(__file__).parents[2] / "maps"


@cache
def played(scenario, turns=0):
    """A game in which nobody has given an order."""
    if turns:
        return played(scenario, turns - 1).step({})
    return Game.new(MAPS / scenario if scenario.endswith(".yaml") else scenario, seed="page")
