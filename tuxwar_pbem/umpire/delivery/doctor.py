"""Testing a campaign's settings and servers."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice

from tuxwar_pbem.campaign import neighbours, pulse
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.settings import Settings
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import Battles
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.mail.imap import open_mailbox
from tuxwar_pbem.mail.servers import Server
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reports.receipt import receipt_of
from tuxwar_pbem.umpire.delivery import round_trip
from tuxwar_pbem.umpire.delivery.ping import last_ping
from tuxwar_pbem.umpire.delivery.remedies import naming_folder
from tuxwar_pbem.umpire.delivery.report_files import write_reports
from tuxwar_pbem.umpire.delivery.report_mail import welcome_email
from tuxwar_pbem.umpire.setup.jobs import job_for
from tuxwar_pbem.umpire.setup.schedulers import SCHEDULERS, login_warning, own_scheduler, running_advice
from tuxwar_pbem.umpire.turns.status import stuck_in
from tuxwar_pbem.umpire.views import current_view, templates_of


class Health(StrEnum):
    OK = "OK"
    WARNING = "Warning"
    FAILED = "FAILED"


def examine(campaign: Campaign) -> Iterator[tuple[Health, str, int]]:
    """Each finding, with the exit status that it calls for. The campaign is not changed, and no player is mailed."""
    campaign.check_whole()
    settings = campaign.settings
    yield Health.OK, "The settings and the stored turn can be read.", 0
    for seat in campaign.head.playing:
        if players := settings.players.get(seat):
            yield Health.OK, f"{seat}: {listed(players)}.", 0
        else:
            yield Health.WARNING, f"{seat} has no player, so it gets no mail. Add one under `players`.", 0
    for doubt in doubtful_addresses(settings):
        yield Health.WARNING, doubt, 0
    if settings.mail.address and campaign.seats_played_by(settings.mail.address):
        seen = "every side's orders are in its inbox, and their reports and passwords in its Sent folder"
        yield Health.WARNING, f"A player has the campaign's own mailbox, and must be trusted not to look: {seen}.", 0
    if campaign.seats_played_by(settings.umpire or "") and settings.battles is not Battles.AUTOMATIC:
        yield Health.WARNING, "The umpire plays, and is mailed both sides' forces for each tabletop battle.", 0
    for address in dict.fromkeys(each.lower() for seat in campaign.head.seats for each in settings.addresses(seat)):
        if seats := campaign.sees_too_much(address):
            yield Health.WARNING, f"{address} plays {listed(seats)}, and so sees the secrets of each.", 0
    if (campaign.root / "templates").is_dir():
        yield _templates(campaign)
    if not settings.umpire:
        yield Health.WARNING, "With no `umpire` address, nobody is mailed about failures, bounces or missed turns.", 0
    if settings.deadline:
        times = map(settings.when, islice(settings.deadline.after(campaign.now), 2))
        yield Health.OK, f"The schedule next falls on {' and on '.join(times)}.", 0
    else:
        yield Health.WARNING, "With no `deadline`, a turn runs only when every sheet is in and final.", 0
    neighbours.sign_in(campaign)
    if settings.mail.imap and (others := neighbours.neighbours_of(campaign)):
        yield Health.OK, f"The mailbox is shared with {listed(each.name for each in others)}.", 0
    yield from _ticks(campaign)
    yield from _servers(campaign)


def _ticks(campaign: Campaign) -> Iterator[tuple[Health, str, int]]:
    settings = campaign.settings
    if ticked := pulse.last_good_tick(campaign):
        yield Health.OK, f"The last good tick was on {settings.when(ticked)}.", 0
    else:
        yield Health.OK, "There has been no good tick yet.", 0
    if settings.ping_url:
        yield _ping(campaign)
    for stuck in stuck_in(campaign):
        yield Health.WARNING, f"Stuck since {stuck.since_text}: {stuck.what}. {stuck.why}", 0


def doubtful_addresses(settings: Settings) -> list[str]:
    players = (each for seat in settings.players for each in settings.addresses(seat))
    return [
        f"{address} has no dot in its domain, so only a private mail server will know it. Is its ending missing?"
        for address in dict.fromkeys([settings.mail.address, *players, settings.umpire])
        if address and "." not in address.rpartition("@")[2]
    ]


def _ping(campaign: Campaign) -> tuple[Health, str, int]:
    """No ping is sent, since it would tell the switch that ticks are running."""
    lead = f"Each good tick pings {campaign.settings.ping_url}"
    if (last := last_ping(campaign)) is None:
        return Health.OK, f"{lead} (not tried yet).", 0
    when = campaign.settings.when(last.at)
    if last.failure:
        remedy = f"To change it: tuxwar setup {campaign.shown} --ping-url URL"
        return Health.WARNING, f"{lead} (the last, on {when}, failed: {last.failure}). {remedy}", 0
    return Health.OK, f"{lead} (the last, on {when}, was answered).", 0


def _templates(campaign: Campaign) -> tuple[Health, str, int]:
    try:
        for seat in campaign.head.playing[:1]:
            welcome_email(campaign, seat)
            receipt = receipt_of(check(current_view(campaign, seat), Sheet(seat, campaign.head.turn + 1)))
            for name in ("receipt.txt", "receipt.html"):
                templates_of(campaign).render(name, receipt=receipt, standing="", cid="", text_only=False)
        write_reports(campaign)
    except Refused as error:
        return Health.FAILED, str(error), error.status
    return Health.OK, "The reports, the log, a receipt and the welcome can be written with your templates.", 0


def _servers(campaign: Campaign) -> Iterator[tuple[Health, str, int]]:
    imap, smtp = campaign.settings.mail.imap, campaign.settings.mail.smtp
    ends = word = None
    try:
        if imap:
            with naming_folder(campaign.shown), open_mailbox(imap) as mailbox:
                held = counted(len(mailbox.uids()), "message")
                ends = round_trip.last_uids(mailbox, imap)
            yield Health.OK, f"IMAP: logged in to {imap.host} over TLS; {imap.folder} has {held}.", 0
        else:
            yield Health.WARNING, "With no `mail: imap`, no mailbox is read. `tuxwar submit` takes .eml files.", 0
    except Refused as error:
        yield Health.FAILED, f"IMAP: {error}", error.status
    try:
        if smtp:
            word = round_trip.send_test(campaign, smtp)
            yield Health.OK, f"SMTP: {'logged in to' if smtp.user else 'reached'} {smtp.host} over TLS.", 0
        else:
            yield Health.WARNING, "With no `mail: smtp`, mail waits in mail/outbox as .eml files.", 0
    except Refused as error:
        yield Health.FAILED, f"SMTP: {error}", error.status
    if imap and ends and word:
        yield _round_trip(campaign, imap, word, ends)


def _round_trip(campaign: Campaign, imap: Server, word: str, ends: dict[str, int]) -> tuple[Health, str, int]:
    try:
        with naming_folder(campaign.shown), open_mailbox(imap) as mailbox:
            folder = round_trip.find_test(mailbox, imap, word, ends)
    except Refused as error:
        return Health.FAILED, f"Round trip: {error}", error.status
    found = f"Round trip: a test letter to the campaign's own address came to {folder}"
    if folder == imap.folder:
        return Health.OK, f"{found}.", 0
    if folder == "INBOX":
        return Health.WARNING, f"{found}, which is not read. See that a rule files players' mail in {imap.folder}.", 0
    return Health.WARNING, f"{found}. That is read too, but have the players look in their own junk.", 0


def cron_advice(campaign: Campaign) -> str:
    """How to keep the campaign going, with the line itself on systems that use cron."""
    parts, scheduler = [running_advice(campaign)], SCHEDULERS[own_scheduler()]
    if sys.platform not in ("win32", "darwin"):
        scheduler = SCHEDULERS["cron"]
        parts += ["Or add this line with `crontab -e`:", scheduler.text(job_for(campaign.root))]
    return "\n\n".join(filter(None, [*parts, login_warning(campaign, scheduler)]))
