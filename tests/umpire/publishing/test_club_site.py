"""The site of a campaign with tabletop games, couriers, rulings and a revision."""

import re
from io import BytesIO

import pytest
from PIL import Image

from tests.support.playing import CliGame, tuxwar
from tests.umpire.publishing.test_site import published, words
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reports.picture import Painter, counters
from tuxwar_pbem.reports.picture.scene import Scene

LONG = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
SCENARIO = f"""\
extends: standard-rules
title: The {LONG[:30]} War
battles: tabletop
sides:
  west: {{name: {LONG[:30]}, mix: {{IN: 4}}}}
  east: {{name: Easterners, mix: {{IN: 4}}}}
deployments:
  west: {{Aston: [IN-4: {LONG}, IN-3], Eton: [IN-2], Holt: [IN-2]}}
  east: {{Bray: [IN-2], Dorney: [IN-2]}}
commands:
  west:
    duke: {{name: The Duke, with: IN1}}
    earl: {{name: The Earl, with: IN3, units: [IN3]}}
    reeve: {{name: The Reeve, with: IN4, units: [IN4]}}
couriers: {{speed: 9, captured_on: 6, captured_beside_on: 0}}
map:
  places:
    Aston: {{at: [0, 0], pp: 3}}
    Holt: {{at: [0, 100], pp: 1}}
    Bray: {{at: [100, 0], pp: 1}}
    Dorney: {{at: [200, 0], pp: 1}}
    Eton: {{at: [300, 0], pp: 3}}
  links:
    - [Holt, Aston, Bray, Dorney, Eton]
"""
LETTERS = {
    "earl": "Seized on the road",
    "reeve": f"Borne safely to {LONG}",
    "east": "Openly sent",
    "all": "Cried aloud",
}
FORGED, PRIVATE = "Never penned", "Between ourselves"
STORY = f"We held the <b>ford</b>. See https://example.org/{LONG}"


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """While it runs; after the end; and then with the letters."""
    folder = tmp_path_factory.mktemp("club")
    (file := folder / "war.yaml").write_text(SCENARIO)
    game = CliGame(folder / "spring", "--scenario", file, "--seed", "test")
    press = ", ".join(f"{{to: {to}, text: {text}}}" for to, text in {**LETTERS, "umpire": PRIVATE}.items())
    orders = "[attack Bray with IN2, {special: Poison the well}]"
    sheet = f"side: west\ncommand: duke\nturn: 1\norders: {orders}\npress: [{press}]\nnews: {LONG}\n"
    tuxwar("submit", game.folder, game.file(sheet))
    amendments = "- {pp: Holt, to: 2}\n- {rumour: Eton, side: east, of: west, blocks: IN-4}"
    tuxwar("desk", game.folder, "rule", 1, "They drink ale.", "--file", game.file(amendments))
    tuxwar("desk", game.folder, "answer", 2, PRIVATE)
    tuxwar("amend", game.folder, "forge", "duke:reeve", FORGED, "--reason", "A spy")
    file.write_text(SCENARIO.replace("Holt", "Hurst"))
    tuxwar("revise", game.folder, file, "--reason", "Misspelt")
    tuxwar("run", game.folder, "--force")
    (form,) = game.folder.glob("turns/*/battles/*/result.yaml")
    filled = form.read_text().replace("\nheld:", "\nheld: east") + f"  {STORY}\n"
    tuxwar("result", game.folder, game.file(filled, "result.yaml"))
    running = published(game, "--letters", name="running")
    tuxwar("finish", game.folder)
    return running, published(game), published(game, "--letters", name="letters"), folder / "letters"


def pages_with(site, text):
    return {name for name in site if name.endswith(".html") and text in words(site, name)}


def test_a_story_stands_with_its_battle_once_the_game_is_over(sites):
    running, history, *_ = sites
    told = "As told by the umpire We held the &lt;b&gt;ford"
    assert (pages_with(running, "We held"), pages_with(history, told)) == (
        set(),
        {"battles.html", "turns/001/index.html"},
    )


def test_no_letter_is_shown_unasked_however_it_travelled(sites):
    running, history, with_letters, _ = sites
    for text in (*LETTERS.values(), FORGED):
        assert not pages_with(running, text) | pages_with(history, text)
        assert pages_with(with_letters, text) == {"letters.html", "turns/001/index.html"}
    letters = words(with_letters, "letters.html")
    assert re.search(f"CAPTURED[^.]*{LETTERS['earl']}", letters) and letters.count("FORGED") == 1
    assert f"(FORGED by the umpire) {FORGED}" in letters and not pages_with(with_letters, PRIVATE)


def test_the_umpire_s_doings_are_public_only_so_far_as_all_were_told(sites):
    running, history, *_ = sites
    front = words(running, "index.html")
    assert "is now worth 2 pp" in front and "Holt is now called Hurst" in front and "hash" not in front
    for secret in ("Poison the well", "They drink ale", "FALSE rumour"):
        assert not pages_with(running, secret) and secret in words(history, "turns/001/index.html")


def test_no_page_overhangs_a_phone(sites, browser):
    *_, folder = sites
    page, wide = browser.new_page(viewport={"width": 390, "height": 800}), {}
    for path in [*folder.rglob("*.html"), *folder.with_name("running").rglob("index.html")]:
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => { each.open = true; })")
        wide[str(path.relative_to(folder.parent))] = page.evaluate("document.documentElement.scrollWidth")
    page.close()
    assert len(wide) > 15 and {name: width for name, width in wide.items() if width > 390} == {}


@pytest.mark.parametrize("name", ["tux-war", "places"])
def test_an_owner_s_colour_covers_a_fingertip_on_a_phone(tmp_path, name):
    (file := tmp_path / "war.yaml").write_text(SCENARIO)
    rules = read_scenario(str(file) if name == "places" else name).rules
    side, city = next(iter(rules.sides)), max(rules.map.pp, key=rules.map.pp.get)
    painter, ink = Painter(rules), counters.liveries(rules)[side].ink
    plain, washed = (
        Image.open(BytesIO(painter.paint(Scene("", owners={city: side}, washed=each)))).convert("RGB")
        for each in (False, True)
    )
    size = 390, 390 * plain.height // plain.width
    before, after = (picture.resize(size).tobytes() for picture in (plain, washed))

    def gap(data, at):
        return sum(abs(data[at + channel] - ink[channel]) for channel in range(3))

    assert sum(gap(after, at) < 0.7 * gap(before, at) for at in range(0, len(before), 3)) > 20 * 20
