"""The commands that add a seat to a game under way, and take one away."""

from pathlib import Path

import click

from tuxwar_pbem.campaign.folder import changing
from tuxwar_pbem.cli.console import campaign_folder, say, typed
from tuxwar_pbem.cli.progress import show_outbox
from tuxwar_pbem.cli.revise import show_findings, show_time_left
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.umpire.desk import commanding, revising
from tuxwar_pbem.umpire.views import current_state

_reason = click.option("--reason", required=True, callback=typed, help="Why. It is recorded, and players are told it.")


@click.group()
def seat() -> None:
    """Add a command to a side, or fold one into its chief's.

    To give a seat to another player or to a bot, use `tuxwar replace`.

    \b
    Examples:
      tuxwar seat add spring french soult --units IN3,AR2 --player new@example.org --reason "A new member"
      tuxwar seat fold spring grouchy --reason "He has moved away"
    """


@seat.command()
@campaign_folder
@click.argument("side")
@click.argument("key")
@click.option("--name", help="The general's name. The default is made from KEY.")
@click.option("--units", metavar="ID,...", help="The blocks that he takes over.")
@click.option("--cities", metavar="CITY,...", help="The cities whose pp he spends.")
@click.option("--with", "escort", metavar="ID", help="The block that he is with. The default is one of his own.")
@click.option("--player", "players", multiple=True, metavar="ADDRESS", help="Who plays him, or bot. Repeat it.")
@_reason
def add(
    folder: Path,
    side: str,
    key: str,
    name: str | None,
    units: str | None,
    cities: str | None,
    escort: str | None,
    players: tuple[str, ...],
    reason: str,
) -> None:
    """Give a side a new command, from the next turn on.

    On a side that had no commands, its player becomes the chief, and keeps his password and his sheet.
    KEY may also be that of a command whose player has resigned.

    \b
    Example:
      tuxwar seat add spring french soult --name "Marshal Soult" --units IN3,AR2 --player bot --reason "A wing"
    """
    gifts = {word: text for word, text in (("units", units), ("cities", cities), ("with", escort)) if text}
    with changing(folder) as campaign:
        side = campaign.side(side)
        found = commanding.add(campaign, side, key, name, gifts, players, reason)
        revising.tell_players(campaign, found, campaign.head.seats_of([side]))
        campaign.commit()
    show_findings(campaign, found)
    if own := [unit.id for unit in current_state(campaign).units[side] if unit.seat == key.lower()]:
        say(f"From turn {campaign.head.turn + 1} it has {listed(own)}.")
    else:
        say("It has no blocks yet. Its chief can give it some, and so can `tuxwar amend`.")
    show_time_left(campaign)
    show_outbox(campaign)


@seat.command()
@campaign_folder
@click.argument("command")
@_reason
def fold(folder: Path, command: str, reason: str) -> None:
    """End a command. Its blocks, cities and savings go to its chief.

    \b
    Example:
      tuxwar seat fold spring grouchy --reason "He has moved away"
    """
    with changing(folder) as campaign:
        chief = campaign.head.chief_of(gone := campaign.seat(command))
        found = commanding.fold_in(campaign, gone, reason)
        revising.tell_players(campaign, found, [chief])
        campaign.commit()
    show_findings(campaign, found)
    say(f"{gone} is no longer a seat, and its password no longer works. {chief} orders its blocks from now on.")
    show_time_left(campaign)
    show_outbox(campaign)
