"""A page's map, as SVG."""

import base64
import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from tests.support.playing import FIRST_TUX, MON, REP, ROOT, Table, ground
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.scene import of_view
from tuxwar_pbem.reports.served.pages import drawn

SVG = "{http://www.w3.org/2000/svg}"


def words_in(picture):
    return {element.text for element in ElementTree.fromstring(picture).iter(f"{SVG}text")}


def test_a_page_holds_its_whole_map_and_needs_no_script_or_other_file(game):
    (address,) = re.findall(r'<img src="data:image/svg\+xml;base64,([^"]*)"', game.report(MON, "report.html"))
    picture = base64.b64decode(address)
    assert {"The Tux War", "Santa Rosa", "0101", "1412", "IN1", "Monarchists (you)", "Road"} <= words_in(picture)
    ids = [each.get("id") for each in ElementTree.fromstring(picture).iter() if each.get("id")]
    assert set(re.findall(r'(?:href="|url\()([^")]*)', picture.decode())) <= {f"#{each}" for each in ids}
    assert len(ids) == len(set(ids))


def test_it_is_the_same_whatever_was_drawn_before_and_whatever_is_hidden(tmp_path):
    pictures = []
    for hidden in (["IN-4"], ["AR-2", "IN-1"]):
        table = Table(ground(tmp_path, {MON: {"0708": ["IN-4"]}, REP: {"1209": hidden}}))
        painter = Painter(table.rules)
        if hidden[1:]:
            assert "AR1" in words_in(painter.outlined(of_view(table.view(REP))))
        pictures.append(painter.outlined(of_view(table.view(MON))))
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("title", ["</text><script>a&b", "]]>'\"<!--", "a\x1b\uffff\ud800b"])
def test_a_users_words_stay_words(title):
    rules = replace(Table(FIRST_TUX).rules, title=title)
    picture = Painter(rules).blank_on_page()
    assert not list(ElementTree.fromstring(picture).iter(f"{SVG}script"))
    assert title in words_in(picture) or not title.isprintable()


def test_a_map_of_places_keeps_its_pixels():
    table = Table(ROOT / "tests/maps/sambre.yaml")
    painter, view = Painter(table.rules), table.view(next(iter(table.rules.seats)))
    assert painter.outlined(of_view(view)) is None
    assert drawn(view, painter).picture == painter.side(view)
