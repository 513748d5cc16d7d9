"""A club's campaign, played by mail. `pytest THIS_FILE --basetemp DIR` leaves it in DIR/club0/marches."""

import json

import pytest

from tests.support.playing import tuxwar
from tests.support.post import BOSS, DESK, MailGame, message, parsed, words
from tests.umpire.intake.test_results import filled, form_in, quoted, text_of
from tests.umpire.publishing.test_site import published
from tests.umpire.publishing.test_site import words as shown

SCENARIO = """\
extends: standard-rules
title: The Three Valleys
diplomacy: yes
sides:
  north: {name: Northerners, mix: {IN: 6, AR: 2}}
  south: {name: Southerners, mix: {IN: 6, AR: 2}}
  east: {name: Easterners, mix: {IN: 6, AR: 2}}
deployments:
  north: {Norham: [IN-4, AR-3, IN-3]}
  south: {Midford: [IN-4, IN-2], Sutton: [AR-2]}
  east: {Eastleigh: [IN-4, AR-3, IN-2]}
victory:
  goals: [{own: [Norham, Sutton, Eastleigh]}]
map:
  places:
    Norham: {at: [200, 60], pp: 3, owner: north}
    Highmoor: {at: [400, 110]}
    Midford: {at: [210, 250], pp: 2, owner: south}
    Cold Ash: {at: [400, 280], pp: 1}
    Eastleigh: {at: [600, 240], pp: 3, owner: east}
    Sutton: {at: [220, 450], pp: 3, owner: south}
    Saltings: {at: [470, 450], pp: 1}
  links:
    - [Norham, Midford, Sutton, Saltings, Eastleigh, Highmoor, Norham]
    - [Midford, Cold Ash, Eastleigh]
"""
SIDES = ("north", "south", "east")


class Club:
    """Three players with nothing but their mail."""

    def __init__(self, folder, imap, smtp):
        (folder / "valleys.yaml").write_text(SCENARIO)
        self.game = MailGame(folder / "marches", "--scenario", folder / "valleys.yaml", "--seed", "club")
        self.imap, self.smtp = imap, smtp
        self.game.settle(
            players={side: [f"{side}@example.org"] for side in SIDES},
            umpire=BOSS,
            mail={"address": DESK, "imap": imap.settings, "smtp": smtp.settings},
            battles="tabletop",
            hold_for_rulings="yes",
        )
        self.game.tick()

    def latest(self, who, subject):
        letters = (parsed(data) for to, data in reversed(self.smtp.received) if to.startswith(who))
        return next(letter for letter in letters if subject in letter["Subject"])

    def order(self, **orders):
        for side in SIDES:
            self.imap.add(message(f"{side}@example.org", self.game.signed(side) + orders.get(side, "none") + "\n"))
        return self.game.tick().out

    def reply(self, side, letter, text):
        self.imap.add(message(f"{side}@example.org", text, f"Re: {letter['Subject']}", reply_to=letter))

    def umpire(self, command, *args):
        return tuxwar(command, self.game.folder, *args)


@pytest.mark.parametrize("imap", ["pymap"], indirect=True)
def test_three_sides_play_six_turns_with_a_battle_left_open_a_ruling_and_a_revision(tmp_path_factory, imap, smtp):
    club = Club(tmp_path_factory.mktemp("club"), imap, smtp)
    game = club.game
    assert "paused" in club.order(north="attack Midford with IN1 and AR1", east="IN1 to Cold Ash")
    club.umpire("result", "--postpone", "Midford")

    assert "is played" not in club.order(east="special: Bribe the reeve of Saltings", south="reinforce AR1")
    assert "Bribe the reeve" in words(club.latest(BOSS, "special order"))
    bribe = game.file("- {owner: Saltings, to: east}\n- {rumour: Highmoor, side: south, of: east, blocks: AR-4}")
    club.umpire("desk", "rule", 1, "He takes your silver.", "--file", bribe)
    assert "Turn 2 is played" in game.tick().out
    assert "He takes your silver." in words(club.latest("east", "Turn 2 report"))

    revised = game.file(SCENARIO + "    - [Cold Ash, Saltings]\n", "valleys.yaml")
    club.umpire("revise", revised, "--reason", "A road was left out")
    assert "Turn 3 is played" in club.order(east="IN1 to Saltings")
    assert game.unit("east", "IN1")["hex"] == "Saltings"
    assert "Turn 4 is played" in club.order(north="attack Midford with IN2")
    assert not any(each["battle"] for each in game.log["encounters"])

    north, south = (club.latest(side, "latest briefing") for side in ("north", "south"))
    assert "joined on turn 4" in words(north)
    told = "The armour forded at dawn, and rolled up his left."
    club.reply("north", north, f"{filled(form_in(north), 'us', 3, told, IN1=3)}\n\n{quoted(text_of(north))}")
    club.reply("south", south, quoted(filled(text_of(south), "them", 1, "The dice were cruel.", IN1=3, IN2=0)))
    assert "Turn 5 is played" in club.order()
    assert (game.log["owners"]["Midford"], game.unit("south", "IN2")) == ("north", None)
    assert [told in words(club.latest(side, "Turn 5 report")) for side in SIDES] == [True, True, False]
    assert "Turn 6 is played" in club.order(north="peace with the Southerners", south="peace with the Northerners")

    assert (game.status["unsent_mail"], game.status["desk"]) == (0, [])
    record = json.loads((game.folder / "turns/005/record.json").read_text())
    assert [tale["teller"] for each in record["answers"].values() for tale in each["stories"]] == ["north", "south"]
    said = club.umpire("verify").out
    assert all(part in said for part in ("A road was left out", "FALSE rumour", "silver", "the players reported"))

    assert not any(b"forded" in data for data in published(game).values())
    club.umpire("finish")
    site = published(game)
    assert f"As told by the Northerners {told} As told by the Southerners The dice" in shown(site, "battles.html")
    assert "He takes your silver." in shown(site, "turns/002/index.html")
    assert not any(b"@example.org" in data for data in site.values())
