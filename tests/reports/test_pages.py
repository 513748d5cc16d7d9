"""The report as a page and as a mail, and the umpire's page."""

import base64
import re
import zlib
from email.message import EmailMessage
from email.policy import SMTP

import pytest
from msgspec.structs import replace

from tests.support.markup import PRESS, Page, awkward, awkward_game, demo_folder, squeezed
from tests.support.playing import MON, REP
from tuxwar_pbem.game.view import Press, Ruling
from tuxwar_pbem.orders import deploy
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.reading.views import read_view
from tuxwar_pbem.reports.files import files_of
from tuxwar_pbem.reports.pages import mail_page
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.report import report_of

SHORTENED = "The attached report has"


@pytest.fixture(scope="module")
def turns(tmp_path_factory):
    return demo_folder(tmp_path_factory) / "turns"


@pytest.fixture(scope="module")
def view(turns):
    """Two battles, a refused order and a letter."""
    return read_view(turns / "001" / "reports" / MON / "report.json")


def posted(view, **post):
    return replace(view, post=replace(view.post, **post))


def page_of(view, picture=b"picture"):
    return Page(files_of(Templates(), view, "the-password", picture)["report.html"])


def mail_of(view):
    return Page(mail_page(Templates(), view, "map@example.org"))


def sentences(view):
    report = report_of(view)
    notable = [order for order in report.orders if not order.routine]
    yield from (city.place for city in report.open_cities)
    yield from (report.next, report.folded, report.pool, *report.headlines, *report.attention, *report.other_events)
    yield from (*report.other_owners, *report.markers, *report.centres, *report.relations, *view.post.notices)
    yield from (each.text for each in (*report.press, *report.gazette, *notable, *report.sightings))
    yield from (line for order in notable for line in order.outcome)
    yield from (goal for runner in report.race for goal in runner.goals)
    yield from (note for city in report.holdings for note in city.notes)
    yield from (group.doing for group in report.groups)
    yield from (unit.id for unit in view.units)
    yield from filter(None, (view.post.scenario_hash, view.post.seed_hash))
    for story in report.stories:
        yield from (story.title, *story.paragraphs, *(story.battle.paragraphs if story.battle else ()))


@pytest.mark.parametrize("render", [page_of, mail_of])
def test_a_page_says_all_that_the_report_does(turns, render):
    views = [read_view(file) for file in turns.glob("*/reports/*/report.json")]
    for view in (*views, posted(views[0], scenario_hash="a1" * 32, seed_hash="b2" * 32)):
        words = render(view).words
        assert [line for line in sentences(view) if squeezed(line).replace("`", "") not in words] == []


@pytest.mark.parametrize("render", [page_of, mail_of])
def test_a_page_opens_with_what_matters(view, render):
    words = render(posted(view, deadline="noon on Friday")).words
    marks = ["due by noon on Friday", "What happened", "What needs attention", "Encounters and battles"]
    assert sorted(marks, key=words.index) == marks


def test_the_report_is_one_file_with_no_password(view):
    files = files_of(Templates(), view, "the-password", b"\x89PNG")
    page, html = Page(files["report.html"]), files["report.html"].decode()
    assert files["map.png"] == b"\x89PNG"
    assert [base64.b64decode(img["src"].split(",")[1]) for img in page.all("img")] == [b"\x89PNG"]
    assert all(attrs[key].startswith("data:") for _, attrs in page.tags for key in ("src", "href") if key in attrs)
    assert not re.search(r"url\((?!#)|@import|^import |fetch\(|the-password", html, re.MULTILINE)
    assert b"the-password" not in zlib.decompress(base64.b64decode(re.search(r'id="tuxwar-data">([^<]*)', html)[1]))


def test_every_die_is_drawn_and_hits_are_marked(view):
    volleys = [volley for met in view.encounters for volley in met.battle.volleys]
    thrown = [(die, die <= volley.needs) for volley in volleys for die in volley.dice]
    drawn = [(int(a["class"][-1]), tag == "b") for tag, a in page_of(view).tags if "die" in a.get("class", "").split()]
    assert drawn == thrown
    assert [int(die) for die in re.findall(r"\[(\d)\]", mail_of(view).words)] == [die for die, hit in thrown if hit]


@pytest.mark.parametrize("cid", ["map@example.org", "<map@example.org>"])
def test_the_mail_has_only_what_mail_programs_show(view, cid):
    html = mail_page(Templates(), view, cid)
    assert [img["src"] for img in Page(html).all("img")] == ["cid:map@example.org"]
    assert not re.search(r"<script|<svg|<style|data:|var\(|display:(flex|grid)", html)
    assert SHORTENED not in html


