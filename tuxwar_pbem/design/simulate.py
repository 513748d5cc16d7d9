"""Many games between bots, on several cores, and what they add up to."""

import os
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import NormalDist, median

from msgspec import Struct

from tuxwar_pbem.design.bot_game import BotGame, Tally, play_game
from tuxwar_pbem.design.entrants import Entrants, entrants
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.victory import Team

CONFIDENCE = 0.95
EARLY = 6
"""The last turn on which a win counts as early."""
_MOST_JOBS = 61
"""Windows allows no more."""


class Rate(Struct, frozen=True):
    """A share of some games, with its confidence interval."""

    share: float
    low: float
    high: float


class Lengths(Struct, frozen=True):
    shortest: int
    lower_quartile: int
    median: float
    upper_quartile: int
    longest: int


class TypeRecord(Struct, frozen=True):
    built: int
    fought: int
    """Blocks in battles and air strikes."""
    steps_taken: int
    steps_lost: int


class Finding(Struct, frozen=True):
    kind: str
    seed: str
    text: str


class Match(Struct, frozen=True):
    """The games of one line-up."""

    bots: dict[str, str]
    games: int
    wins: dict[str, int]
    win_rates: dict[str, Rate]
    early_wins: dict[str, int]


class Spending(Struct, frozen=True):
    had: int
    spent: int
    share: float


class Simulation(Struct, frozen=True):
    """`simulate --json`. All but `adjudication_seconds` follows from the scenario, the bots, the limit and the seed."""

    seed: str
    bots: dict[str, str]
    turn_limit: int
    games: int
    wins: dict[str, int]
    draws: int
    unfinished: int
    """Games that reached the turn limit, crashed or broke an invariant."""
    decided: Rate
    win_rates: dict[str, Rate]
    """Each side's share of the games that somebody won; empty if there were none."""
    endings: dict[str, int]
    lengths: Lengths
    turns: int
    orders: int
    refused: int
    broken: int
    crashes: int
    faults: list[Finding]
    results: dict[int, int]
    units: dict[str, TypeRecord]
    battles: dict[Place, int]
    adjudication_seconds: float
    effort: str = "none"
    early_wins: dict[str, Rate] = {}
    """Each side's share of all the games, won by turn `EARLY`."""
    results_seen: int = 0
    times: dict[str, int] = {}
    """The battles fought at each time of day."""
    boards: dict[str, int] = {}
    """The battles fought on each board."""
    pp: dict[str, Spending] = {}
    matches: list[Match] = []
    bot_rates: dict[str, Rate] = {}
    """Each entrant's share of the decided games in which it met a different one."""


def seeds_from(seed: str, games: int) -> list[str]:
    """The first game has the run's own seed, so that any game can be played again alone."""
    return [seed, *(f"{seed}/{number}" for number in range(2, games + 1))]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_Fixture = tuple[Entrants, str]
_game: Callable[[_Fixture], BotGame]
"""A worker's way to play a seed. It is set once, so that the map's tables last from game to game."""


def _start_worker(game: Callable[[_Fixture], BotGame]) -> None:
    global _game
    _game = game
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _in_worker(fixture: _Fixture) -> BotGame:
    return _game(fixture)


def _play_fixture(scenario: Scenario, turns: int, fixture: _Fixture) -> BotGame:
    return play_game(scenario, fixture[0], turns, fixture[1])


def play_games(
    scenario: Scenario, bots: Entrants | Sequence[Entrants], turns: int, seeds: list[str], jobs: int
) -> Iterator[BotGame]:
    """The games, in the order of their seeds. With several line-ups, each plays every seed."""
    fixtures = [(lineup, seed) for seed in seeds for lineup in ([bots] if isinstance(bots, Mapping) else bots)]
    game = partial(_play_fixture, scenario, turns)
    if (jobs := min(jobs, len(fixtures), _MOST_JOBS)) == 1:
        yield from map(game, fixtures)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(game,))
    try:
        yield from pool.map(_in_worker, fixtures)
    except BrokenExecutor as error:
        raise Refused("A worker process was killed, perhaps for want of memory. Try fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def rate(count: int, total: int) -> Rate:
    """Wilson's score interval, which holds for few games and for shares near 0 or 1."""
    z, share = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), count / total
    middle, spread = count + z * z / 2, z * sqrt(count * (1 - share) + z * z / 4)
    low, high = ((middle + sign * spread) / (total + z * z) for sign in (-1, 1))
    return Rate(round(share, 4), round(max(0.0, low), 4), round(high, 4))


