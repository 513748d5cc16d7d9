"""Finding the forms on which a player reports a battle: pasted, edited inside a quotation, or answered between lines.

A form is read by its labels and not by its lines, since clients wrap, join and mark those as they please.
"""

import re
from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from tuxwar_pbem.game.words import fold
from tuxwar_pbem.mail.lines import PASSWORD_LINE, top_key, undoubled, unmarked
from tuxwar_pbem.mail.quotes import Kind, MailLine, names_a_mail
from tuxwar_pbem.mail.quoting.sign_offs import sign_off_start

MOST_FORMS = 20
HELD, ENEMY_LOST = "held", "enemylost"

_COLON = r"\**+[ ]?[:：=]\**+"
_START = re.compile(rf"(?<![\w-])(?:(battle)|held){_COLON}", re.IGNORECASE)
_BLOCK = r"(?!cv)[a-z]{1,6}+"
_LABEL = re.compile(
    rf"(?<![\w-])(?:(held|enemy[\s>]++los(?:t|ses)|{_BLOCK} ?[0-9]{{1,4}}+){_COLON}|^({_BLOCK}[0-9]{{1,4}}+)\b)",
    re.IGNORECASE | re.MULTILINE,
)
_STORY = re.compile(rf"(?<![\w-])story{_COLON}", re.IGNORECASE)
_END = re.compile(r"\bend[\s>]++of[\s>]++form\b", re.IGNORECASE)
_ASIDES = re.compile(r"\([^()]{0,80}\)|\[[^\[\]]{0,80}\]|[>*]")


class Filled(Struct, frozen=True):
    """A form as it was written."""

    heading: str
    answers: tuple[tuple[str, str], ...]
    """Each label, folded, with what stands after it."""
    story: str
    own: bool
    """It is among the sender's own words, and not in a quotation."""


def forms_in(lines: Sequence[MailLine], ours: Container[int]) -> list[Filled]:
    """Blank ones too. `ours` holds the lines that repeat our mail, which no story may carry to the enemy."""
    texts = [unmarked(line.text) for line in lines]
    forms, at = list[Filled](), 0
    while at < len(lines) and len(forms) < MOST_FORMS:
        if not (start := _START.search(texts[at])) or (start[1] and not _has_form(texts[at : at + 12])):
            at += 1
            continue
        first = at
        while not start[1] and first and _LABEL.match(texts[first - 1]):
            first -= 1
        texts[at] = texts[at][start.start() :] if first == at else texts[at]
        rows = list(_rows(lines, texts, first, ours))
        text, *rest = _END.split("\n".join(rows), maxsplit=1)
        forms.append(_filled(text, own=not _is_quoted(lines[first]) and lines[first].kind is not Kind.BENEATH))
        last = first + len(rows) - 1
        # Another form may follow on the line where this one ends.
        texts[last], at = rest[0] if rest else "", max(at, last)
    return forms


def starts_form(text: str) -> bool:
    return bool(_START.search(text))


def _has_form(texts: Sequence[str]) -> bool:
    """Whether `battle:` heads a form, and is not just a word in a sentence."""
    return bool(_LABEL.search("\n".join(texts[:4]))) or any(not each[1] for each in _START.finditer("\n".join(texts)))


def _is_quoted(line: MailLine) -> bool:
    return unmarked(line.text) != line.text.lstrip()


def _rows(lines: Sequence[MailLine], texts: Sequence[str], first: int, ours: Container[int]) -> Iterator[str]:
    """From a form's first line to its last. One whose last line is missing ends where other mail begins."""
    in_story = False
    for at in range(first, len(lines)):
        text, line = texts[at], lines[at]
        if _END.search(text) and not (in_story and at in ours and not _END.match(text) and len(text.split()) > 12):
            yield text
            return
        start = _START.match(text)
        if at > first and (
            (start and start[1] and _has_form(texts[at : at + 12]))
            or (_is_quoted(line) and not _is_quoted(lines[first]))
            or line.kind is Kind.HEADER
            or names_a_mail(text)
            or top_key(text) in ("campaign", "side", "orders")
            or (in_story and at in ours)
        ):
            return
        in_story |= bool(_STORY.search(text))
        yield "" if PASSWORD_LINE.match(text) else text


def _filled(text: str, *, own: bool) -> Filled:
    body, *story = _STORY.split(text, maxsplit=1)
    labels = list(_LABEL.finditer(body))
    ends = [*(label.start() for label in labels[1:]), len(body)]
    said = [_ASIDES.sub(" ", body[label.end() : end]).strip() for label, end in zip(labels, ends, strict=False)]
    if said and not story:
        # Nothing marks the end of the last answer, so it has only its own line.
        said[-1] = _ASIDES.sub(" ", body[labels[-1].end() :].partition("\n")[0]).strip()
    names = [fold(label[1] or label[2]).replace("losses", "lost") for label in labels]
    told = [row.strip() for row in "".join(story).strip().split("\n")]
    if not re.search(r"\S[^\S\n]*\n[^\S\n]*\S", body):
        # Only if the form's own lines are spaced out are the story's blank lines not the writer's.
        told = undoubled(told)
    return Filled(
        heading=" ".join(body[: labels[0].start() if labels else None].split()),
        answers=tuple(zip(names, said, strict=True)),
        story="\n".join(told[: sign_off_start(told)]).strip("> \n"),
        own=own,
    )
