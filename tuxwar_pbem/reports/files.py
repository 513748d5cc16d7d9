"""Every file in a side's folder of reports."""

from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.clickable import data_of, made_clickable
from tuxwar_pbem.reports.next_sheet import next_sheet
from tuxwar_pbem.reports.pages import report_page
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.page import Unfinished
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.render.json_lines import json_file
from tuxwar_pbem.reports.report import Report, report_of


def files_of(
    templates: Templates,
    view: View,
    password: str,
    picture: bytes | Unfinished,
    painter: Painter | None = None,
    address: str | None = None,
    report: Report | None = None,
) -> dict[str, bytes]:
    """`painter` is the one that drew `picture`, and `address` is where sheets are mailed to.

    `report` is the View's, if that is at hand.
    """
    report, png = report or report_of(view), picture if callable(picture) else lambda: picture
    clicks = data_of(report, painter or Painter(view.rules), address)
    shown = painter.side_on_page(view, png) if painter else png()
    return {
        "report.txt": templates.render("report.txt", report=report, view=view).encode(),
        "report.html": made_clickable(report_page(templates, report, shown), clicks).encode(),
        "map.png": png(),
        "report.json": json_file(view),
        "orders.yaml": next_sheet(templates, view, password).encode(),
    }
