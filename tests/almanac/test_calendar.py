from datetime import date, timedelta

import pytest

from tests.almanac.support import CAR, PLAIN, after, plain, written
from tests.support.playing import CliGame, tuxwar
from tuxwar_pbem.game.almanac.calendar import civil_date, day_number
from tuxwar_pbem.game.almanac.outlook import date_of
from tuxwar_pbem.reports.picture.scene import of_view
from tuxwar_pbem.reports.report import report_of

DAYS = {"starts": "15 June 1815, evening", "parts": ["morning", "afternoon", "evening"]}


@pytest.mark.parametrize(
    ("calendar", "dates"),
    [
        (DAYS, ["15 June 1815, evening", "16 June 1815, morning", "16 June 1815, afternoon"]),
        ("February 28th, 1900", ["28 February 1900", "1 March 1900"]),
        ("28 Feb 1500", ["28 February 1500", "29 February 1500"]),
        ({"starts": "1939-12-20", "turn": "2 weeks"}, ["20 December 1939", "3 January 1940"]),
        ("December 1 BC", ["December 1 BC", "January AD 1"]),
        ({"starts": "June 1940", "parts": ["early", "late"]}, ["Early June 1940", "Late June 1940", "Early July 1940"]),
        ("winter 218 B.C.", ["Winter, 218 BC", "Spring, 217 BC"]),
        ({"starts": "Autumn 1066", "turn": "2 seasons"}, ["Autumn, 1066", "Spring, 1067"]),
        ({"starts": "6BC", "turn": "5 years"}, ["6 BC", "1 BC", "AD 5"]),
        ({"starts": "dry 1879", "parts": ["wet", "dry"]}, ["Dry, 1879", "Wet, 1880"]),
    ],
)
def test_each_turn_has_its_date_and_each_date_its_turn(tmp_path, calendar, dates):
    last = dates[-1] if not dates[-1].isdigit() else f"AD {dates[-1]}"
    rules = plain(tmp_path, calendar=calendar, last_turn=last).rules
    assert [date_of(rules, turn) for turn in range(1, len(dates) + 1)] == dates
    assert rules.last_turn == len(dates)


def test_status_and_the_map_give_the_date(tmp_path):
    keys = {"calendar": "Autumn 218 BC", "last_turn": 2}
    game = CliGame(tmp_path / "alps", "--scenario", written(tmp_path, **keys), "--seed", "x")
    assert game.status["date"] == "Autumn, 218 BC"
    tuxwar("run", game.folder, "--force")
    assert "turn 2 (Winter, 218 BC) is next" in tuxwar("status", game.folder).out
    tuxwar("run", game.folder, "--force")
    assert "ended on turn 2 (Winter, 218 BC)" in tuxwar("status", game.folder).out
    assert of_view(plain(tmp_path, **keys).step({}).view(CAR)).heading.endswith("after turn 1 (Autumn, 218 BC)")


def test_days_agree_with_the_standard_library():
    start = date(1582, 10, 15)
    for days in range(0, 200_000, 37):
        then = start + timedelta(days)
        assert civil_date(day_number(1582, 10, 15) + days) == (then.year, then.month, then.day)
        assert day_number(then.year, then.month, then.day) == day_number(1582, 10, 15) + days
    assert civil_date(day_number(1582, 10, 4) + 1) == (1582, 10, 15)


def test_the_game_ends_with_the_last_turn_of_its_last_day(tmp_path):
    game = after(plain(tmp_path, calendar=DAYS, last_turn="16 June"), 3)
    report = report_of(game.view(CAR))
    assert report.heading == "Turn 3 report (16 June 1815, afternoon)"
    assert any("Turn 4 (16 June 1815, evening) is the last" in line for line in report.attention)
    assert not game.over and game.step({}).winner == "rome"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"calendar": "31 June 1815"}, "no such day"),
        ({"calendar": "the ides of March"}, "is not a date"),
        ({"calendar": {"starts": "1815", "turn": "week"}}, "not the start of a week"),
        ({"calendar": {"starts": "1815", "turn": "eon"}}, "Use day, week"),
        ({"calendar": DAYS, "last_turn": "1 June"}, "outside the game"),
        ({"last_turn": "June"}, "add a `calendar`"),
        ({"seasons": {"winter": {"move": -1}}}, "Seasons need a calendar"),
        ({"calendar": DAYS, "seasons": {"monsoon": {"move": -1}}}, "Add `months`"),
        ({"weather": {"kinds": {"rain": {}}, "die": ["rain"]}}, "has 1 faces"),
        ({"weather": {"kinds": {"rain": {}}, "fixed": {2: "rian"}}}, "Did you mean rain"),
        ({"victory": {"goals": [{"points": 5}]}}, "nothing scores any"),
        ({"events": [{"tell": "Hello"}]}, "Nothing says when"),
        ({"events": [{"turn": 2}]}, "does nothing"),
        ({"events": [{"turn": 2, "arrive": {"Turin": ["IN-4"]}}]}, "Name it with `side`"),
        ({"events": [{"turn": 2, "side": CAR, "arrive": {"Turin": ["DD-2"]}}]}, "cannot arrive in Turin"),
        ({"events": [{"turn": 2, "side": CAR, "leave": ["IN-4"]}]}, "not a block's id"),
        ({"events": [{"taken": "Trebia", "tell": "Hello"}]}, "not a city"),
        ({"events": [{"turn": 2, "command": "mago", "pp": 1}]}, "not a command"),
        ({"events": ["turn 3"]}, "not an event"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, keys, words):
    said = tuxwar("scenario", "check", written(tmp_path, **PLAIN | keys), status=1).words
    assert words in said and "scenario.yaml" in said


def test_check_warns_of_what_can_never_happen(tmp_path):
    events = [{"turn": 30, "tell": "Late"}, {"turn": 2, "side": CAR, "leave": ["IN9"]}]
    path = written(tmp_path, events=events, points={"holding": {"Rome": 5}}, seasons="")
    said = tuxwar("scenario", "check", path, status=None).words
    for words in ("Event 1 is set for turn 30", "takes off IN9", "Nobody can reach 20 points", "never snow"):
        assert words in said
