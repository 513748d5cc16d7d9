"""Finding the orders that a sheet holds only as comments."""

import re

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.orders.short.phrases import CLAUSES, OPENINGS
from tuxwar_pbem.reading.lost_dashes import orders_block

_UNIT = r"[A-Za-z]{2,4}[0-9]{1,3}\b"
_OPENING, _CLAUSE = ("|".join(map(re.escape, filter(None, table))) for table in (OPENINGS, CLAUSES))
SENTENCE = lazy(
    rf"(?i:{_OPENING})\b[^(]*?\b(?:{_UNIT}|[A-Z0-9]|all\b|at \w)|{_UNIT}[^(]*? (?i:{_CLAUSE}) ?[^(]*$"
    r"|[A-Z0-9][\w ]{1,30} (?:to|->|attacks?) [A-Z0-9][^(]*$"
)
"""The look of an order in words, for where the game's names are not at hand."""
EXAMPLE = lazy(r"\s*+#.*\bbelow, like:")
"""The comment in the short sheet."""
_COMMENT = lazy(r"\s*+#[#\s]*+([-‐‑‒–—−•·◦▪*]\s*+[\w{]|\{)?")
_PLACEHOLDER = lazy(r"\b(PLACE|TYPE|UNIT)\b")
_DEFAULT = lazy(r"\}\s*+# CV \d+\s*+$")
_FULL_LINE = 70
_MOST_NAMED = 10


def order_comments(text: str) -> dict[int, str]:
    """The comments under `orders` that look like whole orders, by line number."""
    lines, found = text.split("\n"), {}
    for at in orders_block(lines):
        line, above = lines[at][:400], lines[at - 1]
        if (comment := _COMMENT.match(line)) and not _PLACEHOLDER.search(line):
            words = line[comment.end() :]
            goes_on = _COMMENT.match(above) and len(above) + len(words.partition(" ")[0]) >= _FULL_LINE
            if comment[1] or EXAMPLE.match(line) or (not goes_on and SENTENCE.match(words)):
                found[at + 1] = line
    return found


def commented_lines(text: str) -> tuple[int, ...]:
    """Less the default set-up, which the blank sheet lists in comments."""
    return tuple(number for number, line in order_comments(text).items() if not _DEFAULT.search(line))[:_MOST_NAMED]
