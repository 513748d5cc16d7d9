"""Playing from a phone: the short sheet and the link in a report's mail, and the close-ups of the map."""

import re
import shutil
from email.message import EmailMessage
from io import BytesIO
from urllib.parse import parse_qs, urlsplit

import pytest
from msgspec.structs import replace
from PIL import Image

from tests.support.markup import Page, squeezed
from tests.support.playing import MON
from tests.support.post import DESK, KING, RED, MailGame, message, words
from tuxwar_pbem.reading.views import read_view
from tuxwar_pbem.reports.short_sheet import short_sheet

ORDER = "- {units: [IN1], stance: cautious}"
QUOTES = {
    "marked": lambda text: "On Monday the umpire wrote:\n" + re.sub("(?m)^", "> ", text),
    "under a header": lambda text: f"From: Umpire <{DESK}>\nSent: Monday 10:00\nTo: {KING}\nSubject: Report\n\n{text}",
    "bare": lambda text: text,
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    game = MailGame.started(tmp_path_factory.mktemp("phone"))
    game.tick()
    letters = game.letters()
    game.turn()
    letters += game.letters()
    return game, [letter for letter in letters if letter["To"] == KING]


@pytest.fixture
def game(played, tmp_path):
    """The folder is put back afterwards, since its name is the campaign's."""
    game = played[0]
    shutil.copytree(game.folder, tmp_path / "kept")
    yield game
    shutil.rmtree(game.folder)
    shutil.copytree(tmp_path / "kept", game.folder)
    game.seen = frozenset()


@pytest.fixture
def report(played):
    return played[1][-1]


def part(letter, kind):
    return letter.get_body((kind,)).get_content().replace("\r\n", "\n")


def sheet_in(letter):
    return re.search(r"(?ms)^campaign:.*?\n(?=\n)", part(letter, "plain"))[0]


def linked(link):
    fields = parse_qs(urlsplit(link).query, strict_parsing=True)
    return urlsplit(link).path, fields["subject"][0], fields["body"][0].replace("\r\n", "\n")


def standing(game):
    return sorted(file.read_text() for file in game.folder.glob("turns/*/orders/*"))


def test_both_parts_of_the_welcome_and_the_report_have_the_sheet_and_the_link_near_the_top(played):
    for letter in played[1]:
        plain, page, sheet = part(letter, "plain"), Page(part(letter, "html")), sheet_in(letter)
        (link,) = (a["href"] for a in page.all("a"))
        assert f"<{link}>" in plain and len(link) < 600 and linked(link)[::2] == (DESK, sheet)
        assert squeezed(sheet) in page.words and len(sheet.splitlines()) <= 7
        assert [each.get_filename() for each in letter.walk() if ".yaml" in each.get_filename("")] == ["orders.yaml"]
        assert plain.index("Your orders for turn") < plain.index(sheet) < 1200
    assert len(played[1]) == 2


def test_the_sheet_of_the_link_is_taken(game, report):
    _, subject, body = linked(Page(part(report, "html")).all("a")[0]["href"])
    (receipt,) = game.hand_in(message(KING, f"{body}{ORDER}\n\nSent from my iPhone\n", subject))
    assert "now stands" in words(receipt) and "IN1: hold" in words(receipt) and "REFUSED" not in words(receipt)


def test_the_example_is_an_order_as_it_stands_and_needs_no_dash(game, report):
    sheet = sheet_in(report)
    for quote, more in zip(QUOTES.values(), ("AR1 holds", "hold AR1", "AR1 stays"), strict=True):
        typed = f"{sheet}{sheet.partition('like: ')[2]}\n{more}\n\n{quote(part(report, 'plain'))}"
        assert "2 accepted, 0 refused" in words(*game.hand_in(message(KING, f"Here you are.\n\n{typed}")))


def test_a_sentence_that_starts_with_a_place_is_read_after_a_blank_line(game, report):
    (receipt,) = game.hand_in(message(KING, f"{sheet_in(report)}\n0708 to 0608\n\nThanks to Bob\n"))
    assert "1 accepted, 0 refused" in words(receipt)


def test_the_welcome_opens_with_the_greeting_the_sheet_and_the_map(played):
    page = part(played[1][0], "html")
    places = [page.index(each) for each in ("Welcome to", "<pre", "<img", "Each turn you get")]
    assert places == sorted(places)


@pytest.mark.parametrize("quote", QUOTES.values(), ids=QUOTES)
def test_a_copied_sheet_is_taken_and_our_quoted_one_never_replaces_it(game, report, quote):
    filled = sheet_in(report) + f"{ORDER}\n"
    (receipt,) = game.hand_in(message(KING, f"{filled}\n{quote(part(report, 'plain'))}", reply_to=report))
    assert "now stands" in words(receipt) and "IN1: hold" in words(receipt) and "REFUSED" not in words(receipt)
    before = standing(game)
    for said in ("Thanks!\n\n", "", "status\n\n"):
        (answer,) = game.hand_in(message(KING, said + quote(part(report, "plain")), reply_to=report))
        assert "now stands" not in words(answer) and standing(game) == before


@pytest.mark.parametrize("frame", ["<blockquote>{}</blockquote>", "<div>{}</div>"])
def test_a_reply_in_html_alone_is_read_likewise(game, report, frame):
    def reply(said):
        made = EmailMessage()
        made["From"], made["To"], made["Subject"] = KING, DESK, "Re: Report"
        ours = re.search(r"(?s)<body.*?>(.*)</body>", part(report, "html"))[1]
        made.set_content(f"<div>{said.replace(chr(10), '<br>')}</div><br>{frame.format(ours)}", subtype="html")
        return words(game.hand_in(made.as_bytes())[0])

    assert "IN1: hold" in reply(sheet_in(report) + ORDER)
    before = standing(game)
    assert "now stands" not in reply("Thanks!") and standing(game) == before


def test_the_password_is_in_no_stored_report_and_no_press(game, report):
    password = game.password(MON)
    game.hand_in(message(KING, f"password: {password}\npress to all: Look at this.\n\n{part(report, 'plain')}"))
    game.turn()
    (theirs,) = (letter for letter in game.letters() if letter["To"] == RED)
    assert "Look at this." in words(theirs) and password not in words(theirs) + part(theirs, "html")
    assert not [file for file in game.folder.glob("turns/*/reports/*/report.*") if password in file.read_text("utf-8")]


def test_the_link_is_encoded_and_is_left_out_with_no_address_or_no_room(game):
    view = read_view(game.latest / "reports" / MON / "report.json")

    def named(name, address="war+1&2@example.org"):
        return short_sheet(replace(view, post=replace(view.post, campaign=name)), "pass", address)

    sheet = named("Rock & Roll? 100% #1 é")
    assert re.fullmatch(r"mailto:war%2B1%262@example.org\?subject=[\w%.~-]+&body=[\w%.~-]+", sheet.link, re.ASCII)
    assert linked(sheet.link)[2] == sheet.text and "%0D%0A" in sheet.link
    assert named("war", None).link is None and named("戦" * 100).link is None


def test_the_mail_shows_close_ups_that_weigh_less_than_the_map(played, report):
    pictures = {
        each["Content-ID"]: each.get_content() for each in report.walk() if each.get_content_type() == "image/png"
    }
    assert [f"<{img['src'][4:]}>" for img in Page(part(report, "html")).all("img")] == list(pictures)
    assert all(Image.open(BytesIO(data)).width < 450 for data in pictures.values())
    assert 0 < sum(map(len, pictures.values())) < (played[0].latest / "reports" / MON / "map.png").stat().st_size


def test_an_umpires_own_templates_still_get_the_map_and_the_sheet(game):
    (game.folder / "templates").mkdir(exist_ok=True)
    (game.folder / "templates" / "mail.html").write_text('<img src="cid:{{ cid }}">')
    (game.folder / "templates" / "report.txt").write_text("{{ report.heading }}\n")
    (letter,) = game.hand_in(message(KING, f"report\npassword: {game.password(MON)}"))
    assert [each["Content-ID"] for each in letter.walk() if each["Content-ID"]] == ["<map@tuxwar.invalid>"]
    assert game.password(MON) in sheet_in(letter)
