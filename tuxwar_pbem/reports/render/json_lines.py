"""JSON with a record to a line, which people can read and search, at little more than its least size."""

from collections.abc import Iterable

import msgspec


def json_file(value: object) -> bytes:
    """The keys at the top have a line each, and so has each record of a list or a mapping beneath them."""
    top = msgspec.json.decode(msgspec.json.encode(value), type=dict[str, msgspec.Raw])
    return _lines(b"{}", (_entry(key, _opened(bytes(inner))) for key, inner in top.items()), b"") + b"\n"


def _opened(data: bytes) -> bytes:
    if data.startswith(b"[{"):
        return _lines(b"[]", map(bytes, msgspec.json.decode(data, type=list[msgspec.Raw])), b" ")
    if data.startswith(b'{"'):
        entries = msgspec.json.decode(data, type=dict[str, msgspec.Raw]).items()
        return _lines(b"{}", (_entry(key, bytes(inner)) for key, inner in entries), b" ")
    return data


def _entry(key: str, data: bytes) -> bytes:
    return msgspec.json.encode(key) + b": " + data


def _lines(brackets: bytes, items: Iterable[bytes], indent: bytes) -> bytes:
    inside = b",".join(b"\n " + indent + item for item in items)
    return brackets[:1] + inside + b"\n" + indent + brackets[1:]
