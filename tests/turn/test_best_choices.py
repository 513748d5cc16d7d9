"""Under the standard rules, no stance, time of day or unit type is always right, and none is never right.

A choice is scored over many dice: the pp that the enemy loses, less its own, plus the worth of the prize hex if its
troops or ships end there alone, and a little for what it learns of that hex.
"""

from collections import Counter
from dataclasses import dataclass, field

import pytest
from msgspec.structs import replace

from tests.support.playing import MON, REP, sheet_text
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.intel import RANK
from tuxwar_pbem.game.terms import Duty, Stance, Time
from tuxwar_pbem.game.units import Unit, free_id, where_it_belongs
from tuxwar_pbem.orders.buying import step_cost
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.turn.opening import opening
from tuxwar_pbem.turn.sequence import play

FIELD = """
extends: standard-rules
title: The Field
sides: {monarchists: {name: Monarchists, mix: {}}, republicans: {name: Republicans, mix: {}}}
map:
  terrain: |
    ~ ~ ~ ~ ~ ~ ~ ~
    . . . . . . . .
    . . . m . . . .
    . . . . . . . .
    . . . . . . . .
  cities:
    Home: {hex: "0102", pp: 1, owner: monarchists}
    Keep: {hex: "0402", pp: 1}
    Far: {hex: "0802", pp: 1, owner: republicans}
  roads: [["0102", "0202", "0302", "0402", "0502", "0602", "0702", "0802"]]
"""
HOME, NEAR, KEEP, OPEN, BEYOND, FAR, PEAK, WILDS = "0102", "0302", "0402", "0502", "0602", "0802", "0403", "0405"


@dataclass
class Position:
    """Forces are written `hex: blocks`. The enemy is any one of `theirs`, each with one order for each hex."""

    ours: dict
    theirs: list
    prize: str
    worth: int = 4
    orders: dict = field(default_factory=dict)


def enemy(place, blocks, order="stance: defensive"):
    return {place: (blocks, order)}


def assault(ours, theirs, place, *, air="", order="stance: defensive", worth=4):
    start = {KEEP: NEAR, PEAK: "0303", OPEN: BEYOND}[place]

    return Position({start: ours, HOME: air}, [enemy(place, theirs, order)], place, worth, {HOME: f"support: {place}"})


ASSAULTS = [
    assault("IN-4 IN-4 IN-4", "IN-3", KEEP),
    assault("IN-4 IN-4", "AR-3", KEEP),
    assault("AR-4 AR-4", "IN-4", KEEP, air="DB-4 DB-4"),
    assault("AR-4 AR-4 AY-4", "MT-4", PEAK, air="DB-4"),
    assault("AR-3 AY-4 AY-4", "MK-3 AY-4", OPEN),
    assault("AY-4 AY-4 IN-4", "IN-4 MK-2", OPEN),
    assault("AR-4 MK-4", "IN-4 IN-2", OPEN, order="stance: cautious"),
    assault("IN-2", "MK-4 MK-4", KEEP, air="DB-4 DB-4", order="stance: defensive, ambush: no", worth=1),
    assault("AR-4 AY-2", "MK-4 MK-4 MK-4", OPEN, worth=1),
    assault("AR-4 AR-4 AR-4 MK-4", "IN-4 IN-4 IN-4", KEEP, air="DB-4 DB-4", worth=8),
    assault("IN-4 MK-4", "EAR-3", OPEN),
    assault("AR-4 MK-4 MK-4", "IN-4 IN-4 IN-4", KEEP, air="DB-4 DB-4", worth=8),
]
MOVE, HOLD = "move: {prize}, stance: {}", "stance: {}"
CHARGE = f"move: {OPEN}, stance: aggressive"
MEETINGS = [
    (MOVE, Position({BEYOND: "AR-4 AR-4"}, [enemy(OPEN, "IN-3")], OPEN)),
    (
        MOVE,
        Position(
            {BEYOND: "AR-4 MK-4"},
            [enemy(OPEN, blocks, "stance: cautious") for blocks in ("IN-2", "AY-4 AY-4 AY-4 AY-4")],
            OPEN,
        ),
    ),
    (MOVE, Position({BEYOND: "MK-2"}, [enemy(OPEN, "IN-4 IN-4")], OPEN)),
    (HOLD, Position({OPEN: "AR-4 IN-4"}, [enemy(BEYOND, "AR-4 IN-4", CHARGE)], OPEN)),
    (MOVE, Position({HOME: "IN-4"}, [{}], OPEN)),
    (HOLD, Position({OPEN: "IN-3"}, [enemy(BEYOND, "AR-4 AR-4 IN-4", CHARGE)], OPEN)),
]


def task(at, order, theirs, prize, ours=None, worth=4):
    """Where a new block stands, what it does if it is troops, and the position. Aircraft and ships go for the prize."""
    return at, order, Position(ours or {}, [theirs], prize, worth)


