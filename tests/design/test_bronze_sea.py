"""The shipped ancient campaign, and the page that shows a club how to run it."""

import re
import shlex
from pathlib import Path

from tests.support.playing import ROOT, tuxwar
from tuxwar_pbem import Game


def test_each_realm_starts_with_the_same_troops_pp_and_points():
    game = Game.new("bronze-sea")
    for view in map(game.view, game.seats):
        assert sum(unit.cv for unit in view.units if unit.type in game.rules.troops) == 22
        assert sum(game.rules.map.pp[city] for city in view.cities) == 4
        assert sum(game.rules.points.holding.get(game.rules.map.name(city), 0) for city in view.cities) == 5


def test_the_clubs_page_leads_through_a_battle_to_a_siege_and_bots_play_to_the_end(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, said = (ROOT / "docs" / "dbm-club.md").read_text(encoding="utf-8"), {}
    for before, kind, block in re.findall(r"(.*)\n\n```(\w+)\n((?s:.*?))```", page):
        if kind == "yaml":
            with Path(re.findall(r"`(\S+\.yaml)`", before)[-1]).open("a", encoding="utf-8") as file:
                file.write(block)
        for _, *words in map(shlex.split, block.splitlines() if kind == "sh" else ()):
            briefly = ["--games", 1, "--jobs", 1, "--json"] if "simulate" in words else []
            said[words[0]] = tuxwar(*words, *briefly)
    turns = Path("club/turns")
    assert "Your army: 360 points" in (turns / "001/battles/0702-arvans-sarkans/briefing-arvans.html").read_text(
        "utf-8"
    )
    assert "You scored 2 points in battle" in (turns / "002/reports/arvans/report.txt").read_text("utf-8")
    report = (turns / "003/reports/arvans/report.txt").read_text("utf-8")
    assert "You are besieging Varn Gate" in report and "Conditions for turn 4: winter" in report
    assert "laid siege" in said["explain"].out and "no warnings" in said["scenario"].out
    assert said["simulate"].json["unfinished"] == 0