@pytest.mark.parametrize("letter", ["a", "&", "é", "𝔚", "\n", "= "])
@pytest.mark.parametrize(("count", "length"), [(1, 70_000), (100, 900)])
def test_the_mail_is_under_80_kb_however_long_the_press(view, letter, count, length):
    text = "Dear sir" + letter * length
    letters = (Press(REP, (), text),) * count
    html = mail_page(Templates(), posted(view, press=letters, gazette=letters, notices=(text,) * count), "map")
    for encoding in ("base64", "quoted-printable"):
        part = EmailMessage(SMTP)
        part.set_content(html, subtype="html", cte=encoding)
        assert len(part.as_bytes()) < 80_000
    assert all(each in html for each in (SHORTENED, "Dear sir", report_of(view).next, "cid:map"))


def test_a_growing_mail_sheds_dice_then_the_position_then_the_orders(view):
    marks, seen = ("Dice, [hits]", "Cities and pp", "Your orders, and", "What happened"), []
    for count in (0, *range(100, 500, 8), 5000):
        rulings = tuple(Ruling(line, "Hold. " * 10, accepted=False) for line in range(1, count + 2))
        html = mail_page(Templates(), posted(view, rulings=rulings), "map")
        seen.append(tuple(mark for mark in marks if mark in html))
        assert (SHORTENED in html) == (seen[-1] != marks)
    assert list(dict.fromkeys(seen)) == [marks, marks[1:], marks[2:], marks[3:]]


def test_an_umpires_template_cannot_make_the_mail_too_long(view, tmp_path):
    (tmp_path / "mail.html").write_text("{{ 'word ' * 30000 }}")
    html = mail_page(Templates(tmp_path), view, "map")
    assert SHORTENED in html and len(html) < 1000


def test_an_umpire_can_replace_the_style_or_a_page(game):
    (game.folder / "templates").mkdir(exist_ok=True)
    (game.folder / "templates" / "page.css").write_text("body { color: teal }")
    (game.folder / "templates" / "dispatch.html").write_text("<p>Ahoy, {{ report.side_name }}</p>")
    game.turn()
    for html in (game.report(MON, "report.html"), (game.latest / "umpire.html").read_text(encoding="utf-8")):
        assert "color: teal" in html and "Ahoy, Monarchists" in html


def test_the_umpires_pages_link_each_turn_to_its_neighbours(turns):
    names = ["opening", "000", "001", "002", "003", "004", "005"]
    for before, name, after in zip([None, *names], names, names[1:], strict=False):
        page = Page((turns / name / "umpire.html").read_bytes())
        links = {a["rel"]: a.get("href") for a in page.all("a") if "rel" in a}
        assert links == {"prev": before and f"../{before}/umpire.html", "next": f"../{after}/umpire.html"}
        assert all((turns / name / img["src"]).is_file() for img in page.all("img"))


def test_the_last_page_of_a_game_has_no_next(game):
    game.submit(REP, extra="resign: yes\n")
    game.turn()
    page = Page((game.latest / "umpire.html").read_bytes())
    assert [a["href"] for a in page.all("a") if "rel" in a and "href" in a] == ["../opening/umpire.html"]
    assert "The Monarchists have won the game" in page.words


def test_markup_in_names_and_press_stays_text(tmp_path):
    game = awkward_game(tmp_path)
    view = read_view(game.latest / "reports" / MON / "report.json")
    view = posted(view, campaign=awkward("Campaign"), notices=(awkward("Notice"),), deadline=awkward("Noon"))
    names = [PRESS, *map(awkward, ("Title", "Kings", "Rebels", "City"))]
    own = [*names, *map(awkward, ("Campaign", "Notice", "Noon"))]
    umpire = Page((game.latest / "umpire.html").read_bytes())
    for page, texts, scripts in ((page_of(view), own, 2), (mail_of(view), own, 0), (umpire, names, 1)):
        assert f"Battle at {awkward('City')}" in page.words
        assert [text for text in texts if text not in page.words] == []
        assert len(page.all("script")) == scripts and not page.all("u")
        assert not any("x" in attrs for _, attrs in page.tags)
    text = squeezed(files_of(Templates(), view, "", b"")["report.txt"].decode().replace("\n  | ", " "))
    assert [each for each in own if each not in text] == []


def test_the_opening_report_lists_what_may_be_deployed_where(turns):
    listed = 0
    for file in turns.glob("opening/reports/*/report.json"):
        view = read_view(file)
        options = deploy.candidates(Draft(view.rules, view.world, view.side, view.units))
        cities = report_of(view).open_cities
        assert {(code, city.hex) for city in cities for code in city.types} == {(o["deploy"], o["at"]) for o in options}
        for words in (page_of(view).words, squeezed(file.with_suffix(".txt").read_text(encoding="utf-8"))):
            assert "what to do next" in words.lower()
            assert all(
                re.search(rf"{re.escape(city.place)} ?, {city.pp} pp: {city.types[0]}", words) for city in cities
            )
        listed += len(cities)
    assert listed
