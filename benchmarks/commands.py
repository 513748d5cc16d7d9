"""Whole `tuxwar` processes, on stored campaigns of the Tux War."""

import shutil
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from random import Random

from benchmarks.measuring import TUXWAR, Bench, Figure, time_ratio
from tuxwar_pbem.bots.opponent import opponent_sheet
from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.bots.writing import sheet_text
from tuxwar_pbem.campaign.folder import reading
from tuxwar_pbem.cli import main
from tuxwar_pbem.game.units import by_hex
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.umpire.views import current_view

Player = Callable[[View], Sheet]

_PLAYERS = ("--player", "monarchists=king@example.org", "--player", "republicans=red@example.org")
_MID_GAME = 8
_YOUNG, _OLD = 2, 200


def run(bench: Bench) -> list[Figure]:
    folders = [_new(bench.folder / "files"), _new(bench.folder / "mail", *_PLAYERS)]
    for folder in folders:
        _play_up_to(folder, _MID_GAME, _opponent)
    files, mail, imports = bench.medians([*(partial(_run, bench, folder) for folder in folders), bench.yardstick])
    return [
        time_ratio(f"`run`, turn {_MID_GAME}, against the imports", files, imports, 5),
        time_ratio("The same, with mail for two players", mail, imports, 5),
    ]


def tick(bench: Bench) -> list[Figure]:
    folder = _new(bench.folder / "idle", *_PLAYERS)
    _play_up_to(folder, _YOUNG, _opponent)
    _tuxwar("run", folder)
    idle, imports = bench.medians([partial(bench.seconds, *TUXWAR, "tick", folder), bench.yardstick])
    return [time_ratio("An idle `tick`, against the imports", idle, imports, 1.5)]


def age(bench: Bench) -> list[Figure]:
    old, young = _new(bench.folder / "old", *_PLAYERS), bench.folder / "young"
    _play_up_to(old, _YOUNG, _patrol)
    shutil.copytree(old, young)
    _tuxwar("run", old)
    _play_up_to(old, _OLD, _patrol)
    late, early = bench.medians([partial(_run, bench, old), partial(_run, bench, young)])
    return [time_ratio(f"`run`, turn {_OLD} against turn {_YOUNG}", late, early, 1.2)]


def _run(bench: Bench, folder: Path) -> float:
    """Time the next turn on a copy. Hard links will do, since a stored file is replaced and never changed."""
    copy = bench.folder / "copy" / folder.name
    shutil.copytree(folder, copy, copy_function=lambda source, link: Path(link).hardlink_to(source))
    seconds = bench.seconds(*TUXWAR, "run", copy)
    assert reading(copy).head.turn == reading(folder).head.turn + 1
    shutil.rmtree(copy)
    return seconds


def _tuxwar(*args: str | Path) -> None:
    with redirect_stdout(said := StringIO()), redirect_stderr(said):
        status = main(list(map(str, args)))
    assert status == 0, said.getvalue()


def _new(folder: Path, *options: str) -> Path:
    _tuxwar("new", folder, "--seed", "benchmark", *options)
    return folder


def _play_up_to(folder: Path, turn: int, player: Player) -> None:
    """Leave a campaign with every sheet in for a turn."""
    file = folder.with_suffix(".yaml")
    while True:
        campaign = reading(folder)
        for side in campaign.head.awaited:
            file.write_text(sheet_text(player(current_view(campaign, side))), encoding="utf-8")
            _tuxwar("submit", folder, file)
        if campaign.head.turn + 1 == turn:
            return
        _tuxwar("run", folder)


def _opponent(view: View) -> Sheet:
    return opponent_sheet(view, Random(f"{view.side}/{view.turn}"))


def _patrol(view: View) -> Sheet:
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
