"""The mail that carries a report: each turn's, and the welcome."""

import dataclasses
from collections.abc import Mapping

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports import files as reports
from tuxwar_pbem.reports.pages import mail_page
from tuxwar_pbem.reports.report import heading_of
from tuxwar_pbem.umpire.audit.commitments import setup_commitment
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.delivery.mailing import Email
from tuxwar_pbem.umpire.pictures import painter_of
from tuxwar_pbem.umpire.views import current_view, templates_of, view_in

_MAP = "map@tuxwar.invalid"
_ATTACHED = ("orders.yaml", "report.json", "report.html")


def released_view(campaign: Campaign, side: str) -> View:
    """The latest View that the side may have: while reports are held, that of the turn before."""
    head = campaign.head
    if not head.held:
        return current_view(campaign, side)
    view = view_in(campaign, campaign.record(head.turn - 1), side)
    notice = f"Turn {head.turn} is played, and the umpire has yet to send its reports. No orders are needed until then."
    return replace(view, post=replace(view.post, deadline=None, notices=(notice, *view.post.notices)))


def files_for(campaign: Campaign, view: View) -> dict[str, bytes]:
    password = campaign.secrets.passwords[view.side]
    return reports.files_of(templates_of(campaign), view, password, painter_of(campaign).side(view))


def report_email(campaign: Campaign, view: View, files: Mapping[str, bytes] | None = None) -> Email:
    files = files or files_for(campaign, view)
    return Email(
        "report",
        f"{heading_of(view)} for the {campaign.head.sides[view.side]}",
        files["report.txt"].decode(),
        html=mail_page(templates_of(campaign), view, _MAP),
        inline={_MAP: files["map.png"]},
        attachments={name: files[name] for name in _ATTACHED},
    )


def send_report(campaign: Campaign, side: str, files: Mapping[str, bytes] | None = None, subject: str = "") -> None:
    if campaign.settings.addresses(side):
        email = report_email(campaign, released_view(campaign, side), files)
        mailing.to_seat(campaign, side, dataclasses.replace(email, subject=subject or email.subject))


def how_to_play(campaign: Campaign, side: str | None = None) -> str:
    """With a side, the text is its welcome, and holds its password."""
    secret_setup = side is not None and not campaign.rules.public_setup
    return templates_of(campaign).render(
        "how-to-play.txt",
        campaign=campaign.name,
        title=campaign.rules.title,
        settings=campaign.settings,
        side_name=campaign.head.sides[side] if side else None,
        password=campaign.secrets.passwords[side] if side else None,
        setup_hash=setup_commitment(campaign.scenario, campaign.secrets.salt) if secret_setup else None,
    )


def welcome_email(campaign: Campaign, side: str) -> Email:
    """How to play, with the rulebook and the latest report; in a game under way, the side's history too."""
    from tuxwar_pbem.reports.rulebook import rulebook
    from tuxwar_pbem.umpire.audit.archive import history_of

    view, text, templates = released_view(campaign, side), how_to_play(campaign, side), templates_of(campaign)
    files = files_for(campaign, view)
    attachments = {name: files[name] for name in _ATTACHED}
    attachments["rules.html"] = rulebook(templates, campaign.rules, painter_of(campaign).blank())["rules.html"]
    if view.turn >= campaign.head.first_turn:
        attachments["history.zip"] = history_of(campaign, side, view.turn)
    paragraphs = [" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n")]
    greeted = replace(view, post=replace(view.post, notices=(*paragraphs, *view.post.notices)))
    return Email(
        "welcome",
        f"Welcome: you lead the {campaign.head.sides[side]}",
        f"{text}\n\n{files['report.txt'].decode()}",
        html=mail_page(templates, greeted, _MAP),
        inline={_MAP: files["map.png"]},
        attachments=attachments,
    )
