"""The commands that keep a campaign by mail going."""

from datetime import UTC, datetime
from pathlib import Path

import click

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign, changing
from tuxwar_pbem.campaign.schedule import span
from tuxwar_pbem.campaign.settings import player
from tuxwar_pbem.cli.console import campaign_folder, now_option, say, typed
from tuxwar_pbem.cli.progress import show_outbox
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import counted, listed, quoted
from tuxwar_pbem.reading.typed import Wrong
from tuxwar_pbem.umpire.delivery import mailing, report_mail
from tuxwar_pbem.umpire.desk import roster
from tuxwar_pbem.umpire.desk.leavers import DROPPED
from tuxwar_pbem.umpire.intake.sheets import need_game_on
from tuxwar_pbem.umpire.turns import deadlines
from tuxwar_pbem.umpire.turns.pausing import ask_again


@click.command()
@campaign_folder
@click.argument("when")
def extend(folder: Path, when: str) -> None:
    """Move the deadline for orders or answers, and tell the players.

    WHEN is a length of time to add, or a time in the campaign's time zone.

    \b
    Examples:
      tuxwar extend spring 2d
      tuxwar extend spring "2027-01-16 18:00"
    """
    with changing(folder) as campaign:
        need_game_on(campaign)
        pause = campaign.head.pause
        if campaign.head.held or (pause and not pause.until):
            raise Refused(
                f"No clock is running just now, so there is nothing to extend. See: tuxwar status {campaign.shown}"
            )
        if campaign.settings.deadline is None and not pause:
            raise Refused(f"This campaign has no deadlines. Set `deadline` in {folder / 'campaign.yaml'}.")
        deadlines.follow_settings(campaign)
        deadlines.extend(campaign, deadline := _new_deadline(campaign, when))
        campaign.commit()
    say(
        f"{'Answers' if pause else 'Orders'} for turn {campaign.head.turn + 1} "
        f"are now due by {campaign.settings.when(deadline)}."
    )
    show_outbox(campaign)


def _new_deadline(campaign: Campaign, when: str) -> datetime:
    try:
        due = campaign.head.pause.until if campaign.head.pause else campaign.head.clock.deadline
        return max(due or campaign.now, campaign.now) + span(when.removeprefix("+"))
    except Wrong:
        pass
    try:
        moment = datetime.fromisoformat(when)
        zone = campaign.settings.deadline.zone if campaign.settings.deadline else UTC
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter(f'{quoted(when)} is no time. Write 36h, 2d or "2027-01-16 18:00".') from None


@click.command()
@campaign_folder
def pause(folder: Path) -> None:
    """Stop the clock. Mail is still answered, but cron runs no turn.

    \b
    Example:
      tuxwar pause spring
    """
    with changing(folder) as campaign:
        need_game_on(campaign)
        deadlines.pause(campaign)
        campaign.commit()
    say(f"The campaign is paused. To go on: tuxwar resume {campaign.shown}")
    show_outbox(campaign)


@click.command()
@campaign_folder
@now_option
def resume(folder: Path, now: datetime | None) -> None:
    """Start the clock again, and tell the players the deadline.

    After the computer's clock has jumped, this says that it is now right.

    \b
    Example:
      tuxwar resume spring
    """
    with changing(folder, now) as campaign:
        deadlines.resume(campaign)
        campaign.commit()
    say("The campaign goes on." + (f" Orders are due by {due}." if (due := campaign.deadline_in_words) else ""))
    show_outbox(campaign)


@click.command()
@campaign_folder
@click.argument("sides", metavar="[SIDE]...", nargs=-1)
@click.option("--welcome", is_flag=True, help="Send the welcome, with the password, rules and history.")
@click.option("--failed", is_flag=True, help="Try again the mail that the server refused.")
def resend(folder: Path, sides: tuple[str, ...], welcome: bool, failed: bool) -> None:
    """Mail the latest report again, to some sides or all.

    \b
    Examples:
      tuxwar resend spring monarchists
      tuxwar resend spring --failed
    """
    with changing(folder) as campaign:
        chosen = [campaign.side(side) for side in sides] or list(campaign.head.sides)
        before = len(outbox.letters(campaign))
        if failed:
            for letter in outbox.letters(campaign, outbox.Tray.FAILED):
                if letter.side in chosen or not sides:
                    outbox.shift(campaign, letter, outbox.Tray.FAILED, outbox.Tray.OUTBOX)
        for side in () if failed else chosen:
            if welcome:
                mailing.to_seat(campaign, side, report_mail.welcome_email(campaign, side))
            else:
                report_mail.send_report(campaign, side)
            ask_again(campaign, side)
        campaign.commit()
    say(f"Put {counted(len(outbox.letters(campaign)) - before, 'letter')} in the outbox.")
    show_outbox(campaign)


@click.command()
@campaign_folder
@click.argument("text", callback=typed)
@click.option("--to", "sides", multiple=True, metavar="SIDE", help="Only to this side. Repeat it.")
def announce(folder: Path, text: str, sides: tuple[str, ...]) -> None:
    """Mail a notice to the players, and print it in their next reports.

    \b
    Example:
      tuxwar announce spring "No turn next week."
    """
    with changing(folder) as campaign:
        chosen = list(dict.fromkeys(map(campaign.side, sides))) or campaign.head.playing
        mailing.notify(campaign, "From the umpire", text, chosen)
        for side in chosen:
            campaign.head.notices.setdefault(side, []).append(text)
        campaign.commit()
    say(f"Announced to {listed(chosen)}.")
    show_outbox(campaign)


@click.command()
@campaign_folder
@click.argument("side")
@click.argument("addresses", metavar="ADDRESS...", nargs=-1, required=True)
def replace(folder: Path, side: str, addresses: tuple[str, ...]) -> None:
    """Give a side to a new player, or to a bot.

    The side gets a new password, and the new player a welcome with the side's history.
    ADDRESS may be `bot`, or `nobody` for a side whose sheets you submit yourself.

    \b
    Examples:
      tuxwar replace spring republicans new@example.org
      tuxwar replace spring republicans bot
    """
    with changing(folder) as campaign:
        need_game_on(campaign)
        side, players = campaign.side(side), [player(address) for address in addresses if address != "nobody"]
        had_sent = side in campaign.head.sheets or side in campaign.head.addenda
        roster.replace_player(campaign, side, players)
        campaign.commit()
    say(f"{side} is now played by {listed(players) or 'nobody by mail'}. The old password no longer works.")
    if side in campaign.head.sheets:
        say(f"The sheet already in for turn {campaign.head.turn + 1} stands, unless another is sent.")
    if had_sent:
        say(DROPPED.format(turn=campaign.head.turn + 1))
    for each in players:
        if len(sides := campaign.settings.sides_of(each)) > 1:
            say(f"Warning: {each} now plays {listed(sides)}, and so sees the secrets of each.")
    if campaign.head.clock.stopped:
        say(f"The campaign is paused. To go on: tuxwar resume {campaign.shown}")
    show_outbox(campaign)
