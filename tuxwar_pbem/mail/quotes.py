"""Telling what a sender wrote from what they quoted, and from their signature."""

import re
from enum import Enum, auto

from msgspec import Struct

from tuxwar_pbem.mail.lines import ITEM, PRESS, PROSE_KEY, TOP_KEY, indent, was_wrapped

_QUOTED = re.compile(r"\s*+>")
_DIVIDER = re.compile(
    r"[-_=* ]{2,}+(original|forward|reply message|urspr|weitergeleitet|message (d.origine|original|transf)"
    r"|mensa(je|gem) (original|reenv|encam)|messaggio (orig|inol)|oorspronkelijk|doorgestuurd|wiadomość|oryginalna"
    r"|исходное|пересыла|пересланное|原始邮件|元のメッセージ|转发).{0,60}[-_=*]{2}$"
    r"|(begin forwarded message|anfang der weitergeleiteten|début du message|inicio del mensaje).{0,30}:$",
    re.IGNORECASE,
)
_WROTE = re.compile(
    r"(?<!\bI )(?<!\bwe )\b(wrote|writes|schrieb|a écrit|escribió|ha scritto|schreef|escreveu|skrev|kirjoitti"
    r"|napisał|napsal|írta|yazdı|написал|пишет|έγραψε|quoting)|写道|寫道|書きました|작성",
    re.IGNORECASE,
)
_ENDS_WROTE = re.compile(rf"(?:{_WROTE.pattern})[\w()/]{{0,6}} ?[:：]$", re.IGNORECASE)
_ADDRESS = re.compile(r"\w@[\w-]++\.\w")
_DATE = re.compile(r"\d:\d\d|\b(19|20)\d\d(?!\d)|\d[./]\d\d?[./]\d")
_LABEL = re.compile(r"\*?([^\W\d_a-z][\w .-]{0,20}?) ?\*?[:：]")
_ANY_LABEL = re.compile(r"\*?[^\W\d_a-z][\w.-]{0,20}(?: \w{1,10})? ?\*?[:：]")
_YEAR = re.compile(r"\b20\d\d(?!\d)|\d[./]\d\d?[./]\d")
_OUR_NAME = re.compile(r"\bUmpire of \S")
_OF_OUR_MAIL = re.compile(r"Umpire|\[.+\]|: *+[A-Z][A-Za-z]{1,2}:| for the [A-Z]")
_RULED = re.compile(r"[-_=*—─]{3}")
_TIME_AND_YEAR = re.compile(r"\d[:.]\d\d.*\b20\d\d|\b20\d\d.*\d[:.]\d\d")
_FROM = {"From", "Von", "De", "Da", "Van", "Od", "Från", "Fra", "Lähettäjä", "От", "От кого", "发件人", "差出人"}
SIGNATURE = re.compile(
    r"\s*+(--$|_{5,}+$|(sent (from|with|via|using)|get outlook for|envoyé de|enviado desde|inviato da)\b"
    r"|(von meinem|diese nachricht wurde) .{0,60}gesendet)",
    re.IGNORECASE,
)


class Kind(Enum):
    OWN = auto()
    QUOTED = auto()
    HEADER = auto()
    """What a client puts over a quotation."""
    BENEATH = auto()
    """Under a header whose quotation has no marks, and so no known end."""
    OLD_SHEET = auto()
    SHEET = auto()
    """Where the sender's typed sheet was taken out."""


class MailLine(Struct, frozen=True):
    text: str
    kind: Kind = Kind.OWN
    seen: bool = False
    """It was in earlier mail, to or from the sender."""
    ours: bool = False
    """We wrote it first."""
    harmless: bool = False
    """It is only names, or the sender's earlier press."""
    of_game: bool = False
    """It names a place, a side or a type of unit."""


def marked(lines: list[str], *, in_letter: bool = False) -> list[MailLine]:
    """Tell whose each line is by its looks alone. `in_letter` says that the subject has begun press."""
    found = [MailLine("")] * len(lines)
    filled = [at for at, line in enumerate(lines) if line]
    short = [lines[at].strip()[:400] for at in filled]
    prose_beyond: int | None = None
    skip, usual = 0, Kind.OWN
    for place, at in enumerate(filled):
        line = lines[at]
        if prose_beyond is not None and indent(line) > prose_beyond:
            found[at] = MailLine(line, usual)
            continue
        if PROSE_KEY.match(line):
            prose_beyond = indent(line)
        elif not (at and was_wrapped(lines[at - 1], line)):
            prose_beyond = None
        if place >= skip and _QUOTED.match(line):
            found[at] = MailLine(line, Kind.QUOTED)
            continue
        wraps = lines[at + 1 : at + 2] != [""]
        ahead, starts_letter = short[place : place + 6], bool(PRESS.match(line))
        in_letter |= starts_letter
        is_prose = starts_letter or (in_letter and _only_cites(ahead))
        if place >= skip and not is_prose and (length := _introduction(ahead, wraps=wraps)):
            skip = place + length
            if not "".join(short[skip : skip + 1]).startswith(">"):
                usual = Kind.BENEATH
        found[at] = MailLine(line, Kind.HEADER if place < skip else usual)
    return found


