"""Code that is slow to make, kept in the user's own cache. What is stale, damaged or open to others is missing."""

import os
import stat
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import platformdirs

_SEAL_BYTES = sha256().digest_size
_MOST_BYTES = 2_000_000
_MOST_FILES = 500


def load(entry: str, checksum: str) -> bytes | None:
    """One file to an entry. `checksum` stands for all that it was made from."""
    with suppress(OSError):
        file = _file_of(entry)
        _need_private(file.parent.stat(), stat.S_IFDIR)
        _need_private(file.lstat(), stat.S_IFREG)
        with file.open("rb") as opened:
            _need_private(os.fstat(opened.fileno()), stat.S_IFREG)
            seal, code = opened.read(_SEAL_BYTES), opened.read(_MOST_BYTES)
        if seal == _seal(entry, checksum, code):
            return code
    return None


def save(entry: str, checksum: str, code: bytes) -> None:
    if len(code) > _MOST_BYTES:
        return
    with suppress(OSError):
        file = _file_of(entry)
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _need_private(file.parent.stat(), stat.S_IFDIR)
        draft = file.with_suffix(f".{os.urandom(8).hex()}.code")
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as opened:
            opened.write(_seal(entry, checksum, code) + code)
        draft.replace(file)
        for old in sorted(file.parent.glob("*.code"), key=os.path.getmtime)[:-_MOST_FILES]:
            old.unlink()


def _file_of(entry: str) -> Path:
    try:
        folder = platformdirs.user_cache_path("tuxwar", appauthor=False) / "templates"
    except (KeyError, RuntimeError) as error:
        raise FileNotFoundError("this user has no home") from error
    if not folder.is_absolute():
        raise FileNotFoundError("the cache would lie in the working folder, which may be anybody's")
    return folder / f"{sha256(entry.encode()).hexdigest()}.code"


def _seal(entry: str, checksum: str, code: bytes) -> bytes:
    return sha256(f"{entry} {checksum}".encode() + code).digest()


def _need_private(found: os.stat_result, kind: int) -> None:
    shared = sys.platform != "win32" and (found.st_uid != os.geteuid() or found.st_mode & 0o022)
    if shared or stat.S_IFMT(found.st_mode) != kind:
        raise PermissionError("another user could have written it")
