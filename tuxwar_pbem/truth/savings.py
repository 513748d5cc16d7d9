"""Who has what in the treasury."""

from collections.abc import Mapping

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.truth.state import State, Treasuries


def serving(rules: Rules, state: State, side: str, command: str) -> Seat:
    """A command's key, or the chief's if it has resigned or is no more."""
    gone = command not in rules.seats_of(side) or (command in state.generals and state.generals[command].resigned)
    return rules.chief(side) if gone else command


def savings_of(rules: Rules, state: State, side: str) -> dict[Seat, int]:
    """Each of a side's seats has its own. That of a command which has resigned, or is no more, falls to the chief."""
    savings = dict.fromkeys(rules.seats_of(side), 0)
    for seat, pp in state.treasury.get(side, {}).items():
        savings[serving(rules, state, side, seat)] += pp
    return savings


def without_empty(treasuries: Mapping[str, Mapping[Seat, int]]) -> Treasuries:
    return {side: {seat: pp for seat, pp in own.items() if pp} for side, own in treasuries.items() if any(own.values())}
