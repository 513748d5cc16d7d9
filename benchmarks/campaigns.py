"""Stored campaigns to measure commands on."""

import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from random import Random

from benchmarks.measuring import TUXWAR, Bench, Cost
from tuxwar_pbem.bots.opponent import opponent_sheet
from tuxwar_pbem.bots.writing import sheet_text
from tuxwar_pbem.campaign.folder import reading
from tuxwar_pbem.cli import main
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.umpire.views import current_view

Player = Callable[[View, Random], Sheet]

TWO_PLAYERS = ("--player", "monarchists=king@example.org", "--player", "republicans=red@example.org")
MID_GAME = 8


def tuxwar(*args: str | Path) -> None:
    with redirect_stdout(said := StringIO()), redirect_stderr(said):
        status = main(list(map(str, args)))
    assert status == 0, said.getvalue()


def campaign(folder: Path, turn: int, *options: str, player: Player = opponent_sheet) -> Path:
    """A campaign with every sheet in for a turn. One that was kept from an earlier run is used again."""
    if not folder.exists():
        tuxwar("new", folder, "--seed", "benchmark", *options)
    file = folder.with_suffix(".sheet.yaml")
    while True:
        stored = reading(folder)
        for side in stored.missing:
            view = current_view(stored, side)
            file.write_text(sheet_text(player(view, Random(f"{side}/{view.turn}"))), encoding="utf-8")
            tuxwar("submit", folder, file)
        if stored.head.turn + 1 >= turn:
            return folder
        tuxwar("run", folder)


def mid_game(bench: Bench, *, mail: bool) -> Path:
    return campaign(bench.folder / ("mail" if mail else "files"), MID_GAME, *TWO_PLAYERS * mail)


def scenario_option(folder: Path, scenario: dict[str, object]) -> tuple[str, str]:
    """Write a scenario beside the folder of its campaign."""
    (file := folder.with_suffix(".yaml")).write_text(json.dumps(scenario, indent=1), encoding="utf-8")
    return "--scenario", str(file)


@contextmanager
def copy_of(folder: Path) -> Iterator[Path]:
    """Hard links will do, since a stored file is replaced and never changed."""
    copy = folder.parent / "copy" / folder.name
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(folder, copy, copy_function=lambda source, link: Path(link).hardlink_to(source))
    yield copy
    shutil.rmtree(copy)


def next_turn(bench: Bench, folder: Path) -> Cost:
    """What `run` takes, on a copy."""
    with copy_of(folder) as copy:
        cost = bench.cost(*TUXWAR, "run", copy)
        assert reading(copy).head.turn == reading(folder).head.turn + 1
    return cost
