"""What the short cuts accept, the whole check accepts too, as the same order and with no warning."""

from collections import Counter
from random import Random

import pytest

from tuxwar_pbem import Game
from tuxwar_pbem.bots.random_bot import random_sheet
from tuxwar_pbem.orders import keys
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import Fields
from tuxwar_pbem.orders.usual import usual_force, usual_steps

WORDS = {
    "by": ["road", "sea", "air", "land", "Road", ["road"]],
    "stance": ["aggressive", "defensive", "peacetime", "scout", "bold", ["retreat"]],
    "time": ["day", "night", "noon"],
    "give_battle": [[], ["even", "weaker"], ["equal"], ["yes"], "never", [["even"]]],
    "on_contact": [
        {},
        {"stronger": "retreat", "weaker": "aggressive"},
        {"even": "scout", "equal": "defend"},
        "retreat",
    ],
}


def some_force(view, rng):
    board, unit = view.rules.map, rng.choice(view.own)
    near = [*board.touching[unit.hex], *board.within[unit.hex, 4], *board.foreign[:1]]
    stack = [each.id for each in view.units if each.hex == unit.hex or rng.random() < 0.03]
    given = {"units": rng.choice([unit.id, [unit.id], [unit.id], rng.choices(stack, k=2), []])}
    for key, chance in (("move", 0.6), ("support", 0.2), ("recon", 0.1)):
        if rng.random() < chance:
            given[key] = rng.choice(near) if rng.random() < 0.8 else rng.choices(near, k=rng.randrange(3))
    return given | {key: rng.choice(words) for key, words in WORDS.items() if rng.random() < 0.15}


def some_steps(view, rng):
    given = {"reinforce": rng.choice(view.own).id, "steps": rng.choice("011123")}
    return given | ({"from": rng.choice(list(view.rules.map.pp))} if rng.random() < 0.6 else {})


@pytest.mark.parametrize("scenario", ["tux-war", "bronze-sea", "hundred-days"])
def test_the_short_cuts_agree_with_the_whole_check(scenario):
    game, rng, taken = Game.new(scenario, "usual"), Random(1), Counter()
    for _ in range(5):
        views = {seat: game.view(seat, post=False) for seat in game.playing}
        game = game if game.over else game.step({seat: random_sheet(view, rng) for seat, view in views.items()})
        for view in (view for view in views.values() if view.own):
            draft, ordered = Draft.of(view), {view.own[0].id}
            tried = [(given := some_force(view, rng), usual_force(given, view, draft, ordered)) for _ in range(150)]
            tried += [(given := some_steps(view, rng), usual_steps(given, view, draft)) for _ in range(150)]
            for given, quick in tried:
                if quick:
                    kind, fields = next(iter(given)), Fields(given, view, draft)
                    assert (keys.judge(kind, fields, ordered), fields.warnings) == (quick, []), given
                    taken[kind] += 1
    assert taken["units"] > 100 and (taken["reinforce"] or not view.rules.produces)
