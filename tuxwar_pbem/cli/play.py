"""The commands that play a campaign from order files."""

from itertools import count
from pathlib import Path

import click

from tuxwar_pbem.campaign.folder import Campaign, changing, reading
from tuxwar_pbem.campaign.records import Record
from tuxwar_pbem.cli.console import campaign_folder, clock, complain, json_flag, say, say_json, word
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.logs.story import stories_of
from tuxwar_pbem.reading.shipped import SCENARIOS
from tuxwar_pbem.reading.text import read_bytes
from tuxwar_pbem.reading.views import read_view
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.umpire import sheets
from tuxwar_pbem.umpire.running import run_turn
from tuxwar_pbem.umpire.status import status_of
from tuxwar_pbem.umpire.views import templates_of


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
def demo(folder: Path | None) -> None:
    """Play sample turns into a new folder, and say what to read.

    \b
    Examples:
      tuxwar demo
      tuxwar demo trial
    """
    from tuxwar_pbem.umpire.demo import play_demo

    names = (Path("tuxwar-demo" if number == 1 else f"tuxwar-demo-{number}") for number in count(1))
    folder = folder or next(path for path in names if not path.exists())
    for line in play_demo(folder, clock()):
        say(line)
    say(f"\nEvery turn's reports are under {folder / 'turns'}. Start with these:")
    _show_files(reading(folder))
    say(f"\nTo play on, edit a side's orders.yaml from that folder, then: tuxwar submit {word(folder)} FILE")


@click.command()
@campaign_folder
@click.option(
    "--scenario",
    default=SCENARIOS[0],
    metavar="NAME_OR_FILE",
    help=f"{listed(SCENARIOS, 'or')} (the first is the default), or a file of your own.",
)
@click.option("--seed", metavar="TEXT", help="Fixes the dice and passwords, for trials. The default is random.")
@click.option("--player", "players", multiple=True, metavar="SIDE=ADDRESS", help="A side's player. Repeat it.")
def new(folder: Path, scenario: str, seed: str | None, players: tuple[str, ...]) -> None:
    """Start a campaign, and write the opening reports.

    \b
    Examples:
      tuxwar new spring
      tuxwar new spring --player monarchists=king@example.org --player republicans=red@example.org
    """
    from tuxwar_pbem.reading.scenarios import read_scenario
    from tuxwar_pbem.umpire.start import start

    if any("=" not in player for player in players):
        raise click.BadParameter("write it as SIDE=ADDRESS.", param_hint="--player")
    pairs = [(side, address.strip()) for side, _, address in (player.partition("=") for player in players)]
    campaign = start(folder, read_scenario(scenario), seed, pairs)
    if seed is not None:
        complain("Warning: anyone who guesses this seed knows every die and password. Leave out --seed in a real game.")
    say(f"Started {campaign.name}: {campaign.rules.title}. Its settings are in {folder / 'campaign.yaml'}.")
    _show_files(campaign)
    _show_next(campaign)


@click.command()
@campaign_folder
@click.argument("file", type=click.Path(path_type=Path))
@json_flag
def check(folder: Path, file: Path, as_json: bool) -> int:
    """Check a sheet of orders, and change nothing.

    DIR is the campaign folder, or a player's own report.json.

    \b
    Examples:
      tuxwar check spring orders.yaml
      tuxwar check report.json orders.yaml
    """
    try:
        if folder.is_file():
            checked, templates = sheets.check_in_view(read_view(folder), read_bytes(file), str(file)), Templates()
        else:
            campaign = reading(folder)
            checked, templates = sheets.check_in_campaign(campaign, read_bytes(file), str(file)), templates_of(campaign)
    except Refused as error:
        if not as_json:
            raise
        say_json({"error": str(error)})
        return error.status
    receipt = sheets.receipt_for(checked)
    if as_json:
        say_json(receipt)
    else:
        say(
            templates.render(
                "receipt.txt", receipt=receipt, standing="Nothing was stored: this is only a check."
            ).rstrip()
        )
    return 1 if receipt.refused else 0


@click.command()
@campaign_folder
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
def submit(folder: Path, files: tuple[Path, ...]) -> int:
    """Check sheets and store them. Each replaces its side's last.

    \b
    Examples:
      tuxwar submit spring orders.yaml
      tuxwar submit spring north.yaml south.yaml
    """
    status = 0
    with changing(folder) as campaign:
        for file in files:
            try:
                checked = sheets.check_in_campaign(campaign, data := read_bytes(file), str(file))
            except Refused as error:
                complain(f"{error}\n{file} was not stored, and any earlier sheet still stands.")
                status = 1
                continue
            filed, receipt = sheets.file_sheet(campaign, checked.sheet, data, clock()), sheets.receipt_for(checked)
            standing = f"This sheet now stands, in place of any earlier one. Its hash is {filed.hash}."
            text = templates_of(campaign).render("receipt.txt", receipt=receipt, standing=standing)
            campaign.commit()
            say(text)
            status |= bool(receipt.refused)
    _show_next(campaign)
    return status


@click.command()
@campaign_folder
@click.option("--force", is_flag=True, help="Run although orders are missing; those sides hold.")
def run(folder: Path, force: bool) -> None:
    """Adjudicate the turn, and write the reports and the log.

    \b
    Examples:
      tuxwar run spring
      tuxwar run spring --force
    """
    with changing(folder) as campaign:
        record = run_turn(campaign, force=force)
        campaign.commit()
    if isinstance(record, Record):
        say(f"Turn {record.state.turn} is played.")
        for story in stories_of(campaign.rules, record.events):
            say(f"  {story.title}")
        _show_files(campaign)
    _show_next(campaign)


@click.command()
@campaign_folder
@json_flag
def status(folder: Path, as_json: bool) -> None:
    """Show the turn and who has sent orders. It shows no secret.

    \b
    Examples:
      tuxwar status spring
      tuxwar status spring --json
    """
    campaign = reading(folder)
    if as_json:
        say_json(status_of(campaign))
    else:
        say(templates_of(campaign).render("status.txt", status=status_of(campaign)).rstrip())
        _show_next(campaign)


def _show_files(campaign: Campaign) -> None:
    turn = campaign.root / campaign.turn_folder(campaign.head.turn)
    for side in campaign.head.sides:
        say(f"  Report for {side}: {turn / 'reports' / side / 'report.txt'}")
    say(f"  The umpire's log: {turn / 'umpire.txt'}")


def _show_next(campaign: Campaign) -> None:
    head, folder = campaign.head, word(campaign.root)
    if head.ending:
        say(Voice(campaign.rules).ending(head.ending))
    elif head.missing:
        say(f"Next, turn {head.turn + 1} needs orders from {listed(head.missing)}: tuxwar submit {folder} FILE")
    else:
        say(f"Next, with all orders in for turn {head.turn + 1}: tuxwar run {folder}")
