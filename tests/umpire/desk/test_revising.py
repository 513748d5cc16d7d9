"""Revising the scenario of a campaign under way."""

import email
import email.policy
import json
import tarfile
import zipfile

import pytest
import yaml
from PIL import Image

from tests.support.playing import ROOT, CliGame, snapshot, tuxwar
from tuxwar_pbem import Game
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.revisions import Revision
from tuxwar_pbem.reading.scenarios import read_scenario

LINE = """
extends: standard-rules
title: The Line
sides:
  west: {name: Westerners, mix: {IN: 4, AR: 1}}
  east: {name: Easterners, mix: {IN: 4}}
deployments:
  west: {Aston: [IN-4, IN-3]}
  east: {Eton: [IN-4]}
map:
  places:
    Aston: {at: [0, 0], pp: 3}
    Bray: {at: [100, 0]}
    Cold Ash: {at: [200, 0]}
    Dorney: {at: [300, 0]}
    Fawley: {at: [400, 0]}
    Eton: {at: [500, 0], pp: 3}
    Holt: {at: [100, 100], pp: 1}
    Iver: {at: [400, 100], pp: 2}
  links:
    - {places: [Aston, Bray, Cold Ash, Dorney, Fawley, Eton], cost: 2}
    - [Aston, Holt]
    - [Eton, Iver]
"""
NORTH = (
    ("  east: {name", "  north: {name: Northmen, mix: {IN: 2}}\n  east: {name"),
    ("  east: {Eton", "  north: {Iver: [IN-2]}\n  east: {Eton"),
)
CUT = (
    "Cold Ash, Dorney, Fawley, Eton], cost: 2}",
    "Cold Ash], cost: 2}\n    - {places: [Dorney, Fawley, Eton], cost: 2}",
)


def line(folder, *edits):
    text = LINE
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    (path := folder / "line.yaml").write_text(text)
    return str(path)


def mail(game):
    """Empty the outbox, and give each address's letters."""
    found = {}
    for path in sorted((game.folder / "mail" / "outbox").iterdir()):
        letter = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        found.setdefault(letter["To"].partition("@")[0], []).append(letter)
        path.rename(game.folder / "mail" / "sent" / path.name)
    return found


def words(letter):
    return " ".join(letter.get_body(("plain",)).get_content().split())


@pytest.fixture
def game(tmp_path):
    players = [f"--player={side}={side}@example.org" for side in ("west", "east")]
    game = CliGame(tmp_path / "spring", "--scenario", line(tmp_path), "--seed", "line", *players)
    game.turn(west=[{"units": ["IN1"], "move": "Fawley"}])
    mail(game)
    return game


def revise(game, *edits, options=(), status=0):
    file = line(game.folder.parent, *edits)
    return tuxwar("revise", game.folder, file, "--reason", "A slip", *options, status=status)


def test_a_cut_road_is_told_to_all_and_what_it_breaks_to_its_owner_alone(game):
    game.submit("west", [{"units": ["IN2"], "move": "Dorney"}])
    before = snapshot(game.folder)
    shown = revise(game, CUT, options=["--dry-run"]).words
    assert "no longer a link from Cold Ash to Dorney" in shown and snapshot(game.folder) == before
    revise(game, CUT)
    sent = mail(game)
    (west,), (east,) = sent["west"], sent["east"]
    assert "your orders are affected" in west["Subject"] and "affected" not in east["Subject"]
    assert "The route of IN1 to Fawley is cut. Without a new order, it ends at Cold Ash." in words(west)
    assert "of your sheet for turn 2 is now refused" in words(west)
    assert "A slip" in words(east) and "no longer a link" in words(east) and "Fawley is cut" not in words(east)
    assert "rules.html" in [part.get_filename() for part in east.iter_attachments()]
    game.turn()
    game.turn()
    assert game.unit("west", "IN1")["hex"] == "Cold Ash"
    assert "Revised before this turn. The reason: A slip" in tuxwar("verify", game.folder).out


def test_a_sheet_that_is_in_follows_new_names(game):
    game.settle(players={"Westerners": ["west@example.org"], "east": ["east@example.org"]})
    tuxwar("submit", game.folder, game.file("side: Westerners\nturn: 2\norders:\n  - IN2 to Holt\n"))
    shown = revise(game, ("Holt", "Old Holt"), ("Bray", "Brae"), ("Westerners", "Sunset League")).words
    assert "Holt is now called Old Holt" in shown and "Told only" not in shown
    game.turn()
    assert game.unit("west", "IN2")["hex"] == "Old Holt"
    assert "Sunset League" in mail(game)["west"][-1]["Subject"]
    for name in ("Bray", "Brae"):
        assert "Bray" in tuxwar("explain", game.folder, name, "--turn", 1).out
    tuxwar("finish", game.folder)
    tuxwar("verify", game.folder / "archive.zip")