def own_lines(lines: list[MailLine]) -> list[str]:
    return [line.text if line.kind is Kind.OWN else "" for line in lines]


def names_a_mail(line: str) -> bool:
    """Whether a line says who wrote a mail, in any language: an address and a date, or the name that we write under."""
    line = line.strip()[:400]
    if _of_sheet(line) or PRESS.match(line):
        return False
    if _ADDRESS.search(line):
        return bool(_YEAR.search(line) or line.endswith((":", "：")) or ("<" in line and _DATE.search(line)))
    return bool(_OUR_NAME.search(line)) and might_head_a_quotation(line)


def are_labels(lines: list[str]) -> bool:
    """Whether these lines start with three like From, To and Subject, one of which has an address."""
    labelled = [line for line in lines[:3] if _ANY_LABEL.match(line.strip()) and not _of_sheet(line)]
    return len(labelled) == 3 and any(map(_ADDRESS.search, labelled[:2]))


def might_head_a_quotation(line: str) -> bool:
    """Signs too weak to find a quotation by, but enough for the line above one that is found by its content."""
    line = line.strip()[:400]
    signs = (
        _ADDRESS.search(line),
        _ANY_LABEL.match(line) and _OF_OUR_MAIL.search(line),
        _RULED.match(line),
        _TIME_AND_YEAR.search(line),
    )
    return line.endswith((":", "：")) or any(signs)


def _introduction(ahead: list[str], *, wraps: bool) -> int:
    """How many of these lines introduce a quotation."""
    line = ahead[0]
    if _DIVIDER.match(line):
        return 1
    if _of_sheet(line):
        return 0
    if _is_attribution(line) or _are_headers(ahead):
        return 1
    if wraps and len(ahead) > 1 and len(line) > 40 and _DATE.search(line):
        rest = ahead[1]
        if not _of_sheet(rest) and not (_is_attribution(rest) and _DATE.search(rest)):
            return 2 * _is_attribution(f"{line} {rest}")
    return 0


def _only_cites(ahead: list[str]) -> bool:
    """Whether a line such as "As you wrote:" has nothing of a mail about it, nor under it."""
    line, below = ahead[0], "".join(ahead[1:2])
    of_mail = _ADDRESS.search(line) or _YEAR.search(line) or line.startswith("Umpire")
    quotes = below.startswith((">", "#")) or "{" in below or TOP_KEY.match(below) or PRESS.match(below)
    return _is_attribution(line) and not (of_mail or quotes)


def _of_sheet(line: str) -> bool:
    return bool(line.startswith(("#", ">")) or "{" in line or TOP_KEY.match(line) or ITEM.match(line))


def _is_attribution(line: str) -> bool:
    """A line such as "On Monday, Ann wrote:". In an unknown language, a date and an address give it away."""
    if not line.endswith((":", "：", ">")):
        return False
    signs = [_WROTE.search(line), _DATE.search(line), _ADDRESS.search(line)]
    return bool(_ENDS_WROTE.search(line)) or sum(map(bool, signs)) > 1


def _are_headers(ahead: list[str]) -> bool:
    """The From, Sent, To and Subject lines that Outlook puts above what it quotes."""
    labels, block = [], []
    for at, line in enumerate(ahead):
        label = _LABEL.match(line)
        if _of_sheet(line) or not (label or (at and _LABEL.match(ahead[at - 1]))):
            break
        labels += [label[1]] if label else []
        block.append(line)
    text = "\n".join(block)
    if labels and labels[0] in _FROM:
        return len(labels) > 2 or (len(labels) > 1 and bool(_ADDRESS.search(text) or _DATE.search(text)))
    return len(labels) > 2 and bool(re.search(r"\d:\d\d", text) and re.search(r"\b20\d\d(?!\d)", text))


def words_in(own: list[str]) -> str:
    end = next((at for at, line in enumerate(own) if SIGNATURE.match(line)), len(own))
    return "\n".join(line for line in own[:end] if not _QUOTED.match(line)).strip()
