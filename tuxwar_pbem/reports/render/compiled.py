"""Templates as compiled code, kept in the user's own cache so that each command need not compile them again."""

import marshal
from importlib.util import MAGIC_NUMBER

import jinja2
from jinja2.bccache import Bucket, BytecodeCache

from tuxwar_pbem.reports.render import own_cache
from tuxwar_pbem.version import __version__

_COMPILER = f"{MAGIC_NUMBER.hex()} {jinja2.__version__} {__version__}"


class Compiled(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        if code := own_cache.load(_entry(bucket), bucket.checksum):
            bucket.code = marshal.loads(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        own_cache.save(_entry(bucket), bucket.checksum, marshal.dumps(bucket.code))


def _entry(bucket: Bucket) -> str:
    """Code that was compiled outside the sandbox lacks its checks, so the two are never filed together."""
    return f"{_COMPILER} {bucket.environment.sandboxed} {bucket.key}"
