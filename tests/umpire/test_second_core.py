"""Jobs done by another process. Each test has a process of its own, since only one with no threads may fork."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.playing import MON, REP, ROOT, CliGame, snapshot, tuxwar

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists a process's children")

TWO_CORES = "import os; from tuxwar_pbem.umpire import second_core; second_core.free_cores = lambda: 1\n"
JOBS = """
import signal
from tuxwar_pbem.umpire.second_core import engaged, meanwhile
ME = os.getpid()
def where(size=0):
    return "here" if os.getpid() == ME else "there", bytes(size)
def dying():
    return "here" if os.getpid() == ME else os.kill(os.getpid(), signal.SIGKILL)
"""
RUN = """
import sys
from tuxwar_pbem.cli import main
assert main() == 0
print("DREW HERE" if "PIL" in sys.modules else "DREW THERE")
"""


def said(program, *args):
    command = [sys.executable, "-c", TWO_CORES + program, *map(str, args)]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout.splitlines()


def test_results_come_in_any_order_however_large_and_no_process_is_left():
    program = """
with engaged(int):
    first = meanwhile(where, 3_000_000), meanwhile(where, 1)
    second = meanwhile(len, bytes(3_000_000))
    print(second(), *((place, len(data)) for place, data in (first[1](), first[0]())))
print(meanwhile(where)()[0], open(f"/proc/self/task/{ME}/children").read().split())
"""
    assert said(JOBS + program) == ["3000000 ('there', 1) ('there', 3000000)", "here []"]


@pytest.mark.parametrize(
    "first, job", [("int", "dying"), ("dying", "where"), ("lambda: 1 / 0", "where"), ("int", "lambda: 0")]
)
def test_what_the_other_process_does_not_finish_is_done_here(first, job):
    program = f"""
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
with engaged({first}):
    result = meanwhile({job})
    print(result() in (0, "here", ("here", b"")), meanwhile(where, 3_000_000)()[0])
"""
    assert said(JOBS + program) == ["True here"]


def test_a_job_s_error_is_raised_here():
    program = """
with engaged(int):
    result = meanwhile(int, "many")
    try:
        result()
    except ValueError as error:
        print(error)
"""
    assert said(JOBS + program) == ["invalid literal for int() with base 10: 'many'"]


def test_a_process_that_is_held_to_one_core_has_none_free():
    program = "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); print(free_cores())"
    assert said("import importlib; free_cores = importlib.reload(second_core).free_cores\n" + program) == ["0"]


def test_a_process_with_threads_does_not_fork():
    program = """
import threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
with engaged(int):
    print(meanwhile(where)()[0])
"""
    assert said(JOBS + program) == ["here"]


@pytest.mark.parametrize("scenario, seat", [("tux-war", MON), ("hundred-days", "napoleon")])
def test_a_run_gives_the_same_bytes_on_two_cores_as_on_one(tmp_path, scenario, seat):
    folder = tmp_path / "spring"
    tuxwar("new", folder, "--scenario", scenario, "--seed", "cores", "--player", f"{seat}=one@example.org")
    twin = shutil.copytree(folder, tmp_path / "twin" / "spring")
    assert said(RUN, "run", twin, "--force")[-1] == "DREW THERE"
    assert said("second_core.free_cores = lambda: 0" + RUN, "run", folder, "--force")[-1] == "DREW HERE"
    assert snapshot(twin / "turns") == snapshot(folder / "turns")


def test_the_other_process_holds_no_lock_when_a_run_is_killed(tmp_path):
    game = CliGame(tmp_path / "spring", "--player", f"{REP}=red@example.org")
    program = """
import signal, sys
from tuxwar_pbem.cli import main
from tuxwar_pbem.umpire.turns import running
def killed(*_, **__):
    (helper,) = open(f"/proc/self/task/{os.getpid()}/children").read().split()
    os.kill(int(helper), signal.SIGSTOP)
    open(sys.argv[2] + ".pid", "w").write(helper)
    os._exit(0)
running.run_turn = killed
main()
"""
    subprocess.run([sys.executable, "-c", TWO_CORES + program, "run", game.folder], cwd=ROOT, check=True)
    try:
        turn = game.status["turn"]
        tuxwar("run", game.folder, "--force")
        assert game.status["turn"] == turn + 1
    finally:
        os.kill(int(game.folder.with_suffix(".pid").read_text()), 9)
