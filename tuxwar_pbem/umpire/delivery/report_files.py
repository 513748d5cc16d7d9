"""Putting a turn's record, reports and log into the campaign, and its mail into the outbox."""

from collections.abc import Callable

from msgspec.structs import replace

from tuxwar_pbem.campaign import cache, phase
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.campaign.secrets import WITHHELD
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.standing import rules_in
from tuxwar_pbem.logs.picture import umpire_scene
from tuxwar_pbem.reports.maps import new_terrain
from tuxwar_pbem.umpire.delivery.thinning import thin_sent_reports
from tuxwar_pbem.umpire.pictures import begin_maps, keep_drawn, painter_of
from tuxwar_pbem.umpire.progress import tracked
from tuxwar_pbem.umpire.second_core import meanwhile
from tuxwar_pbem.umpire.views import game_in, templates_of, view_in

Files = dict[Seat, dict[str, bytes]]
"""Each seat's files, by name."""


def open_next_turn(campaign: Campaign, record: Record) -> None:
    """Make a record the position that the next turn starts from."""
    phase.end_turn(campaign.head, game_in(campaign, record))
    campaign.add_record(dated(campaign, record))


def dated(campaign: Campaign, record: Record) -> Record:
    """A record with the campaign's name and the deadline as they now stand."""
    name, deadline = campaign.name, campaign.deadline_in_words
    posts = {seat: replace(post, campaign=name, deadline=deadline) for seat, post in record.posts.items()}
    return replace(record, posts=posts)


def write_reports(campaign: Campaign) -> Files:
    """Write the last turn's reports and log. If the deadline has changed since the turn, its record follows."""
    record = dated(campaign, campaign.record())
    if record.posts != campaign.record().posts:
        campaign.add_record(record)
    rules = campaign.rules_of(record.state.turn)
    painter = painter_of(campaign, rules_in(rules, record.state.world))
    views = {seat: view_in(campaign, record, seat) for seat in record.posts}
    maps = {seat: begin_maps(painter, view) for seat, view in views.items()}
    whole = meanwhile(painter.paint, umpire_scene(painter.rules, record.state, record.events))
    terrain = meanwhile(new_terrain, painter)

    # The wording is loaded while the maps are drawn.
    from tuxwar_pbem.logs import files as logs
    from tuxwar_pbem.reports import files as reports
    from tuxwar_pbem.reports.report import report_of

    templates, folder = templates_of(campaign), campaign.turn_folder(record.state.turn)
    files: Files = {}
    told = []
    previous: Callable[[], bytes] = bytes
    for seat, view in tracked(views.items(), "Writing reports"):
        password, address = campaign.secrets.passwords.get(seat, WITHHELD), campaign.settings.mail.address
        told.append(report := report_of(view))
        files[seat] = reports.written_files(templates, report, password, address, *maps[seat])
        # Each PNG is asked for one seat late: a second core has had time for it, and this one still has its marks.
        previous()
        _, previous = maps[seat]
    log = logs.files_of(
        templates,
        rules,
        record.state,
        record.events,
        record.plans,
        views,
        b"",
        record.amendments,
        record.format,
        told,
    )
    for seat, (_, png) in maps.items():
        files[seat][reports.MAP] = png()
    log[reports.MAP] = whole()
    keep_drawn(campaign, terrain)
    cache.drop_code(campaign.store)
    for name, data in log.items():
        campaign.store.write(f"{folder}/{name}", data)
    for seat, own in files.items():
        for name, data in own.items():
            campaign.store.write(f"{folder}/reports/{seat}/{name}", data)
    return files


def _played(campaign: Campaign) -> list[Seat]:
    """The seats that were in the game as the last turn began."""
    head, record = campaign.head, campaign.record()
    gone = [seat for seat, general in record.state.generals.items() if general.resigned]
    before = campaign.record(head.turn - 1).state.generals if gone else {}
    return [seat for seat in head.seats_of(record.plans) if not (seat in before and before[seat].resigned)]


def mail_reports(campaign: Campaign, files: Files) -> None:
    """Send each seat that played the last turn its report, and everyone the archive if the game is over."""
    thin_sent_reports(campaign)
    for seat in filter(campaign.settings.addresses, _played(campaign)):
        from tuxwar_pbem.umpire.delivery.report_mail import send_report

        # What was amended while the reports were held is not in the turn's own files.
        send_report(campaign, seat, None if campaign.head.amendments else files[seat])
    if campaign.head.ending:
        from tuxwar_pbem.umpire.audit.archive import send_archive

        send_archive(campaign)
