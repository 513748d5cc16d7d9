"""Templates as compiled code, which a campaign stores so that each command need not compile them again."""

import marshal
from collections.abc import Iterable
from hashlib import sha256
from importlib.util import MAGIC_NUMBER

import jinja2
import msgspec
from jinja2.bccache import Bucket, BytecodeCache

from tuxwar_pbem import __version__

_COMPILER = MAGIC_NUMBER + f"{jinja2.__version__} {__version__}".encode()
_SEAL_BYTES = sha256().digest_size


class Compiled(BytecodeCache):
    """Code is filed by a template's name and text, so a template that has been edited is never served stale."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return name

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := self._code.get(_entry(bucket.key, bucket.checksum)):
            bucket.code = marshal.loads(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        # Later versions of marshal give bytes that vary with the objects' reference counts.
        self._code[_entry(bucket.key, bucket.checksum)] = marshal.dumps(bucket.code, 2)

    def has(self, name: str, source: str) -> bool:
        return _entry(name, self.get_source_checksum(source)) in self._code

    def stored(self, sources: Iterable[tuple[str, str]]) -> bytes:
        """The code of some templates, each given by its name and text."""
        entries = [_entry(name, self.get_source_checksum(source)) for name, source in sources]
        body = msgspec.msgpack.encode({entry: self._code[entry] for entry in entries})
        return _seal(body) + body

    def restore(self, data: bytes) -> None:
        """Take in what `stored` gave, unless it is damaged or from another Python, Jinja or release."""
        seal, body = data[:_SEAL_BYTES], data[_SEAL_BYTES:]
        if seal == _seal(body):
            self._code |= msgspec.msgpack.decode(body, type=dict[str, bytes])


def _entry(name: str, checksum: str) -> str:
    return f"{checksum} {name}"


def _seal(body: bytes) -> bytes:
    return sha256(_COMPILER + body).digest()
