"""The command that makes a scenario from another program's map."""

import re
from pathlib import Path

import click

from tuxwar_pbem.cli.console import say
from tuxwar_pbem.errors import Refused, pasted


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="OUT.yaml",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The scenario to write.",
)
@click.option("--name-field", metavar="KEY", help="The column or property that has the places' names.")
@click.option("--force", is_flag=True, help="Replace OUT.yaml if it is there.")
def import_files(files: tuple[Path, ...], output: Path, name_field: str | None, force: bool) -> None:
    """Make a scenario from a spreadsheet of towns, GeoJSON or a Worldographer map.

    It gets sides, armies and goals, so that it can be played as it stands. Towns with no links are given roads.
    What was guessed and what was left out are printed.

    \b
    Examples:
      tuxwar scenario import towns.csv -o my-war.yaml
      tuxwar scenario import towns.csv roads.csv -o my-war.yaml
      tuxwar scenario import counties.geojson towns.geojson -o my-war.yaml --name-field NAME
      tuxwar scenario import realm.wxx -o my-war.yaml
    """
    from tuxwar_pbem.design.importing.importer import import_map
    from tuxwar_pbem.reading.scenarios import read_scenario

    if not output.name:
        raise click.BadParameter("give the file a name, such as my-war.yaml.", param_hint="--output")
    if output.suffix.lower() not in (".yaml", ".yml"):
        output = output.with_name(f"{output.name}.yaml")
    if output.exists() and not force:
        raise Refused(f"{output} is there already, and was left alone. Choose another name, or add --force.")
    imported = import_map(list(dict.fromkeys(files)), re.sub("[-_]+", " ", output.stem).title(), name_field)
    output.parent.mkdir(parents=True, exist_ok=True)
    with output.open("w" if force else "x", encoding="utf-8") as out:
        out.write(imported.text)
    say(f"Wrote {output}: {imported.contents}.")
    for heading, notes in (("Guessed", imported.notes.guessed), ("Left out", imported.notes.left_out)):
        if notes:
            say("\n  ".join([f"\n{heading}:", *notes]))
    read_scenario(str(output))
    say(f"\nNext: tuxwar scenario map {pasted(str(output))}")
