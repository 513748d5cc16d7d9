"""On a great map, a change of owner remakes only the reports that it concerns."""

import json

from tests.support.playing import tuxwar
from tests.support.post import MailGame, words

HOMES = {"north": "0303", "south": "0603", "beside": "0305", "far": "1210"}


def test_those_far_from_a_ceded_city_get_a_notice_unless_it_would_leave_their_copies_stale(tmp_path):
    scenario = {
        "extends": "standard-rules",
        "title": "The plain",
        "sides": {side: {"name": side.title(), "mix": {"IN": 1}} for side in HOMES},
        "deployments": {side: {side.title(): ["IN-4"]} for side in HOMES},
        "map": {
            "terrain": "\n".join([" ".join("." * 48)] * 32),
            "cities": {side.title(): {"hex": home, "pp": 2} for side, home in HOMES.items()}
            | {"Prize": {"hex": "0307", "pp": 1, "owner": "north"}},
        },
    }
    (file := tmp_path / "plain.yaml").write_text(json.dumps(scenario))
    game = MailGame(tmp_path / "spring", "--scenario", file)
    game.settle(players={"far": ["far@example.org"]})
    assert "far from far" in tuxwar("amend", game.folder, "owner", "Prize", "south", "--reason", "Ceded").out
    assert {each.name for each in (game.latest / "amended").iterdir()} == {"north", "south", "beside"}
    (letter,) = game.letters()
    assert not letter.is_multipart() and "Prize" in words(letter) and "Ceded" in words(letter)

    tuxwar("amend", game.folder, "unit", "far", "IN1", "--cv", "2", "--reason", "Fever")
    assert "far from" not in tuxwar("amend", game.folder, "owner", "Prize", "north", "--reason", "Given back").out
    assert json.loads((game.latest / "amended/far/report.json").read_text())["world"]["owners"]["0307"] == "north"
