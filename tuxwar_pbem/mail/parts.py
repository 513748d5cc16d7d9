"""A message's MIME parts.

The email package decodes each part, but the splitting is done here: its parser has no limits, and can take minutes.
"""

import codecs
import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import collapse_rfc2231_value

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail.charsets import text_in

MOST_PARTS = 200
MOST_DEPTH = 20
_MOST_HEAD = 128 << 10
_MOST_PART_HEAD = 8 << 10
_MOST_FIELD = 2_000

_HEAD = re.compile(rb"[!-9;-~]{1,200}+[ \t]*+:|\r*+\n")
_BLANK = re.compile(rb"^\r*+\n", re.MULTILINE)
_ENCODED_WORD = r"=\?[!->@-~]++\?[bBqQ]\?[ ->@-~]*+\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?>(?:\s*+{_ENCODED_WORD})*)")
_FIELD = re.compile(r"^([!-9;-~]++)[ \t]*+:(.*+(?>(?:\n[ \t].*+)*))", re.MULTILINE)


class MimePart:
    def __init__(self, data: bytes, default_type: str = "text/plain", most_head: int = _MOST_HEAD) -> None:
        head, self._body = _split(data)
        self._fields: dict[str, list[str]] = {}
        for name, value in _FIELD.findall(head[:most_head].decode(errors="replace")):
            self._fields.setdefault(name.lower(), []).append(re.sub("[\r\n]", "", value).strip())
        self._mime = Message()
        self._mime.set_default_type(default_type)
        for name in ("content-type", "content-disposition", "content-transfer-encoding"):
            if self.header(name):
                self._mime[name] = self.header(name)
        self.type = self._mime.get_content_type()
        self.name = decoded(self.param("filename", "content-disposition") or self.param("name"))
        self.is_file = bool(self.name) or self._mime.get_content_disposition() == "attachment"
        self.children: list[MimePart] = []

    def headers(self, name: str) -> list[str]:
        return self._fields.get(name.lower(), [])

    def header(self, name: str) -> str:
        return next(iter(self.headers(name)), "")[:_MOST_FIELD]

    def param(self, name: str, header: str = "content-type") -> str:
        try:
            return collapse_rfc2231_value(self._mime.get_param(name, "", header))
        except (ValueError, TypeError):
            return ""

    def content(self) -> bytes:
        self._mime.set_payload(self._body.decode("ascii", "surrogateescape"))
        data = self._mime.get_payload(decode=True)
        return data if isinstance(data, bytes) else b""

    def walk(self) -> Iterator["MimePart"]:
        """This part and those in it. An attached message is one part, and is not opened."""
        yield self
        for child in self.children:
            yield from child.walk()

    def open(self) -> None:
        """Find the parts within, or refuse if they are too many or too deep."""
        count, level = 0, [self]
        for _ in range(MOST_DEPTH + 1):
            for part in level:
                for piece in part._pieces():
                    if (count := count + 1) > MOST_PARTS:
                        raise Refused(f"The mail has over {MOST_PARTS} parts. Send the sheet in a new mail, by itself.")
                    default = "message/rfc822" if part.type == "multipart/digest" else "text/plain"
                    part.children.append(MimePart(piece, default, _MOST_PART_HEAD))
            if not (level := [child for part in level for child in part.children]):
                return
        raise Refused(f"The mail's parts are nested over {MOST_DEPTH} deep. Send the sheet in a new mail, by itself.")

    def _pieces(self) -> Iterator[bytes]:
        boundary = self.param("boundary").rstrip().encode(errors="replace")
        if not self.type.startswith("multipart/") or not boundary:
            return
        body, start = b"\n" + self._body, None
        for mark in re.finditer(rb"\n--%b(--)?[ \t\r]*+(?=\n|\Z)" % re.escape(boundary), body):
            if start is not None:
                yield body[start : mark.start()].removesuffix(b"\r")
            if mark[1]:
                return
            start = mark.end() + 1
        if start is not None:
            yield body[start:]


def _split(data: bytes) -> tuple[bytes, bytes]:
    data = data.removeprefix(codecs.BOM_UTF8)
    if data.startswith(b"From "):
        data = data.partition(b"\n")[2]
    if not _HEAD.match(data):
        return b"", data
    blank = _BLANK.search(data)
    return (data[: blank.start()], data[blank.end() :]) if blank else (data, b"")


def decoded(value: str) -> str:
    """A header's text without its encoded words."""
    if "=?" not in value:
        return value
    try:
        return _ENCODED_WORDS.sub(_words, value)
    except (ValueError, HeaderParseError):
        return value


def _words(found: re.Match[str]) -> str:
    pieces = decode_header(found[0])
    return "".join(text_in(data, (charset or "").partition("*")[0]) for data, charset in pieces if type(data) is bytes)
