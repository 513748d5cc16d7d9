"""The commands for a turn that is paused on choices or tabletop battles."""

from pathlib import Path

import click

from tuxwar_pbem.campaign.folder import Campaign, changing, reading
from tuxwar_pbem.cli.console import campaign_folder, say
from tuxwar_pbem.cli.progress import show_next, show_turn
from tuxwar_pbem.game.questions import Tabletop
from tuxwar_pbem.reading.text import read_bytes
from tuxwar_pbem.umpire.intake.handing_in import hand_in_answer
from tuxwar_pbem.umpire.turns import pausing, tabletop
from tuxwar_pbem.umpire.turns.running import run_turn


@click.command()
@campaign_folder
def questions(folder: Path) -> None:
    """Show what a paused turn is waiting for. This holds secrets.

    \b
    Example:
      tuxwar questions spring
    """
    campaign = reading(folder)
    if (pause := campaign.head.pause) is None:
        say("No turn is paused.")
        return
    for seat in campaign.head.playing:
        if choices := pause.choices_of(seat):
            say(f"To {seat}:\n\n{pausing.questions_text(campaign, pause, seat)}")
            say("".join(f"Answered at {c.hex}: {pause.answers[c.key]}\n" for c in choices if c.key in pause.answers))
    show_next(campaign)


@click.command()
@campaign_folder
@click.argument("side")
@click.argument("words", metavar="[PLACE] OPTION", nargs=-1, required=True)
def answer(folder: Path, side: str, words: tuple[str, ...]) -> None:
    """Make a side's choice for it. The turn goes on once all are in.

    \b
    Examples:
      tuxwar answer spring monarchists fight
      tuxwar answer spring republicans 0808 retreat
    """
    with changing(folder) as campaign:
        taken = hand_in_answer(campaign, campaign.seat(side), " ".join(words))
        campaign.commit()
        say("\n".join(taken))
        _go_on(campaign)


@click.command()
@campaign_folder
@click.argument("files", metavar="[FORM]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--automatic", "places", multiple=True, metavar="PLACE", help="Let the rules fight the battle there, or `all`."
)
def result(folder: Path, files: tuple[Path, ...], places: tuple[str, ...]) -> None:
    """Enter tabletop results. The turn goes on once all are in.

    \b
    Examples:
      tuxwar result spring result.yaml
      tuxwar result spring --automatic 0808
    """
    if not files and not places:
        raise click.UsageError("Give a filled-in result.yaml, or --automatic and a place.")
    with changing(folder) as campaign:
        battles: list[Tabletop] = [tabletop.enter_result(campaign, read_bytes(file), str(file)) for file in files]
        battles += [battle for place in places for battle in tabletop.hand_to_rules(campaign, place)]
        campaign.commit()
        for battle in battles:
            say(f"The battle at {campaign.rules.map.label(battle.hex)} is settled.")
        _go_on(campaign)


def _go_on(campaign: Campaign) -> None:
    if campaign.head.pause and campaign.head.pause.open:
        show_next(campaign)
        return
    record = run_turn(campaign)
    campaign.commit()
    show_turn(campaign, record)
