"""A body's lines: what a sheet's lines look like, and undoing the ways in which clients break them."""

import re

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.reading.sheets import KEYS

MOST_CHARACTERS = 500_000
MOST_LINES = 10_000

DASH = "[-‐‑‒–—−•·◦▪*]"
TOP_KEY = re.compile(rf"""\s*+["']?({"|".join(KEYS)})["']?[ \t]*+:""", re.IGNORECASE | re.ASCII)
ITEM = re.compile(rf"\s*+{DASH}(?:\s++\S|\s*+$|[{{\[]|\w{{1,30}}:(?!\*))")
PROSE_KEY = re.compile(r"[\s-]*+(text|news)\s*+:", re.IGNORECASE)
PRESS = re.compile(r" *+press(?: +to +([^:\n]{1,200}?) *(?::|$)| *:(?! *no\W*$))", re.IGNORECASE)
PASSWORD_LINE = re.compile(r" *+password *:", re.IGNORECASE)
_QUOTE_MARKS = re.compile(r"(?>(?:\s*+(?:[A-Za-z]{0,3}>|[|│]))*)\s*+")
_LIST_MARK = re.compile(rf"\s*+(?:{DASH}|[0-9]{{1,3}}[.)])?\s*+")
_NESTED_KEY = re.compile(r"\s++\w{1,30}:")
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffc]")
_WIDTHS = (68, 80)
"""Between which clients wrap."""


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def top_key(line: str) -> str | None:
    found = TOP_KEY.match(line)
    return found[1].lower() if found else None


def unmarked(line: str) -> str:
    """A line without the indentation and quote marks before it."""
    return _QUOTE_MARKS.sub("", line, count=1)


def undashed(line: str) -> str:
    """A line without the dash, bullet or number of a list."""
    return _LIST_MARK.sub("", line, count=1)


def lines_of(text: str, *, flowed: bool = False, delsp: bool = False) -> list[str]:
    if len(text) > MOST_CHARACTERS or max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise Refused(
            f"The mail's text is over the limit of {MOST_LINES:,} lines or {MOST_CHARACTERS:,} characters. "
            "Send the sheet as an attachment, in a new mail."
        )
    lines = [part for line in text.split("\n") for part in line.rstrip("\r").split("\r")]
    lines = _unflowed(lines, delsp) if flowed else lines
    return [_INVISIBLE.sub("", _SPACE.sub(" ", line)).rstrip() for line in lines]


def _unflowed(lines: list[str], delsp: bool) -> list[str]:
    """RFC 3676. Some clients leave a typed space at a line's end, so what plainly starts a line is never joined."""
    joined: list[list[str]] = []
    flowing = None
    for line in lines:
        text = line.lstrip(">")
        marks, text = line[: len(line) - len(text)], text.removeprefix(" ")
        if marks == flowing and not (TOP_KEY.match(text) or ITEM.match(text) or _NESTED_KEY.match(text)):
            joined[-1][-1] = joined[-1][-1][:-1] if delsp else joined[-1][-1]
            joined[-1].append(text)
        else:
            joined.append([marks, text])
        flowing = marks if text.endswith(" ") and text.strip() not in ("", "--") else None
    return ["".join(pieces) for pieces in joined]


def was_wrapped(before: str, line: str) -> bool:
    """Whether `line` starts with a word that a client would have found no room for on the line before."""
    if not before or not line or indent(line):
        return False
    return len(before) <= _WIDTHS[1] and len(before) + 1 + len(line.split(maxsplit=1)[0]) > _WIDTHS[0]


def undoubled(lines: list[str]) -> list[str]:
    """Outlook makes a paragraph of each line, and so puts a blank line after every one."""
    if any(lines[at] and lines[at + 1] for at in range(len(lines) - 1)):
        return lines
    return re.sub(r"\n+", lambda gap: "\n" * (len(gap[0]) // 2), "\n".join(lines)).split("\n")
