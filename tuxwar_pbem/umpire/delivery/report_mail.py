"""Gathering what goes into a report's mail and into the welcome."""

import dataclasses
from collections.abc import Mapping

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports import files as reports
from tuxwar_pbem.reports.ground.fronts import fronts_of
from tuxwar_pbem.reports.mail import report as wording
from tuxwar_pbem.reports.mail.message import Email
from tuxwar_pbem.reports.picture.scene import of_view
from tuxwar_pbem.reports.report import report_of
from tuxwar_pbem.reports.short_sheet import short_sheet
from tuxwar_pbem.umpire.audit.commitments import setup_commitment
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.pictures import begin_maps, painter_of
from tuxwar_pbem.umpire.second_core import meanwhile
from tuxwar_pbem.umpire.views import current_view, game_in, templates_of


def released_view(campaign: Campaign, side: Seat) -> View:
    """The latest View that the seat may have: while reports are held, that of the turn before."""
    if campaign.phase is not Phase.HELD:
        return current_view(campaign, side)
    turn = campaign.head.turn
    game = game_in(campaign, campaign.record(turn - 1))
    if revisions := campaign.scenarios.made_for(turn):
        game = game.changed(campaign.record(turn).amendments, revisions)
    return wording.while_held(game.view(side))


def files_for(campaign: Campaign, view: View) -> dict[str, bytes]:
    password = campaign.secrets.passwords[view.seat]
    painter, address = painter_of(campaign, view.rules), campaign.settings.mail.address
    on_page, png = begin_maps(painter, view)
    files = reports.written_files(templates_of(campaign), report_of(view), password, address, on_page, png)
    return files | {reports.MAP: png()}


def report_email(campaign: Campaign, view: View, files: Mapping[str, bytes] | None = None, welcome: str = "") -> Email:
    sheet = None
    if campaign.phase is Phase.ORDERS:
        sheet = short_sheet(view, campaign.secrets.passwords[view.seat], campaign.settings.mail.address)
    files = files or files_for(campaign, view)
    # On a map of places, only whoever has drawn it knows what lies near what.
    fronts, painter, scene = meanwhile(fronts_of, view)(), painter_of(campaign, view.rules), of_view(view)
    close_ups = [wording.CloseUp(front.title, meanwhile(painter.close_up, scene, front.places)) for front in fronts]
    return wording.report_email(templates_of(campaign), view, files, close_ups, sheet, welcome)


def send_report(campaign: Campaign, seat: Seat, files: Mapping[str, bytes] | None = None, subject: str = "") -> None:
    if campaign.settings.addresses(seat):
        email = report_email(campaign, released_view(campaign, seat), files)
        mailing.to_seat(campaign, seat, dataclasses.replace(email, subject=subject or email.subject))


def how_to_play(campaign: Campaign, seat: Seat | None = None) -> str:
    """With a seat, the text is its welcome, and holds its password."""
    head = campaign.head
    secret_setup = seat is not None and not campaign.rules.public_setup
    return templates_of(campaign).render(
        "how-to-play.txt",
        campaign=campaign.name,
        title=campaign.rules.title,
        settings=campaign.settings,
        side_name=head.sides[head.side_of(seat)] if seat else None,
        commands=bool(head.commands),
        couriers=campaign.rules.couriers is not None,
        command=head.seats[seat] if seat and head.is_command(seat) else None,
        chief=head.seats[head.chief_of(seat)] if seat and head.chief_of(seat) != seat else None,
        password=campaign.secrets.passwords[seat] if seat else None,
        setup_hash=setup_commitment(campaign.scenario, campaign.secrets.salt) if secret_setup else None,
    )


def rulebook_of(campaign: Campaign) -> bytes:
    from tuxwar_pbem.reports.rulebook import rulebook

    return rulebook(templates_of(campaign), campaign.rules, painter_of(campaign).blank_on_page())["rules.html"]


def welcome_email(campaign: Campaign, seat: Seat) -> Email:
    """How to play, with the rulebook and the latest report; in a game under way, the seat's history too."""
    from tuxwar_pbem.umpire.audit.archive import history_of

    view, text = released_view(campaign, seat), how_to_play(campaign, seat)
    enclosed = {"rules.html": rulebook_of(campaign)}
    if view.turn >= campaign.head.first_turn and seat in campaign.record(view.turn).posts:
        enclosed["history.zip"] = history_of(campaign, seat, view.turn)
    return wording.as_welcome(report_email(campaign, view, welcome=text), view, enclosed)
