"""The second scenario, played by mail as a club would."""

import re

from tests.support.playing import FIRST_BRONZE, tuxwar
from tests.support.post import BOSS, DESK, MailGame, enclosed, message, words

RIVALS = ("arvans", "meruvians", "sarkans")
SIDES = (*RIVALS, "thessids")


def club(parent):
    players = [word for side in SIDES for word in ("--player", f"{side}={side}@example.org")]
    game = MailGame(parent / "spring", "--scenario", FIRST_BRONZE, "--seed", "club night", *players)
    game.settle(umpire=BOSS, mail={"address": DESK})
    game.tick()
    return game


def march_on_the_middle(game):
    for side in RIVALS:
        game.hand_in(message(f"{side}@example.org", sheet=game.signed(side, ["{units: HO1, move: Kassiter}"])))
    news = 'news: ["Tin is dear this year."]'
    game.hand_in(message("thessids@example.org", game.signed("thessids", ["{ally: arvans}"], news)))
    game.tick()


def test_an_asked_choice_a_three_sided_meeting_and_a_tabletop_result(tmp_path):
    game = club(tmp_path)
    march_on_the_middle(game)
    to_the_bystander, choices, results = [], 0, 0
    while game.status["questions"]:
        letters = game.letters()
        to_the_bystander += [words(letter) for letter in letters if letter["To"] == "thessids@example.org"]
        for letter in letters:
            if "your choice is needed" in letter["Subject"]:
                answer = "aggressive" if "* aggressive" in words(letter) else "fight"
                assert "answer is taken" in words(*game.hand_in(message(letter["To"], answer, reply_to=letter)))
                choices += 1
            elif letter["To"] == BOSS:
                name = next(part.get_filename() for part in letter.walk() if "result" in part.get_filename(""))
                form = enclosed(letter, name).decode()
                winner, loser = re.findall(r"^  (\w+):$", form, re.MULTILINE)
                form = re.sub(rf"({loser}:\s+HO1:) 4", r"\1 1", form.replace("held:", f"held: {winner}"))
                tuxwar("result", game.folder, game.file(form))
                results += 1
        game.tick()

    assert choices >= 2 and results == 2
    met = game.log["encounters"]
    assert {each["hex"] for each in met} == {"0705"} and {side for each in met for side in each["intel"]} == set(RIVALS)
    assert game.log["owners"]["Kassiter"] == winner
    assert sorted(game.unit(side, "HO1")["cv"] for side in RIVALS) == [1, 1, 4]
    assert to_the_bystander == ["Turn 1 has begun, and is paused. Nothing is needed from you now."]
    assert all("Tin is dear this year." in game.report(side) for side in SIDES)
    assert ["offer you an alliance" in game.report(side) for side in RIVALS] == [True, False, False]
    assert "Battle" not in game.report("thessids")
    tuxwar("verify", game.folder)
    tuxwar("finish", game.folder)
    assert "Turn 1: OK, 4 sheets" in tuxwar("verify", game.folder / "archive.zip").out


def test_the_game_goes_on_without_a_side_that_resigns(tmp_path):
    game = club(tmp_path)
    game.hand_in(message("sarkans@example.org", f"resign\n{game.password('sarkans')}"))
    game.turn()
    assert game.status["waiting_for"] == ["arvans", "meruvians", "thessids"]
    assert (game.log["owners"]["Sarkand"], game.unit("sarkans", "HO1")) == (None, None)
    assert "The Sarkans resigned" in game.report("arvans") and "You have left the game" in game.report("sarkans")
    assert "over for your side" in words(*game.hand_in(message("sarkans@example.org", sheet=game.signed("sarkans"))))
    game.turn()
    tuxwar("verify", game.folder)
