"""Making a list of the orders in a typed sheet, where they have no dashes or stand at uneven indents."""

import json
import re
from collections.abc import Callable

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.orders.short import special
from tuxwar_pbem.reading.faults import unreadable

NO_ORDERS = ("none", "no", "hold")
_HEADING = lazy(r"orders?\s*+:\s*+(\[\s*+\]\s*+)?(#|$)", re.IGNORECASE)
_NEXT_KEY = lazy(r"(campaign|password|side|turn|final|orders|press|news|resign|draw)\s*+:", re.IGNORECASE)
_DASH = lazy(r"[-‐‑‒–—−•·◦▪*](?:\s++|$|(?=[{\[]|\w++:))")
_OTHER_MARK = lazy(r"[-‐‑‒–—−•·◦▪*]|[0-9]{1,3}[.)]\s++")
_KEYED = lazy(r"""["']?\w[\w ]{0,30}+["']?:""")
_UNBRACED = lazy(r"\w++:[^:{}\"']*,\s*+\w++:[^{}]*+")
_WRAPPED = 55
"""A shorter line was ended by its writer, and not by his mail program."""
_SAYS_NOTHING = ("#", "```", "~~~", "---", "...")


def orders_block(lines: list[str]) -> range:
    """The lines under `orders:`. None, if the orders start on that line."""
    start = next((at + 1 for at, line in enumerate(lines) if _HEADING.match(line)), len(lines))
    return range(start, next((at for at in range(start, len(lines)) if _NEXT_KEY.match(lines[at])), len(lines)))


def _quoting_specials(lines: list[str], filled: list[int], fault_in: Callable[[str], str | None]) -> list[int]:
    """Put quotes round each special order typed without them, with the lines that it wrapped onto. Return the rest."""
    said: dict[int, str] = {}
    start, length, kept = None, 0, []
    for at in filled:
        body = lines[at].strip()
        mark = _DASH.match(body) or _OTHER_MARK.match(body)
        found = special.SENTENCE.match(body, mark.end() if mark else 0)
        if found and not body[found.end() :].startswith(('"', "“", "'", "|", ">")):
            said[start := at] = body[found.end() :]
        elif start is not None and length > _WRAPPED and not (mark or found) and body[0] != "{" and fault_in(body):
            said[start] += f" {body}"
            length, lines[at] = len(body), ""
            continue
        else:
            start = None
        length = len(lines[at])
        kept.append(at)
    for at, text in said.items():
        lines[at] = f"- {{{special.KEY}: {json.dumps(text, ensure_ascii=False)}}}"
    return kept


def _goes_on(order: str, line: str, fault_in: Callable[[str], str | None]) -> bool:
    """Whether a line is the rest of the order above. Two whole orders are two, even if they can be read as one."""
    unfinished = order.lower().endswith((",", " and"))
    return not fault_in(f"{order} {line}") and bool(unfinished or fault_in(line) or fault_in(order))


def relisted(text: str, file: str, fault_in: Callable[[str], str | None]) -> str:
    """Put each order at the margin, after a dash. Line numbers do not change.

    `fault_in` says why words are not one order. A line with no dash is refused unless it is all or part of one.
    """
    lines = text.split("\n")
    filled = [
        at for at in orders_block(lines) if lines[at].strip() and not lines[at].lstrip().startswith(_SAYS_NOTHING)
    ]
    if len(filled) == 1 and fold(word := lines[filled[0]]) in NO_ORDERS:
        lines[filled.pop()] = f"  {fold(word)}"
    filled = _quoting_specials(lines, filled, fault_in)
    order, margin, depth, has_list = "", 0, 0, False
    for at in filled:
        line = lines[at].expandtabs(2).rstrip()
        body = line.lstrip()
        indent = len(line) - len(body)
        deeper = at > filled[0] and indent > margin
        mark = _DASH.match(body) or _OTHER_MARK.match(body)
        words = body[mark.end() :] if mark else body
        bare = "{}" if words.startswith('{special: "') and words.endswith('"}') else words.partition(" #")[0].rstrip()
        if depth > 0 or (deeper and has_list):
            starts = False
        elif (mark or not deeper) and _UNBRACED.fullmatch(bare):
            starts, words = True, f"{{{bare}}}"
        elif _DASH.match(body) or words.startswith("{"):
            starts = True
        elif not fault_in(words) and re.search(r": | #", words):
            starts, words = True, json.dumps(words, ensure_ascii=False)
        elif _KEYED.match(words) or words.startswith("["):
            starts = bool(mark)
        elif order and not mark and _goes_on(order, bare, fault_in):
            starts, line = False, " " * (margin + 2) + body
        elif (fault := fault_in(bare)) and not deeper:
            raise unreadable(file, at + 1, fault, "If this line is not meant as an order, delete it.")
        else:
            starts = not fault
        if starts:
            gap = max(2, mark.end()) if mark else 2
            order, margin, has_list, lines[at] = bare, indent, False, "-".ljust(gap) + words
        elif at > filled[0]:
            order, lines[at] = f"{order} {bare}"[:10_000], line[min(margin, indent) :]
        else:
            return text
        depth = max(0, depth + sum(map(bare.count, "{[")) - sum(map(bare.count, "}]")))
        has_list |= not bare or bare.endswith((":", "|", ">"))
    return "\n".join(lines)
