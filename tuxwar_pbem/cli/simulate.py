"""The command that has bots play whole games."""

import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from tuxwar_pbem.bots.roster import BOTS
from tuxwar_pbem.cli.console import json_flag, numbered_names, say, say_json
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import counted, fold, listed, printable, quoted, side_named, suggest
from tuxwar_pbem.reading.shipped import SCENARIOS


@click.command()
@click.option("--scenario", default=SCENARIOS[0], metavar="NAME_OR_FILE", show_default=True, help="What to play.")
@click.option("--games", default=100, type=click.IntRange(1, 100_000), show_default=True, help="How many games.")
@click.option("--turns", default=40, type=click.IntRange(min=1), show_default=True, help="The most turns in a game.")
@click.option("--seed", default="trial", metavar="TEXT", show_default=True, help="One seed gives the same games.")
@click.option("--bot", "choices", multiple=True, metavar="SIDE=BOT", help=f"{listed(BOTS, 'or')}. Repeat it.")
@click.option("--jobs", type=click.IntRange(min=1), help="How many games to play at once. The default is one a core.")
@click.option(
    "--map",
    "picture",
    metavar="FILE.png",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Where to write the PNG map of the battles. The default is a new file here, or none with --json.",
)
@json_flag
def simulate(
    scenario: str,
    games: int,
    turns: int,
    seed: str,
    choices: tuple[str, ...],
    jobs: int | None,
    picture: Path | None,
    as_json: bool,
) -> int:
    """Have bots play whole games, to test a scenario.

    The status is 1 if a game crashed, a bot's order was refused or an invariant was broken.

    \b
    Examples:
      tuxwar simulate
      tuxwar simulate --scenario mine.yaml --games 500 --map battles.png
      tuxwar simulate --bot monarchists=random --json
    """
    from tuxwar_pbem.design.simulate import CONFIDENCE, cores, play_games, seeds_from, summarise
    from tuxwar_pbem.reading.scenarios import read_scenario
    from tuxwar_pbem.reports.render import Templates

    chosen, seed = read_scenario(scenario), printable(seed)
    rules, bots = chosen.rules, _bots(chosen.rules, choices)
    if picture and picture.suffix.lower() != ".png":
        raise click.BadParameter("the picture's name must end in .png.", param_hint="--map")
    if picture and not picture.parent.is_dir():
        raise Refused(f"There is no folder {picture.parent} to write the map in. Make it, or give another --map.")
    played = play_games(chosen, bots, turns, seeds_from(seed, games), jobs or cores())
    with click.progressbar(played, games, "Playing", hidden=not sys.stderr.isatty(), file=sys.stderr) as progress:
        result = summarise(rules, bots, turns, seed, progress)
    if as_json:
        say_json(result)
    else:
        again = ["tuxwar", "simulate", "--scenario", scenario, "--turns", str(turns), "--games", "1"]
        again += (f"--bot={choice}" for choice in choices)
        replay = shlex.join([*again, f"--seed={result.faults[0].seed}"]) if result.faults else None
        say(
            Templates().render("simulation.txt", run=result, rules=rules, confidence=CONFIDENCE, replay=replay).rstrip()
        )
    if picture or not as_json:
        from tuxwar_pbem.reports.picture import Painter

        written = _write(picture, Painter(rules).heat(result.battles, f"Battles in {counted(games, 'game')}"))
        if not as_json:
            say(f"\nWhere the fighting was: {written}")
    return 1 if result.faults else 0


def _bots(rules: Rules, choices: Iterable[str]) -> dict[str, str]:
    bots = dict.fromkeys(rules.sides, next(iter(BOTS)))
    for choice in choices:
        name, equals, bot = choice.partition("=")
        side = side_named({key: each.name for key, each in rules.sides.items()}, name)
        if not equals:
            problem = "write it as SIDE=BOT."
        elif side is None:
            problem = f"there is no side called {quoted(name)}. {suggest(name, rules.sides)}"
        elif fold(bot) not in BOTS:
            problem = f"there is no bot called {quoted(bot)}. {suggest(bot, BOTS)}"
        else:
            bots[side] = fold(bot)
            continue
        raise click.BadParameter(problem, param_hint="--bot")
    return bots


def _write(asked: Path | None, png: bytes) -> Path:
    """Write the picture where it was asked for, or else under the first name that is not taken."""
    names = numbered_names("tuxwar-battles", ".png")
    while True:
        path = asked or next(names)
        try:
            with path.open("wb" if asked else "xb") as file:
                file.write(png)
        except FileExistsError:
            continue
        return path
