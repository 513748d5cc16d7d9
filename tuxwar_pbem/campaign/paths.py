"""The one check that a name stays inside its folder. A folder from another person is data, and so are its names."""

import os
import stat
import sys
from pathlib import Path

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.words import quoted

STAGING = ".staging"
LOCK = ".lock"

_ODD = lazy(r"[\x00-\x1f\\\ud800-\udfff" + (r":~]|[. ]$" if sys.platform == "win32" else "]"))
_JUNCTION = 0xA0000003


class Outside(Refused):
    """A name, link or special file that could lead out of the folder."""


def turn_name(turn: int, first_turn: int) -> str:
    """The name of a turn's folder."""
    return "opening" if turn < first_turn else f"{turn:03}"


def is_plain(name: str) -> bool:
    """Whether this can only be the name of one entry in a folder. Hidden ones, such as `.git`, are other programs'."""
    sound = name.replace(".", "").replace("-", "").isalnum() and not name.endswith(".")
    return bool(name) and not name.startswith(".") and (sound or not _ODD.search(name)) and len(name.encode()) <= 255


def inside(root: Path, path: str) -> Path:
    """Where a file or folder is or would be, if nothing on the way is a link. `root` itself may be one."""
    names = path.split("/")
    if not all(map(is_plain, names[1:] if names[0] in (STAGING, LOCK) else names)):
        raise Outside(
            f"{root}: a stored file names {quoted(path)}, which is no path inside the campaign, so it was not "
            "touched. tuxwar did not write that name: use a copy of the folder that you trust."
        )
    place = str(root)
    for name in names:
        try:
            found = os.lstat(place := os.path.join(place, name))
        except (FileNotFoundError, NotADirectoryError):
            break
        link = stat.S_ISLNK(found.st_mode) or getattr(found, "st_reparse_tag", 0) == _JUNCTION
        if link or not (stat.S_ISREG(found.st_mode) or stat.S_ISDIR(found.st_mode)):
            raise Outside(
                f"{place} is {'a link' if link else 'a device, pipe or socket'}, and tuxwar opens none inside a "
                "campaign. Delete it, or put a copy of the real file or folder in its place."
            )
    return root.joinpath(*names)
