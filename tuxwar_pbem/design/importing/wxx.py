"""Unpacking a Worldographer file, which is gzipped XML."""

import gzip
import io
import re
import zlib
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.reading.faults import unreadable
from tuxwar_pbem.reading.text import MEGABYTE

GZIP = b"\x1f\x8b"
MOST_UNPACKED = 64 * MEGABYTE
MOST_ELEMENTS = 500_000


def unpacked(data: bytes, file: str) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_UNPACKED + 1)
    except (OSError, EOFError, zlib.error):
        raise Refused(f"{file} is damaged or cut short, and cannot be unpacked. Save or copy it again.") from None
    if len(data) > MOST_UNPACKED:
        raise Refused(f"{file} unpacks to over the limit of {MOST_UNPACKED // MEGABYTE} MB. Import a part of the map.")
    return data


def is_xml(data: bytes) -> bool:
    return bool(re.match(rb"[\xff\xfe\xef\xbb\xbf\s]*<[?!a-z]", data[:200].replace(b"\0", b"")))


def read_xml(data: bytes, file: str) -> Element:
    """The root element. A document type is refused, and with it every entity."""
    wide = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-16-be" if data[:1] == b"\0" else "utf-16-le"
    text = data.decode(wide if 0 in data[:8] else "utf-8-sig", errors="replace")
    # XML 1.1 allows control characters, but expat reads only 1.0.
    text = re.sub(r"\A\s*<\?xml[^>]*>|&#(?:x0*1?[0-9a-fA-F]|0*[12]?[0-9]|0*3[01]);", " ", text)
    parser, builder, elements = expat.ParserCreate(), TreeBuilder(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements
        if (elements := elements + 1) > MOST_ELEMENTS:
            problem = f"This passes the limit of {MOST_ELEMENTS:,} XML elements."
            raise unreadable(file, parser.CurrentLineNumber, problem, "Import a part of the map.")
        builder.start(tag, attributes)

    def doctype(*_: object) -> None:
        problem = "XML with a DOCTYPE or entities is not read."
        raise unreadable(file, parser.CurrentLineNumber, problem, "Give the file as Worldographer saved it.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, builder.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        problem = f"The XML goes wrong here ({expat.ErrorString(error.code)})."
        raise unreadable(file, error.lineno, problem, "Save the map again.") from None
    return builder.close()
