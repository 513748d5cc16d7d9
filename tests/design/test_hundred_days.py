"""The shipped club campaign, which uses commands, couriers, a coalition and the almanac together."""

from tests.support.playing import tuxwar
from tuxwar_pbem import Game
from tuxwar_pbem.reports.picture.counters import short_name
from tuxwar_pbem.reports.report import report_of

BOTS = ("ney", "orange", "zieten")


def test_it_loads_with_no_warning():
    checked = tuxwar("scenario", "check", "hundred-days", "--json").json
    assert (checked["faults"], checked["warnings"]) == ([], [])


def test_bots_play_it_in_a_folder_and_it_verifies(tmp_path):
    folder, bots = tmp_path / "june", [word for seat in BOTS for word in ("--player", f"{seat}=bot")]
    tuxwar("new", folder, "--scenario", "hundred-days", "--seed", "elba", *bots)
    for _ in range(2):
        tuxwar("run", folder, "--force")
    report = (folder / "turns" / "002" / "reports" / "blucher" / "report.txt").read_text(encoding="utf-8")
    assert "Turn 2 report (15 June 1815, afternoon) for Blücher of the Prussians" in report
    tuxwar("verify", folder)


def test_an_allys_blocks_go_by_their_own_names_though_the_ids_are_the_readers_too():
    sheet = "side: prussians\ncommand: zieten\nturn: 1\norders:\n  - Sambre Outposts to Gosselies\n"
    game, lines, friends = Game.new("hundred-days", seed="elba").step({"zieten": sheet}), [], []
    for _ in range(3):
        game = game.step({})
        report = report_of(game.view("orange"))
        lines += [line for each in report.dispatches for line in each.lines]
        friends = [line for each in report.friends if "Zieten" in each.heading for line in each.lines]
    assert "Sambre Outposts [INF1] marched from Charleroi to Gosselies." in lines
    assert "Sambre Outposts [INF1] (CV 2)" in " ".join(friends)
    assert "Brunswick" not in " ".join(friends)


def test_a_pennant_is_spelt_as_its_general_is():
    rules = Game.new("hundred-days", seed="elba").rules
    assert [short_name(rules, seat) for seat in ("blucher", "ney", "orange")] == ["Blücher", "Ney", "Orange"]


def test_named_blocks_are_named_once_when_they_are_foretold_and_when_they_come():
    game = Game.new("hundred-days", seed="ball")
    assert "you receive Reserve (Picton) [INF-5] at Brussels; II Corps (Hill) [INF-4] at Ath;" in "".join(
        report_of(game.view("wellington")).attention
    )
    lead = report_of(game.step({}).step({}).step({}).view("wellington")).lead
    assert "Reserve (Picton) [INF4] (CV 5) arrived at Brussels." in lead


def test_a_march_that_a_battle_cut_short_needs_attention():
    def attention(goal):
        sheet = f"side: french\ncommand: ney\nturn: 1\norders:\n  - Reille and d'Erlon attack {goal}\n"
        return "".join(report_of(Game.new("hundred-days", seed="sambre").step({"ney": sheet}).view("ney")).attention)

    assert "New orders are needed for I Corps (d'Erlon) [INF1] and II Corps" in attention("Quatre Bras")
    assert "New orders" not in attention("Charleroi")
