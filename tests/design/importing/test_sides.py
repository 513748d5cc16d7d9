"""Where an import's sides start, and what they must take."""

import json
from pathlib import Path

from tests.design.importing.making import imported
from tests.support.playing import tuxwar

ROW = "name,px,py,pp,owner\nA,0,0,1,reds\nB,100,10,4,\nC,200,0,2,\nD,300,10,1,blues\n"


def warnings():
    return json.loads(tuxwar("scenario", "check", "out.yaml", "--json").out)["warnings"]


def test_goals_need_a_city_of_another_side_and_check_warns_of_one_that_does_not():
    imported({"t.csv": ROW})
    text = Path("out.yaml").read_text(encoding="utf-8")
    assert "- {pp: 8}" in text and warnings() == []
    Path("out.yaml").write_text(text.replace("{pp: 8}", "{pp: 5}"), encoding="utf-8")
    (warning,) = warnings()
    assert "The Reds can win without a fight" in warning and "worth 5 pp" in warning


def test_capitals_lie_far_apart_and_out_of_a_crowd():
    towns = [f"C{n},{n % 2 * 9},{n // 2 * 9},1" for n in range(4)]
    towns += [f"T{n},{n * 100},{n % 2 * 30},1" for n in range(1, 41)]
    board, said = imported({"t.csv": "\n".join(["name,px,py,pp", *towns])})
    west, east = (said.split(f"{side}erners at ")[1].split()[0].rstrip(".") for side in ("West", "East"))
    assert west.startswith("T") and board.places[east].at[0] - board.places[west].at[0] > 2400
