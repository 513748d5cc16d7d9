"""Cutting a letter down to what its writer meant the other side to read."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.mail.known_text import Known
from tuxwar_pbem.mail.left_out import first_of
from tuxwar_pbem.mail.lines import top_key
from tuxwar_pbem.mail.quotes import Kind, MailLine, might_head_a_quotation
from tuxwar_pbem.mail.sign_offs import sign_off_start
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.faults import Unreadable, unreadable
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reading.text import decode

_MOST_ANSWERED = 4
"""Lines of a quotation that a letter may answer and then go on. A longer one is the mail that it replies to."""
_ON_PURPOSE = "To pass on words from the umpire's mail on purpose, put them between double quotation marks."


@dataclass(frozen=True, slots=True)
class TrimmedPress:
    to: str | None
    """The addressees as written."""
    text: str
    left_out: tuple[str, ...]
    """Sentences that tell the writer what will not go."""


def press_of(to: str | None, lines: Sequence[MailLine]) -> TrimmedPress:
    """From the lines of a mail that follow `press to`."""
    own: list[MailLine] = []
    quotation, under, run, ended = list[str](), list[str](), 0, False
    for line in lines:
        if line.kind is not Kind.OWN and line.text:
            quotation.append(line.text)
            run += 1
            ended |= line.kind is not Kind.QUOTED or run > _MOST_ANSWERED
        elif ended:
            under += filter(None, [line.text])
        elif line.text or (own and (own[-1].text or not run)):
            own.append(line)
            run = 0 if line.text else run
    texts = [line.text for line in own]
    end = _letter_end(own)
    signed = list(filter(None, texts[end:]))
    left_out = [
        f"Left out as a sign-off, signature or disclaimer: {first_of(signed)}." if signed else "",
        f"Left out as quoted mail: {first_of(quotation)}. {_ON_PURPOSE}" if quotation else "",
        f"Left out because it stands under quoted mail: {first_of(under)}." if under else "",
    ]
    return TrimmedPress(to, "\n".join(texts[:end]).strip(), tuple(filter(None, left_out)))


def _letter_end(own: list[MailLine]) -> int:
    """The first line is always the letter's. A last paragraph that was in an earlier mail is a signature."""
    end = max(1, sign_off_start([".", *(line.text for line in own[1:])]))
    while not all(line.seen for line in own[:end] if line.text):
        filled = [at for at in range(end) if own[at].text]
        start = max((at for at in range(filled[-1]) if not own[at].text), default=0)
        if not start or not all(own[at].seen for at in filled if at > start):
            break
        end = start
    return end


def without_quotations(sheet: Sheet, data: bytes, name: str, rules: Rules, known: Known) -> tuple[bytes, list[str]]:
    """A sheet with our own text taken out of its press and news, and what to tell its writer.

    The file itself is changed, since a turn is played and replayed from that.
    """
    cut: list[str] = []
    press = [(letter.to, text) for letter in sheet.press if (text := _own_part(letter.text, known, cut))]
    news = [text for piece in sheet.news if (text := _own_part(piece, known, cut))]
    if not cut:
        return data, []
    letters = [{"to": list(to) or "all", "text": text} for to, text in press]
    lines, key = [], None
    for line in decode(data, name).split("\n"):
        starts = top_key(line) if not line[:1].isspace() else None
        key = starts or key
        value = json.dumps(letters if key == "press" else news, ensure_ascii=False)
        lines.append(line if key not in ("press", "news") else f"{key}: {value}" if starts else "")
    data, told = "\n".join(lines).encode(), f"text that the umpire sent you: {first_of(cut)}."
    try:
        mended = read_sheet(data, name, rules)
    except Unreadable:
        mended = None
    said = mended and (mended.orders, [(each.to, each.text) for each in mended.press], list(mended.news))
    if said != (sheet.orders, press, news):
        number = sheet.press[0].line if sheet.press else 1
        raise unreadable(name, number, f"Your press or news has {told}", f"Take it out. {_ON_PURPOSE}")
    return data, [f"Left out of your press or news, as {told} {_ON_PURPOSE}"]


def _own_part(text: str, known: Known, cut: list[str]) -> str:
    """What comes before the first words of ours and their header. The rest is added to `cut`."""
    lines = text.split("\n")
    if not (found := known.quotations(lines, ours=True)):
        return text
    at = min(found)
    own = [*lines[:at], lines[at][: found[at]]]
    while len(own) > 1 and (not own[-1].strip() or might_head_a_quotation(own[-1])):
        own.pop()
    kept = "\n".join(own).rstrip()
    cut += filter(str.strip, text[len(kept) :].split("\n"))
    return kept
