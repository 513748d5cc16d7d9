"""What a command imports, and the cache that spares it work."""

import shutil
import stat
import subprocess
import sys

import pytest

from tests.support.playing import MON, REP, ROOT, CliGame, snapshot, tuxwar

HEAVY = ("jinja2", "PIL", "email", "ssl", "imapclient", "aiosmtplib", "zipfile", "multiprocessing")
HEAVY_OWN = tuple(f"tuxwar_pbem.{name}" for name in ("turn", "fog", "reports", "logs", "bots", "orders.check"))
PLAYERS = "--player", f"{MON}=king@example.org", "--player", f"{REP}=red@example.org"

SPY = """
import sys
before, compiled = set(sys.modules), []
sys.addaudithook(lambda event, args: event == "compile" and compiled.append(str(args[1])))
from tuxwar_pbem.cli import main
status = main()
print("\\nIMPORTED", *(set(sys.modules) - before))
print("COMPILED", sum(name.endswith((".txt", ".html", ".yaml", ".css")) for name in compiled))
sys.exit(status)
"""
ONE_CORE = "import os; os.cpu_count = lambda: 1"


class Process:
    """A command in a process of its own, which starts with nothing imported or compiled."""

    def __init__(self, *args, first=""):
        ran = subprocess.run(
            [sys.executable, "-c", first + SPY, *map(str, args)], cwd=ROOT, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stderr
        *_, imported, compiled = ran.stdout.splitlines()
        self.modules, self.templates_compiled = set(imported.split()[1:]), int(compiled.split()[1])
        assert "tuxwar_pbem.cli" in self.modules

    def imported(self, *names):
        return self.modules.intersection(names)


def test_the_version_needs_no_library_but_click():
    assert not Process("--version").imported(*HEAVY, *HEAVY_OWN, "yaml", "msgspec", "filelock")


def test_an_idle_tick_imports_nothing_heavy(tmp_path):
    game = CliGame(tmp_path / "spring", *PLAYERS)
    tuxwar("tick", game.folder)
    assert not Process("tick", game.folder).imported(*HEAVY, *HEAVY_OWN, "tuxwar_pbem.game.map", "shutil")


def test_a_new_process_reads_a_head_that_holds_the_games_records(game):
    tuxwar("amend", game.folder, "owner", "Turek", "nobody", "--reason", "Razed")
    assert Process("tick", game.folder).imported("tuxwar_pbem.game.amendments")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs the library for its lock")
def test_writing_mail_needs_neither_the_email_package_nor_a_library_for_the_lock(tmp_path):
    game = CliGame(tmp_path / "spring", *PLAYERS)
    run = Process("run", game.folder, "--force")
    assert run.imported("tuxwar_pbem.mail.outgoing", "email", "filelock") == {"tuxwar_pbem.mail.outgoing"}


def test_a_run_with_no_players_imports_nothing_for_mail_or_bots(game):
    run = Process("run", game.folder, "--force", first=ONE_CORE)
    assert run.imported("jinja2", "PIL") == {"jinja2", "PIL"}
    assert not run.imported(
        "email", "ssl", "imapclient", "aiosmtplib", "tuxwar_pbem.bots", "tuxwar_pbem.umpire.audit.archive"
    )


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """The user's cache, empty, for the commands that run in processes of their own."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "own"))
    return tmp_path / "own" / "tuxwar" / "templates"


def test_a_run_compiles_no_template_and_leaves_the_caches_as_they_were(tmp_path, own_cache):
    cache = CliGame(tmp_path / "spring", *PLAYERS).folder / "cache"
    Process("run", cache.parent, "--force")
    before = {file: file.stat().st_ino for file in (*cache.iterdir(), *own_cache.iterdir())}
    assert Process("run", cache.parent, "--force").templates_compiled == 0
    assert {file: file.stat().st_ino for file in (*cache.iterdir(), *own_cache.iterdir())} == before
    assert [file.name for file in cache.iterdir()] == ["terrain"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_a_cache_that_others_can_write_or_that_cannot_be_made_is_not_used(game, own_cache):
    Process("status", game.folder)
    assert Process("status", game.folder).templates_compiled == 0
    own_cache.chmod(0o777)
    assert Process("status", game.folder).templates_compiled == 1
    shutil.rmtree(own_cache)
    own_cache.write_text("in the way")
    assert Process("status", game.folder).templates_compiled == 1


def cut_short(file):
    file.write_bytes(file.read_bytes()[:1000])


def flip_a_bit(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


@pytest.mark.parametrize("harm", [cut_short, flip_a_bit, lambda file: file.unlink()])
def test_a_harmed_cache_changes_no_report_and_is_made_again(game, tmp_path, own_cache, harm):
    Process("run", game.folder, "--force")
    twin = shutil.copytree(game.folder, tmp_path / "twin" / game.folder.name)
    for file in [*(twin / "cache").iterdir(), *own_cache.iterdir()]:
        harm(file)
    assert Process("run", twin, "--force").templates_compiled > 0
    tuxwar("run", game.folder, "--force")
    assert snapshot(twin / "turns") == snapshot(game.folder / "turns")
    assert Process("run", twin, "--force").templates_compiled == 0
    assert (twin / "cache" / "terrain").read_bytes() == (game.folder / "cache" / "terrain").read_bytes()
    if sys.platform != "win32":
        assert {stat.S_IMODE(file.stat().st_mode) for file in (twin / "cache").iterdir()} == {0o600}


def test_only_a_stored_change_writes_the_cache(game):
    shutil.rmtree(game.folder / "cache")
    tuxwar("status", game.folder)
    tuxwar("check", game.folder, game.sheet(MON))
    tuxwar("run", game.folder, "--force", "--dry-run")
    tuxwar("run", game.folder, status=1)
    assert not (game.folder / "cache").exists()


def test_a_file_in_the_place_of_the_cache_stops_nothing(game):
    shutil.rmtree(game.folder / "cache")
    (game.folder / "cache").write_text("notes")
    turn = game.status["turn"]
    game.turn()
    assert game.status["turn"] == turn + 1


def test_an_edited_template_is_compiled_afresh_and_an_unused_broken_one_stops_nothing(game):
    (templates := game.folder / "templates").mkdir()
    (templates / "explain.txt").write_text("{% if %}")
    for words in ("First words", "Other words"):
        (templates / "report.txt").write_text(words)
        Process("run", game.folder, "--force")
        assert game.report(MON) == words
