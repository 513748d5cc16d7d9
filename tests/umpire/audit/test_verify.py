"""Commitments, the archive, and replaying."""

import hashlib
import hmac
import json
import re
import shutil
import zipfile

import pytest

from tests.support.playing import MON, REP, tuxwar
from tests.support.post import DEPLOY, KING, RED, MailGame, enclosed, message, words

ATTACK = ["{units: 0708, move: 0908, stance: aggressive}"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    game = MailGame.started(tmp_path_factory.mktemp("played"))
    game.tick()
    game.welcome = game.letters()[0]
    press = f'press: [{{to: all, text: "Write to\\n{KING}. {game.password(MON).upper()}"}}]\n'
    (game.receipt,) = game.hand_in(message(KING, sheet=game.signed(MON, ATTACK, press)))
    game.turn()
    game.turn()
    return game


@pytest.fixture
def game(played, tmp_path):
    return MailGame(shutil.copytree(played.folder, tmp_path / "spring"))


def edit(path, old, new):
    text = path.read_text()
    assert re.search(old, text)
    path.write_text(re.sub(old, new, text, count=1))


def test_the_archive_bears_out_every_hash_that_a_player_was_given(played, game):
    game.letters()
    tuxwar("finish", game.folder)
    letters = game.letters()
    assert [letter["To"] for letter in letters] == [KING, RED]
    archive = game.file(enclosed(letters[1], "archive.zip"), "archive.zip")
    said = tuxwar("verify", archive).out
    assert "Turn 3: OK" in said and "Everything replays exactly" in said
    given = set(re.findall("[0-9a-f]{64}", words(played.welcome)))
    assert set(re.findall("[0-9a-f]{64}", said)) == given and len(given) == 3
    with zipfile.ZipFile(archive) as files:
        assert hashlib.sha256(json.loads(files.read("archive.json"))["seed"].encode()).hexdigest() in given
        assert hashlib.sha256(files.read("turns/002/orders/monarchists-1.yaml")).hexdigest() in words(played.receipt)
        everything = b"".join(map(files.read, files.namelist())).decode().lower()
    assert "battle at 0908" in everything and "write to" in everything
    assert not [secret for secret in ("@", game.password(MON), game.password(REP)) if secret in everything]
    assert "ended on turn 3" in tuxwar("run", game.folder, "--force", status=1).err


def test_the_game_s_end_sends_the_archive(game):
    game.letters()
    game.submit(MON, extra="resign: yes")
    game.turn()
    assert [letter["Subject"] for letter in game.letters()][-2:] == ["[spring] The game is over: the archive"] * 2
    tuxwar("verify", game.folder / "archive.zip")


def test_a_die_can_be_checked_by_hand(game):
    rolls = json.loads((game.folder / "turns/002/umpire.json").read_text())["rolls"]
    assert len(rolls) > 10
    for roll in rolls:
        assert roll["die"] == 1 + int(hmac.new(b"test", roll["label"].encode(), "sha256").hexdigest(), 16) % 6


def test_the_published_hash_of_a_scenario_says_nothing_of_a_secret_set_up(tmp_path):
    reports = set()
    for number, blocks in enumerate((["IN-4"], ["IN-1", "AR-2"])):
        (parent := tmp_path / str(number)).mkdir()
        reports.add(MailGame.started(parent, DEPLOY | {REP: {"1108": blocks}}).report(MON))
    assert len(reports) == 1


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        (
            "turns/002/orders/monarchists-1.yaml",
            "aggressive",
            "cautious",
            "in turn 2: turns/002/orders/monarchists-1.yaml is not",
        ),
        ("turns/002/record.json", '"die":[1-5]', '"die":6', "in turn 2: events[turn 2/"),
        (
            "turns/003/record.json",
            r'("id":"IN2","type":"IN","cv":)1',
            r"\g<1>4",
            "state.units.monarchists[monarchists IN2].cv is stored as '4'",
        ),
        ("turns/002/record.json", '"reroll":0', '"reroll":1', "no rollback"),
        ("turns/003/umpire.json", '"winner": ?null', '"winner": "monarchists"', "umpire.json.winner"),
        ("turns/002/reports/republicans/report.json", '"turn": ?2', '"turn": 9', "report.json.turn"),
        ("scenario.json", '"road":6', '"road":7', "the scenario is not the one"),
        ("scenario.json", '"cv":4', '"cv":3', "in the opening: state.units"),
    ],
)
def test_tampering_is_found_and_named(game, file, old, new, told):
    edit(game.folder / file, old, new)
    assert told in tuxwar("verify", game.folder, status=1).err


def test_an_archive_with_another_seed_fails(game, tmp_path):
    tuxwar("finish", game.folder)
    zipfile.ZipFile(game.folder / "archive.zip").extractall(tmp_path / "unpacked")
    tuxwar("verify", tmp_path / "unpacked")
    edit(tmp_path / "unpacked/archive.json", '"test"', '"luckier"')
    assert "the seed is not the one" in tuxwar("verify", tmp_path / "unpacked", status=1).err
    assert "not a whole archive" in tuxwar("verify", game.file("Hello"), status=1).err


def test_a_turn_from_later_rules_fails_and_names_its_release(game):
    edit(
        game.folder / "turns/002/record.json",
        r'"rules_version":\d+,"release":"[^"]+"',
        '"rules_version":99,"release":"9.1"',
    )
    said = tuxwar("verify", game.folder, status=1).words
    assert "FAILED in turn 2" in said and "tuxwar '9.1' can" in said and "Turn 2: OK" not in said


def test_an_archive_that_hides_its_last_turns_fails(game, tmp_path):
    tuxwar("amend", game.folder, "marker", "0908", "on", "--reason", "A flood")
    tuxwar("finish", game.folder)
    said = tuxwar("verify", game.folder / "archive.zip", "--logs").out
    assert "Amended since the last turn" in said and "Battle at 0908" in said and "After turn 3" in said
    zipfile.ZipFile(game.folder / "archive.zip").extractall(tmp_path / "unpacked")
    edit(tmp_path / "unpacked/archive.json", '"last_turn": 3', '"last_turn": 2')
    assert "there is a record of turn 3" in tuxwar("verify", tmp_path / "unpacked", status=1).err


def test_a_password_in_press_is_not_passed_on(game):
    assert game.password(MON) not in (game.folder / "turns/002/reports/republicans/report.txt").read_text().lower()
