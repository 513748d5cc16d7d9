"""`special`: anything that the rules do not cover. It goes to the umpire's desk, and is no part of the plan."""

import re

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.words import fold, printable
from tuxwar_pbem.orders.refusal import Code, Refusal
from tuxwar_pbem.orders.sheet import Value, as_text

KEY = "special"
MOST_SPECIAL = 20
MOST_CHARACTERS = 10_000
SENTENCE = lazy(r"\s*+special(?: orders?)?\s*+(?::|-\s)\s*+", re.IGNORECASE)
_SPELLINGS = ("special", "specials", "specialorder", "specialorders")


def is_special(written: Value) -> bool:
    if isinstance(written, dict):
        return any(fold(word) in _SPELLINGS for word in written)
    return isinstance(written, str) and bool(SENTENCE.match(written))


def text_of(written: Value, earlier: int) -> str:
    """`earlier` counts the special orders above it on the sheet."""
    if isinstance(written, dict) and len(written) > 1:
        remedy = "Put all of it inside quotation marks, and give any other order a line of its own."
        raise Refusal(Code.CONFLICT, "A special order has no key but `special`.", remedy)
    said = as_text(next(iter(written.values()))) if isinstance(written, dict) else SENTENCE.sub("", str(written), 1)
    if not (text := printable(said).strip()):
        raise Refusal(Code.UNKNOWN, "`special` has nothing after it.", "Say what you want done, in quotation marks.")
    if earlier >= MOST_SPECIAL:
        raise Refusal(Code.LIMIT, f"A sheet holds at most {MOST_SPECIAL} special orders.", "Join some up.")
    if len(text) > MOST_CHARACTERS:
        raise Refusal(Code.LIMIT, f"A special order has at most {MOST_CHARACTERS:,} characters.", "Shorten it.")
    return text
