"""The mail that carries a report, the welcome, and the mail that ends a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace as with_fields
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.mail.message import Email
from tuxwar_pbem.reports.pages import mail_page
from tuxwar_pbem.reports.render import Templates, wrap
from tuxwar_pbem.reports.report import heading_of, report_of
from tuxwar_pbem.reports.short_sheet import ShortSheet

_MAP = "map@tuxwar.invalid"
_ATTACHED = ("orders.yaml", "report.json", "report.html")
_MOST_BYTES, _QUOTED, _BASE64 = 445_000, 1.07, 1.37
"""What a report's mail aims to weigh, its headers aside, and how text and pictures grow on being encoded."""


class CloseUp(Struct, frozen=True):
    title: str
    png: Callable[[], bytes]


def report_email(
    templates: Templates,
    view: View,
    files: Mapping[str, bytes],
    close_ups: Iterable[CloseUp],
    sheet: ShortSheet | None,
    welcome: str = "",
) -> Email:
    """`files` are those of the View's report. With `welcome`, that text goes before the report."""
    fronts = {f"front{number}@tuxwar.invalid": front for number, front in enumerate(close_ups, 1)}
    paragraphs = [" ".join(paragraph.split()) for paragraph in welcome.strip().split("\n\n") if paragraph]

    def page_with(shown: Iterable[str]) -> str:
        titles = {cid: fronts[cid].title for cid in shown}
        return mail_page(templates, _headed(view, paragraphs), _MAP, sheet, titles, welcome=bool(welcome))

    html, text = page_with(fronts), _text(templates, view, files["report.txt"].decode(), sheet, welcome)
    # An umpire's own template may show the whole map, and no close-up.
    inline = {cid: front.png() for cid, front in fronts.items() if cid in html}
    rest = (len(html) + len(text) + sum(len(files[name]) for name in _ATTACHED)) * _QUOTED
    if not templates.overridden and len(light := _within(inline, (_MOST_BYTES - rest) / _BASE64)) < len(inline):
        inline, html = light, page_with(light)
    if _MAP in html or not inline:
        inline[_MAP] = files["map.png"]
    return Email(
        "report",
        f"{heading_of(view)} for {_holder(view)}",
        text,
        html=html,
        inline=inline,
        attachments={name: files[name] for name in _ATTACHED},
    )


def _within(close_ups: dict[str, bytes], room: float) -> dict[str, bytes]:
    """The first few that fit. If not even one does, leaving some out would not make the mail light."""
    totals = accumulate(map(len, close_ups.values()))
    return {cid: png for (cid, png), total in zip(close_ups.items(), totals, strict=True) if total <= room} or close_ups


def _holder(view: View) -> str:
    side = f"the {view.rules.sides[view.side].name}"
    return f"{view.rules.seat_name(view.seat)}, of {side}" if view.command else side


def _text(templates: Templates, view: View, stored: str, sheet: ShortSheet | None, welcome: str) -> str:
    if sheet is None:
        return f"{welcome}\n\n{stored}" if welcome else stored
    report = report_of(view)
    asked = f"{wrap(report.next)}\n\n{templates.render('mail.sheet.txt', sheet=sheet)}"
    if welcome:
        greeting, _, rest = welcome.partition("\n\n")
        return f"{greeting}\n\n{asked}\n{rest}\n\n{stored}"
    text = templates.render("report.txt", report=report, view=view, sheet=sheet)
    # An umpire's own template may take no notice of `sheet`.
    return text if sheet.text in text else f"{asked}\n{text}"


def as_welcome(report: Email, view: View, enclosed: Mapping[str, bytes]) -> Email:
    subject = f"Welcome: you {'are' if view.command else 'lead'} {_holder(view)}"
    return with_fields(report, kind="welcome", subject=subject, attachments={**report.attachments, **enclosed})


def while_held(view: View) -> View:
    """A View as it is sent while the next turn's reports are held."""
    notice = (
        f"Turn {view.turn + 1} is played, and the umpire has yet to send its reports. No orders are needed until then."
    )
    return _headed(replace(view, post=replace(view.post, deadline=None)), [notice])


def _headed(view: View, notices: Iterable[str]) -> View:
    return replace(view, post=replace(view.post, notices=(*notices, *view.post.notices)))


def archive_email(text: str, attachments: Mapping[str, bytes]) -> Email:
    return Email("archive", "The game is over: the archive", text, attachments=attachments)
