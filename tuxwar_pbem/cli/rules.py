"""The command that writes the players' rulebook."""

from pathlib import Path

import click

from tuxwar_pbem.campaign.folder import reading
from tuxwar_pbem.cli.console import say
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.reading.shipped import SCENARIOS
from tuxwar_pbem.reports.render import Templates

_FILES = {".html": "rules.html", ".htm": "rules.html", ".txt": "rules.txt"}


@click.command()
@click.argument("source", required=False)
@click.option("--scenario", metavar="NAME_OR_FILE", help="A scenario, in place of SOURCE.")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write FILE, as a page with the map if it ends in .html, or as text if in .txt.",
)
def rules(source: str | None, scenario: str | None, output: Path | None) -> None:
    """Write the players' rulebook from a scenario's own data.

    SOURCE is a campaign folder, a player's report.json, or a scenario's name or file. Without it you get the first
    shipped scenario. The rulebook holds no secret.

    \b
    Examples:
      tuxwar rules
      tuxwar rules spring -o rules.html
      tuxwar rules report.json
      tuxwar rules --scenario my-war.yaml -o rules.txt
    """
    from tuxwar_pbem.reports.picture import Painter
    from tuxwar_pbem.reports.rulebook import rulebook

    if source is not None and scenario is not None:
        raise click.UsageError("Give SOURCE or --scenario, but not both.")
    name = _FILES.get(output.suffix.lower()) if output else "rules.txt"
    if name is None:
        raise click.BadParameter("end its name with .html or .txt.", param_hint="--output")
    templates, public, picture = _open(source, scenario)
    book = rulebook(templates, public, Painter(public, picture=picture).blank() if name == "rules.html" else b"")[name]
    if output:
        output.write_bytes(book)
        say(f"The rulebook of {public.title} is in {output}.")
    else:
        say(book.decode().rstrip())


def _open(source: str | None, scenario: str | None) -> tuple[Templates, Rules, bytes | None]:
    """With the picture under the map, if it is at hand."""
    from tuxwar_pbem.reading.scenario_parts.pictures import picture_of
    from tuxwar_pbem.reading.scenarios import read_scenario
    from tuxwar_pbem.reading.views import read_view
    from tuxwar_pbem.umpire.map_picture import kept_picture
    from tuxwar_pbem.umpire.views import templates_of

    if source and Path(source).is_dir():
        campaign = reading(Path(source))
        return templates_of(campaign), campaign.rules, kept_picture(campaign.store, campaign.rules.map)
    if source and source.lower().endswith(".json"):
        return Templates(), read_view(Path(source)).rules, None
    public = read_scenario(name := source or scenario or SCENARIOS[0]).rules
    return Templates(), public, picture_of(name) if public.map.picture else None
