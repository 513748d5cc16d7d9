"""Every file in a side's folder of reports."""

from collections.abc import Callable

from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.clickable import data_of, made_clickable
from tuxwar_pbem.reports.maps import PageMaps, atlas_of
from tuxwar_pbem.reports.next_sheet import next_sheet
from tuxwar_pbem.reports.pages import report_page
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.scene import of_view
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.render.json_lines import json_file
from tuxwar_pbem.reports.report import Report, report_of

MAP = "map.png"


def files_of(
    templates: Templates, view: View, password: str, picture: bytes, address: str | None = None
) -> dict[str, bytes]:
    """With a picture that is already drawn. `address` is where sheets are mailed to."""
    maps = PageMaps(None, atlas_of(Painter(view.rules), of_view(view)))
    return written_files(templates, report_of(view), password, address, lambda: maps, lambda: picture) | {MAP: picture}


def written_files(
    templates: Templates,
    report: Report,
    password: str,
    address: str | None,
    maps: Callable[[], PageMaps],
    png: Callable[[], bytes],
) -> dict[str, bytes]:
    """All but the map. What may not yet be drawn is asked for last, and `png` only if the page must show it."""
    view, clicks = report.view, data_of(report, address)
    files = {
        "report.txt": templates.render("report.txt", report=report, view=view).encode(),
        "report.json": json_file(view),
        "orders.yaml": next_sheet(templates, view, password).encode(),
    }
    drawn = maps()
    page = made_clickable(report_page(templates, report, drawn.outlined or png()), clicks | {"atlas": drawn.atlas})
    return files | {"report.html": page.encode()}
