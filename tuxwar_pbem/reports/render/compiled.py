"""Templates as compiled code, kept in the user's own cache so that each command need not compile them again."""

import marshal
import os
import stat
import sys
from contextlib import suppress
from hashlib import sha256
from importlib.util import MAGIC_NUMBER
from pathlib import Path

import jinja2
import platformdirs
from jinja2.bccache import Bucket, BytecodeCache

from tuxwar_pbem.version import __version__

_COMPILER = f"{MAGIC_NUMBER.hex()} {jinja2.__version__} {__version__}"
_SEAL_BYTES = sha256().digest_size
_MOST_BYTES = 2_000_000
_MOST_FILES = 500


class Compiled(BytecodeCache):
    """One file to a template. One that is stale, damaged or open to other users is as good as missing."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            file = _file_of(bucket)
            _need_private(file.parent.stat(), stat.S_IFDIR)
            _need_private(file.lstat(), stat.S_IFREG)
            with file.open("rb") as opened:
                _need_private(os.fstat(opened.fileno()), stat.S_IFREG)
                seal, code = opened.read(_SEAL_BYTES), opened.read(_MOST_BYTES)
            if seal == _seal(bucket, code):
                bucket.code = marshal.loads(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if len(code := marshal.dumps(bucket.code)) > _MOST_BYTES:
            return
        with suppress(OSError):
            file = _file_of(bucket)
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _need_private(file.parent.stat(), stat.S_IFDIR)
            draft = file.with_suffix(f".{os.urandom(8).hex()}.jinja")
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as opened:
                opened.write(_seal(bucket, code) + code)
            draft.replace(file)
            for old in sorted(file.parent.glob("*.jinja"), key=os.path.getmtime)[:-_MOST_FILES]:
                old.unlink()


def _entry(bucket: Bucket) -> str:
    """Code that was compiled outside the sandbox lacks its checks, so the two are never filed together."""
    return f"{_COMPILER} {bucket.environment.sandboxed} {bucket.key}"


def _file_of(bucket: Bucket) -> Path:
    try:
        folder = platformdirs.user_cache_path("tuxwar", appauthor=False) / "templates"
    except (KeyError, RuntimeError) as error:
        raise FileNotFoundError("this user has no home") from error
    if not folder.is_absolute():
        raise FileNotFoundError("the cache would lie in the working folder, which may be anybody's")
    return folder / f"{sha256(_entry(bucket).encode()).hexdigest()}.jinja"


def _seal(bucket: Bucket, code: bytes) -> bytes:
    return sha256(f"{_entry(bucket)} {bucket.checksum}".encode() + code).digest()


def _need_private(found: os.stat_result, kind: int) -> None:
    shared = sys.platform != "win32" and (found.st_uid != os.geteuid() or found.st_mode & 0o022)
    if shared or stat.S_IFMT(found.st_mode) != kind:
        raise PermissionError("another user could have written it")