def summarise(rules: Rules, bots: Entrants, turns: int, seed: str, games: Iterable[BotGame]) -> Simulation:
    tally, lengths, faults = Tally(), list[int](), list[Finding]()
    winners, endings = Counter[str | None](), Counter[str]()
    endings_of: dict[tuple[tuple[str, str], ...], list[tuple[Team, int]]] = {}
    for game in games:
        team = game.ending.winners if game.ending else ()
        endings_of.setdefault(tuple(game.bots.items()), []).append((team, game.turn))
        tally.add(game.tally)
        lengths.append(game.tally.turns)
        faults += (Finding("refused", game.seed, text) for text in game.refused)
        faults += (Finding("broken", game.seed, f"turn {game.turn}: {text}") for text in game.broken)
        if game.crash:
            faults.append(Finding("crash", game.seed, f"turn {game.turn}: {game.crash}"))
        if game.ending:
            winners.update(team or [None])
            endings[f"{' and '.join(team) or 'draw'}: {game.ending.reason}"] += 1
    lengths.sort()
    count, won, kinds = len(lengths), endings.total() - winners[None], Counter(fault.kind for fault in faults)
    matches = [_match(dict(lineup), ends) for lineup, ends in endings_of.items()]
    players = entrants(bots)
    return Simulation(
        seed=seed,
        bots={side: each.label for side, each in players.items()},
        turn_limit=turns,
        games=count,
        wins={side: winners[side] for side in rules.players},
        draws=winners[None],
        unfinished=count - endings.total(),
        decided=rate(won, count),
        win_rates={side: rate(winners[side], won) for side in rules.players if won},
        endings=dict(sorted(endings.items())),
        lengths=Lengths(lengths[0], lengths[count // 4], median(lengths), lengths[3 * count // 4], lengths[-1]),
        turns=tally.turns,
        orders=tally.orders,
        refused=kinds["refused"],
        broken=kinds["broken"],
        crashes=kinds["crash"],
        faults=faults,
        results={cell.result: tally.results[cell.result] for cell in rules.matrix},
        units={
            code: TypeRecord(tally.built[code], tally.fought[code], tally.steps_taken[code], tally.steps_lost[code])
            for code in rules.units
            if any(code in side.mix for side in rules.sides.values())
        },
        battles=dict(sorted(tally.battles.items())),
        adjudication_seconds=round(tally.seconds, 6),
        effort=next(iter(players.values())).effort,
        early_wins={
            side: rate(sum(match.early_wins.get(side, 0) for match in matches), count) for side in rules.players
        },
        results_seen=len(tally.results),
        times={time.value: tally.times[time] for time in rules.combat.times},
        boards=_by_board(rules.map, tally.battles),
        pp={
            side: Spending(had, tally.pp_spent[side], round(tally.pp_spent[side] / had, 4))
            for side in rules.players
            if (had := tally.pp_had[side])
        },
        matches=matches,
        bot_rates=_bot_rates(endings_of),
    )


def _by_board(board: Map, battles: Mapping[Place, int]) -> dict[str, int]:
    def lies_on(place: Place, name: str) -> bool:
        return board.grid.between(place, *board.boards[name]) if board.hexed else board.places[place].board == name

    names = dict.fromkeys((*board.boards, *board.board_cities))
    return {name: sum([count for place, count in battles.items() if lies_on(place, name)]) for name in names}


def _match(bots: dict[str, str], ends: list[tuple[Team, int]]) -> Match:
    wins = {side: sum(side in team for team, _ in ends) for side in bots}
    early = {side: sum(side in team and turn <= EARLY for team, turn in ends) for side in bots}
    won = sum(bool(team) for team, _ in ends)
    return Match(bots, len(ends), wins, {side: rate(wins[side], won) for side in bots if won}, early)


def _bot_rates(endings_of: Mapping[tuple[tuple[str, str], ...], list[tuple[Team, int]]]) -> dict[str, Rate]:
    wins, decided = Counter[str](), Counter[str]()
    for lineup, ends in endings_of.items():
        if len(labels := dict.fromkeys((label for _, label in lineup), 1)) > 1:
            for team in (team for team, _ in ends if team):
                decided.update(labels)
                wins.update({label for side, label in lineup if side in team})
    return {label: rate(wins[label], games) for label, games in decided.items()}
