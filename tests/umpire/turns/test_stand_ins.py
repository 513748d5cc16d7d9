"""Bots in a live campaign."""

from tests.support.playing import MON, REP, CliGame, tuxwar
from tests.support.post import KING, WEEKLY, MailGame

SAFE = {MON: {"Bransk": ["IN-4"] * 4}, REP: {"0908": ["IN-4"]}}
"""A bot cannot win this at once."""


def test_one_person_can_play_alone_against_a_bot(tmp_path):
    game = CliGame(tmp_path / "solo", "--player", "republicans=bot", "--seed", "solo")
    assert game.status["waiting_for"] == []
    for _ in range(3):
        game.turn()
    assert game.status["waiting_for"] == [MON]
    assert game.log["plans"][REP]["forces"] and game.log["plans"][REP]["work"]
    assert "REFUSED" not in (game.latest / "umpire.txt").read_text()
    assert "side: republicans" in (game.latest / "orders/republicans-1.yaml").read_text()
    tuxwar("verify", game.folder)


def test_a_bot_stands_in_for_a_missing_player_and_answers_its_own_questions(tmp_path):
    game = MailGame.started(tmp_path, SAFE, deadline=WEEKLY | {"missing": "bot"})
    game.tick("2027-03-15T09:00Z")
    for now in ("2027-03-21", "2027-03-28"):
        game.submit(MON)
        game.tick(f"{now}T07:00Z")
    assert (game.status["turn"], game.status["paused"]) == (4, None)
    assert game.log["plans"][REP]["work"] and "a bot played it for you" in game.report(REP)


def test_run_says_that_a_bot_stood_in_and_the_other_side_is_not_told(tmp_path):
    game = MailGame.started(tmp_path, SAFE, deadline=WEEKLY | {"missing": "bot"})
    game.submit(MON, extra="draw: yes")
    assert "from republicans, so a bot stood in" in tuxwar("run", game.folder, "--force").out
    assert "draw has lapsed" in game.report(MON) and " bot " not in game.report(MON)


def test_a_side_that_offers_a_bot_a_draw_is_told_what_became_of_it(tmp_path):
    game = MailGame.started(tmp_path, SAFE, players={MON: [KING], REP: ["bot"]})
    game.submit(MON, extra="draw: yes")
    assert "stood in" not in game.turn().out
    assert "a bot never agrees to a draw" in " ".join(game.report(MON).split())


def test_a_bot_is_asked_nothing(tmp_path):
    game = MailGame.started(tmp_path, players={MON: [KING], REP: ["bot"]}, choices="ask")
    game.turn(republicans=["{units: IN1, move: 0708}"])
    assert (game.log["encounters"][0]["results"], game.status["questions"]) == ([9], [])


def test_a_battle_between_bots_never_waits_for_a_table(tmp_path):
    game = MailGame.started(tmp_path, players={MON: ["bot"], REP: ["bot"]}, battles="tabletop")
    game.turn(monarchists=["{units: 0708, move: 0908, stance: aggressive}"], republicans=[])
    assert game.log["encounters"][0]["battle"]["volleys"]
    tuxwar("verify", game.folder)


def test_a_side_goes_to_a_bot_and_back_but_is_never_shared_with_one(game):
    tuxwar("replace", game.folder, MON, "bot")
    assert game.status["waiting_for"] == [REP]
    assert "both a bot and a person" in tuxwar("replace", game.folder, MON, "bot", KING, status=1).err
    tuxwar("replace", game.folder, MON, "nobody")
    assert (game.status["waiting_for"], game.status["unsent_mail"]) == ([MON, REP], 0)
