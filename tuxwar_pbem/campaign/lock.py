"""Holding a file's lock against other processes."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

_POLL_SECONDS = 0.05


def take(file: Path, seconds: float) -> Callable[[], None]:
    """Give what lets go of it, or raise TimeoutError.

    The library takes a tenth of an idle tick to load, so it is left for the systems and drives that have no `flock`.
    """
    if sys.platform != "win32" and (handle := _flocked(file, time.monotonic() + seconds)) is not None:
        return lambda: os.close(handle)

    from filelock import FileLock

    lock = FileLock(file, mode=0o600)
    lock.acquire(timeout=seconds)
    return lock.release


def _flocked(file: Path, until: float) -> int | None:
    import fcntl

    while True:
        handle = os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if not isinstance(error, BlockingIOError):
                os.close(handle)
                return None
        else:
            # Whoever held it may have deleted the file.
            if os.fstat(handle).st_nlink:
                return handle
        os.close(handle)
        if time.monotonic() >= until:
            raise TimeoutError(file)
        time.sleep(_POLL_SECONDS)
