"""The command that changes the scenario of a campaign under way."""

from pathlib import Path

import click

from tuxwar_pbem.campaign.folder import Campaign, changing
from tuxwar_pbem.cli.console import campaign_folder, players_option, say, typed
from tuxwar_pbem.cli.progress import show_outbox
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.umpire.desk import revising


@click.command()
@campaign_folder
@click.argument("file")
@click.option("--reason", callback=lambda *args: args[2] and typed(*args), help="Why. It is recorded, and told.")
@players_option(help="The player of a new side or command, or SIDE=bot. Repeat it.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
def revise(folder: Path, file: str, reason: str | None, players: list[tuple[str, str]], dry_run: bool) -> None:
    """Change the scenario, from the next turn on.

    FILE is the whole scenario as it is to be: your own file, edited, or one that extends it and has `changes`.
    Players are told the reason and the public changes. Of a change that is all secret they are told nothing.

    \b
    Examples:
      tuxwar revise spring my-war.yaml --dry-run
      tuxwar revise spring my-war.yaml --reason "A road was left out"
      tuxwar revise spring my-war.yaml --reason "Rebels rise" --player rebels=new@example.org
    """
    if not reason and not dry_run:
        raise click.UsageError("Missing option '--reason'. Say why, or use --dry-run to see what would change.")
    with changing(folder) as campaign:
        found = revising.revise_from(campaign, file, reason or "", players)
        if not dry_run:
            revising.tell_players(campaign, found)
            campaign.commit()
    show_findings(campaign, found, dry_run=dry_run)
    if dry_run:
        say("This was a dry run. Nothing was changed.")
        return
    say(f"The scenario is revised from turn {campaign.head.turn + 1} on.")
    if found.public:
        say(f"The new reports and rulebook are in {folder / campaign.turn_folder(campaign.head.turn) / 'amended'}.")
    else:
        say("It is not announced. The archive will show it when the game is over.")
    if found.broken or found.seated:
        show_time_left(campaign)
    show_outbox(campaign)


def show_time_left(campaign: Campaign) -> None:
    if due := campaign.deadline_in_words:
        say(f"Orders are still due by {due}. To give more time: tuxwar extend {campaign.shown} 2d")


def show_findings(campaign: Campaign, found: revising.Findings, *, dry_run: bool = False) -> None:
    verb = "would be" if dry_run else "are"
    sections = {f"The players {verb} told:": found.public, "Kept from the players:": found.secret}
    sections |= {f"Told only to {seat}:": lines for seat, lines in found.broken.items()}
    for heading, lines in sections.items():
        if lines:
            say("\n  ".join([heading, *lines]))
    for warning in found.warnings:
        say(f"Warning: {warning}")
    for seat in found.seated:
        if played_by := listed(campaign.settings.players.get(seat, ())):
            say(f"{seat} is a new seat, played by {played_by}.")
        else:
            how = f"--player {seat}=ADDRESS" if dry_run else f"tuxwar replace {campaign.shown} {seat} ADDRESS"
            say(f"{seat} is a new seat, with no player by mail. To give it one: {how}")
