"""Reading a message that anyone may have sent."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from email.utils import getaddresses

from msgspec import Struct, structs

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail import markup, robots
from tuxwar_pbem.mail.fields import is_address, message_ids, one_line, thread
from tuxwar_pbem.mail.files import Sheet, sheets_in
from tuxwar_pbem.mail.lines import TOP_KEY, lines_of
from tuxwar_pbem.mail.parts import Part, decoded, text_in
from tuxwar_pbem.mail.quotes import own_lines, words_in
from tuxwar_pbem.mail.typed import sheet_in

__all__ = ["MOST_BYTES", "Incoming", "Sheet", "read_message"]

MOST_BYTES = 10 << 20
TYPED_NAME = "your mail"
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


class Incoming(Struct, frozen=True, kw_only=True):
    sender: str | None = None
    """The one From address, in lower case."""
    message_id: str | None = None
    references: tuple[str, ...] = ()
    """Oldest first. These and `message_id` have their brackets."""
    subject: str = ""
    robot: str | None = None
    """What it is, if it must get no answer."""
    bounce: bool = False
    bounced: tuple[str, ...] = ()
    attached: tuple[Sheet, ...] = ()
    typed: Sheet | None = None
    words: str = ""
    """Without quoted text or signature."""
    problem: str | None = None
    """Why some of the mail could not be read. Sheets found in the rest are still given."""


def read_message(data: bytes) -> Incoming:
    """Never raises, so that one bad message cannot hold up the rest."""
    try:
        return read_unguarded(data)
    except Exception:
        return Incoming(problem="The mail could not be read. Send the sheet in a new mail, by itself.")


def read_unguarded(data: bytes) -> Incoming:
    """The same without the safety net, which would hide faults from tests."""
    mail = Part(data[:MOST_BYTES])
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
        robot=robot,
        bounce=robot == robots.BOUNCE,
        bounced=robots.bounced_by(mail) if robot == robots.BOUNCE else (),
    )
    # What these hold is a copy of older mail.
    if not problems and robot not in (robots.BOUNCE, robots.DELAY, robots.RECEIPT, robots.OWN):
        found = _with_contents(found, mail, problems)
    return structs.replace(found, problem=next(iter(problems), None))


@contextlib.contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        problems.append(str(error))


def _sender(mail: Part) -> str | None:
    # Comments nest, and the parser follows them by recursion.
    if len(mail.headers("from")) != 1 or mail.header("from").count("(") > 20 or mail.header("from").count(":") > 20:
        return None
    addresses = {address.lower() for _, address in getaddresses([mail.header("from")]) if "@" in address}
    return next(filter(is_address, addresses), None) if len(addresses) == 1 else None


def _with_contents(found: Incoming, mail: Part, problems: list[str]) -> Incoming:
    attached: list[Sheet] = []
    for part in mail.walk():
        if part.type in _ENCRYPTED:
            problems.append("The mail is encrypted or sealed. Send it again without encryption or signing.")
        elif not _is_text(part):
            with _noting(problems):
                attached += sheets_in(part)
    words, typed = "", None
    with _noting(problems):
        words, typed = _written(mail)
    sheet = Sheet(TYPED_NAME, typed.encode()) if typed else None
    return structs.replace(found, attached=tuple(dict.fromkeys(attached)), typed=sheet, words=words)


def _is_text(part: Part) -> bool:
    # A multipart whose boundary is missing shows as text in a mail client.
    broken = part.type.startswith("multipart/") and not part.children
    return (part.type in ("text/plain", "text/html") or broken) and not part.is_file


def _written(mail: Part) -> tuple[str, str | None]:
    """The sender's words and typed sheet. The plain text leads, and its HTML twin settles doubts."""
    plain, rich = _texts(mail, html=False), _texts(mail, html=True)
    own = own_lines(_lines(plain))
    words, sheet = words_in(own), sheet_in(own)
    if rich == plain:
        return words, sheet
    try:
        rich_lines = _lines(rich)
    except Refused:
        if words:
            return words, sheet
        raise
    rich_own = own_lines(rich_lines)
    words, rich_sheet = words or words_in(rich_own), sheet_in(rich_own)
    if sheet is None or (rich_sheet and _has_fewer_breaks(rich_sheet, sheet)):
        return words, rich_sheet
    if rich_sheet is None:
        # Some clients mark a quotation in the HTML alone.
        quoted = {"".join(line[1:].split()) for line in rich_lines if line.startswith(">")}
        if all("".join(line.split()) in quoted for line in sheet.split("\n") if TOP_KEY.match(line)) and quoted:
            return words_in(rich_own), None
    return words, sheet


def _has_fewer_breaks(one: str, other: str) -> bool:
    """Whether `one` has all the words of `other` on fewer lines, as when only `other` was wrapped."""
    counts = [sum(map(bool, text.split("\n"))) for text in (one, other)]
    return Counter(one.split()) >= Counter(other.split()) and counts[0] < counts[1]


def _texts(part: Part, *, html: bool) -> list[Part]:
    """The parts that make up the mail's text, taking HTML or not wherever there is a choice."""
    if not part.children:
        return [part] if _is_text(part) else []
    groups = [group for child in part.children if (group := _texts(child, html=html))]
    if part.type == "multipart/alternative" and groups:
        return next((group for group in groups if any(each.type == "text/html" for each in group) == html), groups[0])
    return [each for group in groups for each in group]


def _lines(parts: list[Part]) -> list[str]:
    texts = [text_in(part.content(), part.param("charset")) for part in parts]
    if any(part.type == "text/html" for part in parts):
        # As one page, since Apple Mail breaks the page at each attachment, even inside a quotation.
        pages = [
            text if part.type == "text/html" else markup.page_of(text) for part, text in zip(parts, texts, strict=True)
        ]
        return lines_of(markup.text_of("<br>".join(pages)))
    flowed, delsp = (
        any(part.param(name).lower() == value for part in parts)
        for name, value in (("format", "flowed"), ("delsp", "yes"))
    )
    return lines_of("\n\n".join(texts), flowed=flowed, delsp=delsp)
