"""Cutting a typed sheet out of a sender's own lines.

No order may be lost unseen. So a line that might be one is kept, even though the sheet reader will then refuse it.
"""

import re

from tuxwar_pbem.game.words import nearest
from tuxwar_pbem.mail.lines import (
    DASH,
    ITEM,
    PASSWORD_LINE,
    PRESS,
    PROSE_KEY,
    indent,
    top_key,
    undashed,
    undoubled,
    was_wrapped,
)
from tuxwar_pbem.mail.quotes import SIGNATURE, might_head_a_quotation
from tuxwar_pbem.mail.quoting.known_text import Known
from tuxwar_pbem.mail.quoting.sign_offs import is_signature, starts_signature
from tuxwar_pbem.orders import keys as order_keys
from tuxwar_pbem.reading.commented_orders import SENTENCE
from tuxwar_pbem.reading.sheets import KEYS

_FIELDS = "|".join(sorted({"special", *(key for keys in order_keys.KEYS.values() for key in keys)}))
_MORE_VERBS = "move attack hold support recon strike march send defend land sail fly retreat withdraw raise buy special"
_VERBS = "|".join(sorted({*order_keys.KEYS, *_MORE_VERBS.split()}))
_ORDER = re.compile(rf"""\{{\s*+["']?\w++["']?\s*+:|^\s*+(?:{DASH}\s*+(?i:{_FIELDS})|{_FIELDS})\s*+:""")
_FIELD = re.compile(rf"\s*+(?:{_FIELDS})\s*+:", re.IGNORECASE)
_VERB = re.compile(rf"\b(?:{_VERBS})s?\b", re.IGNORECASE)
_UNIT = re.compile(r"\b[A-Za-z]{2,4}[0-9]{1,3}\b")
_OF_STAFF = re.compile(r"(?:give|hand over|transfer|join|ride with|name|rename) (?:the )?(\w\S*)", re.IGNORECASE)
_ASIDE = re.compile(r"\s*+p\.?p?\.?s\b", re.IGNORECASE)
_WORD_KEY = re.compile(r"\s*+(\w{2,20})\s*+:")
_FENCE = re.compile(r"\s*+(```|~~~)")
_SIGN_OFF = re.compile(
    r"\s*+(?:(?i:(?:many |best |kind |warm |with )?(?:thanks|thank you|thx|regards|wishes|cheers|best|yours|sincerely"
    r"|all the best|good luck|see you|bye|(?:viele |beste )?grüße|gruß|cordialement|saludos)\b[^:{}\[\]]{0,40})"
    r"|[-–—~]{1,2} ?[A-Z][a-z]*+\.?(?: [A-Z][a-z]*+\.?)?|[-=*_.]{3,}+)$"
)
_MOST_JOINED = 12_000


def looks_like_sheet(text: str) -> bool:
    """For a file, which may also be JSON."""
    keys = re.findall(r"""(?:^|[{,])[ \t]*+["']?(side|turn|orders)["']?[ \t]*+:""", text.lower(), re.MULTILINE)
    return "orders" in keys or {"side", "turn"} <= set(keys)


def sheet_in(own: list[str]) -> str | None:
    core = [(at, key) for at, line in enumerate(own) if (key := top_key(line)) in ("side", "turn", "orders")]
    keys = {key for _, key in core}
    if "orders" not in keys and len(keys) < 2:
        return _in_braces(own)
    # Alone, "Orders: attached" is only talk.
    if keys == {"orders"} and not any(ITEM.match(line) or "[" in line or "{" in line for line in own[core[0][0] :]):
        return None
    # "Orders:" as a heading over the whole sheet.
    if core[0][1] == "orders" and sum(key == "orders" for _, key in core) > 1 and not is_order(own[core[0][0]]):
        own = [line if at != core[0][0] else "" for at, line in enumerate(own)]
        del core[0]
    own = _without_letters(own)
    margin = min(indent(own[at]) for at, _ in core)
    lines = [line[min(margin, indent(line)) :] for line in _unwrapped(own[_start(own) :])]
    return "\n".join(undoubled(_without_talk(lines[: _end(lines)]))) + "\n"


def starts_letter(line: str) -> bool:
    found = PRESS.match(line)
    return bool(found and found[1] and not indent(line))


def ends_letter(line: str) -> bool:
    """Whether a sheet starts, or goes on, at this line under `press to`."""
    return is_order(line) or (is_sheet_line(line) and not PASSWORD_LINE.match(line))


def _without_letters(own: list[str]) -> list[str]:
    """Blank out press that stands above or below the sheet, and a password that is only given again for it."""
    kept, in_letter = [], False
    for line in own:
        in_letter = starts_letter(line) or (in_letter and not ends_letter(line))
        kept.append("" if in_letter and not PASSWORD_LINE.match(line) else line)
    if kept == own:
        return own
    passwords = [at for at, line in enumerate(kept) if PASSWORD_LINE.match(line)]
    core = next((at for at, line in enumerate(kept) if top_key(line) in ("side", "turn", "orders")), 0)
    spare = set(passwords) - {min(passwords, key=lambda at: abs(at - core), default=0)}
    return ["" if at in spare else line for at, line in enumerate(kept)]


def _in_braces(own: list[str]) -> str | None:
    """A sheet that is JSON, or one mapping in braces."""
    start = next((at for at, line in enumerate(own) if line.lstrip().startswith("{")), len(own))
    end = max((at + 1 for at, line in enumerate(own) if "}" in line), default=0)
    text = "\n".join(own[start:end])
    return text + "\n" if looks_like_sheet(text) else None


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def is_order(line: str) -> bool:
    return not _is_comment(line) and bool(_ORDER.search(line))


