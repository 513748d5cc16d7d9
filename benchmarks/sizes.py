"""How heavy the mail is, and how fast a campaign's folder grows."""

from pathlib import Path

from benchmarks.campaigns import MID_GAME, copy_of, mid_game, tuxwar
from benchmarks.measuring import Bench, Figure
from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import reading


def measure(bench: Bench) -> list[Figure]:
    with copy_of(mid_game(bench, mail=True)) as folder:
        before = _bytes_in(folder)
        tuxwar("run", folder)
        growth = _bytes_in(folder) - before
        report, welcome = _heaviest(folder, "report"), _heaviest(folder, "welcome")
    return [
        Figure("A report's mail", f"the heaviest up to turn {MID_GAME}", report / 1e3, 450, "KB"),
        Figure("A welcome", "the heavier of two", welcome / 1e3, 600, "KB"),
        Figure("The folder's growth in a turn, with mail for two", f"turn {MID_GAME}", growth / 1e3, 1200, "KB"),
    ]


def _heaviest(folder: Path, kind: str) -> int:
    letters = [letter for letter in outbox.letters(reading(folder)) if letter.kind == kind]
    return max((folder / outbox.Tray.OUTBOX / letter.file).stat().st_size for letter in letters)


def _bytes_in(folder: Path) -> int:
    """A file with several names counts once."""
    files = (path.lstat() for path in folder.rglob("*") if not path.is_dir())
    return sum({file.st_ino: file.st_size for file in files}.values())
