"""Whole `tuxwar` processes, on stored campaigns of the Tux War."""

from functools import partial
from random import Random

from benchmarks.campaigns import MID_GAME, TWO_PLAYERS, campaign, mid_game, next_turn, tuxwar
from benchmarks.measuring import TUXWAR, Bench, Figure, time_ratio
from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.campaign.folder import reading
from tuxwar_pbem.game.units import by_hex
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Sheet

_YOUNG, _OLD = 2, 200


def run(bench: Bench) -> list[Figure]:
    turns = [partial(next_turn, bench, mid_game(bench, mail=mail)) for mail in (False, True)]
    files, mail, imports = bench.medians([*turns, bench.imports])
    return [
        time_ratio(f"`run`, turn {MID_GAME} of the Tux War, against the imports", files.seconds, imports.seconds, 3),
        time_ratio("The same, with mail for two players", mail.seconds, imports.seconds, 5),
    ]


def tick(bench: Bench) -> list[Figure]:
    if not (folder := bench.folder / "idle").exists():
        tuxwar("run", campaign(folder, _YOUNG, *TWO_PLAYERS))
    idle, imports = bench.medians([partial(bench.cost, *TUXWAR, "tick", folder), bench.imports])
    assert reading(folder).head.turn == _YOUNG
    return [time_ratio("An idle `tick`, against the imports", idle.seconds, imports.seconds, 1.1)]


def age(bench: Bench) -> list[Figure]:
    folders = [campaign(bench.folder / f"turn-{n}", n, *TWO_PLAYERS, player=_patrol) for n in (_OLD, _YOUNG)]
    late, early = bench.medians([partial(next_turn, bench, folder) for folder in folders])
    return [time_ratio(f"`run`, turn {_OLD} against turn {_YOUNG}", late.seconds, early.seconds, 1.2)]


def _patrol(view: View, _rng: Random) -> Sheet:
    """Keep the game at one size: each city's spare troops step out and back, and nothing is bought."""
    pad, board, cities = Pad(view), view.rules.map, view.cities
    for place, stack in by_hex(unit for unit in view.units if unit.type in view.rules.troops).items():
        beside = board.land_beside[place]
        if place in cities:
            spare, goals = stack[1:], [each for each in beside if each not in view.world.owners]
        else:
            spare, goals = stack, [each for each in beside if each in cities]
        if spare and goals and view.turn > 0:
            pad.send(spare, move=goals[0])
    return pad.sheet()
