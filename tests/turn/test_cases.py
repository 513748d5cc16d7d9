"""The rule cases in cases/, each played through the command line. None depends on the dice.

A case gives `deploy` (side, place, blocks), `scenario` (keys that replace those of ground.yaml), `garrisons: no`,
`orders`, and `then` (later turns' orders). It expects `refused` (side, position from 1, code), and after the last turn
`units`, `encounter`, `sightings`, `owners`, `destroyed` and `winner`. `mon` and `rep` stand for the two sides.
The rules are the first edition's, except in second-edition.yaml.
"""

import json
import re

import pytest

from tests.support.playing import CASES, MON, REP, CliGame, load, tuxwar

EXPECTATIONS = {"refused", "units", "encounter", "sightings", "owners", "destroyed", "winner"}


def cases():
    for file in sorted(set(CASES.glob("*.yaml")) - {CASES / "ground.yaml"}):
        for case in load(re.sub(r"\brep\b", REP, re.sub(r"\bmon\b", MON, file.read_text()))):
            if file.stem == "second-edition":
                case["scenario"] = case.get("scenario", {}) | {"extends": "tux-war"}
            yield pytest.param(case, id=f"{file.stem}: {case['name']}")


def as_case(got, wanted, key=""):
    """The part of some JSON that a case names, written as the case would write it."""
    if isinstance(got, dict) and isinstance(wanted, dict):
        return {name: as_case(got[name], part, name) for name, part in wanted.items()}
    if isinstance(got, list):
        texts = [str(item) for item in got]
        return wanted if key in ("flank_march", "ambush", "destroyed") and sorted(texts) == sorted(wanted) else texts
    return "null" if got is None else str(got)


def play(game, orders, refused):
    for side in (MON, REP):
        mine = orders.get(side, [])
        codes = [refused.get(side, {}).get(str(n)) for n in range(1, len(mine) + 1)]
        sheet, status = game.sheet(side, mine), int(any(codes))
        for source in (game.folder, game.latest / "reports" / side / "report.json"):
            assert [v["code"] for v in tuxwar("check", source, sheet, "--json", status=status).json["orders"]] == codes
        tuxwar("submit", game.folder, sheet, status=status)
    tuxwar("run", game.folder)


@pytest.mark.parametrize("case", list(cases()))
def test_case(case, tmp_path):
    assert case.keys() <= EXPECTATIONS | {"name", "deploy", "scenario", "garrisons", "orders", "then"}
    assert case.keys() & EXPECTATIONS
    keys = case.get("scenario", {}) | {"garrisons": case.get("garrisons") != "no"}
    game = CliGame.on_ground(tmp_path, case.get("deploy", {}), case["name"], **keys)
    play(game, case.get("orders", {}), case.get("refused", {}))
    for orders in case.get("then", []):
        play(game, orders, {})

    log = game.log
    public = {key: case[key] for key in ("owners", "destroyed", "winner") if key in case}
    assert as_case(log, public) == public
    if wanted := case.get("encounter"):
        assert [as_case(each, wanted) for each in log["encounters"]] == ([] if wanted == "none" else [wanted])
    for side, units in case.get("units", {}).items():
        for unit_id, wanted in units.items():
            unit = game.unit(side, unit_id) or "gone"
            if "not_hex" in wanted:
                assert unit["hex"] != wanted.pop("not_hex")
            assert as_case(unit, wanted) == wanted, unit_id
    for side, wanted in case.get("sightings", {}).items():
        seen = {each["hex"]: each["level"] for each in json.loads(game.report(side, "report.json"))["sightings"]}
        assert {place: seen.get(place, "none") for place in wanted} == wanted
