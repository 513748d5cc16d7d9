"""What a seat is told of its sheet: the receipt, which sheet stands, and why one was not taken."""

from collections.abc import Iterable

from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed, printable, quoted, with_date
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reports.mail.message import Email
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.receipt import Receipt
from tuxwar_pbem.reports.render import Templates

GAME_OVER = "The game is over for your side, so no orders can be taken."
COMMAND_OVER = "The game is over for your command, so no orders can be taken."
ONLY_CHECKED = "Nothing was stored: this is only a check."
IN_PLACE_OF_BOT = "A bot plays this side. This turn, this sheet is used in place of its own."
WOULD_BE_REFUSED = (
    "This sheet has the wrong password, so it would be refused by mail. "
    "The orders.yaml of the side's last report has the right one."
)

_PLAN = "plan@tuxwar.invalid"
_MOST_FOR_A_PAGE = 10_000
"""Characters of a receipt's text. With more, its page could be clipped by a mail client."""


def receipt_email(
    templates: Templates, sheet: Sheet, receipt: Receipt, standing: str, picture: bytes, date: str | None = None
) -> Email:
    cut_short = [each.text for each in sheet.press if not any(each.text.strip() in note for note in receipt.notes)]
    receipt.notes.extend(f"In full, this press will go:\n{printable(each.strip())}" for each in cut_short)
    text = templates.render("receipt.txt", receipt=receipt, standing=standing)
    long = len(text) > _MOST_FOR_A_PAGE
    html = templates.render("receipt.html", receipt=receipt, standing=standing, cid=_PLAN, text_only=long)
    whole = {"receipt.txt": text.encode()} if long else {}
    return Email(
        "receipt",
        f"Receipt for turn {with_date(sheet.turn, date)}{f': {sheet.command}' * bool(sheet.command)}",
        text,
        html,
        {_PLAN: picture},
        whole,
    )


def now_stands(digest: str) -> str:
    return f"This sheet now stands, in place of any earlier one. Its hash is {digest}."


def superseded(standing: str) -> str:
    return f"This sheet does NOT stand, since a later one has come. {standing}"


def written_earlier(dated: str, other: str) -> str:
    return (
        f" But this mail was written before the one that it replaces: it is dated {dated}, and that one "
        f"{other}. If you want that sheet to stand, send it again, attached or as the only thing in a mail."
    )


def after_deadline(due: str | None, *, stands: bool) -> str:
    return f" It came late, after the deadline of {due}{', but before the turn was run' if stands else ''}."


def none_stands(name: str | None, turn: int) -> str:
    """The seat's name is for a player who has several."""
    return f"No sheet{_of(name)} stands for turn {turn} yet."


def which_stands(name: str | None, turn: int, received: str, digest: str) -> str:
    return f"The sheet{_of(name)} that stands for turn {turn} is the one received {received}. Its hash is {digest}."


def _of(name: str | None) -> str:
    return f" of {name}" if name else ""


def also_stands(addendum: Addendum) -> str:
    said = {
        "resign": (addendum.resign, "RESIGNATION"),
        "draw": (addendum.draw, "offer of a draw"),
        "press": (addendum.press, "press"),
    }
    return " ".join(
        f"Your {what} by mail also stands; `{word}: no` takes it back." for word, (made, what) in said.items() if made
    )


def stray_order(line: str) -> str:
    return f"Your message has a line outside the sheet that was NOT taken as an order: {quoted(line)}."


def partly_read(problem: str) -> str:
    return f"Part of your mail was not read. {problem}"


def passed_over(fault: str) -> str:
    return f"Something else in your mail could not be read as a sheet, and was not used. {fault}"


def taken_for_a_name(line: str) -> str:
    return f"The last line, {quoted(line)}, was taken for your name and not for an order."


def names_another_campaign(named: str, name: str) -> str:
    return f"This sheet names the campaign {quoted(named)}, but this one is {quoted(name)}."


def partly_quoted(excerpt: str) -> tuple[str, str]:
    return (
        f"Your sheet was not taken, since part of it is marked as quoted text, and may or may not be meant: {excerpt}.",
        "Delete that, or take off its > or its quote bar, and send the sheet again. Or attach it as orders.yaml.",
    )


def commented(excerpt: str) -> str:
    return f"A line that starts with # is only a comment, and orders nothing: {excerpt}."


def not_read(excerpt: str) -> str:
    return f"This was NOT taken as an order, though it looks like one: {excerpt}."


def emptied(why: str) -> tuple[str, str]:
    return (
        f"Your sheet was NOT taken, since it would have had no orders. {why}",
        "Send it again with each order on a line of its own straight under `orders:`, and no # or > before it. "
        "If you mean to give no new orders, delete such lines and write `orders: none`.",
    )


def unreadable(faults: Iterable[str]) -> tuple[str, ...]:
    return "Your sheet could not be read:", *faults, "Mend it, and send it whole."


def several(files: Iterable[str]) -> str:
    return f"Your mail holds different sheets: {listed(map(quoted, files))}. Send just one."


def for_another_campaign(named: str, name: str) -> str:
    return (
        f"Your sheet is for the campaign {quoted(named)}, and this address serves {quoted(name)}. "
        "Send it to that campaign's address, or mend its `campaign` line."
    )


def for_another_seat(named: str, own: Iterable[str], key: str = "side") -> str:
    return f"Your sheet is for {named}, and you play {listed(own)}. Mend its `{key}` line."


def unproven(*, has_password: bool) -> str:
    return (
        f"Your sheet {'has the wrong password' if has_password else 'has no password'}, so it was not taken. "
        "The orders.yaml that came with your last report has the right one. "
        "If you did not send this, someone is using your address, and has changed nothing."
    )


def too_late(turn: int, *, played: bool, next_is_open: bool) -> str:
    advice = " If you meant it for the next turn, start from the orders.yaml that came with your latest report."
    state = "been played" if played else "begun"
    return f"Your sheet came too late: turn {turn} has already {state}.{advice if next_is_open else ''}"


def too_early(turn: int) -> str:
    return f"Turn {turn} is not open yet. Send your sheet when you have the report of the turn before it."


def out_of_the_game(view: View) -> str:
    return f"The game is over for {Voice(view.rules).who(view.seat)}, so no orders can be taken."
