"""The commands that carry mail, and the one that cron runs."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from tuxwar_pbem.campaign import neighbours
from tuxwar_pbem.campaign.folder import Campaign, changing, clock, reading
from tuxwar_pbem.cli import report_failure
from tuxwar_pbem.cli.console import campaign_folder, json_flag, now_option, say, say_json
from tuxwar_pbem.cli.stored import watch
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import counted, quoted
from tuxwar_pbem.umpire.intake import fetching
from tuxwar_pbem.umpire.turns import tick as cron


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@now_option
def tick(folders: tuple[Path, ...], now: datetime | None) -> int:
    """For cron: fetch, answer, remind, run a turn if due, and send.

    It prints nothing if nothing happened. `tuxwar schedule` has your system run it.

    \b
    Examples:
      tuxwar tick spring
      tuxwar tick campaigns/spring campaigns/autumn
    """
    for folder in folders if folders[1:] else ():
        # Each must know of the others before it reads a mailbox that they share. Its own tick will tell of any fault.
        with suppress(Refused, OSError):
            neighbours.sign_in(Campaign(folder, clock()))
    statuses = set()
    for folder in dict.fromkeys(folder.resolve() for folder in folders):
        watch(folder)
        prefix = f"{folder.name}: "
        statuses |= {report_failure(failure, prefix) for failure in tick_one(folder, now, prefix)}
    return min(statuses, default=0)


def tick_one(folder: Path, now: datetime | None, prefix: str) -> list[Exception]:
    failures: list[Exception] = []

    def report(line: str) -> None:
        """Output that cannot be written is no reason to stop half way."""
        try:
            say(prefix + line)
        except OSError as error:
            failures[:] = failures or [error]

    try:
        with changing(folder, now) as campaign:
            failed = cron.tick(campaign, report, trial=now is not None)
        if cron.went_well(campaign, failed) and (url := campaign.settings.ping_url):
            from tuxwar_pbem.umpire.delivery.ping import ping_and_note

            ping_and_note(campaign, url)
    except Exception as error:
        from tuxwar_pbem.umpire.delivery.alarm import raise_alarm

        failed = [error]
        try:
            if raise_alarm(folder, now or clock(), error):
                report("Told the umpire that the campaign cannot be opened.")
        except Exception as unsent:
            failed.append(unsent)
    return failed + failures


@click.command()
@campaign_folder
def fetch(folder: Path) -> None:
    """Read the mailbox, and put the answers in the outbox.

    \b
    Example:
      tuxwar fetch spring
    """
    with changing(folder) as campaign:
        if campaign.settings.mail.imap is None:
            raise Refused(
                f"No mailbox is set. Fill in `mail: imap` in {folder / 'campaign.yaml'}, or submit .eml files."
            )
        fetching.fetch(campaign, campaign.settings.mail.imap, say)
    say(f"The mailbox is read. To send any answers: tuxwar send {campaign.shown}")


@click.command()
@campaign_folder
def send(folder: Path) -> None:
    """Send all the mail in the outbox.

    \b
    Example:
      tuxwar send spring
    """
    from tuxwar_pbem.campaign import outbox

    with changing(folder) as campaign:
        cron.catch_up(campaign, say)
        if smtp := campaign.settings.mail.smtp:
            cron.send_all(campaign, smtp, say)
            say("The outbox is empty.")
        else:
            waiting = counted(len(outbox.letters(campaign)), "letter")
            say(f"No `mail: smtp` is set, so mail waits as .eml files in {folder / outbox.Tray.OUTBOX} ({waiting}).")


@click.command()
@campaign_folder
@click.option("--all", "everything", is_flag=True, help="List the mail that was taken, too.")
@json_flag
def inbox(folder: Path, everything: bool, as_json: bool) -> None:
    """List the mail that was ignored or refused, and why.

    \b
    Examples:
      tuxwar inbox spring
      tuxwar inbox spring --all
    """
    from tuxwar_pbem.campaign.inbox import Fate, entries

    campaign = reading(folder)
    kept = entries(campaign)
    shown = [entry for entry in kept if everything or entry.fate is not Fate.TAKEN or "not answered" in entry.why]
    if as_json:
        say_json(shown)
        return
    for entry in shown:
        say(f"{entry.received:%Y-%m-%d %H:%M} UTC, from {entry.sender or 'nobody'}: {quoted(entry.subject)}")
        say(f"    {entry.fate.title()}: {entry.why}. Kept as {folder / entry.file}")
    say(
        f"{counted(len(kept), 'message')} in all."
        + (" Add --all to list those taken." if len(shown) < len(kept) else "")
    )


@click.command()
@campaign_folder
def doctor(folder: Path) -> int:
    """Test the settings and both mail servers, and say how to run it.

    \b
    Example:
      tuxwar doctor spring
    """
    from tuxwar_pbem.umpire.delivery.doctor import cron_advice

    status = show_findings(campaign := reading(folder))
    again = f"Put right what FAILED, and then try again: tuxwar doctor {campaign.shown}"
    say("\n" + (again if status else cron_advice(campaign)))
    return status


def show_findings(campaign: Campaign) -> int:
    from tuxwar_pbem.umpire.delivery.doctor import examine

    statuses = set()
    for health, finding, status in examine(campaign):
        say(f"{health:<8}{finding}")
        statuses.add(status)
    return min(statuses - {0}, default=0)
