"""Telling what a sender wrote from what they quoted, and from their signature."""

import re

from tuxwar_pbem.mail.lines import ITEM, PROSE_KEY, TOP_KEY, indent, was_wrapped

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
_FROM = {"From", "Von", "De", "Da", "Van", "Od", "Från", "Fra", "Lähettäjä", "От", "От кого", "发件人", "差出人"}
SIGNATURE = re.compile(
    r"\s*+(--$|_{5,}+$|(sent (from|with|via|using)|get outlook for|envoyé de|enviado desde|inviato da)\b"
    r"|(von meinem|diese nachricht wurde) .{0,60}gesendet)",
    re.IGNORECASE,
)


def own_lines(lines: list[str]) -> list[str]:
    """Leave out lines marked with `>`, and everything after the start of a quotation that is not so marked."""
    own: list[str] = []
    filled = [at for at, line in enumerate(lines) if line]
    short = [lines[at].strip()[:400] for at in filled]
    prose_beyond: int | None = None
    skip = 0
    for place, at in enumerate(filled):
        line = lines[at]
        own += [""] * (at - filled[place - 1] - 1 if place else 0)
        if prose_beyond is not None and indent(line) > prose_beyond:
            own.append(line)
            continue
        if PROSE_KEY.match(line):
            prose_beyond = indent(line)
        elif not (at and was_wrapped(lines[at - 1], line)):
            prose_beyond = None
        if place < skip or _QUOTED.match(line):
            own.append("")
            continue
        ahead = short[place : place + 6]
        if length := _introduction(ahead, wraps=lines[at + 1 : at + 2] != [""]):
            skip = place + length
            if not "".join(short[skip : skip + 1]).startswith(">"):
                break
        own.append("" if length else line)
    return own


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
