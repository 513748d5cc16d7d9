"""`tuxwar schedule`. PATH has only stand-ins for the schedulers' commands."""

import json
import plistlib
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.support.playing import ROOT, tuxwar

STAND_IN = """#!{python} -IS
import json, pathlib, sys
home, (name, *args) = pathlib.Path({home!r}), [pathlib.Path(sys.argv[0]).name, *sys.argv[1:]]
with open(home / "calls", "a") as calls:
    print(json.dumps([name, *args]), file=calls)
if (home / "broken").exists():
    sys.exit("not allowed")
if args == ["-l"]:
    if not (home / "table").exists():
        sys.exit("no crontab for me")
    sys.stdout.buffer.write((home / "table").read_bytes())
if args == ["-"]:
    (home / "table").write_bytes(sys.stdin.buffer.read())
if "/XML" in args:
    (home / args[args.index("/TN") + 1]).write_bytes(pathlib.Path(args[-1]).read_bytes())
"""


@pytest.fixture(autouse=True)
def commands(home, tmp_path, monkeypatch):
    (commands := tmp_path / "bin").mkdir()
    for name in ("crontab", "systemctl", "launchctl", "schtasks"):
        (commands / name).write_text(STAND_IN.format(python=sys.executable, home=str(home)))
        (commands / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(commands))
    return commands


@pytest.fixture
def odd(folder):
    return folder.rename(folder.with_name('Zoë\'s "war" 100%PATH% $HOME & <a> \\\\% 戦')).resolve()


def calls(home):
    return [json.loads(line) for line in (home / "calls").read_text().splitlines()]


def test_the_cron_line_gives_the_shell_the_folder(odd, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "/my ca.pem")
    line = tuxwar("schedule", odd, "--for", "cron").out
    assert line.startswith("*/10 * * * * ") and "%" not in line.replace(r"\%", "") and "\\\\" not in line
    words = shlex.split(line.split(" ", 5)[5].replace(r"\%", "%"), comments=True)
    assert (words[1], words[-2:]) == ("SSL_CERT_FILE=/my ca.pem", ["tick", str(odd)])


def test_a_crontab_gets_one_line_a_campaign_and_keeps_the_rest(odd, started, home):
    tuxwar("schedule", odd, "--for", "cron", "--install")
    mine, theirs = (home / "table").read_bytes(), b"# caf\xe9\nMAILTO=me\n\n0 3 * * * backup\n"
    by_hand = mine.rpartition(b" # ")[0] + b"\n"
    (home / "table").write_bytes(by_hand + theirs + mine)
    for _ in range(2):
        tuxwar("schedule", started, odd, odd, "--for", "cron", "--install")
    assert (home / "table").read_bytes().count(b" tick ") == 2
    tuxwar("schedule", started, "--for", "cron", "--remove")
    assert (home / "table").read_bytes() == theirs + mine


def test_a_crontab_that_cannot_be_read_is_not_written(folder, home, commands):
    (home / "broken").touch()
    assert "not allowed" in tuxwar("schedule", folder, "--for", "cron", "--install", status=1).err
    assert calls(home) == [["crontab", "-l"]]
    (commands / "crontab").unlink()
    assert "tuxwar watch" in tuxwar("schedule", folder, "--for", "cron", "--install", status=1).err


def test_a_systemd_timer(odd, home):
    for _ in range(2):
        tuxwar("schedule", odd, "--for", "systemd", "--install")
    service, timer = sorted((home / ".config/systemd/user").iterdir())
    assert calls(home)[-1] == ["systemctl", "--user", "enable", "--now", timer.name]
    assert "Persistent=true" in timer.read_text()
    assert r'''/Zoë's \"war\" 100%%PATH%% $$HOME & <a> \\\\%% 戦"''' in service.read_text()
    tuxwar("schedule", odd, "--for", "systemd", "--remove")
    assert not list(timer.parent.iterdir())


def test_a_launch_agent(odd, home):
    for _ in range(2):
        tuxwar("schedule", odd, "--for", "launchd", "--install")
    (file,) = (home / "Library/LaunchAgents").iterdir()
    agent = plistlib.loads(file.read_bytes())
    assert agent["ProgramArguments"][-2:] == ["tick", str(odd)] and len(agent["StartCalendarInterval"]) == 6
    assert [call[1] for call in calls(home)] == ["bootout", "bootstrap"] * 2
    assert tuxwar("schedule", odd, "--for", "launchd").out == file.read_text()


def test_a_windows_task_runs_on_batteries_with_no_window(odd, home):
    for _ in range(2):
        tuxwar("schedule", odd, "--for", "windows", "--install")
    (file,) = home.glob("tuxwar-*")
    task = {each.tag.rpartition("}")[2]: each.text for each in ElementTree.parse(file).iter()}
    assert task["Command"].endswith('pythonw.exe"') and task["StartWhenAvailable"] == "true"
    assert task["DisallowStartIfOnBatteries"] == task["StopIfGoingOnBatteries"] == "false"
    assert "%" not in task["Arguments"]
    code = task["Arguments"].removeprefix('-c "').removesuffix('"').replace('\\"', '"')
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.parametrize(
    ("system", "title", "mark"), [("win32", "Task Scheduler", "<Task"), ("darwin", "launchd", "<plist")]
)
def test_each_system_is_told_of_its_own_scheduler(folder, monkeypatch, system, title, mark):
    assert "crontab -e" in tuxwar("doctor", folder).out
    monkeypatch.setattr(sys, "platform", system)
    said = tuxwar("doctor", folder).out
    assert title in said and "crontab" not in said and mark in tuxwar("schedule", folder).out


def test_a_path_that_would_add_a_line_is_refused(folder):
    assert "control character" in tuxwar("schedule", folder.rename(folder.with_name("a\nb")), status=1).err
