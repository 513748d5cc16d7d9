"""The files inside Outlook's winmail.dat (MS-OXTNEF).

Not read with tnefparse, which trusts the counts in the file: a few bytes can keep it busy until memory runs out.
"""

import re
import struct
from collections.abc import Iterator

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail.charsets import text_in

MOST_RECORDS = 1_000

_SIGNATURE = b"\x78\x9f\x3e\x22"
_RECORD = struct.Struct("<BHHI")
_NEW_FILE, _SHORT_NAME, _CONTENT, _PROPERTIES = 0x9002, 0x8010, 0x800F, 0x9005
# A property is its type, its number, a count of one, a length, and the value.
_LONG_NAME = re.compile(rb"([\x1e\x1f])\0\x07\x37\x01\0\0\0(.{4})", re.DOTALL)
_BINARY_CONTENT = re.compile(rb"(\x02)\x01\x01\x37\x01\0\0\0(.{4})", re.DOTALL)
_REMEDY = "Type the sheet in the mail itself, or set Outlook to send plain text or HTML, not rich text."


def files_in(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. An attached message is left out."""
    files: list[dict[int, bytes]] = []
    for code, value in _records(data):
        if code == _NEW_FILE:
            files.append({})
        elif files:
            files[-1][code] = value
    for records in files:
        properties = records.get(_PROPERTIES, b"")
        name = text_in(records.get(_SHORT_NAME, b""))
        if found := _LONG_NAME.search(properties):
            name = _value(found).decode("utf-16-le", "replace") if found[1] == b"\x1f" else text_in(_value(found))
        # An attached message is a winmail.dat of its own, among the properties.
        if _SIGNATURE not in properties:
            found = _BINARY_CONTENT.search(properties)
            yield name.rstrip("\0"), _value(found) if found else records.get(_CONTENT, b"")


def _value(found: re.Match[bytes]) -> bytes:
    return found.string[found.end() : found.end() + int.from_bytes(found[2], "little")]


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    damaged = Refused(f"Outlook wrapped the attachments in a winmail.dat that is damaged. {_REMEDY}")
    if not data.startswith(_SIGNATURE):
        raise damaged
    at = len(_SIGNATURE) + 2
    for _ in range(MOST_RECORDS + 1):
        if at + _RECORD.size > len(data):
            return
        _level, code, _kind, length = _RECORD.unpack_from(data, at)
        start = at + _RECORD.size
        if start + length > len(data):
            raise damaged
        yield code, data[start : start + length]
        # Past the checksum.
        at = start + length + 2
    raise Refused(f"Outlook's winmail.dat has over {MOST_RECORDS:,} parts. {_REMEDY}")
