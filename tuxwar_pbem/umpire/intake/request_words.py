"""Finding the requests in what a player wrote."""

import dataclasses
import re
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.game.words import yes_or_no
from tuxwar_pbem.mail.lines import PASSWORD_LINE, PRESS, top_key
from tuxwar_pbem.mail.quotes import Kind, MailLine, own_lines, words_in
from tuxwar_pbem.mail.typed import ends_letter, starts_letter
from tuxwar_pbem.orders.keys import KEYS
from tuxwar_pbem.reading.sheets import MOST_LETTERS
from tuxwar_pbem.reports.mail.own_words import PASSWORD_STRUCK
from tuxwar_pbem.umpire.intake.mailed_press import TrimmedPress, press_of

_WORD = re.compile(
    r"(?:please )?(?:send |offer |i )?(?:an? |the |my )?(?:last )?(help|status|report|resign|draw|press(?= *: *no\b))"
    r"(?: *: *(\w+))?(?:,? please)?[.!]?",
    re.IGNORECASE,
)
_KINDS = "|".join(kind.removesuffix("s") + "s?" for kind in KEYS)
_KEYS = "|".join([_KINDS, *sorted({key for keys in KEYS.values() for key in keys})])
# Many keys are everyday words, so "Time: whenever you like" must pass: it takes a brace, a unit, a hex or lower case.
_ORDER = re.compile(
    rf"^[ \t]*+[-*•–]?[ \t]*+(?:\{{[ \t]*+(?i:{_KEYS})[ \t]*+:|(?:{_KINDS})[ \t]*+:|(?:{_KEYS}): *+\S++$"
    rf"|(?i:{_KEYS})[ \t]*+: *+(?:\[|[A-Z]{{2,4}}\b|[A-Za-z]{{2,4}}\d|\d{{4}})).*",
    re.MULTILINE,
)


@dataclasses.dataclass(frozen=True, slots=True)
class Requests:
    words: dict[str, bool]
    """Each request, and whether it is made or taken back."""
    press: list[TrimmedPress]
    stray_order: str | None
    """A line that looks like an order."""


def outside_sheet(lines: Sequence[MailLine], sheet: str) -> list[MailLine]:
    """A mail's lines, less the sheet typed in it."""
    whole = dict.fromkeys(filter(None, map(str.strip, sheet.split("\n"))))
    # The sheet has had its wrapped lines joined again, so a line may be only a piece of one of its own.
    outside, rest, in_letter = [], "", False
    wrapped = {text[:40]: text for text in whole}
    for line in lines:
        text = line.text.strip() if line.kind is Kind.OWN else ""
        joined = rest if rest.startswith(text) else wrapped.get(text[:40], "")
        in_letter = bool(text and starts_letter(line.text)) or (in_letter and not ends_letter(text))
        if in_letter:
            outside.append(line)
        elif text and (text in whole or joined.startswith(text)):
            rest = joined[len(text) :].lstrip()
            outside.append(MailLine("", Kind.SHEET))
        elif not (sheet and top_key(text) == "press" and PRESS.match(text)):
            outside.append(line)
    return outside


def _without_password(line: MailLine, issued: Collection[str]) -> list[MailLine]:
    """A `password:` line with none that we issued may have a mistyped one, so it is no part of a letter either."""
    text = without_password(line.text, "", issued=issued)
    if not PASSWORD_LINE.match(line.text):
        return [replace(line, text=text)]
    return [MailLine(text, Kind.QUOTED)] if text == line.text and line.kind is Kind.OWN else []


def requests_in(subject: str, lines: Sequence[MailLine], issued: Collection[str]) -> Requests:
    # The sender's password is in the same mail, and must not travel on in a letter.
    subject = without_password(subject, "", issued=issued).strip()
    as_typed = {subject, *(line.text for line in lines)}
    lines = [each for line in lines for each in _without_password(line, issued)]
    if PRESS.match(subject):
        subject, lines = "", [MailLine(subject), *lines]
    # Nothing after `press` is a request: a letter may well say "Resign!".
    before: list[MailLine] = []
    letters: list[tuple[str | None, list[MailLine]]] = []
    with_password = set[int]()
    for line in lines:
        if line.kind is Kind.OWN and (start := PRESS.match(line.text)):
            letters.append((start[1], [replace(line, text=line.text[start.end() :].strip())]))
        else:
            (letters[-1][1] if letters else before).append(line)
        if letters and line.kind is Kind.OWN and line.text not in as_typed:
            with_password.add(len(letters) - 1)
    words, alone = {}, True
    for text in [subject, "", *map(str.strip, words_in(own_lines(before)).split("\n")[:200])]:
        found = _WORD.fullmatch(text) if alone else None
        if found and (wish := yes_or_no(found[2] or "yes")) is not None:
            words[found[1].lower()] = wish
        # A word that only ends up alone because a sentence was wrapped is no request.
        alone = bool(found) or not text[-1:].isalnum()
    press = [press_of(to, letter) for to, letter in letters[: MOST_LETTERS + 1]]
    for at in with_password.intersection(range(len(press))):
        press[at] = dataclasses.replace(press[at], left_out=(*press[at].left_out, PASSWORD_STRUCK))
    stray = _ORDER.search("\n".join([words_in(own_lines(lines)), *(letter.text for letter in press)]))
    return Requests(words, press, stray[0].strip() if stray else None)
