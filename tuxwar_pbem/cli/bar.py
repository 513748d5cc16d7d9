"""A progress bar, on a terminal only. It leaves nothing behind."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tuxwar_pbem.umpire.progress import WATCHER

_WIDTH = 24


class _Bar:
    def __init__(self) -> None:
        self._line = ""

    def draw(self, work: str, done: int, total: int) -> None:
        self._show(f"{work}  [{'#' * (_WIDTH * done // total):-<{_WIDTH}}]  {done}/{total}" if done < total else "")

    def erase(self) -> None:
        self._show("")

    def _show(self, line: str) -> None:
        if line != self._line:
            with suppress(OSError):  # A terminal that has gone must not cost the work.
                print(f"\r{line:{len(self._line)}}\r", end="", file=sys.stderr, flush=True)
        self._line = line


BAR = _Bar()


@contextmanager
def progress_shown() -> Iterator[None]:
    token = WATCHER.set(BAR.draw if sys.stderr and sys.stderr.isatty() else None)
    try:
        yield
    finally:
        BAR.erase()
        WATCHER.reset(token)