def test_a_new_side_joins_and_a_rollback_crosses_its_coming(game):
    game.turn()
    revise(game, *NORTH, options=["--player", "north=north@example.org"])
    sent = mail(game)
    assert sent["north"][0]["Subject"].endswith("Welcome: you lead the Northmen")
    assert "The Northmen hold Iver" in words(sent["west"][-1]) and "CV 2" not in words(sent["west"][-1])
    assert "north" in game.status["waiting_for"]
    game.turn(north=[{"hold": ["IN1"]}])
    tuxwar("verify", game.folder)
    tuxwar("rollback", game.folder, "--reason", "Again")
    assert game.status["waiting_for"] == []
    tuxwar("run", game.folder)
    assert "undone too" in tuxwar("rollback", game.folder, "--to", 2, "--reason", "Further").out
    assert "before you joined" in mail(game)["north"][-1]["Subject"]
    tuxwar("run", game.folder)
    assert "north" not in json.dumps(game.log) + (game.folder / "campaign.yaml").read_text()
    assert "Revised" not in tuxwar("verify", game.folder).out


def test_an_archive_with_another_revision_fails(game, tmp_path):
    revise(game, ("The Line", "The Long Line"))
    tuxwar("finish", game.folder)
    zipfile.ZipFile(game.folder / "archive.zip").extractall(unpacked := tmp_path / "unpacked")
    tuxwar("verify", unpacked)
    stored = unpacked / "revisions" / "1.json"
    stored.write_text(stored.read_text().replace("Long", "Short"))
    assert "not the one whose hash the players were given" in tuxwar("verify", unpacked, status=1).err


def test_a_deployment_can_be_mended_only_before_the_first_turn(tmp_path):
    game = CliGame(tmp_path / "spring", "--scenario", line(tmp_path))
    assert "starting position has changed" in revise(game, ("IN-3", "IN-2")).out
    game.turn()
    assert game.unit("west", "IN2")["cv"] == 2
    refusal = revise(game, status=1).words
    assert "changes nothing" in refusal and "tuxwar amend" in refusal
    tuxwar("verify", game.folder)


def test_a_shipped_scenario_is_extended_as_the_campaigns_edition_had_it(tmp_path):
    game = CliGame(tmp_path / "spring")
    file = game.file("extends: tux-war\nchanges: {units: {IN: {move: 3}}}\n")
    shown = tuxwar("revise", game.folder, file, "--dry-run").out
    assert [each for each in shown.splitlines() if each.startswith("  ")] == ["  units, IN, move: now 3; was 2."]


def test_a_campaign_of_format_1_can_be_revised(tmp_path):
    with tarfile.open(ROOT / "tests" / "fixtures" / "format-1-tux-war.tar.xz") as packed:
        packed.extractall(tmp_path, filter="data")
    game = CliGame(next(tmp_path.rglob("head.json")).parent)
    file = game.file(yaml.safe_dump({"extends": "tux-war", "changes": {"map": {"towns": {"Strip": "1111"}}}}))
    assert "Strip" in tuxwar("revise", game.folder, file, "--reason", "A newer map").out
    tuxwar("run", game.folder, "--force")
    tuxwar("verify", game.folder)


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ([("Aston: {at: [0, 0]", "Aston: {at: [1, 0]"), ("Aston", "Acton")], "To rename a place, leave its `at`"),
        ([("west", "sunset")], "The side west is missing"),
        ([("IN: 4, AR", "IN: 1, AR"), (", IN-3", "")], "west have 2 IN blocks on the map"),
        ([("title:", "start_turn: 3\ntitle:")], "Keep `start_turn: 1`"),
        ([*NORTH, ("{Iver: [IN-2]}", "{Eton: [IN-2]}")], "north would start in Eton, where east have blocks"),
        ([("IN-3", "IN-2"), ("title:", "changes: {units: {IN: {steps: [2, 4]}}}\ntitle:")], "IN2 of west has CV 3"),
    ],
)
def test_what_the_position_cannot_survive_is_refused(tmp_path, edits, said):
    game = Game.new(line(tmp_path), seed="line").step({})
    with pytest.raises(Refused, match=said):
        game.step({}, revisions=[Revision(read_scenario(line(tmp_path, *edits)))])


def test_each_turn_keeps_its_own_picture_and_a_secret_revision_sends_nothing(game, tmp_path):
    edits = [("map:\n", "map:\n  picture: land.png\n"), ("title:", "events: [{turn: 8, tell: Snow}]\ntitle:")]
    for colour in ("red", "blue"):
        Image.new("RGB", (600, 200), colour).save(tmp_path / "land.png")
        assert "picture under the map has changed" in revise(game, *edits).out
        game.turn()
    mail(game)
    assert "not announced" in revise(game, *edits, ("Snow", "Hail")).out and not mail(game)
    game.turn()
    assert "revised" not in game.report("west")
    tuxwar("finish", game.folder)
    assert sum(name.endswith("picture.png") for name in zipfile.ZipFile(game.folder / "archive.zip").namelist()) == 2
    said = tuxwar("verify", game.folder / "archive.zip").out
    assert "picture: OK" in said and "in secret" in said


def test_a_side_s_new_name_and_a_new_road_are_each_told_in_one_plain_line(game):
    edits = ("Westerners", "Marchers"), ("- [Eton, Iver]", "- [Eton, Iver, Holt]")
    shown = revise(game, *edits, options=["--dry-run"]).words
    assert "told: The Westerners are now called the Marchers. There is now a road from Holt to Iver. " in shown
