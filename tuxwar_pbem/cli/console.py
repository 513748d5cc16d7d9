"""Writing to the terminal, and the arguments that commands share."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path

import click

from tuxwar_pbem.cli.bar import BAR
from tuxwar_pbem.cli.stored import watch
from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.words import printable


def _watched(_context: click.Context, _parameter: click.Parameter, folder: Path) -> Path:
    watch(folder)
    return folder


campaign_folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path), callback=_watched)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")

_COLOURS = {"REFUSED": "red", "FAILED": "red", "Warning": "yellow", "OK": "green"}
_MARKER = lazy(rf"^( *(?:Line \d+: )?)({'|'.join(_COLOURS)})\b", re.MULTILINE)


def _moment(_context: click.Context, _option: click.Parameter, text: str | None) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text) if text else None
        return moment and moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter("write it as 2027-01-09T18:00Z.") from None


now_option = click.option(
    "--now", metavar="ISO_TIME", callback=_moment, help="Act as if it were this time; UTC unless it says."
)


def _pairs(_context: click.Context, _option: click.Parameter, players: tuple[str, ...]) -> list[tuple[str, str]]:
    if any("=" not in player for player in players):
        raise click.BadParameter("write it as SIDE=ADDRESS.", param_hint="--player")
    return [(seat, address.strip()) for seat, _, address in (player.partition("=") for player in players)]


players_option = partial(click.option, "--player", "players", multiple=True, metavar="SIDE=ADDRESS", callback=_pairs)


def say(text: str = "", *, err: bool = False) -> None:
    """Print text that may hold users' words. click drops the colour unless this is a terminal."""
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    safe = printable(text).encode(encoding, "replace").decode(encoding)
    BAR.erase()
    click.echo(_MARKER.sub(lambda found: found[1] + click.style(found[2], fg=_COLOURS[found[2]]), safe), err=err)


def complain(text: str) -> None:
    with suppress(OSError):
        say(text, err=True)


def say_json(value: object) -> None:
    import json

    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(value), indent=2))


def numbered_names(stem: str, suffix: str = "") -> Iterator[Path]:
    """Names in this folder to try in turn: stem, stem-2, stem-3 and so on."""
    return (Path(f"{stem}{'' if number == 1 else f'-{number}'}{suffix}") for number in count(1))


def need_png(file: str | Path | None, option: str, problem: str = "the picture's name must end in .png.") -> None:
    if file and not str(file).lower().endswith(".png"):
        raise click.BadParameter(problem, param_hint=option)


def typed(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
    """Check the umpire's own words before they are stored and sent."""
    if not text.strip() or len(text) > 10_000:
        raise click.BadParameter("give from 1 to 10,000 characters.")
    return printable(text.strip())
