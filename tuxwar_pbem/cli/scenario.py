"""The commands for designing a scenario."""

from pathlib import Path

import click

from tuxwar_pbem.cli.console import json_flag, say, say_json
from tuxwar_pbem.cli.draw_map import draw
from tuxwar_pbem.cli.import_map import import_files
from tuxwar_pbem.errors import Refused, pasted
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.shipped import SCENARIOS

_source = click.argument("source", metavar="NAME_OR_FILE")


@click.group()
def scenario() -> None:
    """Start a scenario of your own, check it and draw its map.

    \b
    Examples:
      tuxwar scenario list
      tuxwar scenario new my-war.yaml
      tuxwar scenario check my-war.yaml
      tuxwar scenario map my-war.yaml
    """


scenario.add_command(import_files)
scenario.add_command(draw)


@scenario.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--from", "source", metavar="NAME", help=f"Copy {listed(SCENARIOS, 'or')}, with all its rules.")
def new(file: Path, source: str | None) -> None:
    """Write a commented skeleton, or copy a shipped scenario.

    Either can be played as it stands. A file that is already there is never overwritten.

    \b
    Examples:
      tuxwar scenario new my-war.yaml
      tuxwar scenario new real.yaml --from tux-war
    """
    from tuxwar_pbem.design.drafting import write_draft

    if not file.name:
        raise click.BadParameter("give the file a name, such as my-war.yaml.", param_hint="FILE")
    if file.suffix.lower() not in (".yaml", ".yml"):
        file = file.with_name(f"{file.name}.yaml")
    write_draft(file, source)
    say(f"Wrote {file}. Edit it in any text editor.\nNext: tuxwar scenario check {pasted(str(file))}")


@scenario.command()
@_source
@json_flag
def check(source: str, *, as_json: bool) -> None:
    """List a scenario's faults, or sum it up and warn of slips.

    A fault stops the scenario being played, and makes the exit status 1. A warning does neither.

    \b
    Examples:
      tuxwar scenario check my-war.yaml
      tuxwar scenario check bronze-sea --json
    """
    from tuxwar_pbem.design.lint import lint
    from tuxwar_pbem.design.map_json import NO_MAP, map_json
    from tuxwar_pbem.design.summary import summary
    from tuxwar_pbem.turn.opening import opening

    try:
        read = read_scenario(source)
    except Refused as error:
        if not as_json:
            raise
        faults = error.faults if isinstance(error, Unreadable) else [error]
        say_json({"faults": list(map(str, faults)), "warnings": [], **NO_MAP})
        raise click.exceptions.Exit(error.status) from None
    state = opening(read)
    warnings = lint(read, state)
    if as_json:
        say_json({"faults": [], "warnings": warnings, **map_json(read.rules.map)})
        return
    say("\n".join(summary(read, state)) + "\n")
    for warning in warnings:
        say(f"Warning: {warning}")
    say(f"OK: it can be played, with {counted(len(warnings), 'warning') if warnings else 'no warnings'}.")
    say(f"Next: tuxwar scenario map {pasted(source)}")


@scenario.command("list")
def list_shipped() -> None:
    """Name the shipped scenarios.

    \b
    Examples:
      tuxwar scenario list
    """
    from tuxwar_pbem.design.summary import extent, table

    rows = [["Name", "Title", "Sides", "Map", "Battles"]]
    for name in SCENARIOS:
        read = read_scenario(name)
        rules = read.rules
        rows.append([name, rules.title, str(len(rules.players)), extent(rules.map), read.battles])
    say("\n".join(table(rows)))
    say("\nTo play one: tuxwar new DIR --scenario NAME\nTo edit a copy: tuxwar scenario new FILE --from NAME")
