"""The commands that keep a campaign by mail going."""

from datetime import datetime
from pathlib import Path

import click

from tuxwar_pbem.campaign import links, outbox
from tuxwar_pbem.campaign.folder import changing
from tuxwar_pbem.campaign.settings import player
from tuxwar_pbem.cli.console import campaign_folder, now_option, say, typed
from tuxwar_pbem.cli.progress import show_outbox
from tuxwar_pbem.game.words import counted, listed, quoted
from tuxwar_pbem.reports.mail.desk import dropped
from tuxwar_pbem.umpire.desk import replacing, timekeeping, writing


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
        if (deadline := timekeeping.move_deadline(campaign, when)) is None:
            raise click.BadParameter(f'{quoted(when)} is no time. Write 36h, 2d or "2027-01-16 18:00".')
        campaign.commit()
    say(
        f"{'Answers' if campaign.head.pause else 'Orders'} for turn {campaign.head.turn + 1} "
        f"are now due by {campaign.settings.when(deadline)}."
    )
    show_outbox(campaign)


@click.command()
@campaign_folder
def pause(folder: Path) -> None:
    """Stop the clock. Mail is still answered, but cron runs no turn.

    \b
    Example:
      tuxwar pause spring
    """
    with changing(folder) as campaign:
        timekeeping.pause(campaign)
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
        timekeeping.resume(campaign)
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
        seats, before = campaign.seats(sides), len(outbox.letters(campaign))
        if failed:
            writing.retry_failed(campaign, seats)
        else:
            writing.resend(campaign, seats, welcome=welcome)
        campaign.commit()
    say(f"Put {counted(len(outbox.letters(campaign)) - before, 'letter')} in the outbox.")
    show_outbox(campaign)


@click.command()
@campaign_folder
@click.argument("text", callback=typed)
@click.option("--to", "sides", multiple=True, metavar="SIDE", help="Only to this side or command. Repeat it.")
def announce(folder: Path, text: str, sides: tuple[str, ...]) -> None:
    """Mail a notice to the players, and print it in their next reports.

    \b
    Example:
      tuxwar announce spring "No turn next week."
    """
    with changing(folder) as campaign:
        told = writing.announce(campaign, text, campaign.seats(sides))
        campaign.commit()
    say(f"Announced to {listed(told)}.")
    show_outbox(campaign)


@click.command()
@campaign_folder
@click.argument("side")
@click.argument("addresses", metavar="ADDRESS...", nargs=-1, required=True)
def replace(folder: Path, side: str, addresses: tuple[str, ...]) -> None:
    """Give a side or a command to a new player, or to a bot.

    The seat gets a new password, and the new player a welcome with its history.
    ADDRESS may be `bot`, or `nobody` for a seat whose sheets you submit yourself.

    \b
    Examples:
      tuxwar replace spring republicans new@example.org
      tuxwar replace spring republicans bot
    """
    with changing(folder) as campaign:
        seat, players = campaign.seat(side), [player(address) for address in addresses if address != "nobody"]
        had_sent = seat in campaign.head.sheets or seat in campaign.head.addenda
        replacing.replace_player(campaign, seat, players)
        campaign.commit()
    say(f"{seat} is now played by {listed(players) or 'nobody by mail'}. The old password no longer works.")
    if links.is_served(campaign):
        say(f"Nor does the old link. To see the new one, start the server again: tuxwar serve {campaign.shown}")
    if seat in campaign.head.sheets:
        say(f"The sheet already in for turn {campaign.head.turn + 1} stands, unless another is sent.")
    if had_sent:
        say(dropped(campaign.head.turn + 1, command=campaign.head.is_command(seat)))
    for each in players:
        if seats := campaign.sees_too_much(each):
            say(f"Warning: {each} now plays {listed(seats)}, and so sees the secrets of each.")
    if campaign.head.clock.stopped:
        say(f"The campaign is paused. To go on: tuxwar resume {campaign.shown}")
    show_outbox(campaign)
