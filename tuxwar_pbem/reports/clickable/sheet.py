"""What the page needs to write a sheet around its orders. The password is no part of it."""

from tuxwar_pbem.reading.sheets import UMPIRE, addressees
from tuxwar_pbem.reports.position import owes_sheet
from tuxwar_pbem.reports.report import Report


def form_of(report: Report, address: str | None) -> dict[str, object]:
    view = report.view
    playing = view.world.relations
    others = [[key, name] for key, name in addressees(view.rules).items() if view.rules.seats.get(key, key) in playing]
    head = {"campaign": view.post.campaign, "side": view.side, "command": view.command, "turn": view.turn + 1}
    wait = "Wait for the deadline" if view.post.deadline else "Keep the turn waiting"
    return {
        "title": view.rules.seat_name(view.seat),
        "next": report.next,
        "setup": report.setup.partition(" Only the richest")[0],
        "open": owes_sheet(view),
        "head": {key: value for key, value in head.items() if value != ""},
        "address": address,
        "subject": f"[{view.post.campaign}] Orders for turn {view.turn + 1}",
        "addressees": [*(each for each in others if each[0] != view.seat), ["all", "everyone"], [UMPIRE, "the umpire"]],
        "switches": [
            ["final", "no", f"{wait}, in case I change my mind"],
            *([["draw", "yes", "Offer a draw"]] if view.is_chief else []),
            ["resign", "yes", "Resign at the end of this turn"],
        ],
    }
