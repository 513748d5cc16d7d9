"""The commands for a turn that is paused on choices or tabletop battles."""

from pathlib import Path

import click

from tuxwar_pbem.campaign.folder import Campaign, changing, reading
from tuxwar_pbem.cli.console import campaign_folder, say
from tuxwar_pbem.cli.progress import show_next, show_open_battles, show_turn
from tuxwar_pbem.game.questions import Tabletop
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.reading.text import read_bytes
from tuxwar_pbem.umpire.intake.handing_in import hand_in_answer
from tuxwar_pbem.umpire.turns import open_battles, pausing, tabletop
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
        show_open_battles(campaign)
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
@click.option("--postpone", "waiting", multiple=True, metavar="PLACE", help="Go on without the battle there, or `all`.")
def result(folder: Path, files: tuple[Path, ...], places: tuple[str, ...], waiting: tuple[str, ...]) -> None:
    """Enter tabletop results. The turn goes on once all are in or postponed.

    A postponed battle's result may be entered at any time, and takes effect in the turn in which it comes.

    \b
    Examples:
      tuxwar result spring result.yaml
      tuxwar result spring --automatic 0808
      tuxwar result spring --postpone all
    """
    if not files and not places and not waiting:
        raise click.UsageError("Give a filled-in result.yaml, or --automatic or --postpone and a place.")
    with changing(folder) as campaign:
        battles: list[Tabletop] = [tabletop.enter_result(campaign, read_bytes(file), str(file)) for file in files]
        # A place that is named is not among `all`, whichever option comes first.
        left: list[Tabletop] = []
        for everywhere in (False, True):
            for place in (each for each in waiting if (fold(each) == "all") is everywhere):
                left += open_battles.postpone(campaign, place)
            for place in (each for each in places if (fold(each) == "all") is everywhere):
                battles += tabletop.hand_to_rules(campaign, place, left)
        campaign.commit()
        label, when = campaign.rules.map.label, f"It takes effect in turn {campaign.head.turn + 1}."
        for battle in battles:
            said = "is settled." if battle.begun is None else f"has its result. {when}"
            say(f"The battle at {label(battle.hex)} {said}")
        for battle in left:
            say(f"The battle at {label(battle.hex)} {'is postponed' if battle.begun is None else 'stays open'}.")
        if campaign.head.pause:
            _go_on(campaign)
        else:
            show_next(campaign)


def _go_on(campaign: Campaign) -> None:
    if campaign.head.pause and campaign.head.pause.open:
        show_next(campaign)
        return
    record = run_turn(campaign)
    campaign.commit()
    show_turn(campaign, record)
