"""What the running command has stored so far, so that a late failure never asks for it to be done twice."""

from pathlib import Path
from typing import NamedTuple


class _Start(NamedTuple):
    folder: Path
    commits: int
    turn: int | None


_start: _Start | None = None


def watch(folder: Path | None) -> None:
    """Note how a campaign stands before the command works on it. With None, forget the last."""
    global _start
    _start = None
    if folder is not None:
        from tuxwar_pbem.campaign.store import commits

        _start = _Start(folder, commits(), _last_turn(folder))


def _last_turn(folder: Path) -> int | None:
    from tuxwar_pbem.campaign.folder import Campaign, clock

    try:
        return Campaign(folder, clock()).head.turn
    except Exception:
        # The command itself will say what is wrong with the folder.
        return None


def turn_at_start() -> int | None:
    """The last turn played as the command began, before it waited for any other."""
    return _start.turn if _start else None


def already_stored() -> str | None:
    """What to say with a failure if the command has committed a change; None if it has not."""
    if _start is None:
        return None
    from tuxwar_pbem.campaign.store import commits
    from tuxwar_pbem.errors import pasted

    if commits() == _start.commits:
        return None
    before, after, done = _start.turn, _last_turn(_start.folder), ""
    if after is not None and before is None:
        done = "The campaign was started. "
    elif after is not None and before is not None and after != before:
        done = f"Turn {after} was played. " if after > before else f"The game was rolled back to turn {after + 1}. "
    return (
        f"{done}What the command had done by then is stored, and need not be repeated. "
        f"To see where things stand: tuxwar status {pasted(str(_start.folder))}"
    )
