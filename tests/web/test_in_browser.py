"""Whole turns in Chromium, given to the real server by taps and clicks alone."""

import pytest
from playwright.sync_api import expect

from tests.support.clicking import DESKTOP, MONKEY, PHONE, Player
from tests.support.playing import MON, REP, CliGame, sheet_text, tuxwar
from tests.support.post_road import post_road
from tests.support.serving import serving
from tests.test_old_releases import assert_whole_replay

PATIENTLY = {"timeout": 60_000}


def send(player):
    """The checker must have taken every order. Return how many there were."""
    count = len(player.orders)
    player.bar("Finish")
    expect(player.panel).to_contain_text(f"Checked: {count} accepted, 0 refused", **PATIENTLY)
    player.press("Send")
    return count


def march(player, unit, place):
    player.block(unit)
    player.lit(place)


def test_a_first_game_on_a_phone_from_set_up_to_a_turn_taken_back(browser, tmp_path):
    game = CliGame(tmp_path / "solo", "--scenario", "tux-war", "--seed", "first", "--player", f"{MON}=bot")
    with serving(game.folder, REP) as site, Player(browser, site.url(REP), PHONE) as player:
        page = player.page
        page.get_by_role("link", name="Report").tap()
        expect(page.locator("article")).to_contain_text("choose a block for each lit city")
        page.get_by_role("button", name="Set up for me").tap()
        expect(page.locator("p.next")).to_have_text("Turn 1 is yours to play.", **PATIENTLY)
        page.tap("#t-door")
        expect(player.panel).to_contain_text("Start with a march")
        player.press("AY1", "By road", "Go")
        expect(player.panel).to_contain_text("That order is given")
        player.press("Take back this order", "Close")
        for _ in range(3):
            player.panel.locator(".t-answer").first.tap()
            player.lit(player.lit_places(".t-turn-1:not(.t-full)")[0])
            player.press("Done")
        orders = player.orders
        assert send(player) == 3
        expect(page.locator("h1")).to_have_text("Turn 1 report", **PATIENTLY)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390 and "REFUSED" not in game.report(REP)
        page.get_by_role("button", name="Take back turn 1").tap()
        expect(page.locator("#s-said")).to_contain_text("Turn 1 is taken back", **PATIENTLY)
        page.tap("#t-door")
        player.table.wait_for()
        assert player.orders == orders
        assert [each for each in player.fetched if not each.startswith((site.url(REP), "data:", "blob:"))] == []
    assert_whole_replay(game.folder)


def test_two_commanders_with_couriers_on_places_and_their_umpire(browser, tmp_path):
    game = CliGame(tmp_path / "spring", "--scenario", post_road(tmp_path), "--seed", "road", "--player", "red=bot")
    turn = game.status["turn"]
    with serving(game.folder) as site:
        with Player(browser, site.url("chief"), DESKTOP, color_scheme="dark") as chief:
            march(chief, "IN1", "Bath")
            expect(chief.panel.locator(".t-warning")).to_contain_text("Ayr", **PATIENTLY)
            chief.tab("production")
            chief.press("Build", "IN")
            chief.page.evaluate(MONKEY, [3, 25])
            chief.tab("letters")
            chief.press("To Marshal Hay")
            chief.panel.get_by_role("textbox").last.fill("Meet me at Deal.")
            count = send(chief)
            expect(chief.panel).to_contain_text(f"Sent: {count} accepted, 0 refused", **PATIENTLY)
            expect(chief.panel).to_contain_text("Meet me at Deal.")
        with Player(browser, site.url("marshal"), PHONE) as marshal:
            march(marshal, "IN2", "Fife")
            send(marshal)
            expect(marshal.panel).to_contain_text("Sent: 1 accepted, 0 refused", **PATIENTLY)
            umpire = browser.new_page()
            umpire.goto(site.url(None))
            umpire.get_by_role("button", name=f"Run turn {turn}", exact=True).click()
            expect(umpire.locator("#s-said")).to_have_text(f"Turn {turn} is played.", **PATIENTLY)
            umpire.get_by_role("link", name=f"Turn {turn}").click()
            umpire.get_by_role("link", name="Marshal Hay").click()
            expect(umpire.locator("#truth")).to_be_hidden()
            umpire.close()
            marshal.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            marshal.page.tap("#s-stale")
            expect(marshal.page.locator("h1")).to_have_text(f"Turn {turn} report", **PATIENTLY)
            assert "Meet me at Deal" not in marshal.page.inner_text("body")
    assert game.unit("blue", "IN2")["hex"] == "Fife"


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_turn_on_hexes_with_its_question_and_its_result(browser, game, site, screen):
    game.settle(choices="ask", battles="tabletop")
    with Player(browser, site.url(MON), screen) as player:
        page = player.page
        march(player, "IN1", "0808")
        send(player)
        expect(player.panel).to_contain_text("Sent: 1 accepted, 0 refused", **PATIENTLY)
        expect(page.locator("p.next")).to_have_text("Turn 2 is open for orders; there is no deadline.")
        tuxwar("run", game.folder, "--force")
        page.goto(site.url(MON))
        page.get_by_role("button", name="Fight").click()
        expect(page.locator("#s-said")).to_contain_text("Your answer is taken", **PATIENTLY)
        game.tick()
        page.reload()
        page.get_by_text("Report the result").click()
        page.get_by_label("Who held the field").select_option("We did")
        page.get_by_label("AR1").select_option("Lost")
        page.get_by_role("button", name="Send the result").click()
        expect(page.locator("#s-said")).to_contain_text("you held the field. AR1 is lost.", **PATIENTLY)
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]


def test_the_checker_s_refusal_shows_and_a_sheet_that_is_too_late_says_so(browser, game, site):
    with Player(browser, site.url(MON), DESKTOP) as player:
        tuxwar("amend", game.folder, "unit", MON, "AR1", "--cv", 0, "--reason", "Deserted")
        march(player, "IN1", "0709")
        expect(player.panel.locator("[data-verdict=order]")).to_contain_text("Refused", **PATIENTLY)
        player.bar("Finish")
        player.panel.get_by_text("Edit the sheet by hand").click()
        player.panel.get_by_role("textbox").fill(sheet_text(MON, 2, ["{units: IN1, move: 0709}"]))
        player.press("File what is typed")
        expect(player.panel).to_contain_text("Sent: 1 accepted, 0 refused", **PATIENTLY)
        tuxwar("run", game.folder, "--force")
        player.panel.get_by_role("button", name="File what is typed").click()
        expect(player.panel).to_contain_text("The sheet was NOT taken. Turn 2 has already been played", **PATIENTLY)
        expect(player.page.locator("#s-stale")).to_be_visible()


def test_a_script_in_a_campaign_s_template_does_not_run(browser, game, site):
    (game.folder / "templates").mkdir()
    (game.folder / "templates/report.html").write_text("<body><script>document.title = 'ran'</script></body>")
    with Player(browser, site.url(MON)) as player:
        assert player.page.title() == ""
