"""A side's report as a page to keep, and as the HTML part of a mail."""

import base64
import quopri
from collections.abc import Mapping

from msgspec import Struct

from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.colours import side_colours
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.report import Report, report_of
from tuxwar_pbem.reports.short_sheet import ShortSheet

MOST_MAIL_BYTES = 78_000
"""Gmail clips a longer body, at about 100 KB. This leaves room for headers within 80 KB."""


class Detail(Struct, frozen=True):
    """How much of a report a mail has room for. None is no limit."""

    dice: bool = False
    position: bool = False
    events: bool = False
    entries: int | None = None
    characters: int | None = None


_DETAILS = (
    Detail(dice=True, position=True, events=True),
    Detail(position=True, events=True),
    Detail(events=True, entries=40, characters=2000),
    Detail(entries=20, characters=1000),
    Detail(entries=5, characters=300),
    Detail(entries=2, characters=150),
)
_BARE = (
    "<!DOCTYPE html>\n<p>This report is too long for a mail. The attached report has it all: open report.html.</p>\n"
)


def data_address(picture: bytes) -> str:
    """A PNG or SVG as an address that needs no other file."""
    kind = "svg+xml" if picture.startswith(b"<svg") else "png"
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def report_page(templates: Templates, report: Report, picture: bytes) -> str:
    view = report.view
    return templates.render(
        "report.html", report=report, view=view, colours=side_colours(view.rules), picture=data_address(picture)
    )


def mail_page(
    templates: Templates,
    view: View,
    cid: str,
    sheet: ShortSheet | None = None,
    close_ups: Mapping[str, str] | None = None,
    *,
    welcome: bool = False,
) -> str:
    """The fullest page that fits in a mail. `cid` is the map's Content-ID, with or without its angle brackets.

    `close_ups` has the title of each picture of a front, by its Content-ID. They stand in for the whole map.
    In a `welcome`, the first of the View's notices is the greeting.
    """
    report, colours = report_of(view), side_colours(view.rules)
    extras = {"sheet": sheet, "close_ups": close_ups or {}, "welcome": welcome}
    for detail in _DETAILS:
        page = templates.render(
            "mail.html", report=report, view=view, colours=colours, cid=cid.strip("<>"), detail=detail, **extras
        )
        if _fits(page):
            return page
    # An umpire's own template may take no notice of `detail`.
    return _BARE


def _fits(page: str) -> bool:
    """Whichever transfer encoding the mail is given, with a mail's two-byte line ends."""
    data = page.encode().replace(b"\n", b"\r\n")
    if len(data) > MOST_MAIL_BYTES:
        return False
    encodings = (base64.encodebytes(data), quopri.encodestring(data).replace(b"\r\n", b"\n"))
    return all(len(encoded) + encoded.count(b"\n") <= MOST_MAIL_BYTES for encoded in encodings)
