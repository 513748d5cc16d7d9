"""Choosing among plans, by playing each out for a turn against the enemy's, in worlds that fit the View."""

from collections import Counter
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.bots.planner.belief import believe, sample
from tuxwar_pbem.bots.planner.headquarters import Headquarters
from tuxwar_pbem.bots.planner.plans import plan, prepare
from tuxwar_pbem.bots.planner.points import lead_won, point_worth
from tuxwar_pbem.bots.planner.temper import STYLES, Temper
from tuxwar_pbem.bots.planner.worth import VICTORY
from tuxwar_pbem.engine.game import Game
from tuxwar_pbem.engine.imagining import imagine, with_dice
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.orders.sheet import Sheet


class Effort(NamedTuple):
    worlds: int
    throws: int
    """How many times each plan is played in each world."""
    plans: int


EFFORTS = {"none": Effort(0, 0, 1), "low": Effort(1, 2, 2), "full": Effort(6, 2, 4)}
_BLOCKS = 100
"""The size of a game, in blocks of all the counter mixes, up to which all the worlds are tried. A larger has fewer."""
_FOES = ("opponent", "rusher", "opponent", "raider")
"""How the enemy is imagined to play, world by world."""
_LUCK = 6.0
"""The least that the results of two plans are taken to differ by chance, in one trial."""


class _Trial(NamedTuple):
    game: Game
    sheets: dict[str, Sheet]
    """Those of the other sides."""


def best_sheet(hq: Headquarters, effort: Effort) -> Sheet:
    """The style's own plan, unless another does better in the trials by more than luck would explain."""
    temper, first = hq.temper, plan(hq, hq.temper)
    blocks = sum(sum(side.mix.values()) for side in hq.rules.sides.values())
    worlds = min(effort.worlds, round(effort.worlds * _BLOCKS / max(1, blocks)))
    trials = [trial for number in range(worlds) for trial in _trials(hq, number, effort.throws)]
    if not trials:
        return first
    usual, lost = [], Counter[Place]()
    for trial in trials:
        after = _play(trial, first)
        usual.append(_score(hq, after))
        lost.update(city for city in hq.cities if after.view(first.seat, post=False).world.owners[city] != first.side)
    others: list[tuple[Temper, dict[Place, float]]] = [
        (temper._replace(ambition=1.6 * temper.ambition, thrift=0.6 * temper.thrift), {}),
        (temper._replace(guard=1.8 * temper.guard, nerve=temper.nerve + 0.2), {}),
        (temper._replace(spite=2 * temper.spite, patience=0.7 * temper.patience), {}),
    ]
    if lost:
        others.insert(0, (temper, {city: 1.5 + 3 * times / len(trials) for city, times in lost.items()}))
    best, lead, tried = first, 0.0, [first]
    for other, alarms in others[: effort.plans - 1]:
        sheet = plan(hq, other, alarms)
        if sheet in tried:
            continue
        tried.append(sheet)
        gains = [_score(hq, _play(trial, sheet)) - was for trial, was in zip(trials, usual, strict=True)]
        luck = max(_LUCK, stdev(gains) if len(gains) > 1 else 0) / len(gains) ** 0.5
        if (margin := fmean(gains) - luck) > lead:
            best, lead = sheet, margin
    return best


def _trials(hq: Headquarters, number: int, throws: int) -> list[_Trial]:
    view, rng = hq.pad.view, hq.rng
    game = imagine(view, sample(view.rules, believe(view, rng), rng), str(rng.random()))
    temper, sheets = STYLES[_FOES[number % len(_FOES)]], {}
    for seat in game.playing:
        theirs = game.view(seat, post=False)
        if theirs.side in hq.situation.enemies:
            # The guess at their blocks has this turn's production in it already.
            sheets[seat] = plan(prepare(Pad(theirs), temper, Random(rng.random()), buys=False), temper)
    return [_Trial(with_dice(game, str(rng.random())), sheets) for _ in range(throws)]


def _play(trial: _Trial, sheet: Sheet) -> Game:
    return trial.game.step({**trial.sheets, sheet.seat: sheet})


def _score(hq: Headquarters, game: Game) -> float:
    side, enemies, rules = hq.pad.view.side, hq.situation.enemies, hq.rules
    score = VICTORY * (0 if game.winner is None else 1 if side in game.winners else -1)
    for seat in game.playing:
        view = game.view(seat, post=False)
        price = hq.own_step if view.side == side else -hq.their_step * (view.side in enemies)
        # A block that is lost must be built again, and walk back to the front.
        steps = sum(rules.steps_in(unit.type, unit.cv) + 1 for unit in view.units if unit.type in rules.fighting)
        score += price * steps
        if view.side == side:
            score += sum(worth for place, worth in hq.worth.items() if view.world.owners[place] == side)
    if rules.points:
        score += point_worth(hq.pad.view) * lead_won(hq.pad.view, game.view(hq.pad.view.seat, post=False))
    return score
