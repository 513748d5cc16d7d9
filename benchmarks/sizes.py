"""How heavy the mail is, and how fast a campaign's folder grows."""

import shutil
from pathlib import Path
from statistics import mean

from benchmarks.campaigns import MID_GAME, TWO_PLAYERS, campaign, tuxwar
from benchmarks.measuring import Bench, Figure
from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import changing, reading

_SETTLED = 3
"""From this turn on, one turn's sent mail is thinned as each new turn's is written."""


def measure(bench: Bench) -> list[Figure]:
    shutil.rmtree(folder := bench.folder / "sent", ignore_errors=True)
    welcome = _heaviest(campaign(folder, 0, *TWO_PLAYERS), "welcome")
    growths, reports = [], []
    for turn in range(MID_GAME + 1):
        _send_all(campaign(folder, turn))
        growths.append(_growth(folder))
        reports.append(_heaviest(folder, "report"))
    growth, turns = mean(growths[_SETTLED:]), f"the mean of turns {_SETTLED} to {MID_GAME}"
    return [
        Figure("A report's mail", f"the heaviest up to turn {MID_GAME}", max(reports) / 1e3, 450, "KB"),
        Figure("A welcome", "the heavier of two", welcome / 1e3, 600, "KB"),
        Figure("The folder's growth in a turn, with mail for two", turns, growth / 1e3, 1200, "KB"),
    ]


def _growth(folder: Path) -> int:
    before = _bytes_in(folder)
    tuxwar("run", folder)
    return _bytes_in(folder) - before


def _send_all(folder: Path) -> None:
    """Leave the folder as a server's taking the mail would."""
    with changing(folder) as stored:
        for letter in outbox.letters(stored):
            outbox.shift(stored, letter, outbox.Tray.OUTBOX, outbox.Tray.SENT)


def _heaviest(folder: Path, kind: str) -> int:
    letters = [letter for letter in outbox.letters(reading(folder)) if letter.kind == kind]
    return max((folder / outbox.Tray.OUTBOX / letter.file).stat().st_size for letter in letters)


def _bytes_in(folder: Path) -> int:
    """A file with several names counts once."""
    files = (path.lstat() for path in folder.rglob("*") if not path.is_dir())
    return sum({file.st_ino: file.st_size for file in files}.values())
