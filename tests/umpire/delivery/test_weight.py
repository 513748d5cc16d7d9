"""How heavy the Tux War's mail and folder are."""

import pytest

from tests.support.playing import MON, REP, ROOT, tuxwar
from tests.support.post import KING, RED, MailGame, enclosed, parsed, words
from tuxwar_pbem.cli import main

PLAYERS = "--player", f"{MON}={KING}", "--player", f"{REP}={RED}"


def weight(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The game after some sample turns; every letter as it left, by name; and what the last turn added."""
    game, letters = MailGame(tmp_path_factory.mktemp("weight") / "spring", "--seed", "weight", *PLAYERS), {}
    for turn in range(4):
        for sheet in (ROOT / "tests/first_edition/tux-war-samples" / f"turn-{turn}").iterdir():
            assert main(["submit", str(game.folder), str(sheet)]) in (0, 1)  # Some show what a refusal looks like.
        before = weight(game.folder)
        tuxwar("run", game.folder, "--force")
        for file in (game.folder / "mail/outbox").iterdir():
            letters[file.name] = file.read_bytes()
            # The first report to the Republicans is left unsent.
            if not file.name.endswith(f"report.turn0.{REP}.eml"):
                file.rename(game.folder / "mail/sent" / file.name)
    return game, letters, weight(game.folder) - before


def test_reports_and_welcomes_are_light(played):
    _, letters, growth = played
    assert max(len(data) for name, data in letters.items() if ".report." in name) <= 450_000
    assert max(len(data) for name, data in letters.items() if ".welcome." in name) <= 600_000
    assert growth <= 1_480_000


def test_a_heavy_mail_loses_its_last_close_ups_and_names_none_that_it_lacks(tmp_path, monkeypatch):
    def pictures(name):
        game = MailGame(tmp_path / name, "--seed", "weight", *PLAYERS)
        tuxwar("run", game.folder, "--force")
        (file,) = (game.folder / "mail/outbox").glob(f"*report.turn0.{REP}.eml")
        letter = parsed(file.read_bytes())
        shown = [part for part in letter.walk() if part.get_content_type() == "image/png"]
        assert letter.get_body(("html",)).get_content().count("cid:") == len(shown)
        return len(shown), file.stat().st_size

    count, size = pictures("whole")
    monkeypatch.setattr("tuxwar_pbem.reports.mail.report._MOST_BYTES", size - 15_000)
    assert pictures("light")[0] == count - 1


def test_attachments_arrive_byte_for_byte(played):
    game, letters, _ = played
    (data,) = (data for name, data in letters.items() if name.endswith(f"report.turn3.{MON}.eml"))
    assert data.isascii() and max(map(len, data.split(b"\r\n"))) <= 78
    for name in ("report.html", "report.json", "orders.yaml"):
        assert enclosed(parsed(data), name) == (game.latest / "reports" / MON / name).read_bytes()


def test_only_old_reports_that_were_sent_are_thinned_and_they_keep_their_words(played):
    game, letters, _ = played
    thinned = [file for file in (game.folder / "mail").glob("*/*.eml") if file.read_bytes() != letters[file.name]]
    assert sorted(file.name.partition(".")[2] for file in thinned) == [
        f"report.turn{turn}.{seat}.eml" for turn, seat in ((0, MON), (1, MON), (1, REP))
    ]
    for file in thinned:
        old, new = parsed(letters[file.name]), parsed(file.read_bytes())
        assert file.stat().st_size < 40_000 and not any(part.defects for part in new.walk())
        assert (new.items(), words(new)) == (old.items(), words(old))
        assert enclosed(new, "orders.yaml") == enclosed(old, "orders.yaml")
        assert f"are in turns/00{file.name.split('.')[2][-1]}." in list(new.walk())[-1].get_content()
