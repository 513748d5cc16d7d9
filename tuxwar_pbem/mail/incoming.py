"""Reading a message that anyone may have sent."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial

from msgspec import Struct, structs

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail import markup, robots
from tuxwar_pbem.mail.charsets import page_in, text_in
from tuxwar_pbem.mail.fields import addresses, is_address, message_ids, one_line, thread
from tuxwar_pbem.mail.files import SheetFile, sheets_in, why_unread
from tuxwar_pbem.mail.lines import PRESS, TOP_KEY, lines_of
from tuxwar_pbem.mail.parts import MimePart, decoded
from tuxwar_pbem.mail.quotes import MailLine, marked, own_lines, words_in
from tuxwar_pbem.mail.quoting.known_text import Known
from tuxwar_pbem.mail.quoting.left_out import first_of, lost_orders, quoted_in_sheet, remarks_on
from tuxwar_pbem.mail.quoting.own_words import sifted
from tuxwar_pbem.mail.typed import sheet_in

__all__ = ["MOST_BYTES", "Incoming", "SheetFile", "read_message"]

MOST_BYTES = 10 << 20
TYPED_NAME = "your mail"
_MOST_REMARKS = 5
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


class Incoming(Struct, frozen=True, kw_only=True):
    sender: str | None = None
    """The one From address, in lower case."""
    message_id: str | None = None
    references: tuple[str, ...] = ()
    """Oldest first. These and `message_id` have their brackets."""
    subject: str = ""
    date: datetime | None = None
    """When it was written, by the sender's clock."""
    robot: str | None = None
    """What it is, if it must get no answer."""
    bounce: bool = False
    bounced: tuple[str, ...] = ()
    attached: tuple[SheetFile, ...] = ()
    typed: SheetFile | None = None
    words: str = ""
    """Without quoted text or signature."""
    lines: tuple[MailLine, ...] = ()
    """All of the text, with whose each line is."""
    doubtful: tuple[str, ...] = ()
    """Lines of the typed sheet that are marked as quoted, and are not in `typed`."""
    lost: tuple[str, ...] = ()
    """Other lines that may be orders, and are not in `typed`."""
    remarks: tuple[str, ...] = ()
    """Sentences that tell the sender what else was not read."""
    problem: str | None = None
    """Why some of the mail could not be read. Sheets found in the rest are still given."""


class _Body(Struct, frozen=True):
    lines: list[MailLine]
    words: str
    sheet: str | None
    struck: list[str]


def read_message(data: bytes, known: Known | None = None) -> Incoming:
    """Never raises, so that one bad message cannot hold up the rest. What is `known` is told for a quotation."""
    try:
        return read_unguarded(data, known)
    except Exception:
        return Incoming(problem="The mail could not be read. Send the sheet in a new mail, by itself.")


def read_unguarded(data: bytes, known: Known | None = None) -> Incoming:
    """The same without the safety net, which would hide faults from tests."""
    mail = MimePart(data[:MOST_BYTES])
    problems: list[str] = []
    with _noting(problems):
        if len(data) > MOST_BYTES:
            raise Refused(f"The mail is over the limit of {MOST_BYTES >> 20} MB. Send the sheet by itself.")
        mail.open()
    sender, subject = _sender(mail), one_line(decoded(mail.header("subject")), 200)
    robot = robots.robot_of(mail, sender, subject)
    found = Incoming(
        sender=sender,
        message_id=next(iter(message_ids(mail.header("message-id"))), None),
        references=thread(message_ids(" ".join([*mail.headers("references"), mail.header("in-reply-to")]))),
        subject=subject,
        date=_date(mail),
        robot=robot,
        bounce=robot == robots.BOUNCE,
        bounced=robots.bounced_by(mail) if robot == robots.BOUNCE else (),
    )
    # What these hold is a copy of older mail.
    if not problems and robot not in (robots.BOUNCE, robots.DELAY, robots.RECEIPT, robots.OWN):
        found = _with_contents(found, mail, problems, known)
    return structs.replace(found, problem=next(iter(problems), None))


@contextlib.contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        problems.append(str(error))


def _sender(mail: MimePart) -> str | None:
    # Comments nest, and the parser follows them by recursion.
    if len(mail.headers("from")) != 1 or mail.header("from").count("(") > 20 or mail.header("from").count(":") > 20:
        return None
    found = {address.lower() for address in addresses(mail.header("from"))}
    return next(filter(is_address, found), None) if len(found) == 1 else None


def _date(mail: MimePart) -> datetime | None:
    try:
        date = parsedate_to_datetime(mail.header("date"))
        date = (date if date.tzinfo else date.replace(tzinfo=UTC)).astimezone(UTC)
    except (ValueError, OverflowError, IndexError):
        return None
    return date if 1970 < date.year < 9000 else None


