"""Orders adjudicated a second, against the `diplomacy` package."""

import json
from importlib.util import find_spec
from random import Random
from time import perf_counter

import click

from benchmarks.measuring import TUXWAR, Bench, Figure

_GAMES = 20
_PHASES = 50
_BOTS = ("--bot", "monarchists=classic", "--bot", "republicans=classic")


def measure(bench: Bench) -> list[Figure]:
    if find_spec("diplomacy") is None:
        raise click.ClickException('The `orders` benchmark needs the diplomacy package: pip install ".[bench]"')

    def tux_war() -> float:
        run = json.loads(bench.python(*TUXWAR, "simulate", "--games", str(_GAMES), "--jobs", "1", "--json", *_BOTS))
        return float(run["orders"] / run["adjudication_seconds"])

    ours, theirs = bench.medians([tux_war, lambda: float(bench.python("-m", __name__))])
    measured = f"{ours:,.0f} against {theirs:,.0f}"
    return [Figure("Orders a second, against `diplomacy`", measured, ours / theirs, 1, at_least=True)]


def diplomacy_rate() -> float:
    """Only setting and processing the orders is timed, and not choosing them."""
    from diplomacy import Game

    rng, count, seconds = Random(0), 0, 0.0
    for _ in range(_GAMES):
        game = Game()
        for _ in range(_PHASES):
            if game.is_game_done:
                break
            legal = game.get_all_possible_orders()
            chosen = {
                power: [rng.choice(sorted(legal[place])) for place in places if legal[place]]
                for power, places in game.get_orderable_locations().items()
            }
            count += sum(not order.endswith((" H", "WAIVE")) for orders in chosen.values() for order in orders)
            began = perf_counter()
            for power, orders in chosen.items():
                game.set_orders(power, orders)
            game.process()
            seconds += perf_counter() - began
    return count / seconds


if __name__ == "__main__":
    print(diplomacy_rate())
