"""Saying which lines in and around a typed sheet were not read."""

from collections.abc import Sequence
from itertools import groupby

from tuxwar_pbem.game.words import counted, quoted
from tuxwar_pbem.mail.lines import PRESS, PROSE_KEY, indent, top_key, unmarked
from tuxwar_pbem.mail.quotes import Kind, MailLine
from tuxwar_pbem.mail.typed import is_order, is_plainly_an_order, is_sentence, is_sheet_line

OLD_SHEET = (
    "The sheet in your mail was NOT used. It is a copy of one that you sent, or were sent, before, and with other "
    "words around it, it may be only a quotation. To use that sheet, attach it, or send it as the only thing in a mail."
)


def first_of(texts: Sequence[str]) -> str:
    more = f" and {counted(len(texts) - 1, 'more line')}" if texts[1:] else ""
    return quoted(texts[0].strip()) + more


def quoted_in_sheet(lines: Sequence[MailLine]) -> list[str]:
    """Orders and keys that are marked as quoted, yet stand in the sheet or at its foot, and so may be meant."""
    sheet = _sheet_span(lines)
    has_orders = any(lines[at].kind is Kind.OWN and _might_order(lines[at].text) for at in sheet)
    found: list[str] = []
    filled = [at for at in range(sheet.start, len(lines)) if lines[at].text] if sheet else []
    for kind, group in groupby(filled, lambda at: lines[at].kind):
        run = list(group)
        texts = [unmarked(lines[at].text) for at in run]
        is_another_sheet = len({"side", "turn", "orders"} & set(map(top_key, texts))) > 1
        stands_apart = run[0] >= sheet.stop and not lines[run[0] - 1].text
        is_old = stands_apart and has_orders and all(lines[at].seen for at in run)
        is_marked = lines[run[0]].text.lstrip().startswith(">")
        doubtful = texts if run[0] < sheet.stop else texts[:1]
        if kind is Kind.QUOTED and is_marked and not (is_another_sheet or is_old) and any(map(_counts, doubtful)):
            found += filter(_counts, texts)
        if run[-1] >= sheet.stop:
            break
    return found


def lost_orders(lines: Sequence[MailLine], sheet: str, struck: Sequence[str]) -> list[str]:
    """What may be orders, and is not in the sheet: in it or straight under it, new in a quotation, or struck out."""
    span, kept = _sheet_span(lines), "".join(sheet.split())
    near = list(span)
    for at in range(span.stop, len(lines)) if span else ():
        if lines[at].text and (lines[at].ours or not _might_order(unmarked(lines[at].text))):
            break
        near.append(at)
    lost = {at for at in near if _might_order(unmarked(lines[at].text)) and not lines[at].ours}
    lost |= {at for at, line in enumerate(lines) if not line.seen and is_plainly_an_order(unmarked(line.text))}
    texts = [*(lines[at].text for at in sorted(lost)), *filter(_might_order, struck)]
    return [text for text in texts if "".join(text.split()) not in kept]


def remarks_on(lines: Sequence[MailLine], sheet: str | None) -> list[str]:
    """What the sender should know was left out. The mail that he is answering, quoted below, goes without saying."""
    remarks = []
    if sheet is None and any(line.kind is Kind.OLD_SHEET for line in lines):
        remarks.append(OLD_SHEET)
    span, kept = _sheet_span(lines) if sheet else range(0), "".join((sheet or "").split())
    # The first line under the sheet may have been meant as its last.
    foot = next((at for at in range(span.stop, len(lines)) if lines[at].text), None) if span else None
    inside = [at for at in span if lines[at].kind is not Kind.OWN or "".join(lines[at].text.split()) not in kept]
    if foot is not None and lines[foot].kind is Kind.QUOTED and not top_key(unmarked(lines[foot].text)):
        inside += [foot] if lines[foot - 1].text or is_plainly_an_order(unmarked(lines[foot].text)) else []
    elif foot is not None and lines[foot].kind is Kind.HEADER:
        # What looked like a header may have stood between two orders.
        under = next((at for at in range(foot + 1, len(lines)) if lines[at].text), foot)
        if is_plainly_an_order(lines[under].text):
            inside += [at for at in range(under, len(lines)) if is_plainly_an_order(lines[at].text)]
    left = set(inside)
    if texts := [lines[at].text for at in inside if lines[at].text and not PRESS.match(lines[at].text)]:
        remarks.append(f"Left out of your sheet, as quoted text or talk: {first_of(texts)}.")
    unread = [
        text
        for at, line in enumerate(lines)
        if line.kind in (Kind.QUOTED, Kind.BENEATH) and at not in left and (text := unmarked(line.text))
        if (is_plainly_an_order(text) or _is_press(text))
        and (not line.seen or (line.kind is Kind.BENEATH and sheet is None and is_sheet_line(text)))
    ]
    if unread:
        remarks.append(
            f"This stands in or under a quoted mail, so it was NOT read: {first_of(unread)}. "
            "If you meant it, send it again at the top of a mail."
        )
    if again := [line.text for line in lines if line.kind is Kind.QUOTED and line.seen and _is_press(line.text)]:
        remarks.append(
            f"This repeats earlier mail, so it was taken for a quotation and NOT sent: {first_of(again)}. "
            "If you meant it, send it again with only your password above it."
        )
    return remarks


def _is_press(text: str) -> bool:
    return bool(PRESS.match(text)) and not top_key(text)


def _might_order(text: str) -> bool:
    return is_order(text) or is_sentence(text)


def _counts(text: str) -> bool:
    return (is_sheet_line(text) or is_plainly_an_order(text)) and not text.startswith("#")


def _sheet_span(lines: Sequence[MailLine]) -> range:
    own = [at for at, line in enumerate(lines) if line.kind is Kind.OWN and is_sheet_line(line.text)]
    core = [at for at in own if top_key(lines[at].text) in ("side", "turn", "orders")]
    if not core:
        return range(0)
    end = own[-1] + 1
    if PROSE_KEY.match(last := lines[own[-1]].text):
        while end < len(lines) and (not lines[end].text or indent(lines[end].text) > indent(last)):
            end += 1
    else:
        for at in range(end, len(lines)):
            if lines[at].text and not (lines[at].kind is Kind.OWN and is_sentence(lines[at].text)):
                break
            end = at + 1 if lines[at].text else end
    return range(core[0], end)
