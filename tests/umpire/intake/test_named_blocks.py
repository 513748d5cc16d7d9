"""Orders that go by blocks' names, typed into a mail."""

from tests.support.playing import tuxwar
from tests.support.post import MailGame, message, words
from tests.turn.test_generals import SAMBRE

NEY = "ney@example.org"


def test_sentences_with_names_need_no_dash_and_talk_is_no_order(tmp_path):
    tuxwar("new", tmp_path / "sambre", "--scenario", SAMBRE, "--seed", "names", "--player", f"ney={NEY}")
    game = MailGame(tmp_path / "sambre")
    head = f"password: {game.password('ney')}\nside: french\ncommand: ney\nturn: 1\norders:\n"
    orders = "Cuirassiers to Thuin\n\ngive I Corps to Grouchy\n\njoin AR1\n\nGive my regards to Grouchy\n"
    (receipt,) = game.hand_in(message(NEY, head + orders))
    assert "Orders of Marshal Ney of the French for turn 1: 3 accepted, 0 refused" in words(receipt)
    assert "regards" not in words(receipt)