ATTACK = "move: {prize}, stance: aggressive"
TASKS = [
    task(HOME, "move: {prize}, by: sea", {}, "0502", worth=1),
    task("0303", "move: [0403, 0503]", {}, "0503", worth=1),
    task(KEEP, "stance: defensive", enemy(OPEN, "AY-3 IN-3", f"move: {KEEP}, stance: aggressive"), KEEP),
    task(PEAK, "stance: defensive", enemy("0503", "AY-3 IN-3", f"move: {PEAK}, stance: aggressive"), PEAK),
    task(PEAK, "stance: defensive", enemy(FAR, "MB-4", f"support: {PEAK}"), PEAK),
    task("0202", ATTACK, enemy(OPEN, "IN-2"), OPEN),
    task(BEYOND, ATTACK, enemy(OPEN, "IN-2", "stance: scouting"), OPEN, worth=1),
    task(HOME, "stance: defensive", enemy(NEAR, "AR-3"), NEAR),
    task(HOME, "stance: defensive", enemy("0601", "DD-4"), "0601"),
    task(HOME, "stance: defensive", enemy(KEEP, "MB-4 MB-4"), KEEP, worth=0),
    task(HOME, "stance: defensive", enemy("0501", "DD-2"), "0501"),
    task(WILDS, "stance: defensive", {}, WILDS, {WILDS: "AR-4 AY-4"}),
]


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    file = tmp_path_factory.mktemp("field") / "field.yaml"
    file.write_text(FIELD)
    return read_scenario(str(file))


def deployed(side, stacks):
    units = {}
    for place, blocks in stacks.items():
        for code, cv in (block.split("-") for block in blocks.split()):
            unit_id = free_id(code, units)
            units[unit_id] = Unit(side, unit_id, code, int(cv), place)
    return list(units.values())


def planned(rules, state, side, orders):
    """`orders` has one for each hex. Any that is refused is left out."""
    stacks = {place: [unit.id for unit in state.units[side] if unit.hex == place] for place in orders}
    lines = [f"{{units: [{', '.join(ids)}], {orders[place]}}}" for place, ids in stacks.items() if ids]
    sheet = read_sheet(sheet_text(side, 1, lines).encode(), "sheet", rules)
    return check(view_of(rules, state, (), side), sheet).plan


def lead(rules, state):
    return sum(
        sign * rules.steps_in(unit.type, unit.cv) * step_cost(rules, side, unit.type)
        for side, sign in ((MON, 1), (REP, -1))
        for unit in state.units[side]
    )


def score(scenario, position, orders, throws=30):
    rules, total = scenario.rules, 0
    for theirs in position.theirs:
        units = deployed(MON, position.ours) + deployed(REP, {place: each[0] for place, each in theirs.items()})
        state = opening(replace(scenario, units=tuple(units)))
        plans = {
            MON: planned(rules, state, MON, position.orders | orders),
            REP: planned(rules, state, REP, {place: each[1] for place, each in theirs.items()}),
        }
        for seed in range(throws):
            after = play(rules, state, plans, SeededDice(str(seed))).state
            there = {
                u.side
                for own in after.units.values()
                for u in own
                if u.hex == position.prize and u.type not in rules.aircraft and u.type in rules.fighting
            }
            learned = sum(RANK[each.level] for each in after.knowledge[MON].sightings if each.hex == position.prize)
            total += lead(rules, after) - lead(rules, state) + position.worth * (there == {MON}) + learned / 10
    return total / len(position.theirs) / throws


def best(scores):
    """The choice that is better than every other; None if there is a tie."""
    first, second = sorted(scores, key=scores.get, reverse=True)[:2]
    return first if scores[first] > scores[second] else None


def test_each_time_of_day_is_best_somewhere_and_none_in_more_than_half(scenario):
    wins = Counter()
    for position in ASSAULTS:
        start, order = next(iter(position.ours)), f"move: {position.prize}, stance: aggressive"
        wins[best({time: score(scenario, position, {start: f"{order}, time: {time}"}) for time in Time})] += 1
    assert wins.keys() >= set(Time)
    assert max(wins.values()) <= len(ASSAULTS) / 2


def test_each_stance_is_best_somewhere(scenario):
    wins = set()
    for form, position in MEETINGS:
        (start,) = position.ours
        orders = {stance: form.format(stance, prize=position.prize) for stance in Stance}
        if form == MOVE:
            del orders[Stance.DEFENSIVE]
            orders[Stance.PEACETIME] += ", by: road"
        wins.add(best({stance: score(scenario, position, {start: order}, 10) for stance, order in orders.items()}))
    assert wins >= set(Stance)


def test_each_type_that_can_be_built_is_best_somewhere(scenario):
    rules, war = scenario.rules, read_scenario("tux-war").rules
    buildable = {
        code
        for key, side in war.sides.items()
        for code in side.mix
        if war.units[code].duty is not Duty.RESOURCE and all(rule.build for rule in war.build_rules(key, code))
    }
    wins = set()
    for at, order, position in TASKS:
        scores = {}
        for code in sorted(code for code in buildable if not where_it_belongs(rules, code, at)):
            block = f"{position.ours.get(at, '')} {code}-{rules.units[code].steps[-1]}"
            job = {"air": "support: {prize}", "naval": ATTACK}.get(rules.arm[code], order).format(prize=position.prize)
            scores[code] = score(
                scenario, Position({at: block}, position.theirs, position.prize, position.worth), {at: job}, 16
            )
        wins.add(best(scores))
    assert wins >= buildable
