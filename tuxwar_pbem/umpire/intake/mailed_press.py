"""Cutting a letter down to what its writer meant the other side to read."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.mail.lines import top_key
from tuxwar_pbem.mail.quotes import Kind, MailLine, might_head_a_quotation
from tuxwar_pbem.mail.quoting.footers import letter_end
from tuxwar_pbem.mail.quoting.known_text import Known
from tuxwar_pbem.mail.quoting.left_out import first_of
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.faults import Unreadable, unreadable
from tuxwar_pbem.reading.sheets import UMPIRE, read_sheet
from tuxwar_pbem.reading.text import decode
from tuxwar_pbem.reports.mail import own_words

_MOST_ANSWERED = 4
"""Lines of a quotation that may be part of a letter. A longer one is the mail that the letter replies to."""


@dataclass(frozen=True, slots=True)
class TrimmedPress:
    to: str | None
    """The addressees as written."""
    text: str
    left_out: tuple[str, ...]
    """Sentences that tell the writer what will not go."""
    held: str = ""
    """The writer's own words, if none of them go because the letter would have a hole in it."""


def press_of(to: str | None, lines: Sequence[MailLine]) -> TrimmedPress:
    """From the lines of a mail that follow `press to`."""
    stop = next((at for at, line in enumerate(lines) if line.kind is Kind.SHEET), len(lines))
    lines, below = lines[:stop], lines[stop:]
    own = list(takewhile(lambda line: line.kind is Kind.OWN or not line.text, lines))
    rest = [line for line in lines[len(own) :] if line.text]
    quotation = [line.text for line in rest if line.kind is not Kind.OWN]
    under = [line.text for line in rest if line.kind is Kind.OWN]
    if _goes_on(lines[len(own) :]):
        held = "\n".join([*(line.text for line in own), *under])
        return TrimmedPress(to, "", (own_words.held(first_of(quotation)),), held)
    texts = [line.text for line in own]
    end = letter_end(own)
    last = max((at for at in range(end) if texts[at]), default=0)
    if below and last and texts[last].endswith(":"):
        end = last
    left_out = {
        own_words.signed: list(filter(None, texts[end:])),
        own_words.quoted_mail: quotation,
        own_words.under_quoted_mail: under,
        own_words.under_sheet: [line.text for line in below if line.text and line.kind is Kind.OWN],
    }
    told = tuple(say(first_of(cut)) for say, cut in left_out.items() if cut)
    return TrimmedPress(to, "\n".join(texts[:end]).strip(), told)


def _goes_on(lines: Sequence[MailLine]) -> bool:
    """Whether these lines are a short quotation and then more of the letter."""
    start = next((at for at, line in enumerate(lines) if line.text and line.kind is Kind.OWN and not line.ours), None)
    if (
        start is None
        or sum(bool(line.text) and line.kind is not Kind.HEADER for line in lines[:start]) > _MOST_ANSWERED
    ):
        return False
    after = [MailLine("."), MailLine(""), *(line for line in lines[start:] if line.kind is Kind.OWN)]
    return any(line.text for line in after[1 : letter_end(after)])


def without_quotations(sheet: Sheet, data: bytes, name: str, rules: Rules, known: Known) -> tuple[bytes, list[str]]:
    """A sheet with our own text taken out of its press and news, and what to tell its writer.

    The file itself is changed, since a turn is played and replayed from that.
    """
    cut: list[str] = []
    held: list[str] = []
    press = [(letter.to, text) for letter in sheet.press if (text := _own_part(letter.text, known, cut, held))]
    news = [text for piece in sheet.news if (text := _own_part(piece, known, cut, held))]
    if not cut and not held:
        return data, []
    letters = [{"to": list(to) or "all", "text": text} for to, text in press]
    letters += [{"to": UMPIRE, "text": letter.text} for letter in sheet.to_umpire]
    lines, key = [], None
    for line in decode(data, name).split("\n"):
        starts = top_key(line) if not line[:1].isspace() else None
        key = starts or key
        value = json.dumps(letters if key == "press" else news, ensure_ascii=False)
        lines.append(line if key not in ("press", "news") else f"{key}: {value}" if starts else "")
    data = "\n".join(lines).encode()
    try:
        mended = read_sheet(data, name, rules, side=sheet.seat)
    except Unreadable:
        mended = None
    said = mended and (mended.orders, [(each.to, each.text) for each in mended.press], list(mended.news))
    if said != (sheet.orders, press, news):
        number = sheet.press[0].line if sheet.press else 1
        raise unreadable(name, number, *own_words.ours_in_sheet(first_of(cut + held)))
    told = {own_words.cut_from_sheet: cut, own_words.held_in_sheet: held}
    return data, [say(first_of(texts)) for say, texts in told.items() if texts]


def _own_part(text: str, known: Known, cut: list[str], held: list[str]) -> str:
    """What comes before the first words of ours and their header. The rest is added to `cut`.

    If the writer goes on after a few of our lines, nothing is kept, and those are added to `held`.
    """
    lines = text.split("\n")
    if not (found := known.quotations(lines, ours=True)):
        return text
    at = min(found)
    rest = [
        MailLine(line.strip(), Kind.QUOTED if number in found else Kind.OWN, ours=known.has_line(line, ours=True))
        for number, line in enumerate(lines[at:], at)
    ]
    if _goes_on(rest):
        held += [lines[number] for number in sorted(found)]
        return ""
    own = [*lines[:at], lines[at][: found[at]]]
    while len(own) > 1 and (not own[-1].strip() or might_head_a_quotation(own[-1])):
        own.pop()
    kept = "\n".join(own).rstrip()
    cut += filter(str.strip, text[len(kept) :].split("\n"))
    return kept
