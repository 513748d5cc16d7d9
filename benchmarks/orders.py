"""Orders adjudicated a second, against the `diplomacy` package."""

import gc
import pickle
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import Random
from time import perf_counter, process_time

import click

from benchmarks.measuring import Bench, Cost, Figure

_GAMES = 20
_TURNS = 50


class _Watch:
    """Adds up the time spent inside `with`."""

    clock = cpu = 0.0

    def __enter__(self) -> None:
        self.clock, self.cpu = self.clock - perf_counter(), self.cpu - process_time()

    def __exit__(self, *_: object) -> None:
        self.clock, self.cpu = self.clock + perf_counter(), self.cpu + process_time()


def measure(bench: Bench) -> list[Figure]:
    if find_spec("diplomacy") is None:
        raise click.ClickException('The `orders` benchmark needs the diplomacy package: pip install ".[bench]"')
    if not (games := bench.folder / "games.pickle").exists():
        _record(games)

    def an_order(*args: Path) -> Cost:
        return bench.counted(*map(float, bench.python("-m", __name__, *args).split()))

    ours, theirs = (1 / cost.seconds for cost in bench.medians([partial(an_order, games), an_order]))
    measured = f"{ours:,.0f} against {theirs:,.0f}"
    return [Figure("Orders adjudicated a second, against `diplomacy`", measured, ours / theirs, 2, at_least=True)]


def _record(file: Path) -> None:
    """The bots' sheets are kept, so that another process can judge them with no route looked up beforehand."""
    from tuxwar_pbem.bots.classic.sheet import classic_sheet
    from tuxwar_pbem.engine.game import Game

    games = []
    for seed in range(_GAMES):
        game, turns = Game.new("tux-war", str(seed)), []
        while not game.over and game.turn <= _TURNS:
            rng = Random(f"{seed}/{game.turn}")
            turns.append({seat: classic_sheet(game.view(seat, post=False), rng) for seat in game.playing})
            game = game.step(turns[-1])
        games.append(turns)
    file.write_bytes(pickle.dumps(games))


def _tux_war(watch: _Watch, file: Path) -> int:
    """Checking, the turn and the Views are timed."""
    from tuxwar_pbem.engine.game import Game
    from tuxwar_pbem.orders.force import Force
    from tuxwar_pbem.reading.scenarios import read_scenario

    scenario, count = read_scenario("tux-war"), 0
    for seed, turns in enumerate(pickle.loads(file.read_bytes())):
        game = Game.new(scenario, str(seed))
        for sheets in turns:
            with watch:
                game = game.step(sheets)
                for seat in game.seats:
                    game.view(seat, post=False)
            assert game.played and not any(each.refused for each in game.played.checked.values())
            orders = (verdict.order for each in game.played.checked.values() for verdict in each.verdicts)
            count += sum(not isinstance(order, Force) or bool(order.route or order.task) for order in orders)
    return count


def _diplomacy(watch: _Watch) -> int:
    """Only setting and processing the orders is timed, and not choosing them."""
    from diplomacy import Game

    rng, count = Random(0), 0
    for _ in range(_GAMES):
        game = Game()
        for _ in range(_TURNS):
            if game.is_game_done:
                break
            legal = game.get_all_possible_orders()
            chosen = {
                power: [rng.choice(sorted(legal[place])) for place in places if legal[place]]
                for power, places in game.get_orderable_locations().items()
            }
            count += sum(not order.endswith((" H", "WAIVE")) for orders in chosen.values() for order in orders)
            with watch:
                for power, orders in chosen.items():
                    game.set_orders(power, orders)
                game.process()
    return count


if __name__ == "__main__":
    gc.set_threshold(200_000)  # As the `tuxwar` command does. Both are given it.
    spent = _Watch()
    judged = _tux_war(spent, Path(sys.argv[1])) if sys.argv[1:] else _diplomacy(spent)
    print(spent.clock / judged, spent.cpu / judged)
