"""Many games between bots, on several cores, and what they add up to."""

import os
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import NormalDist, median

from msgspec import Struct

from tuxwar_pbem.design.bot_game import BotGame, Tally, play_game
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.scenario import Scenario

CONFIDENCE = 0.95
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


def seeds_from(seed: str, games: int) -> list[str]:
    """The first game has the run's own seed, so that any game can be played again alone."""
    return [seed, *(f"{seed}/{number}" for number in range(2, games + 1))]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_game: Callable[[str], BotGame]
"""A worker's way to play a seed. It is set once, so that the map's tables last from game to game."""


def _start_worker(game: Callable[[str], BotGame]) -> None:
    global _game
    _game = game
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _in_worker(seed: str) -> BotGame:
    return _game(seed)


def play_games(
    scenario: Scenario, bots: Mapping[str, str], turns: int, seeds: list[str], jobs: int
) -> Iterator[BotGame]:
    """The games, in the order of their seeds."""
    game = partial(play_game, scenario, bots, turns)
    if (jobs := min(jobs, len(seeds), _MOST_JOBS)) == 1:
        yield from map(game, seeds)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(game,))
    try:
        yield from pool.map(_in_worker, seeds)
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


def summarise(rules: Rules, bots: Mapping[str, str], turns: int, seed: str, games: Iterable[BotGame]) -> Simulation:
    tally, lengths, faults = Tally(), list[int](), list[Finding]()
    winners, endings = Counter[str | None](), Counter[str]()
    for game in games:
        tally.add(game.tally)
        lengths.append(game.tally.turns)
        faults += (Finding("refused", game.seed, text) for text in game.refused)
        faults += (Finding("broken", game.seed, f"turn {game.turn}: {text}") for text in game.broken)
        if game.crash:
            faults.append(Finding("crash", game.seed, f"turn {game.turn}: {game.crash}"))
        if game.ending:
            winners[game.ending.winner] += 1
            endings[f"{game.ending.winner or 'draw'}: {game.ending.reason}"] += 1
    lengths.sort()
    count, won, kinds = len(lengths), winners.total() - winners[None], Counter(fault.kind for fault in faults)
    return Simulation(
        seed=seed,
        bots=dict(bots),
        turn_limit=turns,
        games=count,
        wins={side: winners[side] for side in rules.sides},
        draws=winners[None],
        unfinished=count - winners.total(),
        decided=rate(won, count),
        win_rates={side: rate(winners[side], won) for side in rules.sides if won},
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
    )
