"""What players are told when the umpire revises the scenario."""

from collections.abc import Callable, Iterator, Sequence

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.revisions import new_keys, renamed
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.reports.mail.message import Email
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.receipt import receipt_of

NEW_START = "The starting position has changed. Your report shows how you now stand."

_MOST_LINES = 40
_KEEP, _REVISED = "Keep this, to check the archive by.", "Revised: "


def subject(turn: int, *, broken: bool) -> str:
    return f"The scenario is revised from turn {turn}{': your orders are affected' if broken else ''}"


def notices(turn: int, reason: str, changes: Sequence[str], hashes: Sequence[tuple[str, str]]) -> list[str]:
    shown = list(changes[:_MOST_LINES])
    if more := len(changes) - len(shown):
        shown.append(f"There are {more} more changes, which the new rulebook has.")
    return [
        f"The umpire has revised the scenario from turn {turn} on. The reason: {reason}",
        *(f"{_REVISED}{line}" for line in shown),
        *(f"{_KEEP} The revised {what} has the hash {digest}." for what, digest in hashes),
    ]


def as_news(told: Sequence[str]) -> list[str]:
    """Those notices, for a reader who has no archive to check."""
    return [line.removeprefix(_REVISED) for line in told if not line.startswith(_KEEP)]


def undone(turn: int, reason: str) -> str:
    return f"The revision that was made for turn {turn} is undone, and the rules are as before it. It was for: {reason}"


def unseating(old: Rules, new: Rules, reason: str) -> Callable[[Seat], Email]:
    """The last mail to a seat that a revision takes away."""

    def farewell(seat: Seat) -> Email:
        heir = Voice(new).who(new.chief(old.seats[seat]))
        text = (
            f"The umpire has passed all that {Voice(old).who(seat)} had to {heir}, so that seat sends no more orders."
        )
        return Email("notice", f"The seat of {Voice(old).who(seat)} is closed", f"{text}\n\nThe reason: {reason}\n")

    return farewell


def unseated(turn: int) -> Email:
    text = f"The umpire rolled the game back to turn {turn}, before you joined it. Send no orders until he asks."
    return Email("notice", "The game has gone back to before you joined", text + "\n")


def broken_orders(before: Checked, after: Checked) -> Iterator[str]:
    """What a revision does to a sheet that is already in."""
    keys = new_keys(before.view.rules.map, after.view.rules.map)
    for was, now, line in zip(before.verdicts, after.verdicts, receipt_of(after).orders, strict=True):
        where = f"Line {line.line} of your sheet for turn {after.sheet.turn}"
        if now.refusal and not was.refusal:
            yield f"{where} is now refused: {line.written} {line.message}"
        elif was.refusal and not now.refusal:
            yield f"{where} was refused, and now stands: {line.message}"
        elif renamed(was.orders, keys) != now.orders:
            yield f"{where} now comes to this: {line.message}"


def broken_routes(before: View, after: View) -> Iterator[str]:
    """The routes that a revision has cut short."""
    board, now = after.rules.map, {unit.id: unit for unit in after.units}
    cut: dict[tuple[Place, Place], list[str]] = {}
    for unit in renamed(before.own, new_keys(before.rules.map, board)):
        route = now[unit.id].route if unit.id in now else unit.route
        if unit.route and (route is None or route.path != unit.route.path):
            cut.setdefault((unit.route.path[-1], route.path[-1] if route else unit.hex), []).append(unit.id)
    for (goal, end), units in cut.items():
        yield (
            f"The route of {listed(units)} to {board.label(goal)} is cut. "
            f"Without a new order, it ends at {board.label(end)}."
        )
