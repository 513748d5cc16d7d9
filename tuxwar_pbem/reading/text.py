"""From a file's bytes to plain text with Unix line ends."""

import codecs
import re
import unicodedata
from pathlib import Path

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.reading.faults import unreadable

MEGABYTE = 1 << 20

_NOT_TEXT = {
    b"{\\rtf": "rich text (RTF)",
    b"PK\x03\x04": "a Word, OpenDocument or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or other Office file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_PLAIN = "Save it as plain text; in TextEdit, choose Format, then Make Plain Text."
_LINE_END = lazy("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SPACE = lazy("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = lazy("[\xad\u200b\u200e\u200f\u2060\ufeff]|\x1a\\s*\\Z")
_CONTROL = lazy("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def read_bytes(path: Path, most: int = MEGABYTE) -> bytes:
    """At most one byte past the limit, which is enough for `decode` to refuse the file."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Refused(f"{path}: cannot be read ({error.strerror}). Check the file's name.") from error


def decode(data: bytes, file: str, most: int = MEGABYTE) -> str:
    """Take UTF-8, UTF-16 or Windows-1252, and any line ends and spaces."""
    for signature, kind in _NOT_TEXT.items():
        if data.removeprefix(codecs.BOM_UTF8).startswith(signature):
            raise unreadable(file, 1, f"This is {kind}, not plain text.", _PLAIN)
    if len(data) > most:
        raise unreadable(file, 1, f"The file is over the limit of {most // MEGABYTE} MB.", "Send a shorter one.")
    text = _characters(data, file)
    if not (plain := text.isascii() and text.replace("\n", "").isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", _SPACE.sub(" ", _LINE_END.sub("\n", text))))
    if text.lstrip().startswith("<") and re.match(r"\s*<(!doctype|html|\?xml)", text, re.IGNORECASE):
        raise unreadable(file, 1, "This is a web page or XML, not plain text.", _PLAIN)
    if not plain and (found := _CONTROL.search(text)):
        problem = f"There is a control character (U+{ord(found[0]):04X}) here."
        raise unreadable(file, text.count("\n", 0, found.start()) + 1, problem, "Delete it, and save as plain text.")
    return text


def _characters(data: bytes, file: str) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding is None and data[:400].count(0) > len(data[:400]) // 4:
        encoding = "utf-16-be" if data[0:400:2].count(0) > data[1:400:2].count(0) else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise unreadable(file, 1, f"The file is damaged {encoding.upper()} text.", "Save it as UTF-8.") from error
    # Line by line, since a file that was edited on two machines can hold both.
    return "".join(map(_either, data.splitlines(keepends=True)))


def _either(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
