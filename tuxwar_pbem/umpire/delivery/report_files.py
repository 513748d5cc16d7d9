"""Putting a turn's record, reports and log into the campaign, and its mail into the outbox."""

from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from tuxwar_pbem.campaign import cache
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.logs import files as logs
from tuxwar_pbem.logs.picture import umpire_map
from tuxwar_pbem.reports import files as reports
from tuxwar_pbem.umpire.pictures import keep_terrain, painter_of
from tuxwar_pbem.umpire.views import templates_of, view_in

Files = dict[str, dict[str, bytes]]
"""Each side's files, by name."""

_PAINTERS = 2
"""One draws while the other compresses; more would only take more memory."""


def open_next_turn(campaign: Campaign, record: Record) -> None:
    """Make a record the last turn played, and clear the desk for the next."""
    head, state = campaign.head, record.state
    campaign.add_record(record)
    head.ending, head.pause = state.world.ending, None
    head.received, head.sheets, head.addenda, head.amendments, head.notices = [], {}, {}, [], {}
    head.playing = list(state.world.relations)
    head.awaited = [s for s in head.playing if not head.ending and (state.turn >= 0 or campaign.rules.sides[s].setup)]


def write_reports(campaign: Campaign) -> Files:
    """Write the last turn's reports and log, with the deadline as it now stands."""
    record, deadline = campaign.record(), campaign.deadline_in_words
    posts = {side: replace(post, campaign=campaign.name, deadline=deadline) for side, post in record.posts.items()}
    campaign.add_record(record := replace(record, posts=posts))
    templates, painter, folder = templates_of(campaign), painter_of(campaign), campaign.turn_folder(record.state.turn)
    views = {side: view_in(campaign, record, side) for side in posts}
    # Pillow lets go of the interpreter while it converts and compresses, so a second core shortens the wait.
    with ThreadPoolExecutor(_PAINTERS) as pool:
        maps = {side: pool.submit(painter.side, view) for side, view in views.items()}
        whole = pool.submit(umpire_map, painter, record.state, record.events)
        if templates.overridden:
            pool.shutdown()  # The sandbox forks, which is safe only with no other thread at work.
        files = {
            side: reports.files_of(templates, view, campaign.secrets.passwords[side], maps[side].result())
            for side, view in views.items()
        }
    log = logs.files_of(templates, campaign.rules, record.state, record.events, record.plans, views, whole.result())
    keep_terrain(campaign, painter)
    cache.drop_code(campaign.store)
    for name, data in log.items():
        campaign.store.write(f"{folder}/{name}", data)
    for side, own in files.items():
        for name, data in own.items():
            campaign.store.write(f"{folder}/reports/{side}/{name}", data)
    return files


def mail_reports(campaign: Campaign, files: Files) -> None:
    """Send each side that played the last turn its report, and everyone the archive if the game is over."""
    for side in filter(campaign.settings.addresses, campaign.record().plans):
        from tuxwar_pbem.umpire.delivery.report_mail import send_report

        # What was amended while the reports were held is not in the turn's own files.
        send_report(campaign, side, None if campaign.head.amendments else files[side])
    if campaign.head.ending:
        from tuxwar_pbem.umpire.audit.archive import send_archive

        send_archive(campaign)
