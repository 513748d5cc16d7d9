"""Passwords and Message-IDs: what they may follow from, and what is struck out as one."""

import json
import shutil
import tarfile
from datetime import UTC, datetime

import pytest

from tests.support.playing import MON, REP, ROOT, tuxwar
from tests.support.post import KING, RED, MailGame, words
from tuxwar_pbem.campaign import folder
from tuxwar_pbem.umpire.turns import start

PLAYERS = "--player", f"{MON}={KING}", "--player", f"{REP}={RED}"


def test_the_published_seed_gives_neither_passwords_nor_message_ids(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "clock", lambda: datetime(2027, 3, 15, tzinfo=UTC))
    monkeypatch.setattr(start.secrets, "token_hex", lambda _: "published")
    games = [MailGame(tmp_path / name / "spring", *PLAYERS) for name in "ab"]
    games.append(MailGame(tmp_path / "spring", *PLAYERS, "--seed", "published"))
    assert len({json.loads((game.folder / "secrets.json").read_text())["seed"] for game in games}) == 1
    assert len({game.password(MON) for game in games}) == 3
    assert len({letter["Message-ID"] for game in games for letter in game.letters()}) == 6


@pytest.mark.parametrize("seed", [(), ("--seed", "trial")])
def test_a_copy_of_the_folder_uses_no_message_id_for_other_mail(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(folder, "clock", lambda: datetime(2027, 3, 15, tzinfo=UTC))
    game = MailGame(tmp_path / "spring", *PLAYERS, *seed)
    copy, ids = MailGame(shutil.copytree(game.folder, tmp_path / "copy/spring")), set()
    for each, text in ((game, "One thing"), (copy, "Another")):
        each.letters()
        tuxwar("announce", each.folder, text)
        ids |= {letter["Message-ID"] for letter in each.letters()}
    assert len(ids) == 4


def test_an_old_campaign_gets_new_passwords_when_rolled_back_after_its_archive(tmp_path):
    with tarfile.open(ROOT / "tests/fixtures/format-1-tux-war.tar.xz") as packed:
        packed.extractall(tmp_path, filter="data")
    game = MailGame(tmp_path / "spring")
    game.settle(players={MON: [KING], REP: [RED]})
    old = game.password(MON)
    tuxwar("rollback", game.folder, "--reason", "Before the archive")
    assert game.password(MON) == old
    tuxwar("run", game.folder, "--force")
    tuxwar("finish", game.folder)
    game.letters()
    assert "there are new ones" in tuxwar("rollback", game.folder, "--reason", "After it").out
    new = game.password(MON)
    assert new != old and new in game.report(MON, "orders.yaml")
    assert {letter["To"] for letter in game.letters() if new in words(letter)} == {KING}
    tuxwar("run", game.folder, "--force")
    tuxwar("finish", game.folder)
    tuxwar("verify", game.folder / "archive.zip")


def test_a_wrong_password_is_warned_of(tmp_path):
    game = MailGame.started(tmp_path)
    for command in ("check", "submit"):
        for password, warned in ((game.password(REP), True), (game.password(MON).upper(), False), ("", False)):
            sheet = game.sheet(MON, extra=password and f"password: {password}")
            assert ("wrong password" in tuxwar(command, game.folder, sheet).words) == warned


def test_press_loses_the_passwords_that_were_issued_and_no_other_words(tmp_path):
    game = MailGame.started(tmp_path)
    old = game.password(MON)
    tuxwar("replace", game.folder, MON, "new@example.org")
    text = f"north river bridge (0412), {old}, {game.password(MON)}"
    game.submit(MON, extra=f"press: [{{to: all, text: '{text}'}}]\nnews: ['{text}']")
    game.turn()
    assert game.report(REP, "report.json").count("north river bridge (0412), (withheld), (withheld)") == 2
