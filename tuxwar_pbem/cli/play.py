"""The commands that play a campaign from order files. Each imports what it alone needs."""

import sys
from pathlib import Path

import click

from tuxwar_pbem.campaign.folder import Campaign, changing, clock, reading
from tuxwar_pbem.cli.console import (
    campaign_folder,
    complain,
    json_flag,
    need_png,
    numbered_names,
    players_option,
    say,
    say_json,
)
from tuxwar_pbem.cli.stored import turn_at_start, watch
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import listed, printable
from tuxwar_pbem.reading.shipped import SCENARIOS
from tuxwar_pbem.reading.text import read_bytes


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
def demo(folder: Path | None) -> None:
    """Play sample turns into a new folder, and say what to read.

    \b
    Examples:
      tuxwar demo
      tuxwar demo trial
    """
    from tuxwar_pbem.cli.progress import show_files
    from tuxwar_pbem.umpire.publishing import site
    from tuxwar_pbem.umpire.turns.demo import play_demo

    folder = folder or next(path for path in numbered_names("tuxwar-demo") if not path.exists())
    watch(folder)
    for line in play_demo(folder, clock()):
        say(line)
    say(f"\nEvery turn's reports are under {folder / 'turns'}. Start with these:")
    show_files(campaign := reading(folder))
    site.publish(campaign, folder / "site")
    say(f"  The public site: {folder / 'site' / site.INDEX}")
    say(f"\nTo play on, edit a side's orders.yaml from that folder, then: tuxwar submit {campaign.shown} FILE")


@click.command()
@campaign_folder
@click.option(
    "--scenario",
    default=SCENARIOS[0],
    metavar="NAME_OR_FILE",
    help=f"{listed(SCENARIOS, 'or')} (the first is the default), or a file of your own.",
)
@click.option("--seed", metavar="TEXT", help="Fixes the dice and passwords, for trials. The default is random.")
@players_option(help="The player of a side or a command, or SIDE=bot. Repeat it.")
def new(folder: Path, scenario: str, seed: str | None, players: list[tuple[str, str]]) -> None:
    """Start a campaign, and write the opening reports.

    \b
    Examples:
      tuxwar new spring
      tuxwar new solo --player republicans=bot
      tuxwar new spring --player monarchists=king@example.org --player republicans=red@example.org
    """
    from tuxwar_pbem.cli.progress import show_files, show_next
    from tuxwar_pbem.reading.scenario_parts.pictures import picture_of
    from tuxwar_pbem.reading.scenarios import read_scenario
    from tuxwar_pbem.umpire.turns.start import start

    if seed is not None and printable(seed) != seed:
        raise click.BadParameter("use ordinary characters.", param_hint="--seed")
    read = read_scenario(scenario)
    campaign = start(folder, read, clock(), seed, players, picture_of(scenario) if read.rules.map.picture else None)
    if seed is not None:
        complain("Warning: anyone who guesses this seed knows every die and password. Leave out --seed in a real game.")
    say(f"Started {campaign.name}: {campaign.rules.title}. Its settings are in {folder / 'campaign.yaml'}.")
    show_files(campaign)
    show_next(campaign)
    say(f"To play by mail, with a mailbox as the umpire: tuxwar setup {campaign.shown}")


@click.command()
@campaign_folder
@click.argument("file", type=click.Path(path_type=Path))
@json_flag
@click.option(
    "--map",
    "picture",
    is_flag=False,
    flag_value="plan.png",
    metavar="[FILE.png]",
    help="Draw the planned moves, by default in plan.png.",
)
def check(folder: Path, file: Path, as_json: bool, picture: str | None) -> int:
    """Check a sheet of orders, and change nothing.

    DIR is the campaign folder, or a player's own report.json.

    \b
    Examples:
      tuxwar check spring orders.yaml
      tuxwar check report.json orders.yaml --map
    """
    from tuxwar_pbem.reading.views import read_view
    from tuxwar_pbem.reports.mail.sheets import ONLY_CHECKED
    from tuxwar_pbem.reports.render import Templates
    from tuxwar_pbem.umpire.intake import sheets
    from tuxwar_pbem.umpire.views import templates_of

    need_png(picture, "--map")
    try:
        if folder.is_file():
            checked, templates = sheets.check_in_view(read_view(folder), read_bytes(file), str(file)), Templates()
            receipt = sheets.receipt_for(checked)
        else:
            campaign = reading(folder)
            checked, templates = sheets.check_in_campaign(campaign, read_bytes(file), str(file)), templates_of(campaign)
            receipt = sheets.umpire_receipt(campaign, checked)
    except Refused as error:
        if not as_json:
            raise
        say_json({"error": str(error)})
        return error.status
    if picture:
        from tuxwar_pbem.reports.picture import Painter
        from tuxwar_pbem.umpire.map_picture import kept_picture

        own = None if folder.is_file() else kept_picture(reading(folder).store, checked.view.rules.map)
        Path(picture).write_bytes(Painter(checked.view.rules, picture=own).planned(checked))
        say(f"The planned moves are drawn in {picture}.", err=as_json)
    if as_json:
        say_json(receipt)
    else:
        say(templates.render("receipt.txt", receipt=receipt, standing=ONLY_CHECKED).rstrip())
    return 1 if receipt.refused else 0


