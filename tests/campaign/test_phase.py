"""The phases, the changes between them, and who may act in each."""

import ast
from datetime import UTC, datetime

import pytest

from tests.support.playing import ROOT
from tuxwar_pbem.campaign import phase
from tuxwar_pbem.campaign.head import Clock, Head, Mailroom, Stop
from tuxwar_pbem.campaign.pause import Pause
from tuxwar_pbem.campaign.phase import Act, Bar, Phase, WrongPhase, bar_to, phase_of
from tuxwar_pbem.game.world import Ending

NOW, END = datetime(2027, 3, 15, tzinfo=UTC), Ending(None, "agreed")
GUARDED = {"turn", "pause", "held", "ending", "playing", "awaited", "stopped", "stopped_at"}


def head(**fields):
    sides = {"red": "Reds", "gone": "Departed"}
    return Head(sides=sides, first_turn=1, turn=3, playing=["red"], clock=Clock(), mail=Mailroom(), **fields)


@pytest.mark.parametrize(
    ("fields", "expected", "sheet", "addendum"),
    [
        ({}, Phase.ORDERS, None, None),
        ({"pause": Pause()}, Phase.PAUSED, Bar.BEGUN, None),
        ({"held": True}, Phase.HELD, Bar.NOT_OPEN, Bar.NOT_OPEN),
        ({"held": True, "ending": END}, Phase.HELD, Bar.NOT_OPEN, Bar.NOT_OPEN),
        ({"ending": END}, Phase.OVER, Bar.GAME_OVER, Bar.GAME_OVER),
    ],
)
def test_who_may_act_in_each_phase(fields, expected, sheet, addendum):
    stands = head(**fields)
    assert phase_of(stands) is expected
    assert [bar_to(stands, "red", act) for act in Act] == [sheet, addendum, Bar.NOT_ASKED]
    assert bar_to(stands, "red", Act.SHEET, 3) is Bar.PLAYED


def test_held_reports_hide_that_a_seat_is_out_and_do_not_bar_the_umpire():
    assert bar_to(head(), "gone", Act.SHEET) is Bar.GAME_OVER
    assert bar_to(head(held=True), "gone", Act.SHEET) is Bar.NOT_OPEN
    assert bar_to(head(held=True), "red", Act.SHEET, by_umpire=True) is None


@pytest.mark.parametrize(
    ("fields", "change"),
    [
        ({"held": True}, phase.pause_turn),
        ({"ending": END}, lambda stands: phase.end_turn(stands, None)),
        ({}, phase.release_reports),
        ({"held": True}, lambda stands: phase.end_game(stands, END)),
        ({}, lambda stands: phase.undo_pause(stands, NOW)),
        ({}, phase.restart_clock),
    ],
)
def test_a_change_from_the_wrong_phase_is_refused_and_changes_nothing(fields, change):
    with pytest.raises(WrongPhase):
        change(stands := head(**fields))
    assert stands == head(**fields)


def test_undoing_a_paused_turn_takes_orders_again_with_the_clock_stopped():
    phase.pause_turn(stands := head())
    phase.undo_pause(stands, NOW)
    assert (phase_of(stands), stands.clock.stopped) == (Phase.ORDERS, Stop.ROLLBACK)


def trespasses(source):
    return [
        ast.unparse(node)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and ast.unparse(node.value).endswith(("head", "clock"))
        and (node.attr == "held" or (node.attr in GUARDED and not isinstance(node.ctx, ast.Load)))
    ]


def test_only_the_campaign_package_changes_the_phase():
    assert len(trespasses("head.turn += 1; x, clock.stopped = campaign.head.held, head.pause")) == 3
    package = ROOT / "tuxwar_pbem"
    files = [file for file in package.rglob("*.py") if file.parent != package / "campaign"]
    assert {file: found for file in files if (found := trespasses(file.read_bytes()))} == {}
