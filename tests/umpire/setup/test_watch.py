"""`tuxwar watch`."""

import signal
import subprocess
import sys
from threading import Event

import pytest

from tests.support.playing import MON, REP, ROOT, sheet_text, tuxwar
from tests.support.post import KING, RED, parsed
from tests.support.setting_up import set_up
from tuxwar_pbem.campaign.store import locked
from tuxwar_pbem.cli import watching


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_new_setup_and_watch_bring_both_players_their_welcome(tmp_path, home, ca, imap, smtp, stop):
    folder = tmp_path / "first war"
    assert "tuxwar setup" in tuxwar("new", folder).out
    assert "tuxwar watch" in set_up(folder, imap.port, smtp.port).out
    command = [sys.executable, "-m", "tuxwar_pbem", "watch", folder, "--interval", "1h"]
    bare = {"HOME": str(home), "SSL_CERT_FILE": str(ca.trust)}
    with subprocess.Popen(command, cwd=ROOT, env=bare, stdout=subprocess.PIPE, text=True) as process:
        try:
            waiting = next(line for line in process.stdout if " waits for " in line)
        finally:
            process.send_signal(stop)
        assert "Stopped" in process.stdout.read()
    assert process.returncode == 0 and f"Turn 0 waits for orders from {REP}, due Saturday" in waiting
    welcomes = [to for to, data in smtp.received if "welcome" in parsed(data)["Subject"].lower()]
    assert sorted(welcomes) == [KING, RED]


def test_each_thing_is_said_once(folder, imap, smtp, capsys, monkeypatch):
    set_up(folder, imap.port, smtp.port, "--no-check")
    watcher = watching.Watcher(folder)

    def two_ticks():
        watcher.tick()
        said = "".join(capsys.readouterr())
        watcher.tick()
        assert capsys.readouterr() == ("", "")
        return said

    assert f"Sent the welcome to {KING}" in two_ticks()
    imap.stop()
    smtp.stop()
    assert two_ticks().count("refused the connection") == 1
    imap.start()
    smtp.start()
    assert "The connection is back" in two_ticks()

    monkeypatch.setattr("tuxwar_pbem.campaign.store.LOCK_WAIT_SECONDS", 0)
    with locked(folder):
        assert "another tuxwar command" in two_ticks()
    (sheet := folder.parent / "sheet.yaml").write_text(sheet_text(MON, tuxwar("status", folder, "--json").json["turn"]))
    tuxwar("submit", folder, sheet)
    assert f"waits for orders from {REP}," in two_ticks()

    good = (file := folder / "campaign.yaml").read_text()
    file.write_text(good + "battles: fierce\n")
    assert "fierce" in two_ticks()
    file.write_text(good)
    assert "working again" in two_ticks()


@pytest.mark.parametrize(("later", "said"), [(7200, "asleep for 120 minutes"), (-7200, "")])
def test_a_wait_ends_when_the_computer_wakes_or_its_clock_goes_back(monkeypatch, capsys, later, said):
    times = [0, 1, 1 + later]
    monkeypatch.setattr(watching, "time", type("Clock", (), {"time": lambda: times.pop(0), "sleep": lambda _: None}))
    watching.wait(86_400, Event())
    assert said in capsys.readouterr().out and not times


def test_a_wrong_folder_or_interval_is_refused_at_once(folder):
    assert "not a campaign" in tuxwar("watch", folder, folder.with_name("typo"), status=1).err
    assert "30s" in tuxwar("watch", folder, "--interval", "0", status=2).err
