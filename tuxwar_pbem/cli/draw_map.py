"""The command that draws a scenario's map."""

from pathlib import Path

import click

from tuxwar_pbem.cli.console import need_png, say
from tuxwar_pbem.errors import pasted
from tuxwar_pbem.reading.scenarios import read_scenario


@click.command("map")
@click.argument("source", metavar="NAME_OR_FILE")
@click.option(
    "-o",
    "--output",
    metavar="FILE.png",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write it. The default is the scenario's name with .png, in this folder.",
)
def draw(source: str, output: Path | None) -> None:
    """Draw a scenario's map, with every side's deployment.

    \b
    Examples:
      tuxwar scenario map my-war.yaml
      tuxwar scenario map bronze-sea -o bronze.png
    """
    from tuxwar_pbem.design.font_lint import lint_fonts
    from tuxwar_pbem.reports.picture import Painter

    need_png(output, "--output", "end its name with .png.")
    read = read_scenario(source)
    output = output or Path(f"{Path(source).stem}.png")
    output.write_bytes(Painter(read.rules).scenario(read))
    say(f"The map of {read.rules.title} is in {output}.")
    for warning in lint_fonts(read.rules):
        say(f"Warning: {warning}")
    if not read.rules.public_setup:
        say("It shows the secret deployments. The players' rulebook has a map without them:")
        say(f"  tuxwar rules --scenario {pasted(source)} -o rules.html")
    say(f"Next: tuxwar new DIR --scenario {pasted(source)}")
