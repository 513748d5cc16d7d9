"""Whole `tuxwar` processes, on a campaign of a large club's size."""

from functools import partial
from pathlib import Path

from benchmarks.campaigns import campaign, copy_of, next_turn, scenario_option
from benchmarks.continent import SIDES, continent, raids
from benchmarks.measuring import TUXWAR, Bench, Cost, Figure, memory, time_ratio

_WHOLE, _TENTH = (100, 100), (40, 25)
_TURN = 2
"""By now the armies have met, and there are still about as many blocks as at the start."""


def run(bench: Bench) -> list[Figure]:
    turns = [partial(next_turn, bench, _continent(bench, *size)) for size in (_WHOLE, _TENTH)]
    whole, tenth, imports = bench.medians([*turns, bench.imports])
    work = f"`run` with {len(SIDES)} sides, 10,000 hexes and 1,600 blocks, against the imports, in CPU time"
    return [
        time_ratio(work, whole.cpu, imports.cpu, 45),
        memory(whole, 400),
        time_ratio("The same, against a tenth of the map and blocks", whole.cpu, tenth.cpu, 10),
    ]


def amend(bench: Bench) -> list[Figure]:
    folder = _continent(bench, *_WHOLE)

    def new_owner() -> Cost:
        with copy_of(folder) as copy:
            return bench.cost(*TUXWAR, "amend", copy, "owner", "City 1", SIDES[-1], "--reason", "Ceded")

    amending, turn = bench.medians([new_owner, partial(next_turn, bench, folder)])
    return [time_ratio("`amend owner` on 10,000 hexes, against a turn there", amending.seconds, turn.seconds, 0.1)]


def _continent(bench: Bench, columns: int, rows: int) -> Path:
    folder = bench.folder / f"continent-{columns}"
    return campaign(folder, _TURN, *scenario_option(folder, continent(columns, rows)), player=raids)
