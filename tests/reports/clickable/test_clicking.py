"""The page in Chromium, opened from a file."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.reports.clickable.positions import played
from tests.support.clicking import DESKTOP, MONKEY, PHONE, Player, page_file
from tests.support.markup import PRESS, awkward, awkward_game
from tests.support.place_maps import WALLS
from tuxwar_pbem import Game
from tuxwar_pbem.reading.sheets import read_sheet

MON = "monarchists"


def accepted(game, seat, player):
    """The sheet's orders, all of which the checker must take."""
    verdicts = game.check(seat, player.sheet)
    assert [each.message for each in verdicts if not each.accepted] == []
    assert len(verdicts) == len(player.orders)
    return player.orders


@pytest.fixture
def marches(tmp_path):
    game = played("marches.yaml", 2)
    return game, page_file(tmp_path, game.view("north"), "judge@example.org")


def test_a_turn_on_hexes_by_finger(browser, tmp_path):
    game = played("tux-war", 2)
    with Player(browser, page_file(tmp_path, game.view(MON)), PHONE) as player:
        player.tab("production")
        player.press("Build", "SU", "Luborz", "CV 1")
        left = sum(game.rules.map.pp[city] for city in game.view(MON).cities) - 1
        expect(player.page.locator("[data-key=production]")).to_contain_text(f"{left} pp")
        player.press("Spend the rest")
        for unit in game.view(MON).units[::6]:
            player.block(unit.id)
            player.lit(player.lit_places(".t-turn-1:not(.t-full)")[0])
            expect(player.panel.locator("h3")).to_contain_text(unit.id)
        orders = accepted(game, MON, player)
        assert orders[:2] == ["{build: SU, at: Luborz, cv: 1}", "{reinforce: all}"] and len(orders) > 4
        assert player.page.evaluate("document.documentElement.scrollWidth") <= 390
        assert [address for address in player.fetched if not address.startswith(("file:", "data:", "blob:"))] == []


def test_a_turn_on_places_by_mouse_with_every_standing_choice(browser, marches):
    game, file = marches
    with Player(browser, file, DESKTOP, color_scheme="dark") as player:
        player.block("IN1")
        assert set(player.lit_places(".t-turn-1")) == {"Ashby", "Bridgend", "Hart Wood"}
        player.lit("Midford")
        expect(player.panel).to_contain_text("It takes 2 turns")
        expect(player.panel.locator(".t-matrix")).to_contain_text("If DefensiveYou choose")
        player.panel.get_by_text("Standing choices").click()
        player.panel.get_by_label("If weaker").select_option("aggressive")
        player.press("Even", "AR1", "Dawn", "25%", "Ashby")
        player.block("DD1")
        player.lit("Off Norham")
        player.block("FA1")
        player.press("Recon")
        player.lit("Ashby")
        player.block("IN2")
        player.press("Hold", "No$")
        assert accepted(game, "north", player) == [
            "{units: [AR1, IN1], move: [Ashby, Bridgend, Midford], on_contact: {weaker: aggressive}, "
            "give_battle: [even], flank: [AR1], time: dawn, break_off: 25%, fall_back: Ashby}",
            "{units: [DD1], move: Off Norham}",
            "{units: [FA1], recon: Ashby}",
            "{units: [AY1, IN2], stance: defensive, ambush: no}",
        ]
        assert "hex" not in player.table.inner_text().lower()


@pytest.mark.parametrize(
    ("scenario", "turns", "seat", "kinds"),
    [("tux-war", 0, "republicans", ["deploy"]), ("sambre.yaml", 0, "napoleon", ["units", "build"])],
)
def test_whatever_is_pressed_the_sheet_is_accepted(browser, tmp_path, scenario, turns, seat, kinds):
    game = played(scenario, turns)
    with Player(browser, page_file(tmp_path, game.view(seat))) as player:
        player.page.evaluate(MONKEY, [7, 150])
        assert {order[1:].partition(":")[0] for order in accepted(game, seat, player)} >= set(kinds)


