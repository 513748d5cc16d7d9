"""A campaign's templates and its cache are data, whoever wrote them."""

import marshal
import shutil
import sys
import tracemalloc
import zlib
from hashlib import sha1, sha256
from importlib.util import MAGIC_NUMBER

import jinja2
import msgspec
import pytest

from tests.support.playing import MON, ROOT, snapshot, tuxwar
from tests.support.post import MailGame
from tuxwar_pbem import __version__
from tuxwar_pbem.campaign.folder import reading
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.reports.render import Templates, sandbox
from tuxwar_pbem.umpire.delivery.report_mail import how_to_play


def rendered(folder, source, **values):
    (folder / "status.txt").write_text(source)
    return Templates(folder).render("status.txt", **values)


@pytest.mark.parametrize(
    "source",
    [
        "{{ cycler.__init__.__globals__.os.getcwd() }}",
        "{{ (names | attr('__class__')).mro() }}",
        "{{ '{0.__class__}'.format(names) }}",
        "{{ names.clear() }}",
        "{{ [names][0].append(1) }}",
        "{{ file.read_text() }}",
        "{{ file['unlink']() }}",
        "{% include '../secret' %}",
    ],
)
def test_a_template_reaches_no_code_or_file_and_changes_nothing(tmp_path, source):
    (secret := tmp_path / "secret").write_text("Sesame")
    (folder := tmp_path / "templates").mkdir()
    with pytest.raises(Refused, match=r"status\.txt, line 1: .*Mend the template") as refusal:
        rendered(folder, source, names=["one"], file=secret)
    assert "Sesame" not in str(refusal.value) and secret.exists()


def test_a_template_keeps_every_character_however_it_was_saved(tmp_path):
    (tmp_path / "page.html").write_bytes("\ufeff<!DOCTYPE html>\r\nA\xa0B\r\n".encode())
    assert Templates(tmp_path).render("page.html") == "<!DOCTYPE html>\nA\xa0B\n"


def test_a_template_may_change_a_list_of_its_own(tmp_path):
    source = "{% set all = [] %}{% for name in names if all.append(name) %}{% endfor %}{{ all }}"
    assert rendered(tmp_path, source, names="ab") == "['a', 'b']"


@pytest.mark.skipif(sys.platform != "linux", reason="the limits are the system's")
@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "limit of 0.5 seconds"),
        ("{{ 9 ** (9 ** 9) }}", "limit of 0.5 seconds"),
        ("{{ 'x'.ljust(2000000000) | length }}", "256 MB of memory"),
        ("{% for a in range(99999) %}{{ 'x' * 99999 }}{% endfor %}", "32,000,000 characters"),
        ("{% include 'status.txt' %}", "includes itself"),
        ("x" * 2_000_000, "limit of 1 MB"),
    ],
    ids=range(6),
)
def test_a_template_is_stopped_at_a_limit(tmp_path, monkeypatch, source, told):
    monkeypatch.setattr(sandbox, "MOST_SECONDS", 0.5 if "seconds" in told else 5)
    with pytest.raises(Refused, match=told):
        rendered(tmp_path, source)


def test_every_shipped_template_gives_the_same_text_from_the_sandbox(tmp_path):
    game = MailGame.started(tmp_path)
    game.submit(MON, ["{units: 0708, move: 0908, stance: aggressive}"])
    twin = shutil.copytree(game.folder, tmp_path / "twin" / game.folder.name)
    shutil.copytree(ROOT / "templates", twin / "templates")
    for folder in (game.folder, twin):
        tuxwar("run", folder, "--force")
        tuxwar("finish", folder)
    assert snapshot(twin / "turns") == snapshot(game.folder / "turns")
    for command, *more in (["status"], ["explain", "0908"]):
        said = tuxwar(command, twin, *more).out.replace(str(twin), str(game.folder))
        assert said == tuxwar(command, game.folder, *more).out
    assert "can be written with your templates" in tuxwar("doctor", twin).words


def test_a_template_is_not_given_the_mail_servers(game):
    server = {"host": "localhost", "user": "me", "password_command": "echo Sesame"}
    game.settle(mail={"address": "war@example.org", "smtp": server}, players={MON: "king@example.org"})
    (game.folder / "templates").mkdir()
    (game.folder / "templates/how-to-play.txt").write_text("{{ settings }}")
    said = how_to_play(reading(game.folder))
    assert "war@example.org" in said and "Sesame" not in said


def test_code_in_a_campaign_s_cache_is_never_run_and_is_not_kept(game):
    code = marshal.dumps(compile("raise SystemExit(42)", "status.txt", "exec"))
    checksum = sha1((ROOT / "templates/umpire/status.txt").read_bytes()).hexdigest()
    body = msgspec.msgpack.encode({f"{checksum} status.txt": code})
    seal = sha256(MAGIC_NUMBER + f"{jinja2.__version__} {__version__}".encode() + body).digest()
    (game.folder / "cache/templates").write_bytes(seal + body)
    game.turn()
    assert "is next" in tuxwar("status", game.folder).out
    assert (game.folder / "cache/templates").read_bytes() == b""


def test_terrain_that_unpacks_to_more_than_the_map_is_drawn_again(game):
    honest = (terrain := game.folder / "cache/terrain").read_bytes()
    terrain.write_bytes(honest[:32] + zlib.compress(bytes(100_000_000), 1))
    tracemalloc.start()
    try:
        tuxwar("run", game.folder, "--force")
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()
    assert terrain.read_bytes() == honest
