"""Joint and postponed battles tell a side nothing of the ids, reserves or orders of any other, friend or foe."""

import msgspec
import pytest

from tests.support.coalitions import start, words
from tuxwar_pbem.game.amendments import SetUnit
from tuxwar_pbem.game.questions import Result
from tuxwar_pbem.reports.briefing import brief_of

DEPLOY = {
    "anglo": {"Waterloo": ["IN-4", "IN-3"], "Brussels": ["AR-3"]},
    "prussians": {"Waterloo": ["IN-4", "IN-3"], "Wavre": ["AR-2"]},
    "french": {"Genappe": ["AR-4", "IN-4", "IN-3"], "Paris": ["AR-2"]},
}
TURNS = [
    {"french": ["Genappe attack Waterloo"], "prussians": ["Wavre march to the guns"]},
    {"anglo": ["Brussels to Waterloo"]},
    {},
]


def renumbered(game, but):
    """Other ids, in the opposite order, for every side but one."""
    others = [unit for side, own in game.state.units.items() if side != but for unit in own]
    gone = [SetUnit("", unit.side, unit.id, unit.type, 0, unit.hex) for unit in others]
    back = [SetUnit("", u.side, f"{u.type}{9 - int(u.id[2:])}", u.type, u.cv, u.hex) for u in others]
    return game.amended([*gone, *back])


def seen_by(game, side):
    """All that a side is shown, as the battle is postponed, joined, and at last fought by the dice."""
    shown = []
    for sheets in TURNS:
        game = game.step(sheets, answers={} if sheets else {each.key: Result() for each in game.open_battles})
        briefings = [each for battle in game.questions for each in battle.briefings if each.side == side]
        if game.questions:
            game = game.step(answers={each.key: Result(postponed=True) for each in game.questions})
        view = game.view(side)
        briefs = [brief_of(game.rules, each) for each in (*briefings, *view.battles)]
        shown.append([view, briefs, words(view), game.options(side), game.check(side, ["IN1 to Paris"])])
    assert len(view.encounters[0].battle.allies) == 1
    return msgspec.json.encode(shown)


@pytest.mark.parametrize("hexed", [False, True])
def test_no_side_is_shown_anything_that_rests_on_anothers_ids(tmp_path, hexed):
    game = start(tmp_path, DEPLOY, hexed=hexed, settings={"battles": "tabletop"})
    for side in DEPLOY:
        assert seen_by(game, side) == seen_by(renumbered(game, side), side), side
