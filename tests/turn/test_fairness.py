"""Properties of random games, and the odds of a battle."""

from collections import Counter
from fractions import Fraction
from math import comb

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.playing import MON, REP, Table, ground
from tests.support.random_games import Turn, turns
from tuxwar_pbem.design.invariants import broken
from tuxwar_pbem.game import news
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.truth.dice import SeededDice
from tuxwar_pbem.truth.events import Encounter
from tuxwar_pbem.turn.sequence import play

NAMES, SEEDS = st.sampled_from(["tux-war", "bronze-sea"]), st.integers(0, 10**6)
UNOPPOSED = (news.Halt.ARRIVED, news.Halt.UNDER_WAY)


@settings(max_examples=12)
@given(NAMES, SEEDS, st.randoms(use_true_random=True))
def test_reordering_sides_units_or_movement_orders_changes_nothing(name, seed, rng):
    def mixed(items):
        return rng.sample(list(items), len(items))

    for turn in turns(name, seed, 10):
        rules = replace(turn.rules, sides=dict(mixed(turn.rules.sides.items())))
        units = {side: tuple(mixed(own)) for side, own in mixed(turn.before.units.items())}
        sheets = {}
        for side, sheet in mixed(turn.sheets.items()):
            orders = [order for order in sheet.orders if "units" not in order.fields]
            for order in mixed([order for order in sheet.orders if "units" in order.fields]):
                orders.insert(rng.randint(0, len(orders)), order)
            sheets[side] = replace(sheet, orders=tuple(orders))
        other = Turn(rules, turn.seed, replace(turn.before, units=units), sheets, turn.options)
        assert msgspec.json.encode([other.after, other.events]) == msgspec.json.encode([turn.after, turn.events])


@settings(max_examples=12)
@given(NAMES, SEEDS)
def test_the_turn_carries_out_whatever_a_player_s_own_check_accepted(name, seed):
    for turn in turns(name, seed, 10):
        for side, checked in turn.checked.items():
            report = msgspec.json.decode(msgspec.json.encode(checked.view), type=View)
            assert check(report, turn.sheets[side]).plan == checked.plan
            events = [event for event in turn.events if isinstance(event, news.Private) and event.side == side]
            moves = {event.units: event for event in events if isinstance(event, news.Moved)}
            repaired = any(isinstance(event, news.Marked) for event in turn.events)
            for leg in (leg for leg in checked.legs if not leg.carried):
                moved = moves[tuple(unit.id for unit in leg.units)]
                assert moved.path[1:] == leg.route.path[: len(moved.path) - 1]
                assert moved.halt is not news.Halt.ROUTE_CLOSED or moved.way == "convoy"
                assert moved.halt not in UNOPPOSED or moved.path[-1] == leg.end or repaired
            changed = {event.unit for event in events if isinstance(event, news.Lost | news.Grew)}
            after = {unit.id: unit.cv for unit in turn.after.units[side] if unit.id not in changed}
            assert after == {unit.id: unit.cv for unit in checked.draft.units.values() if unit.id not in changed}


@settings(max_examples=15)
@given(NAMES, SEEDS)
def test_no_play_breaks_the_mix_or_a_cap_or_puts_a_unit_where_it_cannot_be(name, seed):
    for turn in turns(name, seed, 20):
        assert broken(turn.rules, turn.after, turn.before) == []


def exact_odds():
    """AR-3 attacks a Cautious IN-4 in the open: the chance of each (AR's CV, IN's CV, rounds), from the rules alone."""

    def hits(dice, chance):
        return [(n, comb(dice, n) * chance**n * (1 - chance) ** (dice - n)) for n in range(dice + 1)]

    odds, fighting = Counter(), {(3, 4): Fraction(1)}
    for number in (1, 2, 3):
        going_on = Counter()
        for (armour, foot), so_far in fighting.items():
            for dealt, first in hits(armour, Fraction(2, 6)):
                left = max(0, foot - dealt)
                for taken, second in hits(left, Fraction(1, 6)):
                    end = max(0, armour - taken), left
                    if end[0] <= 1 or left <= 2 or number == 3:
                        odds[(*end, number)] += so_far * first * second
                    else:
                        going_on[end] += so_far * first * second
        fighting = going_on
    return odds


def test_battles_come_out_at_their_exact_odds(tmp_path):
    table = Table(ground(tmp_path, {MON: {"0708": ["AR-3"]}, REP: {"0808": ["IN-4"]}}))
    orders = {MON: "{units: AR1, move: 0808, stance: aggressive}", REP: "{units: IN1, stance: cautious}"}
    plans, games, seen = {side: table.check(side, [order]).plan for side, order in orders.items()}, 4000, Counter()
    for seed in range(games):
        events = play(table.rules, table.state, plans, SeededDice(str(seed))).events
        battle = next(event.battle for event in events if isinstance(event, Encounter))
        seen[(*(fighter.after for fighter in battle.fighters), battle.rounds)] += 1
    odds = exact_odds()
    assert sum(odds.values()) == 1 and seen.keys() <= odds.keys()
    likely = [outcome for outcome in odds if odds[outcome] * games >= 10]
    cells = [(seen[outcome], odds[outcome] * games) for outcome in likely]
    cells.append((games - sum(got for got, _ in cells), games - sum(expected for _, expected in cells)))
    chi_square, freedom = float(sum((got - expected) ** 2 / expected for got, expected in cells)), len(cells) - 1
    # Wilson and Hilferty's approximation of the bound that fair dice pass 999 times in 1,000.
    assert chi_square < freedom * (1 - 2 / (9 * freedom) + 3.09 * (2 / (9 * freedom)) ** 0.5) ** 3
