"""Marching to the guns: who is near enough, and when they can come."""

from collections.abc import Iterable

from tuxwar_pbem.game.almanac.climate import Effects
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules


def in_earshot(rules: Rules, types: Iterable[str], start: Place, effects: Effects) -> list[Place]:
    """The places next door that troops could march to within a turn of this weather."""
    board, move = rules.map, max(1, min(rules.units[code].move for code in types) + effects.move)
    return [place for place in board.land_beside[start] if board.cost(start, place) <= move]


def first_round(rules: Rules, start: Place, place: Place) -> int:
    """The earliest round in which they can arrive: one later for each Move beyond the first."""
    return (rules.combat.guns.from_round if rules.combat.guns else 1) + rules.map.cost(start, place) - 1


def bound_of(rules: Rules, number: int) -> int:
    """The bound of a tabletop game with which a round begins."""
    return (number - 1) * (rules.combat.guns.bounds if rules.combat.guns else 1) + 1