def test_set_up_names_and_lights_the_cities_that_are_still_empty(browser, tmp_path):
    game = played("tux-war")
    with Player(browser, page_file(tmp_path, game.view("republicans"))) as player:
        expect(player.page.locator(".t-bar small")).to_have_text("Set-up")
        expect(player.panel).to_contain_text("Turek")
        empty = player.lit_places()
        player.lit("0713")
        player.press("IN")
        assert accepted(game, "republicans", player) == ["{deploy: IN, at: Turek}"]
        assert set(empty) - set(player.lit_places()) == {"0713"} and len(empty) > 1


def test_a_tap_on_an_unlit_place_keeps_the_blocks_and_says_what_would_reach_it(browser, tmp_path):
    with Player(browser, page_file(tmp_path, played("tux-war", 1).view(MON))) as player:
        player.block("EAR1")
        player.press("By road")
        by_road, forest = player.lit_places(), ".t-numbers text:text-is('0609')"
        player.touch_map(forest)
        expect(player.page.locator(".t-notice")).to_contain_text("is not lit. Choose “March” for it.")
        assert player.lit_places() == by_road and player.orders == []
        player.touch_map(forest)
        expect(player.panel.locator("h3")).to_contain_text("0609")


def test_pins_lie_over_counters_and_lit_water_is_not_yellow(browser, tmp_path):
    with Player(browser, page_file(tmp_path, played("tux-war", 1).view(MON))) as player:
        player.block("EAR1")
        later = "pin => pin.compareDocumentPosition(document.querySelector('[data-block=AR1]'))"
        preceding = 2
        assert player.page.locator(".t-later[data-place='0711']").evaluate(later) == preceding
        player.press("Close", "BB1")
        expect(player.page.locator(".t-turn-1[data-place='0909']")).to_have_css("fill", "rgb(255, 255, 255)")


def test_walls_are_asked_about_only_where_they_stand(browser, tmp_path):
    game = played("walls.yaml")
    with Player(browser, page_file(tmp_path, game.view("north")), DESKTOP) as player:
        player.block("IN1")
        player.lit("Moor")
        expect(player.panel).not_to_contain_text("Assault the walls")
        player.press("Send elsewhere")
        player.lit("Keep")
        player.press("Yes")
        player.block("IN3")
        expect(player.panel).to_contain_text("stores for 3 turns")
        player.press("Outside the walls")
        assert accepted(game, "north", player) == [
            "{units: [AR1, IN1, IN2], move: Keep, assault: yes}",
            "{units: [IN3], shut_in: no}",
        ]


def test_a_full_garrison_can_be_relieved_by_clicking(browser, tmp_path):
    south = "{Keep: [IN-1, IN-1, IN-1, IN-1]}"
    (path := tmp_path / "full.yaml").write_text(f"extends: {WALLS}\nchanges: {{deployments: {{south: {south}}}}}")
    game = Game.new(path, seed="test").step({"north": [{"units": ["IN1", "IN2"], "move": "Keep"}]})
    with Player(browser, page_file(tmp_path, game.view("south")), DESKTOP) as player:
        player.block("AR1")
        assert "Keep" in player.lit_places(".t-turn-1:not(.t-full)")
        player.lit("Keep")
        assert accepted(game, "south", player) == ["{units: [AR1, AR2, IN5], move: [Ford, Keep]}"]


def test_a_chief_hands_over_treats_and_buys_for_another(browser, tmp_path):
    game = played("sambre.yaml")
    with Player(browser, page_file(tmp_path, game.view("napoleon"))) as player:
        player.tab("list")
        player.press("Give", "IN1", "Marshal Ney", "Join", "AR1", "Peace", "Prussians")
        player.tab("production")
        player.press("Build", "IN", "CV 1", "For Grouchy")
        assert accepted(game, "napoleon", player) == [
            "{build: IN, at: Beaumont, cv: 1, for: grouchy}",
            "{give: IN1, to: ney}",
            "{join: AR1}",
            "{peace: prussians}",
        ]


