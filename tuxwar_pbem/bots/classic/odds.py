"""Guessing how a battle would go, from average dice."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Arm, Time


class Counter(Protocol):
    @property
    def type(self) -> str: ...
    @property
    def cv(self) -> int: ...


class Might(NamedTuple):
    cv: float
    fire: float
    """The hits that it scores in an average round."""

    def times(self, factor: float) -> "Might":
        return Might(self.cv * factor, self.fire * factor)


def fire_of(rules: Rules, block: Counter, target: Arm = Arm.GROUND) -> float:
    return block.cv * rules.units[block.type].hits.get(target, 0) / 6


def might_of(rules: Rules, blocks: Iterable[Counter], target: Arm = Arm.GROUND) -> Might:
    cv = fire = 0.0
    for block in blocks:
        cv += block.cv
        fire += fire_of(rules, block, target)
    return Might(cv, fire)


def best_time(rules: Rules) -> Time:
    """An attacker who has not won by the last round must leave, so it wants the longest battle."""
    return max(rules.combat.times, key=lambda time: rules.combat.times[time].rounds)


def prospects(rules: Rules, troops: Might, support: float, enemy: Might, *, cover: bool) -> float:
    """The losses that an assault should inflict, over those that make the defender break off. 1 is an even chance."""
    light, share = rules.combat.times[best_time(rules)], rules.combat.break_off / 100
    lost, dealt = enemy.fire, 0.0  # The defender is taken to be in ambush.
    for number in range(1, light.rounds + 1):
        lost += enemy.fire * max(1 - share, 1 - dealt / enemy.cv)
        hits = troops.fire * max(0, 1 - lost / troops.cv) + (support if 0 < light.aircraft_from <= number else 0)
        dealt += hits / 2 if cover or number == 1 else hits
        if lost >= troops.cv * (share + 0.15 * bool(support)):
            break
    return dealt / (enemy.cv * share)
