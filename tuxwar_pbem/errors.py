"""The ways that a command ends short of its work. Each message says what happened and what to do."""

import sys


class Refused(Exception):
    """Something cannot be done as asked."""

    status = 1


class TryLater(Refused):
    """A lock is held or a server is down; the same command may work later."""

    status = 75


def pasted(word: str) -> str:
    """A name or path as it can be pasted into the command that a message suggests."""
    if sys.platform == "win32":
        return f'"{word}"' if " " in word else word

    import shlex

    return shlex.quote(word)
