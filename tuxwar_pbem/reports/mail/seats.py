"""What players are told of seats that are shared, added or folded into another."""

from collections.abc import Iterator

from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.receipt import receipt_of

_MOST_LISTED = 100


def wiped_out(lost: Checked, kept: Checked, loser: str, winner: str) -> list[str]:
    """`loser` and `winner` are the addresses that the two sheets came from."""
    lead = f"You share this seat, which has one sheet. That of {winner} stands, in place of that of {loser}."
    if not (gone := list(_missing(lost, kept))):
        return [f"{lead} It has all the same orders, so none is lost."]
    more = [f"{len(gone) - _MOST_LISTED} more are lost."] if len(gone) > _MOST_LISTED else []
    advice = "To keep what is lost, send one sheet with the orders of both."
    return [f"{lead} {advice}", *(f"LOST: {each}" for each in gone[:_MOST_LISTED]), *more]


def _missing(lost: Checked, kept: Checked | None) -> Iterator[str]:
    standing = [order for verdict in kept.verdicts for order in verdict.orders] if kept else []
    written = [verdict.written.fields for verdict in kept.verdicts if not verdict.refusal] if kept else []
    for verdict, line in zip(lost.verdicts, receipt_of(lost).orders, strict=True):
        repeated = verdict.written.fields in written or (verdict.orders and all(o in standing for o in verdict.orders))
        if line.accepted and not repeated:
            yield line.message
    said = [*(letter.text for letter in kept.sheet.press), *kept.sheet.news] if kept else []
    for text in (*(letter.text for letter in lost.sheet.press), *lost.sheet.news) if kept else ():
        if text not in said:
            yield f"The press or news {quoted(text)}."


def set_aside(sheet: Checked) -> list[str]:
    """For the chief who takes over from a seat whose sheet was already in."""
    name = Voice(sheet.view.rules).who(sheet.view.seat)
    orders = [f"Not now ordered: {each}" for each in _missing(sheet, None)]
    lead = f"The sheet that {name} sent for turn {sheet.sheet.turn} no longer counts. Add to yours what you want of it."
    return [lead, *orders[:_MOST_LISTED]] if orders else []