@click.command()
@campaign_folder
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
def submit(folder: Path, files: tuple[Path, ...]) -> int:
    """Check sheets and store them. Each replaces its side's last.

    A .eml file, or - for standard input, is treated as mail just received.

    \b
    Examples:
      tuxwar submit spring orders.yaml
      tuxwar submit spring north.yaml message.eml
    """
    from tuxwar_pbem.cli.progress import show_next

    status = 0
    with changing(folder) as campaign:
        for file in files:
            if str(file) == "-" or file.suffix.lower() == ".eml":
                _take_message(campaign, file)
            else:
                status |= _take_sheet(campaign, file)
    show_next(campaign)
    return status


def _take_sheet(campaign: Campaign, file: Path) -> int:
    from tuxwar_pbem.reports.mail.sheets import now_stands
    from tuxwar_pbem.umpire.intake import sheets
    from tuxwar_pbem.umpire.views import templates_of

    try:
        sheet = sheets.read_in_campaign(campaign, data := read_bytes(file), str(file))
        taken = sheets.take_sheet(campaign, sheet, data, sheets.just_now(campaign), by_umpire=True)
    except Refused as error:
        complain(f"{error}\n{file} was not stored, and any earlier sheet still stands.")
        return 1
    text = templates_of(campaign).render("receipt.txt", receipt=taken.receipt, standing=now_stands(taken.filed.hash))
    campaign.commit()
    say(text)
    return 1 if taken.receipt.refused else 0


def _take_message(campaign: Campaign, file: Path) -> None:
    from tuxwar_pbem.mail.incoming import MOST_BYTES
    from tuxwar_pbem.umpire.intake.handing_in import hand_in_mail

    data = sys.stdin.buffer.read(MOST_BYTES + 1) if str(file) == "-" else read_bytes(file, MOST_BYTES)
    entry = hand_in_mail(campaign, data)
    say(entry.in_words if entry else "That message was taken in before.")


@click.command()
@campaign_folder
@click.option("--force", is_flag=True, help="Run although orders or choices are missing.")
@click.option("--dry-run", is_flag=True, help="Print the log that the turn would give, and change nothing.")
def run(folder: Path, force: bool, dry_run: bool) -> int:
    """Adjudicate the turn, and write the reports and the log.

    \b
    Examples:
      tuxwar run spring
      tuxwar run spring --force
      tuxwar run spring --dry-run
    """
    from tuxwar_pbem.umpire import second_core
    from tuxwar_pbem.umpire.pictures import prepare_painter

    if dry_run:
        from tuxwar_pbem.umpire.turns.running import rehearse

        with changing(folder) as campaign:
            say(rehearse(campaign, force=force))
        return 0
    with changing(folder) as campaign:
        if force and turn_at_start() not in (None, campaign.head.turn):
            raise Refused(
                f"While this command waited, another brought the game to turn {campaign.head.turn + 1}. Nothing more "
                f"was changed. See `tuxwar status {campaign.shown}` before you force that turn too."
            )
        prepare_painter(campaign)
        # The second core is at work while the rules are loaded.
        from tuxwar_pbem.umpire.turns.running import run_turn

        waiting = campaign.head.pause and campaign.head.pause.round
        record = run_turn(campaign, force=force)
        second_core.dismiss()
        campaign.commit()
    from tuxwar_pbem.cli.progress import show_turn
    from tuxwar_pbem.umpire.map_picture import picture_warning

    if warning := picture_warning(campaign):
        complain(warning)
    show_turn(campaign, record)
    return 1 if campaign.head.pause and campaign.head.pause.round == waiting else 0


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
    from tuxwar_pbem.cli.progress import show_next
    from tuxwar_pbem.umpire.turns.status import status_of
    from tuxwar_pbem.umpire.views import templates_of

    campaign = reading(folder)
    if as_json:
        say_json(status_of(campaign))
    else:
        say(templates_of(campaign).render("status.txt", status=status_of(campaign)).rstrip())
        show_next(campaign)
