"""A folder from elsewhere: its names and links lead nowhere outside it, and an older head overwrites nothing."""

import json
import os
import re
import shutil
import subprocess
import tarfile

import pytest

from tests.campaign.test_faults import TINY
from tests.support.playing import MON, REP, ROOT, CliGame, snapshot, tuxwar
from tests.support.post import KING, Killed, MailGame, failing
from tuxwar_pbem.campaign import store

pytestmark = pytest.mark.skipif(os.name != "posix", reason="links and pipes")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    (scenario := tmp_path_factory.mktemp("played") / "tiny.yaml").write_text(TINY)
    game = MailGame(scenario.with_name("spring"), "--scenario", scenario, "--seed", "x", "--player", f"{MON}={KING}")
    game.turn()
    game.submit(MON)
    return game


@pytest.fixture
def game(played, tmp_path):
    return MailGame(shutil.copytree(played.folder, tmp_path / "spring"))


@pytest.fixture
def outside(tmp_path):
    (folder := tmp_path / "outside").mkdir()
    (folder / "file").write_text("Sesame")
    return folder


def try_everything(game, outside):
    """Return what the commands refused."""
    before, errors = snapshot(outside), ""
    for command, *more in (
        ["verify"],
        ["status"],
        ["run", "--force"],
        ["tick"],
        ["rollback", "--reason=x"],
        ["finish"],
    ):
        ran = tuxwar(command, game.folder, *more, status=None)
        assert "Sesame" not in ran.words
        errors += ran.err
    assert snapshot(outside) == before and not (outside / ".lock").exists()
    return errors


@pytest.mark.parametrize(
    "moves",
    [
        [[], ["../outside/file"]],
        [[], ["OUTSIDE/file"]],
        [[], [".git/config"]],
        [[["../outside/file", "taken"]], []],
        [[["secrets.json", "../outside/given"]], []],
        [[["links", "moved"]], ["moved/out/file"]],
        "nonsense",
    ],
    ids=range(7),
)
def test_a_list_of_moves_reaches_nothing_outside(game, outside, moves):
    serial = json.loads((game.folder / "head.json").read_text())["serial"]
    (staging := game.folder / f".staging/{serial}").mkdir(parents=True)
    (staging / "0").write_text("Forged")
    (staging / "moves.json").write_text(json.dumps(moves).replace("OUTSIDE", str(outside)))
    (game.folder / "links").mkdir()
    (game.folder / "links/out").symlink_to(outside)
    assert re.search("no list of moves|is a link", try_everything(game, outside))
    assert not (game.folder / ".git").exists()


@pytest.mark.parametrize(
    "name",
    [
        *(".lock", ".staging", "head.json", "campaign.yaml", "turns", "turns/002", "turns/002/reports", "undone"),
        *("mail", "mail/outbox", "mail/sent", "mail/inbox/a.json", "templates", "templates/status.txt", "archive.zip"),
    ],
)
def test_no_link_is_followed(game, outside, name):
    (link := game.folder / name).parent.mkdir(exist_ok=True)
    if link.exists():
        link.rename(outside / "real")
    link.symlink_to(outside / ("real" if (outside / "real").exists() else "file" if link.suffix else ""))
    assert f"{link} is a link" in try_everything(game, outside)


@pytest.mark.parametrize(
    "name", [".lock", "scenario.json", "turns/002/orders/monarchists-1.yaml", "templates/status.txt"]
)
def test_a_pipe_is_not_opened(game, outside, name):
    (pipe := game.folder / name).parent.mkdir(exist_ok=True)
    pipe.unlink(missing_ok=True)
    os.mkfifo(pipe)
    assert f"{pipe} is a device, pipe or socket" in try_everything(game, outside)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"monarchists-1.yaml"', '"../../../../outside/file"'),
        ('"digests": {', '"digests": {"../outside/file": "",'),
        (r'"\d+\.welcome[^"]+"', '"../../../outside/file"'),
    ],
)
def test_a_name_in_the_head_reaches_nothing_outside(game, outside, old, new):
    (head := game.folder / "head.json").write_text(re.sub(old, new, head.read_text()))
    assert "no path inside the campaign" in try_everything(game, outside)


def test_the_folder_itself_may_be_reached_by_a_link_and_a_linked_cache_is_passed_over(game, outside, tmp_path):
    shutil.rmtree(game.folder / "cache")
    (game.folder / "cache").symlink_to(outside)
    (link := tmp_path / "link").symlink_to(game.folder)
    before = store.commits()
    tuxwar("run", link, "--force")
    tuxwar("verify", link)
    assert store.commits() == before + 1 and os.listdir(outside) == ["file"]


