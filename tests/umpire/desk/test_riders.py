"""The umpire's hand on the couriers, in a campaign by mail."""

import zipfile

from tests.support.playing import CliGame, tuxwar
from tests.support.post import message, words
from tests.support.post_road import by_mail, mail


def test_riders_are_listed_amended_rolled_back_and_verified(tmp_path):
    game = by_mail(tmp_path, {"speed": 3, "captured_beside_on": 6}, red={"Dun": ["IN-2"]})
    secret = f"Write to duke@example.org. My password is {game.password('chief')}"
    mail(game, "chief", [], f"press: [{{to: marshal, text: '{secret}'}}]")
    (rider,) = tuxwar("riders", game.folder, "--json").json
    assert (rider["id"], rider["due"], rider["set_out"]) == ("chief:marshal:1", 2, False)

    def amend(*words, status=0):
        return tuxwar("amend", game.folder, *words, "--reason", "A spy", status=status).words

    assert "No rider 'chief:red'" in amend("lose", "chief:red", status=1)
    assert "1 to 99 turns" in amend("delay", "chief:marshal", "--turns", "0", status=1)
    assert "is delayed by 1 turn" in amend("delay", "Chief:Marshal")
    amend("forge", "chief:marshal:1", "<b>Retreat</b>, and tell spy@example.org.")
    tuxwar("run", game.folder, "--force")
    listed = tuxwar("riders", game.folder).words
    assert "On the road: chief:marshal:1 at Ayr, due in turn 3 A FORGED letter: | <b>Retreat" in listed

    tuxwar("run", game.folder, "--force")
    amend("lose", "marshal:chief")
    tuxwar("rollback", game.folder, "--reason", "A slip")
    assert not any(rider["lost"] for rider in tuxwar("riders", game.folder, "--json").json)
    tuxwar("run", game.folder, "--force")
    for name in ("report.txt", "report.html", "report.json"):
        report = game.report("red", name)
        assert "duke@example.org" in report and game.password("chief") not in report
    assert "CAPTURED: from The Duke to Marshal Hay, written for turn 1" in game.report("red")
    assert "&lt;b&gt;Retreat" in game.report("red", "report.html")
    truth = tuxwar("explain", game.folder, "Deal").words
    assert "was CAPTURED by the Reds" in truth and "turn 2/courier/Deal/chief/marshal/of turn 1" in truth
    assert "Its courier was captured at Deal." in tuxwar("explain", game.folder, "Deal", "--side", "red").words
    assert "courier" not in tuxwar("explain", game.folder, "Deal", "--side", "chief").words.lower()

    tuxwar("finish", game.folder)
    with zipfile.ZipFile(archive := game.folder / "archive.zip") as packed:
        everything = b"".join(map(packed.read, packed.namelist()))
    assert b"Retreat" in everything and b"@example.org" not in everything
    assert game.password("chief").encode() not in everything
    for source in (game.folder, archive):
        assert "carries a FORGED letter" in tuxwar("verify", source).words


def test_a_letter_that_is_changed_on_the_road_off_the_record_fails_verify(tmp_path):
    game = by_mail(tmp_path)
    mail(game, "chief", [], "press: [{to: marshal, text: Attack}]")
    tuxwar("run", game.folder, "--force")
    record = game.latest / "record.json"
    record.write_text(record.read_text().replace('"Attack"', '"Flee"'))
    assert "letters" in tuxwar("verify", game.folder, status=1).words


def test_a_campaign_without_couriers_says_so(tmp_path):
    game = CliGame.on_ground(tmp_path, {})
    assert "has no couriers" in tuxwar("riders", game.folder, status=1).words


def test_help_warns_that_letters_go_by_courier(tmp_path):
    (answer,) = by_mail(tmp_path).hand_in(message("chief@example.org", "help"))
    assert "the enemy may capture and read them" in words(answer)
