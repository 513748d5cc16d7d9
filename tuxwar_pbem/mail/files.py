"""Choosing the attachments that are order sheets."""

import codecs
import re
from collections.abc import Iterator

from msgspec import Struct

from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.mail import markup, winmail
from tuxwar_pbem.mail.charsets import characters, text_in
from tuxwar_pbem.mail.fields import one_line
from tuxwar_pbem.mail.parts import MimePart
from tuxwar_pbem.mail.typed import is_order, is_sheet_line, looks_like_sheet

_MOST_READ = 64 << 10

_NEVER = re.compile(
    r"^\._|^(report|receipt)\b.*\.(json?|txt|html?)$"
    r"|\.(eml|msg|mbox|png|jpe?g|gif|svg|webp|heic|bmp|tiff?|asc|sig|p7[sm]|vcf|ics)$"
)
_DOCUMENT = re.compile(r"\.(rtf|docx?|odt|pages)$")
_SHEET = re.compile(r"\.ya?ml(\.txt)?$|^orders?(\b|[_\d])")
_NOT_FILES = ("message/", "multipart/", "application/applefile")
_OTHER_THINGS = re.compile(r"^(image|audio|video)/|signature|vcard|calendar|html")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class SheetFile(Struct, frozen=True):
    name: str
    data: bytes


def sheets_in(part: MimePart) -> Iterator[SheetFile]:
    """The sheets in one part that is not the mail's text."""
    if part.type.startswith(_NOT_FILES):
        return
    if part.type.endswith("ms-tnef") or part.name.lower() == "winmail.dat":
        files = [(name, data, "", "") for name, data in winmail.files_in(part.content())]
    else:
        files = [(part.name, part.content(), part.type, part.param("charset"))]
    for path, data, kind, charset in files:
        name = one_line(re.split(r"[/\\]", path)[-1][-120:], 120)
        if _NEVER.search(name.lower()):
            continue
        if _DOCUMENT.search(name.lower()):
            yield SheetFile(name, data)
        elif _SHEET.search(name.lower()) or "yaml" in kind or _reads_as_sheet(data, kind, charset):
            text = None if data.startswith(_MARKS) else characters(data, charset)
            yield SheetFile(name or "attachment", data if text is None else text.encode(errors="replace"))


def why_unread(part: MimePart) -> str | None:
    """For an attachment that gave no sheet, though its sender may think that it holds one."""
    name = part.name.lower()
    file = quoted(part.name) if name else "mail"
    remedy = "Attach the sheet itself, as orders.yaml, or paste it at the top of your mail."
    if part.type == "message/rfc822" or name.endswith((".eml", ".msg", ".mbox")):
        return f"The attached {file} was not read, since a forwarded mail may hold old orders. {remedy}"
    if name.endswith((".zip", ".7z", ".rar", ".gz", ".pdf", ".xls", ".xlsx", ".ods")):
        return f"The attached {file} was not read, since it is not plain text. {remedy}"
    if not name.endswith((".txt", ".html", ".htm")):
        return None
    text = text_in(part.content()[-_MOST_READ:], part.param("charset"))
    text = text if name.endswith(".txt") else markup.text_of(text)
    if looks_like_sheet(text) or any(is_order(line) and is_sheet_line(line) for line in text.splitlines()):
        return f"The attached {file} seems to have orders in it, but a report or a web page is never read. {remedy}"
    return None


def _reads_as_sheet(data: bytes, kind: str, charset: str) -> bool:
    text = text_in(data[:_MOST_READ], charset).lstrip("\ufeff").replace("\r", "\n")
    return not _OTHER_THINGS.search(kind) and looks_like_sheet(text)
