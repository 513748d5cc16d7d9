"""The command that has bots play whole games."""

import shlex
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import click
from msgspec.structs import replace

from tuxwar_pbem.bots.lookahead import EFFORTS
from tuxwar_pbem.bots.restrictions import forbiddable
from tuxwar_pbem.bots.roster import BOTS
from tuxwar_pbem.cli.console import json_flag, need_png, numbered_names, say, say_json
from tuxwar_pbem.design.entrants import Entrant, all_against_all, rotations, with_opening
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
@click.option(
    "--effort", default="none", type=click.Choice(list(EFFORTS)), show_default=True, help="How hard bots look ahead."
)
@click.option(
    "--forbid",
    "bans",
    multiple=True,
    metavar="SIDE=OPTION",
    help="Keep a side's bot from a stance, a time of day, a unit type or a kind of order. Repeat it.",
)
@click.option(
    "--opening", "openings", multiple=True, metavar="SIDE=FOLDER", help="Have a side begin with these turn-N.yaml."
)
@click.option("--repeat", is_flag=True, help="Go on sending an opening's last sheet. Otherwise the bot takes over.")
@click.option("--paired", is_flag=True, help="Play each seed again with the bots on each other's sides.")
@click.option("--table", metavar="BOT,BOT...", help="Play each of these bots against each, on the same seeds.")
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
    effort: str = "none",
    bans: tuple[str, ...] = (),
    openings: tuple[str, ...] = (),
    repeat: bool = False,
    paired: bool = False,
    table: str | None = None,
) -> int:
    """Have bots play whole games, to test a scenario.

    The status is 1 if a game crashed, a bot's order was refused or an invariant was broken.

    \b
    Examples:
      tuxwar simulate
      tuxwar simulate --scenario mine.yaml --games 500 --map battles.png
      tuxwar simulate --bot monarchists=random --json
      tuxwar simulate --forbid monarchists=night --paired
      tuxwar simulate --table opponent,rusher,turtle --games 20
    """
    from tuxwar_pbem.design.simulate import CONFIDENCE, EARLY, cores, play_games, seeds_from, summarise
    from tuxwar_pbem.reading.scenarios import read_scenario
    from tuxwar_pbem.reports.render import Templates

    chosen, seed = read_scenario(scenario), printable(seed)
    rules, bots = chosen.rules, _lineup(chosen.rules, effort, choices, bans, openings, repeat=repeat)
    if table and (choices or bans or openings or paired):
        raise click.UsageError("--table names every bot itself. Leave out --bot, --forbid, --opening and --paired.")
    if paired and openings:
        raise click.UsageError("An opening is written for one side, so it cannot be --paired. Leave one of them out.")
    if repeat and not openings:
        raise click.UsageError("--repeat needs an --opening.")
    lineups = rotations(bots) if paired else [bots]
    if table:
        names = dict.fromkeys(_one_of(BOTS, name, "bot", "--table") for name in table.split(","))
        lineups = all_against_all(rules, [Entrant(name, effort) for name in names])
    need_png(picture, "--map")
    if picture and not picture.parent.is_dir():
        raise Refused(f"There is no folder {picture.parent} to write the map in. Make it, or give another --map.")
    played = play_games(chosen, lineups, turns, seeds_from(seed, games), jobs or cores())
    games *= len(lineups)
    with click.progressbar(played, games, "Playing", hidden=not sys.stderr.isatty(), file=sys.stderr) as progress:
        result = summarise(rules, bots, turns, seed, progress)
    if as_json:
        say_json(result)
    else:
        again = ["tuxwar", "simulate", "--scenario", scenario, "--turns", str(turns), "--games", "1"]
        given = {
            "effort": [effort],
            "bot": choices,
            "forbid": bans,
            "opening": openings,
            "table": [table] if table else [],
        }
        again += (f"--{flag}={value}" for flag, values in given.items() for value in values)
        again += ["--repeat"] * repeat + ["--paired"] * paired
        replay = shlex.join([*again, f"--seed={result.faults[0].seed}"]) if result.faults else None
        facts = {"run": result, "rules": rules, "confidence": CONFIDENCE, "early": EARLY, "replay": replay}
        say(Templates().render("simulation.txt", **facts).rstrip())
    if picture or not as_json:
        from tuxwar_pbem.reading.scenario_parts.pictures import picture_of
        from tuxwar_pbem.reports.picture import Painter

        painter = Painter(rules, picture=picture_of(scenario) if rules.map.picture else None)
        written = _write(picture, painter.heat(result.battles, f"Battles in {counted(games, 'game')}"))
        if not as_json:
            say(f"\nWhere the fighting was: {written}")
    return 1 if result.faults else 0


def _by_side(rules: Rules, choices: Iterable[str], flag: str, what: str) -> Iterator[tuple[str, str]]:
    for choice in choices:
        name, equals, value = choice.partition("=")
        side = side_named({key: each.name for key, each in rules.players.items()}, name)
        if not equals:
            raise click.BadParameter(f"write it as SIDE={what}.", param_hint=flag)
        if side is None:
            problem = f"there is no side called {quoted(name)}. {suggest(name, rules.players)}"
            raise click.BadParameter(problem, param_hint=flag)
        yield side, value


def _one_of(known: Collection[str], word: str, what: str, flag: str) -> str:
    for each in known:
        if fold(each) == fold(word):
            return each
    raise click.BadParameter(f"there is no {what} called {quoted(word)}. {suggest(word, known)}", param_hint=flag)


def _lineup(
    rules: Rules, effort: str, choices: Iterable[str], bans: Iterable[str], openings: Iterable[str], *, repeat: bool
) -> dict[str, Entrant]:
    lineup = dict.fromkeys(rules.players, Entrant(next(iter(BOTS)), effort))
    for side, bot in _by_side(rules, choices, "--bot", "BOT"):
        lineup[side] = Entrant(_one_of(BOTS, bot, "bot", "--bot"), effort)
    for side, words in _by_side(rules, bans, "--forbid", "OPTION"):
        more = {_one_of(forbiddable(rules), word, "option", "--forbid") for word in words.split(",")}
        lineup[side] = replace(lineup[side], forbidden=lineup[side].forbidden | more)
    for side, folder in _by_side(rules, openings, "--opening", "FOLDER"):
        lineup[side] = with_opening(replace(lineup[side], repeats=repeat), Path(folder), rules, side)
    return lineup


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
