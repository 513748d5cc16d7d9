"""The format that a JSON file says it has, read before the rest of it."""

import msgspec

from tuxwar_pbem.errors import Refused


class NewerFormat(Refused):
    """A later tuxwar wrote the file. It is not damaged, and its folder must be left untouched."""


class _Stamp(msgspec.Struct):
    format: int | msgspec.UnsetType = msgspec.UNSET


def format_of(data: bytes | str) -> int | None:
    found = msgspec.json.decode(data, type=_Stamp).format
    return None if found is msgspec.UNSET else found
