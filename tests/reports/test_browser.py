"""The pages in a real browser."""

import io

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from tests.support.markup import LETTER, NOTICE, awkward_game, demo_folder, eastern_game
from tests.support.playing import MON, REP, tuxwar
from tuxwar_pbem.reading.views import read_view
from tuxwar_pbem.reports.pages import mail_page
from tuxwar_pbem.reports.render import Templates

PHONE = {"width": 340, "height": 700}


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport=PHONE), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return demo_folder(tmp_path_factory)


def shown(page, selector):
    page.wait_for_load_state()
    return page.locator(f"{selector}:visible")


def overhang(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def test_the_umpire_switches_views_and_keeps_one_from_turn_to_turn(page, demo):
    page.goto((demo / "turns/001/umpire.html").as_uri())
    expect(shown(page, "h1")).to_have_text("Turn 1")
    expect(shown(page, "img")).to_have_attribute("src", "map.png")
    for side in (MON, REP):
        page.get_by_role("link", name=side.title()).click()
        expect(shown(page, ".for")).to_have_text(f"for the {side.title()}")
        expect(page.locator("[aria-current=true]")).to_have_text(side.title())
        expect(shown(page, "img")).to_have_attribute("src", f"reports/{side}/map.png")
        assert shown(page, "img").evaluate("img => img.naturalWidth") > 0
        assert ("EAR1" in page.inner_text("main")) == (side == MON)
        assert overhang(page) == 0
    page.get_by_role("link", name="Next").click()
    expect(shown(page, "h1")).to_have_text("Turn 2 report")
    expect(shown(page, ".for")).to_have_text("for the Republicans")
    page.get_by_role("link", name="The truth").click()
    expect(shown(page, "h1")).to_have_text("Turn 2")
    for heading in ("Turn 1", "Set-up (turn 0)", "Opening position"):
        page.get_by_role("link", name="Previous").click()
        expect(shown(page, "h1")).to_have_text(heading)
        assert overhang(page) == 0
    expect(page.get_by_role("link", name="Previous")).to_have_count(0)


def test_the_next_link_is_grey_until_that_turn_is_played(page, game):
    page.goto((game.latest / "umpire.html").as_uri())
    link = page.get_by_role("link", name="Next")
    expect(link).to_be_disabled()
    link.click(force=True)
    expect(shown(page, "h1")).to_have_text("Opening position")
    game.turn()
    page.evaluate("dispatchEvent(new Event('focus'))")
    link.click()
    expect(shown(page, "h1")).to_have_text("Turn 2")


def test_without_scripts_every_view_is_there_and_a_map_enlarges(browser, demo):
    page = browser.new_page(viewport=PHONE, java_script_enabled=False)
    page.goto((demo / "turns/001/umpire.html").as_uri())
    expect(shown(page, "h1")).to_have_count(3)
    picture = page.locator("img").first
    assert picture.bounding_box()["width"] <= PHONE["width"]
    picture.click()
    assert picture.bounding_box()["width"] > 2 * PHONE["width"]
    assert overhang(page) == 0
    page.close()


def test_no_page_scrolls_sideways_on_a_phone(page, demo, tmp_path):
    game = awkward_game(tmp_path)
    for folder in (demo, game.folder):
        turn = folder / "turns" / "002"
        reports, book, mail = turn / "reports" / MON, tmp_path / "rules.html", tmp_path / "mail.html"
        tuxwar("rules", folder, "-o", book)
        mail.write_bytes(mail_page(Templates(), read_view(reports / "report.json"), "map").encode())
        for file in (turn / "umpire.html", reports / "report.html", book, mail):
            page.goto(file.as_uri())
            assert overhang(page) == 0, file


PLACES = """([passage, words]) => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), letters = [];
  while (walker.nextNode())
    for (let at = 0; at < walker.currentNode.length; at++) letters.push([walker.currentNode, at]);
  const start = letters.map(([node, at]) => node.data[at]).join("").indexOf(passage);
  return words.map(word => {
    const [node, at] = letters[start + passage.indexOf(word)], range = new Range();
    range.setStart(node, at), range.setEnd(node, at + 1);
    return range.getBoundingClientRect().left;
  });
}"""


def from_the_left(page, passage):
    """A passage's words in the order that they stand on the screen, with its last character as a word."""
    words = [*passage[:-1].split(), passage[-1]]
    return [word for _, word in sorted(zip(page.evaluate(PLACES, [passage, words]), words, strict=True))]


def test_arabic_and_hebrew_read_in_order(page, tmp_path):
    reports = eastern_game(tmp_path).latest / "reports" / MON
    (tmp_path / "mail.html").write_bytes(mail_page(Templates(), read_view(reports / "report.json"), "map").encode())
    page.set_viewport_size({"width": 1200, "height": 800})
    for file in (reports / "report.html", tmp_path / "mail.html", reports.parents[1] / "umpire.html"):
        page.goto(file.as_uri())
        for prose in (LETTER, NOTICE):
            assert from_the_left(page, prose) == ["!", *prose[:-1].split()[::-1]], file
        assert from_the_left(page, "חיפה (0808)") == ["חיפה", "(0808", ")"], file


@pytest.mark.parametrize("mode", ["auto dark", "auto dark regardless", "forced colours", "no backgrounds"])
def test_dice_keep_their_pips_and_hits_stand_out(page, demo, mode):
    if mode.startswith("auto dark"):
        page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    page.emulate_media(color_scheme="dark", forced_colors="active" if mode == "forced colours" else "none")
    page.goto((demo / "turns/001/reports" / MON / "report.html").as_uri())
    if mode == "auto dark regardless":
        page.evaluate("document.querySelector('meta[name=color-scheme]').remove()")
    if mode == "no backgrounds":
        page.add_style_tag(content="*, ::after { background: none !important }")
    hit, miss = (
        Image.open(io.BytesIO(page.locator(die).first.screenshot())).convert("L").crop((3, 3, 19, 19))
        for die in ("b.die", "i.die")
    )
    least = 60 if mode == "auto dark regardless" else 120
    assert all(high - low > least for low, high in (hit.getextrema(), miss.getextrema()))
    assert abs(ImageStat.Stat(hit).median[0] - ImageStat.Stat(miss).median[0]) > least
    paper = Image.open(io.BytesIO(page.locator(".dice").first.screenshot())).convert("L")
    assert abs(ImageStat.Stat(hit).median[0] - ImageStat.Stat(paper).median[0]) > least
