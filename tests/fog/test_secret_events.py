"""Another side's events may be anything, and only the salted hash that covers them changes."""

import json
from datetime import UTC, datetime

from tests.almanac.support import CAR, ROME, written
from tests.support.playing import CliGame, snapshot, tuxwar
from tuxwar_pbem.campaign import folder
from tuxwar_pbem.umpire.audit.commitments import scenario_hash

OWN = [{"turn": 1, "until": 2, "chance": 3, "side": ROME, "pp": 2, "foretold": "yes"}, {"turn": 2, "tell": "An omen."}]
SECRETS = [
    {
        "turn": 1,
        "chance": 5,
        "side": CAR,
        "arrive": {"Turin": ["AR-4", "MT-2"]},
        "tell": "Elephants!",
        "foretold": "yes",
    },
    {"turn": 1, "side": CAR, "pp": 9, "leave": ["IN2"]},
    {"taken": "Cannae", "side": CAR, "tell": "Bad news."},
]


def sent_to_rome(parent, events):
    parent.mkdir()
    game = CliGame(parent / "alps", "--scenario", written(parent, events=events), "--seed", "x")
    digest = json.loads(game.report(ROME, "report.json"))["post"]["scenario_hash"]
    sent = [{k: v.replace(digest.encode(), b"") for k, v in snapshot(game.latest / "reports" / ROME).items()}]
    for orders in ([{"units": ["IN3"], "move": "Cannae"}], []):
        game.turn(rome=orders)
        sent += [snapshot(game.latest / "reports" / ROME), tuxwar("explain", game.folder, "Turin", "--side", ROME).out]
    return game, digest, [*sent, tuxwar("rules", game.folder).out]


def test_secret_events_change_nothing_but_the_hash_that_covers_them(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "clock", lambda: datetime(2027, 3, 15, tzinfo=UTC))
    _, bare_hash, bare = sent_to_rome(tmp_path / "a", OWN)
    game, digest, sent = sent_to_rome(tmp_path / "b", [*SECRETS, *OWN])
    assert game.unit(CAR, "MT1") and not game.unit(CAR, "IN2")
    assert sent == bare and digest != bare_hash
    assert scenario_hash((game.folder / "scenario.json").read_bytes(), "a guess") != digest
