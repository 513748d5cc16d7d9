"""The command that draws a scenario's map, or a ruler over the umpire's picture."""

from pathlib import Path

import click

from tuxwar_pbem.cli.console import need_png, say
from tuxwar_pbem.errors import Refused, pasted
from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.scenario_parts.pictures import MOST_PICTURE_BYTES, open_picture, picture_of
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.text import read_bytes
from tuxwar_pbem.reading.typed import Wrong

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".svg", ".pdf")
"""Some of these cannot be read, but none should be taken for a scenario."""


@click.command("map")
@click.argument("source", metavar="NAME_OR_FILE")
@click.option(
    "-o",
    "--output",
    metavar="FILE.png",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write it. The default is the scenario's name with .png, in this folder.",
)
@click.option("--ruler", is_flag=True, help="Draw the map's picture with a ruler in its pixels, and the map over it.")
def draw(source: str, output: Path | None, ruler: bool = False) -> None:
    """Draw a scenario's map, with every side's deployment.

    With --ruler, it draws your own picture for you to read positions from. The picture's file will do, if there is no
    scenario yet.

    \b
    Examples:
      tuxwar scenario map my-war.yaml
      tuxwar scenario map bronze-sea -o bronze.png
      tuxwar scenario map belgium.jpg --ruler
    """
    need_png(output, "--output", "end its name with .png.")
    if Path(source).suffix.lower() in _PICTURES:
        _draw_ruler(source, read_bytes(Path(source), MOST_PICTURE_BYTES), None, output)
        say(f"Next, under `map` in a scenario in the same folder, write `picture: {Path(source).name}`.")
    elif ruler:
        _check_fit(source, output)
    else:
        _draw_map(source, output)


def _draw_map(source: str, output: Path | None) -> None:
    from tuxwar_pbem.design.font_lint import lint_fonts
    from tuxwar_pbem.reports.picture import Painter
    from tuxwar_pbem.turn.opening import opening

    read = read_scenario(source)
    picture = picture_of(source) if read.rules.map.picture else None
    output = _target(output, Path(source).stem, picture)
    output.write_bytes(Painter(read.rules, picture=picture).scenario(read, opening(read).world.owners))
    say(f"The map of {read.rules.title} is in {output}.")
    for warning in lint_fonts(read.rules):
        say(f"Warning: {warning}")
    if picture:
        say(f"{_fitting(read.rules.map)} To check the fit: tuxwar scenario map {pasted(source)} --ruler")
    if not read.rules.public_setup:
        say("It shows the secret deployments. The players' rulebook has a map without them:")
        say(f"  tuxwar rules --scenario {pasted(source)} -o rules.html")
    say(f"Next: tuxwar new DIR --scenario {pasted(source)}")


def _check_fit(source: str, output: Path | None) -> None:
    if (picture := picture_of(source)) is None:
        raise Refused(
            f"{source} has no picture to measure. Add `picture:` under `map`, or name the picture's own file."
        )
    try:
        board = read_scenario(source).rules.map
    except Unreadable as faults:
        _draw_ruler(source, picture, None, output)
        say(f"The map is not drawn over it, since the scenario cannot be read yet:\n{faults}")
        return
    _draw_ruler(source, picture, board, output)
    say(f"{_fitting(board)} Each red ring should lie on its place.")
    say(f"Next: tuxwar scenario map {pasted(source)}")


def _draw_ruler(source: str, data: bytes, board: Map | None, output: Path | None) -> None:
    from tuxwar_pbem.reports.picture.ruler import ruled

    try:
        picture = open_picture(data)
    except Wrong as wrong:
        raise Refused(f"{source}: {wrong}") from None
    output = _target(output, f"{Path(source).stem}-ruler", data)
    output.write_bytes(ruled(picture, board))
    say(f"The picture is {picture.width} x {picture.height} pixels, and is in {output} with a ruler.")
    say("A position is [x, y]: the number along the top, and then the one down the side.")


def _fitting(board: Map) -> str:
    if board.picture and board.picture.fit:
        return f"The picture is fitted by {listed(map(board.name, board.picture.fit))}."
    if board.hexed or board.degrees:
        return "The map has no `fit`, so the picture is stretched over all of it."
    return "Each place's `at` is a pixel of the picture."


def _target(output: Path | None, stem: str, picture: bytes | None) -> Path:
    """Where to write. It is never the umpire's own picture, which may well share the scenario's name."""
    for path in [output] if output else [Path(f"{stem}.png"), Path(f"{stem}-map.png")]:
        if not (picture and path.is_file() and path.stat().st_size == len(picture) and path.read_bytes() == picture):
            return path
    raise click.BadParameter(f"{path} is your own picture, so give another name.", param_hint="--output")
