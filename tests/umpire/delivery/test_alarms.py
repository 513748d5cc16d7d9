"""Cron on a damaged campaign."""

import pytest

from tests.support.mail_servers import authority, smtp_server
from tests.support.playing import snapshot
from tests.support.post import BOSS, DESK, MailGame, words
from tuxwar_pbem.campaign.settings import read_mail_settings
from tuxwar_pbem.reading.stamps import NewerFormat


def cut_short(path):
    path.write_bytes(path.read_bytes()[:40])


@pytest.mark.parametrize(
    ("file", "harm"),
    [
        ("turns/opening/record.json", cut_short),
        ("head.json", cut_short),
        ("head.json", lambda path: path.unlink()),
        ("secrets.json", lambda path: path.unlink()),
        ("scenario.json", cut_short),
        ("campaign.yaml", lambda path: path.write_text(path.read_text() + "deadline: {schedule: saturdays}\n")),
    ],
)
def test_the_umpire_is_written_to_once_each_time_and_nothing_is_lost(tmp_path, file, harm):
    game = MailGame.started(tmp_path)
    game.tick()
    game.letters()
    whole = (game.folder / file).read_bytes()
    for _ in range(2):
        harm(game.folder / file)
        before = snapshot(game.folder)
        for _ in range(2):
            assert file in game.tick(status=1).err
        (letter,) = game.letters()
        assert letter["To"] == BOSS and file in words(letter)
        assert before.items() <= snapshot(game.folder).items()
        (game.folder / file).write_bytes(whole)
        game.tick()


def test_the_letter_is_sent_once_as_soon_as_the_server_takes_it(tmp_path, monkeypatch):
    with authority(tmp_path, monkeypatch) as ca, smtp_server(ca) as smtp:
        game = MailGame.started(tmp_path, mail={"address": DESK, "smtp": smtp.settings})
        game.tick()
        smtp.received.clear()
        cut_short(game.folder / "head.json")
        smtp.script("451 4.3.0 Busy")
        assert ["Told the umpire" in game.tick(status=1).out for _ in range(3)] == [False, True, False]
        assert len(smtp.received) == 1 and game.letters() == []


def test_a_letter_that_has_not_left_when_the_damage_is_mended_is_withdrawn(tmp_path, smtp):
    game = MailGame.started(tmp_path, mail={"address": DESK, "smtp": smtp.settings})
    whole = (head := game.folder / "head.json").read_bytes()
    cut_short(head)
    smtp.script("451 4.3.0 Busy")
    game.tick(status=1)
    assert [each["To"] for each in game.letters()].count(BOSS) == 1
    head.write_bytes(whole)
    game.tick()
    assert BOSS not in smtp.recipients() and game.status["unsent_mail"] == 0


def test_settings_in_a_newer_format_are_left_untouched(tmp_path):
    game = MailGame.started(tmp_path)
    game.settle(format=2, novelty="yes")
    before = snapshot(game.folder)
    assert "Upgrade tuxwar" in game.tick(status=1).err and snapshot(game.folder) == before
    with pytest.raises(NewerFormat):
        read_mail_settings(before["campaign.yaml"], "campaign.yaml")
