"""A campaign of troops alone reads as one."""

import re

import pytest
from msgspec.structs import replace

from tests.support.place_maps import link, write_map
from tests.support.playing import Table
from tuxwar_pbem import Game
from tuxwar_pbem.game.almanac.stakes import Treasury
from tuxwar_pbem.reports.ground import worth
from tuxwar_pbem.reports.next_sheet import next_sheet
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.report import report_of
from tuxwar_pbem.reports.rulebook import rulebook


def test_a_rulebook_for_troops_inland_has_no_sea_air_or_merging(tmp_path):
    rules = Table(write_map(tmp_path, [link("A", "B")], {"A": ["IN-4"]})).rules
    sides = {key: replace(side, mix={"IN": 2}, merges=()) for key, side in rules.sides.items()}
    rules = replace(rules, sides=sides, units={"IN": replace(rules.units["IN"], invades=True)})
    text = rulebook(Templates(), rules)["rules.txt"].decode()
    assert not re.findall(r"(?i).*\b(?:ports?|ships?|sea|naval|air|aircraft|coast|landing|merge)\b.*", text)


def test_a_name_that_is_an_adjective_takes_no_apostrophe(tmp_path):
    rules = Table(write_map(tmp_path, [link("A", "B")], {"A": ["IN-4"]})).rules
    sides = {name: replace(rules.sides["north"], name=name) for name in ("French", "Prussians", "Norsemen")}
    voice = Voice(replace(rules, sides=sides))
    assert list(map(voice.whose, sides)) == ["the French", "the Prussians'", "the Norsemen's"]


@pytest.fixture(scope="module")
def waterloo():
    """The Hundred Days buys nothing, and has one time of day. Here the French have just stormed Charleroi."""
    sheet = "side: french\ncommand: ney\nturn: 1\norders:\n  - {attack: Charleroi, units: [Reille, d'Erlon]}\n"
    game = Game.new("hundred-days", seed="sambre").step({"ney": sheet})
    return game, game.step({}).step({})


def test_with_no_pp_and_one_time_of_day_neither_is_mentioned(waterloo):
    templates, unwanted = (
        Templates(),
        r"(?i).*\b(?:pp|production|pool(?! what)|build|built|reinforce|by day|time of day)\b.*",
    )
    texts = [rulebook(templates, waterloo[0].rules)["rules.txt"].decode()]
    for view in (game.view(seat) for game in waterloo for seat in ("napoleon", "ney")):
        texts += [
            templates.render("report.txt", report=report_of(view), view=view),
            next_sheet(templates, view, "word"),
        ]
    assert "attacked the Prussians" in " ".join(texts)
    assert not re.findall(unwanted, "\n".join(texts))


def test_cities_that_yield_nothing_show_their_points(waterloo):
    rules, report = waterloo[0].rules, report_of(waterloo[0].view("wellington"))
    assert (report.holdings[0].name, report.holdings[0].worth) == ("Brussels", "10 points")
    assert "French: Beaumont, Maubeuge, Philippeville." in report.other_owners
    assert "Prussians: Ligny (4), Louvain, Namur (2), Wavre (2)." in report.other_owners
    assert report.race[0].tally == "5 cities, 22 points"
    assert worth.caption(rules) == "Victory points, while held"
    both = replace(rules, points=replace(rules.points, each_turn={"Brussels": 1}))
    assert (worth.figure(both, "Brussels"), worth.in_words(both, "Brussels")) == (
        "10+1",
        "10 points, and 1 point a turn",
    )
    assert worth.figure(replace(rules, treasury=Treasury()), "Brussels") == "0"


def test_an_order_to_buy_is_told_that_nothing_is_ever_bought(waterloo):
    sheet = "side: french\ncommand: napoleon\nturn: 2\norders:\n  - {build: INF, at: Beaumont}\n"
    (verdict,) = waterloo[0].judge("napoleon", sheet).verdicts
    assert "Nothing is bought in this scenario" in str(verdict.refusal)


def test_weather_that_is_neither_rolled_nor_fixed_is_no_news(waterloo):
    assert not [line for line in report_of(waterloo[0].view("ney")).headlines if "weather" in line]
