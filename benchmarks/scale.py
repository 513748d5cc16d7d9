"""Adjudicating a huge scenario, against one a tenth of the size."""

import json
import pickle
import sys
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter

from benchmarks.continent import SIDES, continent, raids
from benchmarks.measuring import Bench, Figure, time_ratio
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.truth.events import Encounter
from tuxwar_pbem.turn.opening import opening
from tuxwar_pbem.turn.sequence import Played, play

_HUGE, _TENTH = (125, 80), (40, 25)
_TURN = 2
"""By now the armies have met, and there are still about as many units as at the start."""


def measure(bench: Bench) -> list[Figure]:
    peaks: list[float] = []

    def sample(file: Path) -> float:
        seconds, megabytes = map(float, bench.python("-m", __name__, file).split())
        peaks.append(megabytes)
        return seconds

    (huge, huge_size), (tenth, tenth_size) = _prepare(bench.folder, *_HUGE), _prepare(bench.folder, *_TENTH)
    large, small = bench.medians([partial(sample, huge), partial(sample, tenth)])
    return [
        time_ratio(f"Adjudicating {huge_size}, against {tenth_size}", large, small, 12),
        Figure("The larger one's memory", "peak of the process", max(peaks), 500, "MB"),
    ]


def adjudicate(rules: Rules, last: Played, sheets: list[Sheet]) -> Played:
    """Check the sheets, play the turn and make the new Views, as `run` does."""
    plans = {sheet.side: check(view_of(rules, last.state, last.events, sheet.side), sheet).plan for sheet in sheets}
    played = play(rules, last.state, plans, SeededDice("benchmark"))
    assert isinstance(played, Played)
    for side in plans:
        view_of(rules, played.state, played.events, side)
    return played


def _prepare(folder: Path, columns: int, rows: int) -> tuple[Path, str]:
    """Store a position with its sheets, and say how large a turn they make."""
    file = folder / f"continent-{columns}.yaml"
    file.write_text(json.dumps(continent(columns, rows), indent=1))
    scenario = read_scenario(str(file))
    rules, played = scenario.rules, Played(opening(scenario), ())
    while played.state.turn < _TURN:
        last, rng = played, Random(played.state.turn)
        sheets = [raids(view_of(rules, last.state, last.events, side), rng) for side in SIDES]
        played = adjudicate(rules, last, sheets)
    # A record is pickled without the tables that it has worked out, so each sample starts cold.
    (position := file.with_suffix(".pickle")).write_bytes(pickle.dumps((rules, last, sheets)))
    units, orders = sum(map(len, last.state.units.values())), sum(len(sheet.orders) for sheet in sheets)
    battles = sum(isinstance(event, Encounter) and event.battle is not None for event in played.events)
    return position, f"{columns * rows:,} hexes ({units:,} units, {orders:,} orders, {battles} battles)"


def _sample(file: Path) -> None:
    import resource

    rules, last, sheets = pickle.loads(file.read_bytes())
    assert not vars(rules.map)
    began = perf_counter()
    adjudicate(rules, last, sheets)
    seconds, peak = perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(seconds, peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6)


if __name__ == "__main__":
    _sample(Path(sys.argv[1]))