def is_sentence(line: str) -> bool:
    """Whether a line, if it stood under `orders:`, might be an order in words."""
    if is_sheet_line(line) or PRESS.match(line):
        return False
    words = undashed(line)
    return _might_be_order(words) or words.lower() == "none" or bool(ITEM.match(line) and not _signs_off(line))


def starts_from_a_place(line: str, known: Known) -> bool:
    """As "Westby to Eastby" does, which only the game's names tell from "Thanks to Bob"."""
    if of_staff := _OF_STAFF.match(line[:400]):
        return not is_sentence(line) and (known.has_name(of_staff[1]) or bool(_UNIT.match(of_staff[1])))
    return bool(SENTENCE.match(line[:400])) and not is_sentence(line) and known.has_name(line.split()[0])


def may_be_header(line: str) -> bool:
    return might_head_a_quotation(line) and not (is_sheet_line(line) or PRESS.match(line) or ITEM.match(line))


def is_plainly_an_order(line: str) -> bool:
    """In keys or in words, wherever it stands."""
    return is_order(line) or bool(ITEM.match(line) and SENTENCE.match(undashed(line)[:400]))


def is_sheet_line(line: str) -> bool:
    """Whether a line starts as only a sheet's lines do."""
    starts_order = _ORDER.match(line.strip().lstrip("-‐‑‒–—−•·◦▪* ")) or _ORDER.match(line)
    return bool(top_key(line) or _is_comment(line) or starts_order or PROSE_KEY.match(line))


def _is_misspelt_key(line: str) -> bool:
    found = _WORD_KEY.match(line)
    return bool(found and found[1].islower() and "://" not in line)


def _might_be_order(line: str) -> bool:
    verb = _VERB.search(line)
    starts_with_verb = verb and re.fullmatch(r"(?i)\W*+(?>((also|and|then|please|ps)\W++)*)", line[: verb.start()])
    return bool(starts_with_verb or _FIELD.match(line) or (_UNIT.search(line) and (verb or _UNIT.match(line))))


def _start(own: list[str]) -> int:
    start = next(at for at, line in enumerate(own) if top_key(line))
    if start and own[start - 1].strip() == "{":
        return start - 1
    # The wrapped end of a commented-out order is no order.
    for at, line in enumerate(own[:start]):
        if is_order(line) and not (at and _is_comment(own[at - 1]) and was_wrapped(own[at - 1], line)):
            return at
    while start and _is_misspelt_key(own[start - 1]) and nearest(own[start - 1].partition(":")[0].strip(), KEYS):
        start -= 1
    return start


def _unwrapped(lines: list[str]) -> list[str]:
    joined: list[str] = []
    for at, line in enumerate(lines):
        if at and was_wrapped(lines[at - 1], line) and _goes_on(joined[-1], line):
            joined[-1] += " " + line
        else:
            joined.append(line)
    return joined


def _goes_on(before: str, line: str) -> bool:
    if len(before) > _MOST_JOINED or top_key(line) or _FENCE.match(line) or SIGNATURE.match(line):
        return False
    if line.startswith("{") and not before.endswith((":", ",", "[")):
        return False
    if ITEM.match(line) and (is_order(line) or "#" in before):
        return False
    if sum(map(before.count, "{[“")) > sum(map(before.count, "}]”")) or before.count('"') % 2:
        return True
    if ITEM.match(line) or is_order(line) or _SIGN_OFF.match(line) or is_signature(line) or line.startswith("#"):
        return False
    if "#" in before:
        return not (SENTENCE.match(line[:400]) and _might_be_order(line))
    return not before.endswith(("}", "]", '"', "”")) and bool(indent(before) or top_key(before) or ITEM.match(before))


def _end(lines: list[str]) -> int:
    """Just past the last line that is, or might be, part of the sheet."""
    end, signed = 1, False
    prose_beyond: int | None = None
    for at, line in enumerate(lines):
        if not line:
            continue
        if prose_beyond is not None and indent(line) > prose_beyond:
            end = at + 1
            continue
        prose_beyond = indent(line) if PROSE_KEY.match(line) else None
        if top_key(line) or is_order(line) or (_ASIDE.match(line) and _might_be_order(line)):
            end, signed = at + 1, False
        elif SIGNATURE.match(line) or _FENCE.match(line) or _signs_off(line):
            signed = True
        elif signed or (signed := _starts_footer(lines, at)):
            end = at + 1 if _VERB.search(line) and _UNIT.search(line) else end
        elif end == at or _might_belong(line):
            end = at + 1
    return end


def _starts_footer(lines: list[str], at: int) -> bool:
    return not (lines[at - 1] or _might_belong(lines[at])) and starts_signature(lines, at)


def _signs_off(line: str) -> bool:
    closes = _SIGN_OFF.match(line) or (is_signature(line) and not indent(line))
    return bool(closes) and not (indent(line) and ITEM.match(line)) and not _might_be_order(undashed(line))


def _might_belong(line: str) -> bool:
    marked = indent(line) > 1 or ITEM.match(line) or _is_comment(line) or line.endswith("}") or line == "]"
    return bool(marked) or _is_misspelt_key(line) or _might_be_order(undashed(line))


def _without_talk(lines: list[str]) -> list[str]:
    """Blank out sentences that stand apart between the one-line keys, as under a `password:` line at the top."""
    kept: list[str] = []
    in_list = True
    for at, line in enumerate(lines):
        if key := top_key(line):
            in_list = key in ("orders", "press", "news")
        doubtful = in_list or key or is_order(line) or _might_belong(line) or _WORD_KEY.match(line)
        kept.append(line if doubtful or (kept[-1] and lines[at - 1]) else "")
    return kept
