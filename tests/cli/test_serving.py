"""`serve` and `play`, each as a process of its own."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.support.place_maps import MARCHES
from tests.support.playing import MON, REP, ROOT, sheet_text, snapshot, tuxwar
from tests.support.serving import request


@contextmanager
def running(*args, lines, cwd=ROOT, **environment):
    """Yield the links that it prints, and a list that gets the rest of its output once it is stopped."""
    command, rest = [sys.executable, "-m", "tuxwar_pbem", *map(str, args), "--port", "0"], []
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | environment
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell's background job ignores Ctrl+C, and so would its children.
    wake = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)} if os.name == "posix" else {}
    with subprocess.Popen(command, cwd=cwd, env=environment, **pipes, **wake) as process:
        try:
            printed = (process.stdout.readline().strip().split(": ") for _ in range(lines))
            yield {seat: urlsplit(link) for seat, link in printed}, rest
        finally:
            process.send_signal(signal.SIGINT)
            rest += process.communicate(timeout=60)
    assert process.returncode == 0, rest


def test_serve_prints_each_link_once_and_logs_none(game):
    with running("serve", game.folder, lines=3) as (links, rest):
        assert list(links) == [MON, REP, "umpire"] and {each.hostname for each in links.values()} == {"127.0.0.1"}
        port, path = links[MON].port, links[MON].path
        assert request(port, f"{path}send", sheet_text(MON, 2)).status == 200
        assert request(port, f"{path}nothing").status == 404
        assert "Waiting for the Republicans" in request(port, links["umpire"].path).text
    assert rest[0] == "" and "/tux-" not in rest[1] and "Traceback" not in rest[1]
    with running("serve", game.folder, "--new-links", lines=3) as (new, _):
        assert [request(new[MON].port, f"{each}state").status for each in (path, new[MON].path)] == [404, 200]


def test_serve_says_what_to_do_about_a_port_in_use(game):
    before = snapshot(game.folder)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in tuxwar("serve", game.folder, "--port", taken.getsockname()[1], status=1).err
    assert snapshot(game.folder) == before


@pytest.mark.skipif(os.name != "posix", reason="the browser is a shell command")
def test_play_opens_the_browser_and_its_game_is_taken_up_again(tmp_path):
    os.mkfifo(opened := tmp_path / "opened")
    browser = f"sh -c 'echo $0 > {opened}' %s"
    with running("play", "--scenario", MARCHES, "--as", "Southerners", lines=1, cwd=tmp_path, BROWSER=browser) as ran:
        link = ran[0]["south"]
        assert opened.read_text().strip() == link.geturl()
        turn = request(link.port, link.path).data["sheet"]["head"]["turn"]
        assert request(link.port, f"{link.path}send", sheet_text("south", turn)).status == 200
    assert "tuxwar play tuxwar-play" in ran[1][1]
    with running("play", "tuxwar-play", "--no-browser", lines=1, cwd=tmp_path) as (again, _):
        assert request(again["south"].port, link.path).data["sheet"]["head"]["turn"] == turn + 1


def test_play_leaves_alone_a_campaign_of_several_people_and_names_the_seats(game, tmp_path):
    before = snapshot(game.folder)
    assert "tuxwar serve" in tuxwar("play", game.folder, "--port", 0, status=1).err
    assert "holds a game already" in tuxwar("play", game.folder, "--port", 0, "--scenario", "tux-war", status=1).err
    assert "monarchists or republicans" in tuxwar("play", tmp_path / "new", "--port", 0, "--as", "x", status=1).err
    assert snapshot(game.folder) == before and not (tmp_path / "new").exists()
