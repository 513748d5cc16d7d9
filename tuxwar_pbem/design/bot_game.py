"""One whole game between bots, in memory, and the tally of what happened in it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

from tuxwar_pbem.design.entrants import Entrant, Entrants, entrants
from tuxwar_pbem.design.invariants import broken
from tuxwar_pbem.engine.game import Game
from tuxwar_pbem.game.battles import Battle
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.world import Ending
from tuxwar_pbem.orders.build import Build
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.orders.commands.joint import CLASH
from tuxwar_pbem.orders.force import Force
from tuxwar_pbem.orders.reinforce import Reinforce
from tuxwar_pbem.orders.sheet import as_text
from tuxwar_pbem.truth.events import Encounter, Happening, Strike


@dataclass(slots=True)
class Tally:
    """Counts that add up from game to game."""

    turns: int = 0
    orders: int = 0
    seconds: float = 0
    results: Counter[int] = field(default_factory=Counter)
    battles: Counter[Place] = field(default_factory=Counter)
    built: Counter[str] = field(default_factory=Counter)
    fought: Counter[str] = field(default_factory=Counter)
    steps_taken: Counter[str] = field(default_factory=Counter)
    steps_lost: Counter[str] = field(default_factory=Counter)
    pp_had: Counter[str] = field(default_factory=Counter)
    pp_spent: Counter[str] = field(default_factory=Counter)
    times: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.turns += other.turns
        self.orders += other.orders
        self.seconds += other.seconds
        for name in (
            "results",
            "battles",
            "built",
            "fought",
            "steps_taken",
            "steps_lost",
            "pp_had",
            "pp_spent",
            "times",
        ):
            getattr(self, name).update(getattr(other, name))

    def note(self, events: Iterable[Happening]) -> None:
        for event in events:
            if isinstance(event, Encounter):
                self.results.update(event.results)
                if event.battle:
                    self.battles[event.hex] += 1
                    self.times[event.battle.time] += 1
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
    bots: dict[str, str] = field(default_factory=dict)
    """The label of each side's entrant."""


def play_game(scenario: Scenario, bots: Entrants, turns: int, seed: str) -> BotGame:
    """Play until the game ends or `turns` turns are played, not counting the set-up."""
    players = entrants(bots)
    game = BotGame(seed, bots={side: each.label for side, each in players.items()})
    try:
        _play(game, scenario, players, max(1, scenario.rules.start_turn) + turns - 1)
    except Exception as error:  # One game's crash is a finding, and must not cost the others.
        game.crash = f"{type(error).__name__}: {error}"
    return game


def _play(found: BotGame, scenario: Scenario, players: Mapping[str, Entrant], last_turn: int) -> None:
    game, tally = Game.new(scenario, found.seed), found.tally
    while game.turn <= last_turn and not game.over:
        found.turn, before = game.turn, game
        began = perf_counter()
        views = [game.view(seat, post=False) for seat in game.playing]
        tally.seconds += perf_counter() - began
        sheets = {v.seat: players[v.side].sheet(v, Random(f"{found.seed}/{v.side}/{game.turn}")) for v in views}
        began = perf_counter()
        game = game.step(sheets)
        tally.seconds += perf_counter() - began
        assert game.played and not game.questions, "a turn paused, though nobody is to be asked anything"
        tally.turns += found.turn > 0
        tally.note(game.events)
        for each in game.played.checked.values():
            _count_orders(found, each, fixed=players[each.view.side].of(each.view).fixed(found.turn) is not None)
        found.broken += broken(game.rules, game.state, before.state)
        if found.broken:
            return  # Whatever followed would be played from an impossible position.
    found.ending = game.state.world.ending


def _count_orders(game: BotGame, checked: Checked, *, fixed: bool) -> None:
    """A fixed sheet was written for a game that may have gone otherwise, so its refusals are no faults.

    Nor is an order that lost a clash with a teammate's.
    """
    if game.turn >= checked.view.rules.production.from_turn:
        spent = sum(order.cost for order in checked.plan.work if isinstance(order, Build | Reinforce))
        game.tally.pp_spent[checked.view.side] += spent
        game.tally.pp_had[checked.view.side] += spent + sum(
            checked.draft.pp.get(city, 0) for city in checked.view.own_cities
        )
    game.tally.built.update(order.type for order in checked.plan.work if isinstance(order, Build))
    for verdict in checked.verdicts:
        order = verdict.order
        game.tally.orders += not isinstance(order, Force) or bool(order.route or order.task)
        if verdict.refusal and not fixed and verdict.refusal.rule != CLASH:
            written = as_text(verdict.written.fields)
            game.refused.append(f"turn {game.turn}, {checked.view.seat}: {written}: {verdict.refusal}")
