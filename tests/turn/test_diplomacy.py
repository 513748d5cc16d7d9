"""War, peace and alliance among three sides."""

from tests.support.playing import MON, REP
from tests.turn.test_pausing import three_sided

GREEN = "greens"


def table(tmp_path, deploy, relation=None):
    relations = [[MON, GREEN, relation]] if relation else []
    return three_sided(tmp_path, deploy, diplomacy="yes", relations=relations)


def test_friendship_takes_both_and_war_takes_one(tmp_path):
    t = table(tmp_path, {})
    t.play(monarchists=["{ally: greens}"])
    assert (t.state.world.relations[MON][GREEN], t.view(GREEN).offers, t.view(REP).offers) == (
        "war",
        {MON: "allied"},
        {},
    )
    t.play(greens=["{peace: monarchists}"])
    assert t.state.world.relations[MON][GREEN] == "peace"
    t.play(greens=["{ally: monarchists}"])
    assert t.view(REP).world.relations[GREEN][MON] == "allied"
    t.play(greens=["{war: monarchists}"])
    t.play(greens=["{ally: monarchists}"])
    assert t.state.world.relations[MON][GREEN] == "war"


def test_allies_share_hexes_supply_and_sightings(tmp_path):
    deploy = {
        MON: {"0608": ["IN-4"]},
        GREEN: {"0708": ["IN-2"], "Bransk": ["IN-1"], "1110": ["IN-1"]},
        REP: {"1111": ["IN-3"]},
    }
    t = table(tmp_path, deploy, "allied")
    t.play(monarchists=["{units: IN1, move: 0708, stance: aggressive}"])
    assert (t.encounters, t.at(MON, "IN1")) == ([], ("0708", 4))
    seen = {each.hex: (each.level, each.ally) for each in t.view(MON).sightings}
    assert (seen["1111"], seen["0308"]) == (("contact", False), ("detailed", True))


def test_sides_at_peace_neither_fight_nor_take_cities(tmp_path):
    t = table(
        tmp_path, {MON: {"0608": ["IN-4"], "0410": ["IN-4"]}, GREEN: {"0708": ["IN-2"], "Nysa": ["IN-1"]}}, "peace"
    )
    t.play(
        monarchists=[
            "{units: IN1, move: 0708, stance: aggressive}",
            "{units: IN2, move: [0409, 0509, Nysa]}",
            "{war: greens}",
        ],
        greens=["{units: IN2, move: 0511}"],
    )
    assert ([(each.results, each.battle) for each in t.encounters], t.at(MON, "IN1")[0]) == ([((17,), None)], "0608")
    assert t.state.world.owners["0510"] == GREEN
    t.play()
    assert t.state.world.owners["0510"] == MON


def test_the_tux_war_has_no_diplomacy(game):
    assert "no diplomacy" in game.submit(MON, ["{peace: republicans}"], status=1).words
