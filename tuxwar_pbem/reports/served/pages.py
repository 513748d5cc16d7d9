"""A report as it is served: with a strip above it for all that is asked of the seat, and a map that can send."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tuxwar_pbem.game.almanac.outlook import dated
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reading.sheets import UMPIRE
from tuxwar_pbem.reports.briefing import brief_of
from tuxwar_pbem.reports.choices import asked_of
from tuxwar_pbem.reports.clickable import bundle, data_of, made_clickable
from tuxwar_pbem.reports.colours import side_colours
from tuxwar_pbem.reports.maps import page_maps
from tuxwar_pbem.reports.pages import report_page
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.scene import of_view
from tuxwar_pbem.reports.position import owes_sheet
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.report import Report, report_of
from tuxwar_pbem.reports.served.situation import SeatPages

SEAT_SCRIPT, FORMS_SCRIPT = "served.js", "umpire-page.js"

_BODY = re.compile(r"<body\b[^>]*>", re.IGNORECASE)
_HOW = "Press “Give orders on the map”, {}, and then Finish and Send."
_PAST = "This is an earlier report."


class Drawn(NamedTuple):
    """The parts of a page that are slow to make, and that depend only on a View."""

    report: Report
    picture: bytes
    data: Mapping[str, object]


def drawn(view: View, painter: Painter) -> Drawn:
    report, maps = report_of(view), page_maps(painter, scene := of_view(view))
    return Drawn(report, maps.outlined or painter.paint(scene), data_of(report) | {"atlas": maps.atlas})


def seat_page(templates: Templates, situation: SeatPages, parts: Drawn, *, past: bool = False) -> str:
    """`parts` are of the situation's View, or else of a `past` one."""
    view, report, practice = parts.report.view, parts.report, situation.practice
    taking = owes_sheet(view) and not (past or situation.closed)
    learning = bool(practice) and taking and view.turn + 1 == max(view.rules.start_turn, 1)
    next_ = _PAST if past else situation.closed or report.next
    if taking and practice:
        next_ = "Set up your forces." if view.turn < 0 else f"Turn {view.turn + 1} is yours to play."
    elif taking:
        # The page stays up after a sheet is sent, so it does not say that one is awaited.
        until = f" until {view.post.deadline}" if view.post.deadline else "; there is no deadline"
        turn = "The set-up" if view.turn < 0 else f"Turn {dated(view.rules, view.turn + 1)}"
        next_ = f"{turn} is open for orders{until}."
    taps = "choose a block for each lit city" if view.turn < 0 else "tap your blocks and where they are to go"
    report = replace(report, next=next_, how=_HOW.format(taps) if taking and report.how else "")
    page = report_page(templates, report, parts.picture)
    if not (_BODY.search(page) and "</body>" in page):
        page = report_page(Templates(), report, parts.picture)
    strip = templates.render(
        "served.seat.html",
        situation=situation,
        view=view,
        past=past,
        report=report,
        taking=taking,
        learning=learning,
        colour=side_colours(view.rules)[view.side],
        turns={turn: _name(view, turn) for turn in situation.turns},
        choices=[(each, asked_of(view.rules, each.choice)) for each in situation.choices if not past],
        battles=[(each, brief_of(view.rules, each.briefing)) for each in situation.battles if not past],
    )
    form, menu = parts.data["sheet"], parts.data["menu"]
    assert isinstance(form, dict) and isinstance(menu, dict)
    if practice:
        # Against bots there is no deadline to wait for, no draw to be had and no umpire to write to.
        menu = menu | {"texts": [each for each in menu["texts"] if "block" in each]}
        form = form | {
            "switches": [each for each in form["switches"] if each[0] == "resign"],
            "addressees": [each for each in form["addressees"] if each[0] != UMPIRE],
        }
    data = {
        **parts.data,
        "sheet": form | {"open": taking, "next": next_},
        "menu": menu,
        "draft": f"{parts.data['draft']}/{situation.game}",
        "served": {"stamp": None if past else situation.stamp, "practice": bool(practice), "hints": learning},
    }
    return made_clickable(at_top(page, strip), data, SEAT_SCRIPT)


def _name(view: View, turn: int) -> str:
    return "Opening" if turn < view.rules.start_turn else "Set-up" if turn == 0 else f"Turn {turn}"


def at_top(page: str, markup: str) -> str:
    return _BODY.sub(lambda body: f"{body[0]}\n{markup}", page, count=1)


def with_forms(page: str) -> str:
    """A page that has no map, with the script that posts its forms."""
    before, end, after = page.rpartition("</body>")
    script = bundle.script(FORMS_SCRIPT)
    return f'{before}<style>\n{bundle.style()}</style>\n<script type="module">\n{script}</script>\n{end}{after}'


def message_page(text: str) -> str:
    return Templates().render("served.message.html", text=text)