def test_a_new_block_is_ordered_by_keyboard_and_the_draft_is_kept(browser, marches):
    game, file = marches
    with Player(browser, file, DESKTOP) as player:
        keys = player.page.keyboard
        player.tab("production")
        player.press("Build", "IN", "Ashby", "CV 1")
        player.block("#1")
        player.press("AY1", "IN2")
        player.page.focus(".t-map")
        player.page.mouse.move(1200, 700)
        keys.press("ArrowDown")
        expect(player.page.locator(".t-tip")).to_have_text("Bridgend · clear")
        keys.press("Enter")
        orders = ["{build: IN, at: Ashby, cv: 1}", "{units: [IN3], move: Bridgend}"]
        assert accepted(game, "north", player) == orders
        player.tab("list")
        player.press("Take back: Build")
        assert player.orders == []
        keys.press("Control+z")
        player.page.reload()
        player.table.wait_for()
        assert player.orders == orders


def test_the_sheet_is_downloaded_copied_and_mailed_and_the_password_is_not_kept(browser, marches, tmp_path):
    game, file = marches
    (tmp_path / "orders.yaml").write_text("campaign: x\npassword: oak-ash-elm-1\n")
    with Player(browser, file, permissions=["clipboard-read", "clipboard-write"]) as player:
        words = f"“Quoted”, it's #1: {{a}}\n{PRESS}"
        player.tab("letters")
        for label in ("To the umpire", "To Southerners", "Special order"):
            player.press(label)
            player.panel.get_by_role("textbox", name=label).fill(words if "South" in label else "Is it raining?")
        player.bar("Finish")
        player.panel.get_by_label("Keep the turn waiting").check()
        player.panel.locator("[type=file]").set_input_files(tmp_path / "orders.yaml")
        expect(player.panel.get_by_label("Password")).to_have_value("oak-ash-elm-1")
        with player.page.expect_download() as download:
            player.press("Download")
        text = download.value.path().read_text("utf-8")
        sheet = read_sheet(text.encode(), "orders.yaml", game.rules)
        assert (sheet.password, sheet.final, sheet.press[0].text) == ("oak-ash-elm-1", False, words)
        assert len(sheet.to_umpire) == 1 and "{special: " in text
        player.press("Copy")
        expect(player.panel).to_contain_text("Copied")
        assert player.page.evaluate("navigator.clipboard.readText()") == text
        link = urlsplit(player.panel.get_by_role("link").get_attribute("href"))
        assert (link.path, parse_qs(link.query)["body"]) == ("judge@example.org", [text.replace("\n", "\r\n")])
        assert "oak-ash" not in player.page.evaluate("JSON.stringify({...localStorage, ...sessionStorage})")


def test_two_fingers_zoom_and_last_turn_is_stepped_through_with_names_as_text(browser, tmp_path):
    with Player(browser, awkward_game(tmp_path).latest / "reports" / MON / "report.html") as player:

        def width():
            return float(player.page.get_attribute(".t-map", "viewBox").split()[2])

        before, touch = width(), player.page.context.new_cdp_session(player.page)
        for kind, gap in (("touchStart", 40), ("touchMove", 80), ("touchEnd", None)):
            points = [{"x": 195 + way * gap, "y": 200, "id": way + 1} for way in (-1, 1)] if gap else []
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        assert width() == pytest.approx(before / 2, rel=0.02)
        player.tab("replay")
        expect(player.panel).to_contain_text(f"IN1 marched from 0708 to {awkward('City')}")
        player.press("Next")
        expect(player.panel).to_contain_text("battle")
        expect(player.page.locator("u")).to_have_count(0)


def test_without_script_the_report_is_whole_and_has_no_door(browser, marches):
    page = browser.new_page(java_script_enabled=False)
    page.goto(marches[1].as_uri() + "#orders")
    expect(page.get_by_role("heading", name="Your forces and their supply")).to_be_visible()
    expect(page.locator("#t-door")).to_have_count(0)
    page.close()
