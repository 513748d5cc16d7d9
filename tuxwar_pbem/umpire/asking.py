"""Finding the requests in what a player wrote."""

import re
from dataclasses import dataclass

from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.game.words import yes_or_no

_WORD = re.compile(
    r"(?:please )?(?:send |offer |i )?(?:an? |the |my )?(?:last )?(help|status|report|resign|draw|press(?= *: *no\b))"
    r"(?: *: *(\w+))?(?:,? please)?[.!]?",
    re.IGNORECASE,
)
_PRESS = re.compile(r"^ *press(?: +to +([^:\n]{1,200}?) *(?::|$)| *:(?! *no\W*$))", re.IGNORECASE | re.MULTILINE)
_PASSWORD_LINE = re.compile(r"^ *password *:.*$", re.IGNORECASE | re.MULTILINE)
_ORDER = re.compile(
    r"^[ \t]*[-*•–]?[ \t]*\{?[ \t]*(?:units?|build|reinforce|merge|convert|repair|deploy|move|stance)[ \t]*:.*",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Asking:
    words: dict[str, bool]
    """Each request, and whether it is made or taken back."""
    press: list[tuple[str | None, str]]
    """Each letter's addressees as written, and its text."""
    stray_order: str | None
    """A line that looks like an order."""


def outside_sheet(words: str, sheet: str) -> str:
    """What a player wrote, less the sheet typed in it."""
    lines = dict.fromkeys(filter(None, map(str.strip, sheet.split("\n"))))
    # The sheet has had its wrapped lines joined again, so only the start of its `press` may match.
    press = next(filter(_PRESS.match, lines), "")
    return "\n".join(
        line
        for line in words.split("\n")
        if line.strip() not in lines and not (_PRESS.match(line) and press.startswith(line.strip()))
    )


def asking_in(subject: str, body: str) -> Asking:
    # The sender's password is in the same mail, and must not travel on in a letter.
    subject, body = without_password(subject, "").strip(), without_password(_PASSWORD_LINE.sub("", body), "")
    if _PRESS.match(subject):
        subject, body = "", f"{subject}\n{body}"
    # Nothing after `press` is a request: a letter may well say "Resign!".
    before, *letters = _PRESS.split(body)
    words, alone = {}, True
    for line in [subject, "", *map(str.strip, before.split("\n")[:200])]:
        found = _WORD.fullmatch(line) if alone else None
        if found and (wish := yes_or_no(found[2] or "yes")) is not None:
            words[found[1].lower()] = wish
        # A word that only ends up alone because a sentence was wrapped is no request.
        alone = bool(found) or not line[-1:].isalnum()
    stray = _ORDER.search(body)
    press = [(to, text.strip()) for to, text in zip(letters[::2], letters[1::2], strict=True)]
    return Asking(words, press, stray[0].strip() if stray else None)