@pytest.mark.parametrize("command", [["run", "--force"], ["rollback", "--reason=x"]])
@pytest.mark.parametrize("moves", [2, 4])
def test_verify_changes_nothing_even_in_a_change_half_done(game, monkeypatch, command, moves):
    with failing(monkeypatch, moves, Killed(), ["replace"], lambda _, target: game.folder in target.parents):
        tuxwar(command[0], game.folder, *command[1:])
    (game.folder / ".lock").unlink()
    before = snapshot(game.folder)
    said = tuxwar("verify", game.folder).out
    assert snapshot(game.folder) == before and (game.folder / ".staging").exists()
    assert not (game.folder / ".lock").exists()
    tuxwar("status", game.folder)
    assert tuxwar("verify", game.folder).out == said


def test_a_damaged_or_older_head_is_mended_by_its_copy(game):
    older = (head := game.folder / "head.json").read_bytes()
    game.turn()
    before = snapshot(game.folder)
    for wrong in (b"{", older):
        head.write_bytes(wrong)
        for command in (["run", "--force"], ["status"], ["verify"], ["tick"]):
            said = tuxwar(command[0], game.folder, *command[1:], status=1).words
            assert f"copy {game.folder}/head.copy.json over it" in said
    shutil.copy(game.folder / "head.copy.json", head)
    assert snapshot(game.folder).items() >= before.items()
    game.turn()
    tuxwar("verify", game.folder)


@pytest.mark.parametrize(
    ("since", "named"),
    [
        (lambda game: (game.turn(), game.submit(MON)), "turns/002, turns/003"),
        (lambda game: (game.turn(), game.letters()), "turns/002"),
        (lambda game: game.submit(REP), "turns/002/orders/republicans-1.yaml"),
        (lambda game: tuxwar("announce", game.folder, "Hello"), "mail/outbox/"),
        (lambda game: tuxwar("finish", game.folder), "archive.zip"),
    ],
)
def test_with_no_later_copy_what_came_since_is_named_and_the_advice_works(game, outside, since, named):
    backup = shutil.copytree(game.folder, outside / "backup")
    since(game)
    for name in ("head.json", "head.copy.json"):
        shutil.copy(backup / name, game.folder)
    before = snapshot(game.folder)
    said = tuxwar("run", game.folder, "--force", status=1).words
    assert named in said and snapshot(game.folder) == before
    for number, name in enumerate(re.split(", | and ", re.search(r"nothing of (.*?)\. Nothing", said)[1])):
        (game.folder / name).rename(outside / str(number))
    if not (game.folder / "turns/002").exists():
        tuxwar("submit", game.folder, outside / "0/orders/monarchists-1.yaml")
    letters = snapshot(game.folder / "mail")
    tuxwar("run", game.folder, "--force")
    tuxwar("verify", game.folder)
    assert snapshot(game.folder / "mail").items() > letters.items()


def test_an_older_head_overwrites_no_turn_that_was_undone(game):
    older = (game.folder / "head.json").read_bytes()
    game.turn()
    tuxwar("rollback", game.folder, "--reason=x")
    (game.folder / "head.json").write_bytes(older)
    (game.folder / "head.copy.json").unlink()
    assert "undone/1" in tuxwar("rollback", game.folder, "--reason=y", status=1).err


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("fixture", [None, "format-1-tux-war.tar.xz"])
def test_a_folder_cloned_with_windows_line_ends_opens_verifies_and_goes_on(game, tmp_path, fixture):
    if fixture:
        shutil.rmtree(game.folder)
        with tarfile.open(ROOT / "tests/fixtures" / fixture) as packed:
            packed.extractall(tmp_path, filter="data")
    git = ["git", "-c", "core.autocrlf=true", "-c", "user.name=Umpire", "-c", "user.email=umpire@example.org"]
    for words in (["init"], ["add", "-A"], ["commit", "-m", "Play"], ["clone", ".", tmp_path / "clone/spring"]):
        subprocess.run([*git, *words], cwd=game.folder, check=True, capture_output=True)
    clone = CliGame(tmp_path / "clone/spring")
    assert (clone.folder / "scenario.json").read_bytes().endswith(b"\r\n")
    tuxwar("verify", clone.folder)
    for command in (["run", "--force"], ["rollback", "--reason=x"], ["run", "--force"], ["finish"], ["verify"]):
        tuxwar(command[0], clone.folder, *command[1:])
    tuxwar("verify", clone.folder / "archive.zip")
