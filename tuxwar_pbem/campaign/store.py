"""Changing several files of a folder all together or not at all.

New files are written under `.staging/N/`, with a list of where each belongs. Replacing the head file with one whose
serial is N commits them, and they are then moved into place. Whoever next takes the lock finishes the moves of a
change that was committed, and throws away one that was not.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from tuxwar_pbem.errors import TryLater

HEAD = "head.json"
STAGING = ".staging"
LOCK = ".lock"
LOCK_WAIT_SECONDS = 5

_MOVES = "moves.json"


@contextmanager
def locked(root: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(root / LOCK, mode=0o600)
    try:
        lock.acquire(timeout=LOCK_WAIT_SECONDS)
    except Timeout:
        raise TryLater(f"{root}: another tuxwar command is at work on this campaign. Try again shortly.") from None
    try:
        yield
    finally:
        lock.release()


class Store:
    """Paths are relative to the folder, with forward slashes. Everything written is for its owner's eyes alone."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._files: dict[str, bytes] = {}
        self._moves: list[tuple[str, str]] = []

    def read(self, path: str) -> bytes:
        """A file as it will be once this change is committed."""
        return self._files[path] if path in self._files else (self.root / path).read_bytes()

    def exists(self, path: str) -> bool:
        return path in self._files or (self.root / path).exists()

    def write(self, path: str, data: bytes) -> None:
        self._files[path] = data

    def move(self, source: str, target: str) -> None:
        """Move a stored file or folder to a place where nothing is. Moves are made before any new file lands."""
        self._moves.append((source, target))

    def abandon(self) -> None:
        self._files, self._moves = {}, []

    def commit(self, serial: int, head: bytes) -> None:
        staging = self.root / STAGING / str(serial)
        try:
            _make_folder(staging)
            for number, data in enumerate(self._files.values()):
                _write(staging / str(number), data)
            _write(staging / _MOVES, msgspec.json.encode([self._moves, list(self._files)]))
            _write(staging / HEAD, head)
            _sync(staging)
            os.replace(staging / HEAD, self.root / HEAD)
        except OSError:
            shutil.rmtree(staging.parent, ignore_errors=True)
            raise
        finally:
            self.abandon()
        _sync(self.root)
        self.recover(serial)

    @property
    def unsettled(self) -> bool:
        return (self.root / STAGING).exists()

    def recover(self, serial: int | None) -> None:
        """Call with the lock held, and the serial of the head that stands."""
        staging = self.root / STAGING / str(serial)
        if (staging / _MOVES).exists():
            kind = tuple[list[tuple[str, str]], list[str]]
            moves, files = msgspec.json.decode((staging / _MOVES).read_bytes(), type=kind)
            waiting = [(self.root / a, self.root / b) for a, b in moves if not (self.root / b).exists()]
            waiting += [(staging / str(number), self.root / path) for number, path in enumerate(files)]
            for source, target in waiting:
                if source.exists():
                    _make_folder(target.parent)
                    os.replace(source, target)
            for folder in {target.parent for _, target in waiting}:
                _sync(folder)
        if self.unsettled:
            shutil.rmtree(staging.parent)


def _make_folder(path: Path) -> None:
    if not path.is_dir():
        _make_folder(path.parent)
        path.mkdir(mode=0o700)


def _write(path: Path, data: bytes) -> None:
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _sync(folder: Path) -> None:
    # Windows, and some network drives, cannot sync a folder.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