def _with_contents(found: Incoming, mail: MimePart, problems: list[str], known: Known | None) -> Incoming:
    attached: list[SheetFile] = []
    remarks: list[str] = []
    for part in mail.walk():
        if part.type in _ENCRYPTED:
            problems.append("The mail is encrypted or sealed. Send it again without encryption or signing.")
        elif not _is_text(part):
            with _noting(problems):
                attached += (sheets := list(sheets_in(part)))
                remarks += filter(None, [None if sheets else why_unread(part)])
    reader = partial(_body, known=known, has_file=bool(attached), in_letter=bool(PRESS.match(found.subject)))
    said = with_sheet = _Body([], "", None, [])
    with _noting(problems):
        said, with_sheet = _written(mail, reader)
    if with_sheet.struck:
        remarks.append(f"Left out, as it is hidden or struck through: {first_of(with_sheet.struck)}.")
    return structs.replace(
        found,
        attached=tuple(dict.fromkeys(attached)),
        typed=SheetFile(TYPED_NAME, with_sheet.sheet.encode()) if with_sheet.sheet else None,
        words=said.words,
        lines=tuple(said.lines),
        doubtful=tuple(quoted_in_sheet(with_sheet.lines)) if with_sheet.sheet else (),
        lost=tuple(lost_orders(with_sheet.lines, with_sheet.sheet, with_sheet.struck)) if with_sheet.sheet else (),
        remarks=(*remarks[:_MOST_REMARKS], *remarks_on(with_sheet.lines, with_sheet.sheet)),
    )


def _is_text(part: MimePart) -> bool:
    # A multipart whose boundary is missing shows as text in a mail client.
    broken = part.type.startswith("multipart/") and not part.children
    return (part.type in ("text/plain", "text/html") or broken) and not part.is_file


def _written(mail: MimePart, reader: Callable[[list[MimePart]], _Body]) -> tuple[_Body, _Body]:
    """The bodies that give the sender's words, and typed sheet. The plain text leads; its HTML twin settles doubts."""
    plain_parts, rich_parts = _texts(mail, html=False), _texts(mail, html=True)
    plain = reader(plain_parts)
    if rich_parts == plain_parts:
        return plain, plain
    try:
        rich = reader(rich_parts)
    except Refused:
        if plain.words:
            return plain, plain
        raise
    # Plain text cannot show what is hidden or struck through.
    if rich.struck:
        return rich, rich
    said = plain if plain.words else rich
    if plain.sheet is None:
        return said, rich if rich.sheet else said
    if rich.sheet:
        return said, rich if _has_fewer_breaks(rich.sheet, plain.sheet) else plain
    # Some clients mark a quotation in the HTML alone.
    quoted = {"".join(line.text[1:].split()) for line in rich.lines if line.text.startswith(">")}
    if quoted and all("".join(line.split()) in quoted for line in plain.sheet.split("\n") if TOP_KEY.match(line)):
        return rich, rich
    return said, plain


def _body(parts: list[MimePart], known: Known | None, *, has_file: bool, in_letter: bool) -> _Body:
    struck: list[str] = []
    lines = marked(_lines(parts, struck), in_letter=in_letter)
    lines = lines if known is None else sifted(lines, known, has_file=has_file)
    own = own_lines(lines)
    return _Body(lines, words_in(own), sheet_in(own), struck)


def _has_fewer_breaks(one: str, other: str) -> bool:
    """Whether `one` has all the words of `other` on fewer lines, as when only `other` was wrapped."""
    counts = [sum(map(bool, text.split("\n"))) for text in (one, other)]
    return Counter(one.split()) >= Counter(other.split()) and counts[0] < counts[1]


def _texts(part: MimePart, *, html: bool) -> list[MimePart]:
    """The parts that make up the mail's text, taking HTML or not wherever there is a choice."""
    if not part.children:
        return [part] if _is_text(part) else []
    groups = [group for child in part.children if (group := _texts(child, html=html))]
    if part.type == "multipart/alternative" and groups:
        return next((group for group in groups if any(each.type == "text/html" for each in group) == html), groups[0])
    return [each for group in groups for each in group]


def _lines(parts: list[MimePart], struck: list[str]) -> list[str]:
    texts = [
        (page_in if part.type == "text/html" else text_in)(part.content(), part.param("charset")) for part in parts
    ]
    if any(part.type == "text/html" for part in parts):
        # As one page, since Apple Mail breaks the page at each attachment, even inside a quotation.
        pages = [
            text if part.type == "text/html" else markup.page_of(text) for part, text in zip(parts, texts, strict=True)
        ]
        return lines_of(markup.text_of("<br>".join(pages), struck))
    flowed, delsp = (
        any(part.param(name).lower() == value for part in parts)
        for name, value in (("format", "flowed"), ("delsp", "yes"))
    )
    return lines_of("\n\n".join(texts), flowed=flowed, delsp=delsp)
