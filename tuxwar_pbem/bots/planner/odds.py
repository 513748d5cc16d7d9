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


class Strength(NamedTuple):
    cv: float = 0
    fire: float = 0
    """The hits that it scores in an average round."""
    dim: float = 0
    """The same, at a time of day that limits the rolls that hit."""
    scout: float = 0
    blocks: float = 0

    def plus(self, other: "Strength", share: float = 1) -> "Strength":
        return Strength(
            self[0] + other[0] * share,
            self[1] + other[1] * share,
            self[2] + other[2] * share,
            self[3] + other[3] * share,
            self[4] + other[4] * share,
        )


NOTHING = Strength()


class Belligerent(NamedTuple):
    """One side of a battle: what holds the hex, and the hits a round that help it."""

    line: Strength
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
) -> Strength:
    """One block's, in a battle at a place."""
    terrain = rules.map.ground[place] if place else None
    fire, dim, scout = _per_cv(rules, code, target, terrain, holding and place in rules.map.pp)
    return Strength(cv, cv * fire, cv * dim, cv * scout, 1)


def total(strengths: Iterable[Strength]) -> Strength:
    return Strength(*map(sum, zip(*strengths, strict=True)))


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
    (ours, fire, dim, scout, _), air, guns = attacker
    (theirs, answer, dim_answer, their_scout, _), their_air, their_guns = defender
    if light.best_hit:
        fire, answer = dim, dim_answer
    # A side breaks off at the first whole step that reaches its limit.
    need, limit = theirs * combat.break_off / 100 - 0.25, ours * combat.break_off / 100 - 0.25
    lost = answer if dug_in and light.ambush and scout < rules.scouting.out_scouts * their_scout else 0.0
    wing = 0.85 * combat.flank_share / 100 if flanks else 0.0
    bonus = 0.0 if light.best_hit else wing * ours * combat.flank_bonus / 6
    unsure, absent, stood, spent = (doubt * need) ** 2 + 0.01, 1.0, 1.0, lost
    dealt = won = taken = beaten = 0.0
    for number in range(1, light.rounds + 1):
        flying = 0 < light.aircraft_from <= number
        if flanks and number >= combat.flank_from_round:
            absent *= (combat.flank_arrives_on - 1) / 6
        loss = answer * (1 - dealt / theirs if dealt < 0.7 * theirs else 0.3) + their_guns + their_air * flying
        left = 1 - (lost + loss / 2) / ours
        hits = (fire * (1 - wing * absent) + bonus * (1 - absent)) * (left > 0) * left + guns + air * flying
        doubled = light.cover and (cover or (dug_in and number == 1))
        if doubled:
            hits /= 2
        going = stood * (1 - beaten)
        dealt, lost, taken, spent = dealt + hits, lost + loss, taken + going * hits, spent + going * loss
        spread = sqrt(2 * ((0.42 if doubled else 0.75) * dealt + unsure))
        was, beaten = beaten, 0.5 + 0.5 * erf((dealt - 0.25 * doubled - need) / spread)
        stood = 0.5 - 0.5 * erf((lost - limit) / sqrt(1.5 * lost + 2 * (doubt * lost) ** 2 + 0.02))
        won += (beaten - was) * stood
    return won, min(taken, theirs), min(spent, ours)
