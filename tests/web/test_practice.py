"""A game against bots."""

import pytest

from tests.support.playing import MON, REP, sheet_text
from tests.support.serving import serving
from tests.test_old_releases import assert_whole_replay

MARCH = sheet_text(MON, 2, ["{units: 0708, move: 0808}"])


@pytest.fixture
def site(game):
    game.settle(players={MON: [], REP: ["bot"]})
    with serving(game.folder, MON) as served:
        yield served


def test_send_plays_the_turn_and_taking_it_back_gives_the_same_page_and_the_same_turn(game, site):
    for other in (REP, None):
        site.ask(other, status=404)
    game.settle(battles="tabletop", hold_reports="yes")
    before = site.ask(MON).text
    site.ask(MON, "take-back", {"turn": 1}, 409)
    site.ask(MON, "send", MARCH)
    played = game.log
    assert game.status["turn"] == 3 and "Take back turn 2" in site.ask(MON).text
    site.ask(MON, "send", MARCH, 409)
    assert [site.ask(MON, "take-back", {"turn": 2}, None).status for _ in range(2)] == [200, 409]
    assert site.ask(MON).text == before
    site.ask(MON, "send", MARCH)
    assert game.log == played
    assert_whole_replay(game.folder)


def test_a_paused_turn_goes_on_with_the_answer_or_is_taken_back(game, site):
    game.settle(choices="ask")
    game.submit(REP)
    site.ask(MON, "send", MARCH)
    site.ask(MON, "take-back", {"turn": 2})
    assert site.ask(MON).data["sheet"]["open"]
    site.ask(MON, "send", MARCH)
    site.ask(MON, "answer", {"question": site.ask(MON).field("question"), "option": "fight"})
    assert game.status["turn"] == 3 and game.log["encounters"][0]["battle"]


def test_the_turn_that_ended_the_game_can_be_taken_back(game, site):
    site.ask(MON, "send", sheet_text(MON, 2, extra="resign: yes"))
    assert "Your game is over" in (page := site.ask(MON)).text and not page.data["sheet"]["open"]
    site.ask(MON, "take-back", {"turn": 2})
    site.ask(MON, "send", sheet_text(MON, 2))
    assert (game.status["turn"], game.status["over"]) == (3, False)
