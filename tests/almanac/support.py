"""Variations on the Hannibal scenario."""

import yaml
from msgspec.structs import replace

from tests.support.playing import ROOT, Scripted
from tuxwar_pbem import Game
from tuxwar_pbem.reports.report import report_of

HANNIBAL = ROOT / "tests" / "maps" / "hannibal.yaml"
CAR, ROME = "carthage", "rome"
PLAIN = dict.fromkeys(("calendar", "last_turn", "seasons", "weather", "points", "treasury", "events"), "")
PLAIN["victory"] = {"goals": [{"own": ["Rome", "Turin"]}]}


def written(folder, base=HANNIBAL, **keys):
    path = folder / "scenario.yaml"
    path.write_text(yaml.safe_dump({"extends": str(base), **keys}, sort_keys=False, allow_unicode=True), "utf-8")
    return path


def plain(folder, dice=None, **keys):
    """With none of the almanac but `keys`. Any die that `dice` does not give is a 6."""
    game = Game.new(written(folder, **PLAIN | keys), seed="test")
    return replace(game, dice=Scripted(dice or {}, game.rules.sides, CAR))


def after(game, turns):
    for _ in range(turns):
        game = game.step({})
    return game


def blocks(game, seat):
    return {unit.id: (unit.hex, unit.cv) for unit in game.view(seat).own}


def said(game, seat):
    report = report_of(game.view(seat))
    return " ".join([*report.headlines, *report.attention, *report.other_events, *(m.text for m in report.gazette)])
