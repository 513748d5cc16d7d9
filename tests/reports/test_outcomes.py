"""In games between bots, every order line has its own outcome, and the umpire's log bears it out."""

import json
import re
from collections import Counter

import pytest

from tests.support.playing import FIRST_BRONZE, FIRST_TUX
from tests.support.random_games import turns
from tests.support.twins import ID
from tuxwar_pbem.bots.opponent import opponent_sheet
from tuxwar_pbem.bots.random_bot import random_sheet
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.formats import FORMAT, as_stored
from tuxwar_pbem.game.view import Post
from tuxwar_pbem.logs.data import log_json
from tuxwar_pbem.reports.receipt import rulings_of
from tuxwar_pbem.reports.report import report_of

HEX = re.compile(r"\b[0-9]{4}\b")


def named(line):
    return [found[0] for found in ID.finditer(line)]


def fought_at(log, side, place):
    """By the log's battles and strikes, which owe nothing to the events that the report's orders are told from."""
    fights = [each["battle"] for each in log["encounters"] if each["hex"] == place and each["battle"]]
    fights += [each for each in log["strikes"] if each["hex"] == place]
    return {f["id"] for fight in fights for f in fight["fighters"] if f["side"] == side and f.get("fought", True)}


def check_unit(log, side, force, unit, cv, lines, seen):
    """Follow a unit through its order's outcome. It must end where, and as, the log has it."""
    place, tasks = force.start, 0
    for line in lines:
        if lost := re.search(r"fell from CV (\d+) to (\d+)|was destroyed", line):
            assert int(lost[1] or cv) == cv
            cv = int(lost[2] or 0)
        elif met := re.search(
            "fought in the battle|no share in the battle|without a battle, at|came under an air", line
        ):
            (where,) = HEX.findall(line)
            clashes = log["strikes" if "air" in met[0] else "encounters"]
            assert where in [each["hex"] for each in clashes]
            assert "fought" not in met[0] or unit in fought_at(log, side, where)
        elif re.search(r" from .* to |stayed at", line) and "demolished" not in line:
            start, *rest = HEX.findall(line)
            assert start == place
            place = start if "stayed at" in line else rest[0]
        else:
            tasks += 1
            far_ends = re.compile(r"(?<=[0-9)]) to .*?(?=the (?:bridge|canal)|$)")
            places = HEX.findall(line)
            if "demolished" in line:  # It names its own hex for each river, and where each cut road leads.
                places = list(set(HEX.findall(far_ends.sub("", line))))
            assert places == [force.target]
            if force.task == "support":
                joined = bool(re.search("joined the fight|struck", line))
                assert joined == (unit in fought_at(log, side, force.target))
                seen["joined" if joined else "left out" if "no part" in line else "no fight"] += 1
            elif force.task == "demolish" and "did not" not in line:
                assert force.target in log["destroyed"]
    assert tasks == bool(force.task)
    now = next((each for each in log["units"] if (each["side"], each["id"]) == (side, unit)), None)
    assert (now and (now["hex"], now["cv"])) == ((place, cv) if cv else None)


def check_side(turn, log, side, version, seen):
    checked = turn.checked[side]
    post = Post(rulings=rulings_of(checked))
    report = report_of(view_of(turn.rules, turn.after, as_stored(turn.events, version), side, post))
    forces = {force.units: force for force in checked.plan.forces}
    for ruling, order in zip(post.rulings, report.orders, strict=True):
        assert bool(order.outcome) == ruling.accepted
        lines = [line for line in order.outcome if line != "Done."]
        assert all(named(line) and set(named(line)) <= set(ruling.units) for line in lines)
        fighters = {unit for met in log["encounters"] if met["battle"] for unit in fought_at(log, side, met["hex"])}
        if fighters & set(ruling.units):
            assert lines and not order.routine
        if order.routine:
            assert order.accepted and not re.search("CV|destroyed|withdr|stop|halt|held|dropped|no ", " ".join(lines))
            seen["routine"] += 1
        if version == FORMAT:
            assert all(re.search(r"[0-9)][:,] ", line) for line in lines if re.search("no part|did not", line))
        for unit in ruling.units:
            own = [line for line in lines if unit in named(line)]
            # A resource grows under no order.
            grown = [
                each["cv"]
                for each in log["events"]
                if each["event"] == "grew" and (each["side"], each["unit"]) == (side, unit)
            ]
            check_unit(log, side, forces[ruling.units], unit, max([checked.draft.units[unit].cv, *grown]), own, seen)
    headlines = [story.headline for story in report.stories]
    assert len(set(headlines)) == len(headlines)
    for story in report.stories:
        assert story.battle or "the battle" not in " ".join(story.paragraphs)


@pytest.mark.parametrize(("name", "support"), [(FIRST_TUX, ["joined", "left out"]), (FIRST_BRONZE, ["no fight"])])
def test_every_order_line_has_its_own_outcome_and_the_log_agrees(name, support):
    seen = Counter()
    for bot in (opponent_sheet, random_sheet):
        for turn in (turn for seed in range(3) for turn in turns(name, seed, 10, bot=bot)):
            log = json.loads(log_json(turn.rules, turn.after, turn.events, {}))
            seen["battles"] += sum(bool(each["battle"]) for each in log["encounters"])
            for side in turn.after.world.relations.keys() & turn.checked.keys():
                for version in (1, FORMAT):
                    check_side(turn, log, side, version, seen)
    assert seen["battles"] > 10 and all(seen[each] for each in (*support, "routine")), seen
