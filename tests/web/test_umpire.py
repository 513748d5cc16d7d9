"""The umpire's link."""

import html
import re

from tests.support.playing import MON, REP, sheet_text
from tests.support.post import KING, words


def test_it_shows_who_is_missing_and_the_desk_and_runs_the_turn_once(game, site):
    site.ask(MON, "send", sheet_text(MON, 2, ["{special: Bribe <i>the mayor</i>}"]))
    page = site.ask(None)
    assert "Waiting for the Republicans" in page.text and "Bribe &lt;i&gt;the mayor" in page.text
    game.letters()
    ruling = {"item": page.field("item"), "act": "rule", "text": "He takes it."}
    site.ask(None, "desk", ruling | {"text": " "}, 400)
    site.ask(None, "desk", ruling)
    assert [(each["To"], "He takes it." in words(each)) for each in game.letters()] == [(KING, True)]
    assert "was ruled" in site.ask(None, "desk", ruling, 400).text
    assert "waiting for orders from republicans" in site.ask(None, "run", {"turn": "2", "force": "false"}, 400).text
    assert [site.ask(None, "run", {"turn": "2", "force": "true"}, None).status for _ in range(2)] == [200, 409]
    assert game.status["turn"] == 3 and 'href="log/002/umpire.html"' in site.ask(None).text
    pictures = re.findall(r'<img src="([^"]*)"', site.ask(None, "log/002/umpire.html").text)
    assert len({site.ask(None, f"log/002/{each}").body for each in pictures}) == 3
    for path in ("log/003/map.png", "log/002/reports/nobody/map.png", "log/%2e%2e/umpire.html"):
        site.ask(None, path, status=404)


def test_it_enters_a_tabletop_result(game, site):
    game.settle(battles="tabletop")
    game.turn(monarchists=["{units: 0708, move: 0808, stance: aggressive}"])
    form = html.unescape(re.search(r"<textarea[^>]*>(.*?)</textarea>", site.ask(None).text, re.DOTALL)[1])
    entered = {"place": "0808", "act": "enter", "form": re.sub(r"(republicans:\s+IN1:) 4", r"\1 1", form)}
    assert "the form, line" in site.ask(None, "battle", entered | {"form": "held: ["}, 400).text
    site.ask(None, "battle", entered | {"form": entered["form"].replace("held:", f"held: {MON}")})
    site.ask(None, "run", {"turn": 2})
    assert game.unit(REP, "IN1")["cv"] == 1
