"""The rule cases in cases/, each played through the Game, or one in ten through the command line.

None depends on the dice.
A case gives `deploy` (side, place, blocks), `scenario` (keys that replace those of ground.yaml), `garrisons: no`,
`orders`, and `then` (later turns' orders). It expects `refused` (side, position from 1, code), and after the last turn
`units`, `encounter`, `sightings`, `owners`, `destroyed` and `winner`. `mon` and `rep` stand for the two sides.
The rules are the first edition's, except in second-edition.yaml.
"""

import json
import re

import msgspec
import pytest

from tests.support.playing import CASES, MON, REP, CliGame, ground, load, sheet_text, tuxwar
from tuxwar_pbem import Game
from tuxwar_pbem.logs.data import log_json
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.report import report_of

EXPECTATIONS = {"refused", "units", "encounter", "sightings", "owners", "destroyed", "winner"}


def cases():
    for file in sorted(set(CASES.glob("*.yaml")) - {CASES / "ground.yaml"}):
        for n, case in enumerate(load(re.sub(r"\brep\b", REP, re.sub(r"\bmon\b", MON, file.read_text())))):
            if file.stem == "second-edition":
                case["scenario"] = case.get("scenario", {}) | {"extends": "tux-war"}
            yield pytest.param(case, by_game if n % 10 else by_command_line, id=f"{file.stem}: {case['name']}")


def as_case(got, wanted, key=""):
    """The part of some JSON that a case names, written as the case would write it."""
    if isinstance(got, dict) and isinstance(wanted, dict):
        return {name: as_case(got[name], part, name) for name, part in wanted.items()}
    if isinstance(got, list):
        texts = [str(item) for item in got]
        return wanted if key in ("flank_march", "ambush", "destroyed") and sorted(texts) == sorted(wanted) else texts
    return "null" if got is None else str(got)


def codes_of(orders, refused):
    return [refused.get(str(n)) for n in range(1, len(orders) + 1)]


def by_command_line(scenario, seed, turns):
    """The last turn's log, and each side's report."""
    game = CliGame(scenario.with_name("spring"), "--scenario", scenario, "--seed", seed)
    for orders, refused in turns:
        for side in (MON, REP):
            codes = codes_of(mine := orders.get(side, []), refused.get(side, {}))
            sheet, status = game.sheet(side, mine), int(any(codes))
            for source in (game.folder, game.latest / "reports" / side / "report.json"):
                verdicts = tuxwar("check", source, sheet, "--json", status=status).json["orders"]
                assert [verdict["code"] for verdict in verdicts] == codes
            tuxwar("submit", game.folder, sheet, status=status)
        tuxwar("run", game.folder)
    return game.log, {side: json.loads(game.report(side, "report.json")) for side in (MON, REP)}


def by_game(scenario, seed, turns):
    """The same without a folder or pictures, which are most of the time."""
    game = Game.new(scenario, seed)
    for orders, refused in turns:
        sheets = {side: sheet_text(side, game.turn, orders.get(side, [])) for side in (MON, REP)}
        for side, sheet in sheets.items():
            codes = codes_of(orders.get(side, []), refused.get(side, {}))
            assert [line.code for line in game.check(side, sheet)] == codes
        game = game.step(sheets)
    views = {side: game.view(side) for side in (MON, REP)}
    for view in views.values():
        assert f"for the {view.side.title()}" in Templates().render("report.txt", report=report_of(view), view=view)
    log = log_json(game.rules, game.state, game.events, game.played.plans)
    return json.loads(log), {side: json.loads(msgspec.json.encode(view)) for side, view in views.items()}


@pytest.mark.parametrize(("case", "play"), list(cases()))
def test_case(case, play, tmp_path):
    assert case.keys() <= EXPECTATIONS | {"name", "deploy", "scenario", "garrisons", "orders", "then"}
    assert case.keys() & EXPECTATIONS
    keys = case.get("scenario", {}) | {"garrisons": case.get("garrisons") != "no"}
    turns = [(case.get("orders", {}), case.get("refused", {})), *((orders, {}) for orders in case.get("then", []))]
    log, reports = play(ground(tmp_path, case.get("deploy", {}), **keys), case["name"], turns)

    public = {key: case[key] for key in ("owners", "destroyed", "winner") if key in case}
    assert as_case(log, public) == public
    if wanted := case.get("encounter"):
        assert [as_case(each, wanted) for each in log["encounters"]] == ([] if wanted == "none" else [wanted])
    for side, units in case.get("units", {}).items():
        for unit_id, wanted in units.items():
            unit = next((each for each in log["units"] if (each["side"], each["id"]) == (side, unit_id)), "gone")
            if "not_hex" in wanted:
                assert unit["hex"] != wanted.pop("not_hex")
            assert as_case(unit, wanted) == wanted, unit_id
    for side, wanted in case.get("sightings", {}).items():
        seen = {each["hex"]: each["level"] for each in reports[side]["sightings"]}
        assert {place: seen.get(place, "none") for place in wanted} == wanted
