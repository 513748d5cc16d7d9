"""Checking one very long march on a very large map: the worse of rough country and open."""

from functools import partial
from random import Random

from benchmarks.campaigns import scenario_option, tuxwar
from benchmarks.continent import wilderness
from benchmarks.measuring import TUXWAR, Bench, Cost, Figure, memory, time_ratio
from tuxwar_pbem.game.map.grid import hex_at
from tuxwar_pbem.orders.routing import MOST_WAYPOINTS

_SIZE = 300


def measure(bench: Bench) -> list[Figure]:
    rng, checks = Random(0), []
    anywhere = [hex_at(rng.randint(1, _SIZE), rng.randint(1, _SIZE), 3) for _ in range(MOST_WAYPOINTS)]
    folders = [bench.folder / "rough", bench.folder / "open"]
    for folder in (each for each in folders if not each.exists()):
        tuxwar("new", folder, *scenario_option(folder, wilderness(_SIZE, rough=folder.name == "rough")))
    for waypoints in ([hex_at(_SIZE, _SIZE, 3)], anywhere):
        sheet = bench.folder / f"waypoints-{len(waypoints)}.yaml"
        sheet.write_text(f"side: west\nturn: 1\norders:\n  - {{units: [IN1], move: {waypoints}}}\n", encoding="utf-8")
        checks += (partial(bench.cost, *TUXWAR, "check", folder, sheet) for folder in folders)
    *costs, imports = bench.medians([*checks, bench.imports])
    across, about = (Cost(*map(max, *pair)) for pair in (costs[:2], costs[2:]))
    work = f"`check` of one order across {_SIZE} by {_SIZE} hexes, against the imports"
    return [
        time_ratio(work, across.seconds, imports.seconds, 5),
        memory(across, 200),
        time_ratio(f"The same, with {MOST_WAYPOINTS} waypoints", about.seconds, imports.seconds, 30),
        memory(about, 200),
    ]
