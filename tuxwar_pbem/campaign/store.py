"""Changing several files of a folder all together or not at all.

New files are written under `.staging/N/`, with a list of where each belongs. Replacing the head file with one whose
serial is N commits them, and they are then moved into place. Whoever next takes the lock finishes the moves of a
change that was committed, and throws away one that was not.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

import msgspec

from tuxwar_pbem.campaign import lock
from tuxwar_pbem.campaign.paths import LOCK as LOCK
from tuxwar_pbem.campaign.paths import STAGING as STAGING
from tuxwar_pbem.campaign.paths import Outside, inside, is_plain
from tuxwar_pbem.errors import Refused, TryLater
from tuxwar_pbem.reading.bounds import too_large
from tuxwar_pbem.reading.text import MEGABYTE

HEAD = "head.json"
LOCK_WAIT_SECONDS = 5
MOST_BYTES = 512 * MEGABYTE
"""Of any one file. The largest are the archive, and the letters that carry it."""

_MOVES = "moves.json"
_MOST_MOVES_BYTES = 8 * MEGABYTE

_commits = 0


def commits() -> int:
    """How many changes this process has committed."""
    return _commits


@contextmanager
def locked(root: Path, *, wait: bool = True) -> Iterator[None]:
    file = inside(root, LOCK)
    with suppress(FileNotFoundError):
        # Taking the lock may empty the file, under each name that it has.
        if (found := file.stat()).st_nlink > 1 and found.st_size:
            raise Outside(f"{file} is not tuxwar's lock, but another file's second name. Delete it.")
    try:
        release = lock.take(file, LOCK_WAIT_SECONDS if wait else 0)
    except TimeoutError:
        raise TryLater(f"{root}: another tuxwar command is at work on this campaign. Try again shortly.") from None
    try:
        yield
    finally:
        release()


class Store:
    """Paths are relative to the folder, with forward slashes. Everything written is for its owner's eyes alone."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._files: dict[str, bytes] = {}
        self._moves: list[tuple[str, str]] = []
        self._unmoved: dict[str, str] = {}
        """Where each file or folder of a committed change still lies, for a reader that may not move it."""

    def path(self, path: str) -> Path:
        """Where a file is on disk. Every way into the folder is through here, and none leads out of it."""
        return inside(self.root, self._before_moves(path) if self._unmoved else path)

    def _before_moves(self, path: str) -> str:
        for target, source in reversed(self._unmoved.items()):
            if f"{path}/".startswith(f"{target}/"):
                return source + path.removeprefix(target)
            if f"{path}/".startswith(f"{source}/"):
                return f"{STAGING}/moved away"
        return path

    def see_as_settled(self, serial: int) -> None:
        """Read from now on as if `recover` had been called. Nothing may be committed afterwards."""
        self._unmoved = {target: source for source, target in self.waiting(serial)}

    def check_tree(self, folder: str) -> None:
        """Refuse a link or special file anywhere under a folder."""
        if (place := self.path(folder)).is_dir():
            with os.scandir(place) as entries:
                others = [each.name for each in entries if not each.is_file(follow_symlinks=False)]
            for name in filter(is_plain, others):
                self.check_tree(f"{folder}/{name}")

    def read(self, path: str, most: int = MOST_BYTES) -> bytes:
        """A file as it will be once this change is committed."""
        if path in self._files:
            return self._files[path]
        if (file := self.path(path)).stat().st_size > most:
            raise too_large(file, most)
        return file.read_bytes()

    def exists(self, path: str) -> bool:
        return path in self._files or self.path(path).exists()

    def names(self, folder: str) -> list[str]:
        """The files and folders that are stored in a folder, sorted, less hidden ones. Empty if it is missing."""
        place = self.path(folder)
        names = sorted(filter(is_plain, os.listdir(place))) if place.is_dir() else []
        return [name for name in names if self.exists(f"{folder}/{name}")] if self._unmoved else names

    def can_write(self, path: str) -> bool:
        try:
            self._check_target(path)
        except (OSError, Refused):
            return False
        return True

    def _check_target(self, path: str) -> None:
        """Whatever would stop a file from landing must be found before the change is committed."""
        folders = [self.root / folder for folder in PurePosixPath(path).parents]
        blocked = [file] if (file := self.path(path)).is_dir() else [each for each in folders if each.is_file()]
        if blocked:
            raise Refused(f"{blocked[0]} is in the way of {path}. Nothing was changed. Move it out of the campaign.")

    def write(self, path: str, data: bytes) -> None:
        self._files[path] = data

    def move(self, source: str, target: str) -> None:
        """Move a stored file or folder to a place where nothing is. Moves are made before any new file lands."""
        if (source, target) not in self._moves:
            self._moves.append((source, target))

    def move_now(self, source: str, target: str) -> None:
        """One rename needs no transaction."""
        here, there = self.path(source), self.path(target)
        _make_folder(there.parent)
        os.replace(here, there)

    def abandon(self) -> None:
        self._files, self._moves = {}, []

    def commit(self, serial: int, head: bytes) -> None:
        global _commits
        staging = self.path(f"{STAGING}/{serial}")
        try:
            for source, target in self._moves:
                self.path(source)
                self._check_target(target)
                if self.path(target).exists() and self.path(source).is_dir():
                    raise Refused(f"{self.root / target} is in the way. Nothing was changed. Move it elsewhere.")
            for path in self._files:
                self._check_target(path)
            _remove(staging, ignore_errors=True)
            _make_folder(staging)
            for number, data in enumerate(self._files.values()):
                _write(staging / str(number), data)
            _write(staging / _MOVES, msgspec.json.encode([self._moves, list(self._files)]))
            _write(staging / HEAD, head)
            _sync(staging)
            os.replace(staging / HEAD, self.path(HEAD))
            _commits += 1
        except OSError:
            _remove(staging.parent, ignore_errors=True)
            raise
        finally:
            self.abandon()
        _sync(self.root)
        self.recover(serial)

    @property
    def unsettled(self) -> bool:
        return self.path(STAGING).exists()

    def waiting(self, serial: int | None) -> list[tuple[str, str]]:
        """The moves that the change with this serial has yet to make."""
        staging = f"{STAGING}/{serial}"
        if not self.exists(listing := f"{staging}/{_MOVES}"):
            return []
        try:
            kind = tuple[list[tuple[str, str]], list[str]]
            moves, files = msgspec.json.decode(self.read(listing, _MOST_MOVES_BYTES), type=kind)
            waiting = [(source, target) for source, target in moves if not self.path(target).exists()]
            waiting += [(f"{staging}/{number}", path) for number, path in enumerate(files)]
            for _, target in waiting:
                self.path(target)
            return [(source, target) for source, target in waiting if self.path(source).exists()]
        except (msgspec.DecodeError, UnicodeDecodeError, Outside) as error:
            raise Refused(
                f"{self.root / listing} is no list of moves inside the campaign, so nothing was moved. Use a backup, "
                f"or delete {self.root / STAGING} and see whether `tuxwar verify` finds the rest whole. ({error})"
            ) from error

    def recover(self, serial: int | None) -> None:
        """Call with the lock held, and the serial of the head that stands."""
        waiting = self.waiting(serial)
        for source, target in waiting:
            self.move_now(source, target)
        for folder in {(self.root / target).parent for _, target in waiting}:
            _sync(folder)
        if (staging := self.path(STAGING)).is_dir():
            _remove(staging)
        else:
            staging.unlink(missing_ok=True)


def _remove(folder: Path, *, ignore_errors: bool = False) -> None:
    from shutil import rmtree  # It loads every compressor, which a command that changes nothing is spared.

    rmtree(folder, ignore_errors)


def _make_folder(path: Path) -> None:
    if not path.is_dir():
        _make_folder(path.parent)
        path.mkdir(mode=0o700)


def _write(path: Path, data: bytes) -> None:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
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
