"""Every file in a side's folder of reports."""

from collections.abc import Callable

from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.clickable import data_of, made_clickable
from tuxwar_pbem.reports.maps import SeatMaps, maps_around
from tuxwar_pbem.reports.next_sheet import next_sheet
from tuxwar_pbem.reports.pages import report_page
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.scene import of_view
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.render.json_lines import json_file
from tuxwar_pbem.reports.report import Report, report_of


def files_of(
    templates: Templates,
    view: View,
    password: str,
    picture: bytes | Callable[[], SeatMaps],
    address: str | None = None,
    report: Report | None = None,
) -> dict[str, bytes]:
    """`picture` is a PNG, or else gives the seat's maps, which are asked for last since they may not yet be drawn.

    `address` is where sheets are mailed to. `report` is the View's, if that is at hand.
    """
    report = report or report_of(view)
    files = {
        "report.txt": templates.render("report.txt", report=report, view=view).encode(),
        "report.json": json_file(view),
        "orders.yaml": next_sheet(templates, view, password).encode(),
    }
    clicks = data_of(report, address)
    maps = picture() if callable(picture) else maps_around(picture, Painter(view.rules), of_view(view))
    page = made_clickable(report_page(templates, report, maps.shown), clicks | {"atlas": maps.atlas})
    return files | {"report.html": page.encode(), "map.png": maps.png}
