"""Seeded games between random players, played straight through the engine."""

from dataclasses import dataclass
from functools import cache
from random import Random

from tuxwar_pbem.bots.random_bot import random_sheet
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.questions import Choice, Result, TurnSettings
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.turn.opening import opening
from tuxwar_pbem.turn.sequence import Paused, play

scenario = cache(read_scenario)


@dataclass
class Turn:
    """One turn, played to its end. Where it pauses, standing orders and the automatic rules answer."""

    rules: object
    seed: str
    before: object
    sheets: dict
    options: TurnSettings

    def __post_init__(self):
        self.checked = {
            side: check(view_of(self.rules, self.before, (), side), sheet) for side, sheet in self.sheets.items()
        }
        plans = {side: each.plan for side, each in self.checked.items()}
        self.rounds, answers = [], {}
        while isinstance(
            played := play(self.rules, self.before, plans, SeededDice(self.seed), answers, self.options), Paused
        ):
            self.rounds.append(played.questions)
            answers |= {q.key: q.standing if isinstance(q, Choice) else Result() for q in played.questions}
        self.after, self.events = played.state, played.events

    def view(self, side):
        return view_of(self.rules, self.after, self.events, side)


def sheets_for(rules, state, rng, bot=random_sheet):
    return {side: bot(view_of(rules, state, (), side), rng) for side in state.world.relations if side in rules.players}


def turns(name, seed, most, options=TurnSettings(), bot=random_sheet):  # noqa: B008
    """The turns of one game."""
    rules, state, rng = scenario(name).rules, opening(scenario(name)), Random(seed)
    while state.turn < most and not state.world.ending:
        turn = Turn(rules, str(seed), state, sheets_for(rules, state, rng, bot), options)
        yield turn
        state = turn.after
