"""Estimating a battle from average dice, in microseconds."""

from collections.abc import Iterable
from functools import lru_cache
from math import erf, inf, sqrt
from typing import NamedTuple

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Light, Rules
from tuxwar_pbem.game.terms import Arm, Terrain, Time

_WIN = 12
"""How many steps a win is worth, in choosing a time of day."""


class Firepower(NamedTuple):
    cv: float = 0
    fire: float = 0
    """The hits that it scores in an average round."""
    dim: float = 0
    """The same, at a time of day that limits the rolls that hit."""
    scout: float = 0
    rank: float = 0
    """Each CV's place in the firing order, added up."""
    blocks: float = 0


NOTHING = Firepower()


class Belligerent(NamedTuple):
    """One side of a battle: what holds the hex, and the hits a round that help it."""

    line: Firepower
    air: float = 0
    guns: float = 0


class Prospect(NamedTuple):
    """For the attacker."""

    chance: float
    dealt: float
    lost: float
    time: Time = Time.DAY
    flank: bool = False


@lru_cache(maxsize=1 << 12)
def _per_cv(rules: Rules, code: str, target: Arm, terrain: Terrain | None, garrison: bool) -> tuple[float, float, int]:
    kind = rules.units[code]
    hit = kind.hits.get(target, 0)
    if target is Arm.GROUND:
        hit = max(kind.at_home_in.get(terrain, hit) if terrain else hit, (garrison and kind.garrison) or 0)
    cap = min((light.best_hit for light in rules.combat.times.values() if light.best_hit), default=hit)
    return hit / 6, min(hit, cap) / 6, kind.scout


@lru_cache(maxsize=1 << 14)
def strength(
    rules: Rules, code: str, cv: float, place: Place | None = None, *, holding: bool = False, target: Arm = Arm.GROUND
) -> Firepower:
    """One block's, in a battle at a place."""
    terrain = rules.map.ground[place] if place else None
    fire, dim, scout = _per_cv(rules, code, target, terrain, holding and place in rules.map.pp)
    return Firepower(cv, cv * fire, cv * dim, cv * scout, cv * rules.firing_order[code], 1)


@lru_cache(maxsize=1 << 14)
def joint_strength(
    rules: Rules, blocks: tuple[tuple[str, int], ...], place: Place | None, holding: bool, target: Arm
) -> Firepower:
    """That of some blocks, each a type and a CV."""
    return total([strength(rules, code, cv, place, holding=holding, target=target) for code, cv in blocks])


def total(strengths: Iterable[Firepower]) -> Firepower:
    return Firepower(*map(sum, zip(*strengths, strict=True)))


def blend(parts: Iterable[tuple[Firepower, float]], blocks: float, scale: float) -> Firepower:
    """The sum of some strengths, each with its weight."""
    cv = fire = dim = scout = rank = 0.0
    for part, weight in parts:
        cv += part.cv * weight
        fire += part.fire * weight
        dim += part.dim * weight
        scout += part.scout * weight
        rank += part.rank * weight
    return Firepower(cv * scale, fire * scale, dim * scale, scout * scale, rank * scale, blocks * scale)


def has_cover(rules: Rules, place: Place) -> bool:
    return place in rules.map.pp or rules.map.ground[place] in rules.combat.cover


class Ground(NamedTuple):
    """What the defender has going for it."""

    cover: bool
    dug_in: bool = True
    """It has been waiting in Defensive stance."""
    doubt: float = 0.15
    """How far off the guess at the enemy's strength may be, as a share."""


@lru_cache(maxsize=64)
def telling_times(rules: Rules, times: tuple[Time, ...]) -> tuple[Time, ...]:
    """Enough of some times of day for a rough estimate: the longest battle, and any that denies cover."""
    lights = rules.combat.times
    longest = max(times, key=lambda time: lights[time].rounds)
    return (longest, *(time for time in times if time is not longest and not lights[time].cover))


def best_attack(
    rules: Rules,
    attacker: Belligerent,
    defender: Belligerent,
    ground: Ground,
    times: Iterable[Time],
    *,
    flank: bool = False,
) -> Prospect:
    """The time of day, and whether to flank march, that do the attacker most good."""
    if not attacker.line.cv or not defender.line.cv:
        return Prospect(float(bool(attacker.line.cv)), 0, 0)
    best, top = (0.0, 0.0, 0.0, Time.DAY, False), -inf
    for time in times:
        light = rules.combat.times[time]
        for flanks in (False, True) if flank and light.flank_march else (False,):
            chance, dealt, lost = _fight(rules, attacker, defender, ground, light, flanks)
            if (merit := _WIN * chance + dealt - lost) > top:
                best, top = (chance, dealt, lost, time, flanks), merit
    return Prospect(*best)


def _fight(
    rules: Rules, attacker: Belligerent, defender: Belligerent, ground: Ground, light: Light, flanks: bool
) -> tuple[float, float, float]:
    """Each side's losses are taken to be normal about their mean. The chance of winning, and the steps for each."""
    combat, (cover, dug_in, doubt) = rules.combat, ground
    (ours, fire, dim, scout, rank, _), air, guns = attacker
    (theirs, answer, dim_answer, their_scout, their_rank, _), their_air, their_guns = defender
    if light.best_hit:
        fire, answer = dim, dim_answer
    need, limit = max(0.5, theirs * combat.break_off / 100), 0.35 + ours * combat.break_off / 100
    early = min(1, max(0, 0.15 + (their_rank / theirs - rank / ours) / 2))
    """The share of the attacker's fire that comes before the defender's."""
    lost = answer if dug_in and light.ambush and scout < rules.scouting.out_scouts * their_scout else 0.0
    wing = 0.85 * combat.flank_share / 100 if flanks else 0.0
    bonus = 0.0 if light.best_hit else wing * ours * combat.flank_bonus / 6
    unsure, absent, stood, spent = (doubt * need) ** 2 + 0.01, 1.0, 1.0, lost
    dealt = won = taken = beaten = 0.0
    for number in range(1, light.rounds + 1):
        flying = 0 < light.aircraft_from <= number
        if flanks and number >= combat.flank_from_round:
            absent *= (combat.flank_arrives_on - 1) / 6
        doubled = light.cover and (cover or (dug_in and number == 1))
        telling = 0.5 if doubled else 1.0
        volley = (fire * (1 - wing * absent) + bonus * (1 - absent)) * telling
        hits = (guns + air * flying) * telling
        left = 1 - (dealt + hits + early * volley * (1 - lost / ours)) / theirs
        loss = answer * (left if left > 0.2 else 0.2) + their_guns + their_air * flying
        left = 1 - (lost + (1 - early) * loss) / ours
        hits += volley * left * (left > 0)
        going = stood * (1 - beaten)
        dealt, lost, taken, spent = dealt + hits, lost + loss, taken + going * hits, spent + going * loss
        spread = sqrt(2 * ((0.42 if doubled else 0.75) * dealt + unsure))
        was, beaten = beaten, 0.5 + 0.5 * erf((dealt - 0.25 * doubled - need) / spread)
        stood = 0.5 - 0.5 * erf((lost - limit) / sqrt(1.5 * lost + 2 * (doubt * lost) ** 2 + 0.02))
        won += (beaten - was) * stood
    return won, min(taken, theirs), min(spent, ours)
