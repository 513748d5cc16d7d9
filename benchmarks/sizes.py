"""How heavy the mail is, and how fast a campaign's folder grows."""

from pathlib import Path

from benchmarks.campaigns import MID_GAME, campaign, copy_of, mid_game, tuxwar
from benchmarks.measuring import Bench, Figure
from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import changing, reading

_SETTLED = MID_GAME + 3
"""By now, one turn's sent mail is thinned as each new turn's is written."""


def measure(bench: Bench) -> list[Figure]:
    with copy_of(mid_game(bench, mail=True)) as folder:
        unsent = _growth(folder)
        report, welcome = _heaviest(folder, "report"), _heaviest(folder, "welcome")
        for turn in range(MID_GAME + 1, _SETTLED + 1):
            _send_all(campaign(folder, turn))
            sent = _growth(folder)
    growth = "The folder's growth in a turn, with mail for two"
    return [
        Figure("A report's mail", f"the heaviest up to turn {MID_GAME}", report / 1e3, 450, "KB"),
        Figure("A welcome", "the heavier of two", welcome / 1e3, 600, "KB"),
        Figure(growth, f"turn {_SETTLED}", sent / 1e3, 1200, "KB"),
        Figure("The same, if no mail is ever sent", f"turn {MID_GAME}", unsent / 1e3, 1200, "KB"),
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
