"""The mail that carries a report, the welcome, and the mail that ends a game."""

from collections.abc import Iterable, Mapping
from dataclasses import replace as with_fields

from msgspec.structs import replace

from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports.mail.message import Email
from tuxwar_pbem.reports.pages import mail_page
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.report import heading_of

_MAP = "map@tuxwar.invalid"
_ATTACHED = ("orders.yaml", "report.json", "report.html")


def report_email(templates: Templates, view: View, files: Mapping[str, bytes]) -> Email:
    """`files` are those of the View's report."""
    return Email(
        "report",
        f"{heading_of(view)} for the {view.rules.sides[view.side].name}",
        files["report.txt"].decode(),
        html=mail_page(templates, view, _MAP),
        inline={_MAP: files["map.png"]},
        attachments={name: files[name] for name in _ATTACHED},
    )


def welcome_email(
    templates: Templates, view: View, files: Mapping[str, bytes], how_to_play: str, enclosed: Mapping[str, bytes]
) -> Email:
    paragraphs = (" ".join(paragraph.split()) for paragraph in how_to_play.strip().split("\n\n"))
    report = report_email(templates, _headed(view, paragraphs), files)
    return with_fields(
        report,
        kind="welcome",
        subject=f"Welcome: you lead the {view.rules.sides[view.side].name}",
        text=f"{how_to_play}\n\n{report.text}",
        attachments={**report.attachments, **enclosed},
    )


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
