"""The club's site: public while the game runs, and the whole history after it."""

import json
import re
import shutil
from urllib.parse import unquote

import pytest

from tests.support.markup import PRESS, squeezed
from tests.support.place_maps import MARCHES
from tests.support.playing import MON, REP, CliGame, tuxwar
from tuxwar_pbem.umpire.publishing.charts import HEIGHT, WIDTH, chart_of

ARMIES = {MON: {"0708": ["AR-4", "AR-4"], "1108": ["IN-4"]}, REP: {"0808": ["IN-1"]}}
ATTACK = "{units: [AR1, AR2], move: 0808, stance: aggressive}"


def published(game, *options, name="site"):
    out = game.folder.parent / name
    tuxwar("publish", game.folder, out, *options)
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*") if path.is_file()}


def words(site, page):
    return squeezed(re.sub(r"<(style|script)>.*?</\1>|<[^>]*>", " ", site[page].decode(), flags=re.DOTALL))


def password(game, side):
    return json.loads((game.folder / "secrets.json").read_text())["passwords"][side]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    game = CliGame.on_ground(tmp_path_factory.mktemp("played"), ARMIES, options=("--player", f"{MON}=king@example.org"))
    news = json.dumps(f"Write to king@example.org, saying {password(game, MON)}. {PRESS}")
    game.submit(MON, [ATTACK], f"press: [{{to: {REP}, text: Yield by Friday}}]\nnews: {news}\n")
    game.submit(REP)
    tuxwar("run", game.folder)
    game.turn(monarchists=["{units: IN1, move: Nysa}"])
    return game.folder


@pytest.fixture
def game(played, tmp_path):
    return CliGame(shutil.copytree(played, tmp_path / "spring"))


@pytest.fixture(scope="module")
def history(played, tmp_path_factory):
    game = CliGame(shutil.copytree(played, tmp_path_factory.mktemp("over") / "spring"))
    tuxwar("finish", game.folder)
    return game, published(game)


def test_a_running_game_s_site_is_the_same_whatever_its_secrets(tmp_path):
    sites = []
    for name, armies, orders in (("war", ARMIES, [ATTACK]), ("lull", {MON: {"0707": ["IN-1"]}}, [])):
        (tmp_path / name).mkdir()
        game = CliGame.on_ground(tmp_path / name, armies, seed=name)
        game.submit(MON, orders, f"press: [{{to: {REP}, text: {name}}}]\nnews: God save the King\n")
        game.submit(REP)
        tuxwar("run", game.folder)
        assert bool(game.log["encounters"]) == bool(orders)
        sites.append(published(game, "--letters"))
    assert sites[0] == sites[1]
    assert "God save the King" in words(sites[0], "index.html")


def test_a_turn_whose_reports_are_held_is_not_public(game):
    before = published(game)
    game.settle(hold_reports=True)
    game.submit(REP, extra="resign: yes\n")
    game.turn()
    assert published(game) == before
    tuxwar("release", game.folder)
    assert "have won the game" in words(published(game), "index.html")


def test_the_history_has_the_truth_and_each_seat_s_fog(history):
    _, site = history
    assert "Battle at 0808" in words(site, "battles.html")
    assert "1 CV lost, and 1 block destroyed" in words(site, "losses.html")
    assert all(chart in words(site, "index.html") for chart in ("Territory", "Strength", "Losses"))
    assert "AR1" in words(site, "turns/002/index.html")
    assert "AR1" in words(site, f"turns/002/seat-{MON}.html")
    assert "AR1" not in words(site, f"turns/002/seat-{REP}.html")
    assert f'rel="next" href="../../turns/003/seat-{REP}.html"' in site[f"turns/002/seat-{REP}.html"].decode()


def test_every_link_leads_to_a_file_of_the_site(history, tmp_path):
    _, site = history
    for name in (name for name in site if name.endswith(".html")):
        for link in re.findall(r'(?:href|src)="(?!data:|#)([^"#]*)', site[name].decode()):
            assert ((tmp_path / name).parent / unquote(link)).resolve().relative_to(tmp_path).as_posix() in site


def test_letters_are_shown_only_if_the_umpire_says_so(history):
    game, site = history
    assert not any(b"Yield by Friday" in data for data in site.values())
    assert "From the Monarchists to the Republicans Yield by Friday" in words(
        published(game, "--letters", name="with-letters"), "letters.html"
    )


def test_no_page_holds_an_address_a_password_or_a_player_s_markup(history):
    game, site = history
    assert "Write to" in words(site, "index.html")
    for secret in ("king@example.org", password(game, MON), password(game, REP), "<script>alert"):
        assert not any(secret.encode() in data for data in site.values())


def test_the_history_is_taken_down_if_the_game_goes_on_after_all(game):
    game.submit(REP, extra="resign: yes\n")
    game.turn()
    assert "battles.html" in published(game)
    (game.folder.parent / "site" / "CNAME").write_text("club.example.org")
    tuxwar("rollback", game.folder, "--reason", "A slip")
    assert published(game) == published(game, name="fresh") | {"CNAME": b"club.example.org"}


def test_nothing_of_another_s_is_overwritten(game, tmp_path):
    (club := tmp_path / "club").mkdir()
    (club / "index.html").write_text("Our club")
    assert "is in the way" in tuxwar("publish", game.folder, club, status=1).err
    assert [path.read_text() for path in club.iterdir()] == ["Our club"]
    for out in (game.folder, tmp_path):
        assert "holds the campaign itself" in tuxwar("publish", game.folder, out, status=1).err
    (club / "tuxwar-site.json").write_text('["../spring/head.json"]')
    tuxwar("publish", game.folder, club, status=1)
    assert game.status["turn"] == 4


def test_a_site_of_places_never_says_hex(tmp_path):
    game = CliGame(tmp_path / "spring", "--scenario", MARCHES, "--seed", "test")
    game.turn()
    tuxwar("finish", game.folder)
    site = published(game)
    assert not [name for name in site if name.endswith(".html") and re.search(r"\bhex", words(site, name), re.I)]


@pytest.mark.parametrize("values", [(0, 0), (3, 7), (1, 1999), (-4, 12)])
def test_a_chart_keeps_its_lines_within_round_levels(values):
    chart = chart_of("", "", ["old", "new"], {1: {"old": values[0]}, 2: {"old": values[1], "new": 0}})
    assert [line.values for line in chart.lines] == [list(values), [None, 0]]
    assert all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for line in chart.lines for x, y in line.points)
    assert 2 <= len(chart.levels) <= 7
