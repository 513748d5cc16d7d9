"""One whole game between bots, in memory, and the tally of what happened in it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

from tuxwar_pbem.bots.roster import BOTS
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.battles import Battle
from tuxwar_pbem.game.hexes import Hex
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.world import Ending
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.check import Checked, check
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.sheet import as_text
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.truth.events import Encounter, Happening, Strike
from tuxwar_pbem.turn.opening import opening
from tuxwar_pbem.turn.sequence import Played, play
from tuxwar_pbem.umpire.invariants import broken


@dataclass(slots=True)
class Tally:
    """Counts that add up from game to game."""

    turns: int = 0
    orders: int = 0
    seconds: float = 0
    results: Counter[int] = field(default_factory=Counter)
    battles: Counter[Hex] = field(default_factory=Counter)
    built: Counter[str] = field(default_factory=Counter)
    fought: Counter[str] = field(default_factory=Counter)
    steps_taken: Counter[str] = field(default_factory=Counter)
    steps_lost: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.turns += other.turns
        self.orders += other.orders
        self.seconds += other.seconds
        for name in ("results", "battles", "built", "fought", "steps_taken", "steps_lost"):
            getattr(self, name).update(getattr(other, name))

    def note(self, events: Iterable[Happening]) -> None:
        for event in events:
            if isinstance(event, Encounter):
                self.results.update(event.results)
                if event.battle:
                    self.battles[event.hex] += 1
                    self._note_fire(event.battle)
            elif isinstance(event, Strike):
                self._note_fire(event)

    def _note_fire(self, fight: Battle | Strike) -> None:
        self.fought.update(fighter.type for fighter in fight.fighters if fighter.fought)
        for volley in fight.volleys:
            self.steps_taken[volley.type] += len(volley.steps)
            self.steps_lost.update(step.type for step in volley.steps)


@dataclass(slots=True)
class BotGame:
    seed: str
    turn: int = 0
    """The last turn that was begun."""
    ending: Ending | None = None
    tally: Tally = field(default_factory=Tally)
    refused: list[str] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)
    crash: str | None = None


def play_game(scenario: Scenario, bots: Mapping[str, str], turns: int, seed: str) -> BotGame:
    """Play until the game ends or `turns` turns are played, not counting the set-up. `bots` names each side's bot."""
    game = BotGame(seed)
    try:
        _play(game, scenario, bots, max(1, scenario.rules.start_turn) + turns - 1)
    except Exception as error:  # One game's crash is a finding, and must not cost the others.
        game.crash = f"{type(error).__name__}: {error}"
    return game


def _play(game: BotGame, scenario: Scenario, bots: Mapping[str, str], last_turn: int) -> None:
    rules, tally, dice = scenario.rules, game.tally, SeededDice(game.seed)
    played = Played(opening(scenario), ())
    while (state := played.state).turn < last_turn and not state.world.ending:
        game.turn = state.turn + 1
        began = perf_counter()
        views = [view_of(rules, state, played.events, side) for side in state.world.relations]
        tally.seconds += perf_counter() - began
        sheets = [BOTS[bots[view.side]](view, Random(f"{game.seed}/{view.side}/{game.turn}")) for view in views]
        began = perf_counter()
        checked = list(map(check, views, sheets))
        outcome = play(rules, state, {each.view.side: each.plan for each in checked}, dice)
        tally.seconds += perf_counter() - began
        assert isinstance(outcome, Played), "a turn paused, though nobody is to be asked anything"
        played = outcome
        tally.turns += game.turn > 0
        tally.note(played.events)
        for each in checked:
            _count_orders(game, each)
        game.broken += broken(rules, played.state, state)
        if game.broken:
            return  # Whatever followed would be played from an impossible position.
    game.ending = state.world.ending


def _count_orders(game: BotGame, checked: Checked) -> None:
    for verdict in checked.verdicts:
        order = verdict.order
        game.tally.orders += not isinstance(order, Force) or bool(order.route or order.task)
        if isinstance(order, Build):
            game.tally.built[order.type] += 1
        if verdict.refusal:
            written = as_text(verdict.written.fields)
            game.refused.append(f"turn {game.turn}, {checked.view.side}: {written}: {verdict.refusal}")
