"""The commands with which the umpire explains, corrects and proves."""

from pathlib import Path

import click

from tuxwar_pbem.campaign.folder import changing, reading
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.cli.console import campaign_folder, complain, say, typed
from tuxwar_pbem.cli.progress import show_files, show_next, show_outbox
from tuxwar_pbem.errors import pasted
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.umpire.audit import verifying
from tuxwar_pbem.umpire.audit.archive import ARCHIVE
from tuxwar_pbem.umpire.desk import explaining, undoing
from tuxwar_pbem.umpire.turns import running

_reason = click.option("--reason", required=True, callback=typed, help="Why. It is recorded, and players are told it.")


@click.command()
@click.argument("path", metavar="DIR_OR_ARCHIVE", type=click.Path(path_type=Path))
@click.option("--logs", is_flag=True, help="Print each turn's log too, as the replay gives it.")
def verify(path: Path, logs: bool) -> None:
    """Replay a campaign or its archive, and compare every turn.

    \b
    Examples:
      tuxwar verify spring
      tuxwar verify archive.zip
    """
    for line in verifying.verify(path, logs=logs):
        say(line)


@click.command()
@campaign_folder
@click.argument("place")
@click.option("--turn", type=int, help="The default is the last played.")
@click.option("--side", help="Give only what this side may know, so that it is safe to forward.")
def explain(folder: Path, place: str, turn: int | None, side: str | None) -> None:
    """Give the rule, inputs and dice behind what happened at a place.

    \b
    Examples:
      tuxwar explain spring 0605 --turn 1
      tuxwar explain spring "San Carlos" --side republicans
    """
    campaign = reading(folder)
    where = explaining.place_named(campaign, place, turn)
    say(explaining.explain(campaign, where, turn, campaign.seat(side) if side else None).rstrip())


@click.command()
@campaign_folder
@click.option("--to", "turn", type=int, metavar="TURN", help="The turn to play again. The default is the last.")
@click.option("--new-dice", is_flag=True, help="Roll other dice from here on, since the players have seen these.")
@_reason
def rollback(folder: Path, turn: int | None, new_dice: bool, reason: str) -> None:
    """Undo turns, keeping a copy of them, and tell the players.

    \b
    Examples:
      tuxwar rollback spring --reason "A sheet was lost in the mail"
      tuxwar rollback spring --to 3 --new-dice --reason "The map was wrong"
    """
    with changing(folder) as campaign:
        was_over = campaign.phase is Phase.OVER
        amended = bool(campaign.head.amendments) or turn is not None
        passwords, revisions = campaign.secrets.passwords, list(campaign.head.revisions)
        shelf = undoing.roll_back(campaign, turn, reason, new_dice=new_dice)
        campaign.commit()
    say(f"Turn {campaign.head.turn + 1} is open again, with its sheets. What was undone is kept in {folder / shelf}.")
    if amended:
        say("Any amendment made after that turn was played is undone with it.")
    for undone in revisions[len(campaign.head.revisions) :]:
        say(f"The revision for turn {undone.turn} is undone too: {undone.reason}")
    if was_over:
        complain("Warning: if the archive has gone out, the players have the seed, and can work out every die.")
    if renewed := [seat for seat, password in campaign.secrets.passwords.items() if password != passwords.get(seat)]:
        say(f"The seed gives away the old passwords, so there are new ones for {listed(renewed)}, in each orders.yaml.")
    say(f"Cron waits until you use `tuxwar resume {campaign.shown}`, or `tuxwar run {campaign.shown}`.")
    show_outbox(campaign)


@click.command()
@campaign_folder
def release(folder: Path) -> None:
    """Send the reports that `hold_reports` kept back.

    \b
    Example:
      tuxwar release spring
    """
    with changing(folder) as campaign:
        running.release(campaign)
        campaign.commit()
    say(f"The reports of turn {campaign.head.turn} are released.")
    show_files(campaign)
    show_next(campaign)


@click.command()
@campaign_folder
def finish(folder: Path) -> None:
    """End the game now, and send every player the archive.

    The archive holds the seed, so no more turns can be played after this.

    \b
    Example:
      tuxwar finish spring
    """
    with changing(folder) as campaign:
        if undoing.finish(campaign):
            campaign.commit()
    say(f"The game is over. Anyone can check it with: tuxwar verify {pasted(str(folder / ARCHIVE))}")
    show_outbox(campaign)
