"""Commands as seats of a campaign: their mail, their deadlines, and their coming and going."""

import json
from datetime import datetime, timedelta

import pytest

from tests.support.playing import MON, ROOT, tuxwar
from tests.support.post import BOSS, DESK, KING, WEEKLY, MailGame, message, words

SAMBRE = ROOT / "tests" / "maps" / "sambre.yaml"
SIDES = {"napoleon": "french", "ney": "french", "grouchy": "french", "wellington": "anglo", "orange": "anglo"}


def at(seat):
    return f"{seat}@example.org"


class ClubGame(MailGame):
    @classmethod
    def begun(cls, parent, extra="", players=None, **settings):
        (parent / "war.yaml").write_text(f"extends: {json.dumps(str(SAMBRE))}\n{extra}")
        players = players or {seat: at(seat) for seat in (*SIDES, "prussians")}
        flags = [f"--player={seat}={address}" for seat, address in players.items()]
        game = cls(parent / "spring", "--scenario", parent / "war.yaml", "--seed", "club", *flags)
        game.settle(**{"umpire": BOSS, "mail": {"address": DESK}} | settings)
        return game

    def signed(self, seat, orders=(), extra="", turn=None):
        text = super().signed(seat, orders, extra, turn)
        return text.replace(f"side: {seat}\n", f"side: {SIDES[seat]}\ncommand: {seat}\n") if seat in SIDES else text

    def send(self, seat, orders=(), extra=""):
        return self.hand_in(message(at(seat), sheet=self.signed(seat, orders, extra)))

    def ask(self, seat, text):
        return self.hand_in(message(at(seat), f"password: {self.password(seat)}\n\n{text}", "Hello"))

    def run(self):
        self.letters()
        tuxwar("run", self.folder, "--force")
        return {letter["To"].partition("@")[0]: letter for letter in self.letters()}

    def seat(self, verb, *more, status=0):
        self.letters()
        return tuxwar("seat", verb, self.folder, *more, "--reason", "Club news", status=status)


@pytest.fixture
def game(tmp_path):
    return ClubGame.begun(tmp_path)


def test_each_command_has_its_own_welcome_sheet_and_report(game):
    welcome = next(letter for letter in game.letters() if letter["To"] == at("ney"))
    assert "you are Marshal Ney, of the French" in welcome["Subject"] and "for you is Napoleon" in words(welcome)
    assert game.password("ney") in words(welcome) and game.password("napoleon") not in words(welcome)
    game.send("napoleon", ["IN1 to Thuin"])
    (receipt,) = game.hand_in(
        message(at("ney"), game.signed("ney", ["IN2 to Philippeville"]).replace("command: ney\n", ""))
    )
    assert receipt["To"] == at("ney") and "now stands" in words(receipt)
    (refusal,) = game.hand_in(message(at("ney"), sheet=game.signed("napoleon")))
    assert "Mend its `command` line" in words(refusal)
    assert game.status["received"] == ["napoleon", "ney"] and game.status["commands"]["anglo"] == [
        "wellington",
        "orange",
    ]
    assert "Only Napoleon can" in words(*game.ask("ney", "draw"))
    assert "to Marshal Ney and the Prussians" in words(*game.ask("orange", "press to ney, prussians: Good morning."))
    assert "will pass to Napoleon" in words(*game.ask("grouchy", "resign"))
    reports = game.run()
    assert [game.unit("french", unit)["hex"] for unit in ("IN1", "IN2")] == ["Thuin", "Philippeville"]
    assert [seat for seat, letter in reports.items() if "Good morning" in words(letter)] == ["ney", "prussians"]
    assert "grouchy" in reports and "grouchy" not in game.run() and not game.status["over"]
    game.seat("add", "french", "grouchy", "--units", "IN3", "--player", "new@example.org")
    assert [letter["To"] for letter in game.letters()] == [
        at("napoleon"),
        at("ney"),
        at("new"),
    ] and "grouchy" in game.status["waiting_for"]
    assert "Name napoleon, ney or grouchy" in tuxwar("replace", game.folder, "french", "bot", status=1).words
    tuxwar("verify", game.folder)


def test_one_player_holds_several_seats_and_bots_hold_the_rest(tmp_path):
    game = ClubGame.begun(tmp_path, players={"french": KING, "grouchy": "bot", "anglo": "bot", "prussians": "bot"})
    sheets = [game.signed("napoleon", ["IN1 to Thuin"]), game.signed("ney", ["IN2 to Thuin"])]
    assert len(game.hand_in(message(KING, sheet=sheets))) == 2 and game.status["waiting_for"] == []
    game.run()
    assert {game.unit("french", unit)["hex"] for unit in ("IN1", "IN2")} == {"Thuin"}
    assert len(list((game.latest / "orders").iterdir())) == 6


@pytest.mark.parametrize("missing", ["hold", "wait"])
def test_a_silent_commander_stalls_nobody(tmp_path, missing):
    players = {"french": "bot", "anglo": "bot", "prussians": at("prussians"), "ney": at("ney")}
    game = ClubGame.begun(tmp_path, players=players, deadline=WEEKLY | {"missing": missing})
    game.tick("2027-01-04T10:00Z")
    for _ in range(2):
        if "prussians" in game.status["waiting_for"]:
            game.send("prussians")
        game.tick((datetime.fromisoformat(game.status["deadline"]) + timedelta(hours=13)).isoformat())
    status = game.status
    assert (status["turn"], status["paused"], status["silent"]) == (3 if missing == "hold" else 2, None, {"ney": 2})
    assert any("tuxwar seat fold" in words(letter) for letter in game.letters() if letter["To"] == BOSS)


def test_seats_come_and_go_and_are_replayed_and_rolled_back(tmp_path):
    game = ClubGame.begun(tmp_path, "couriers: {speed: 2}")
    game.run()
    game.send("prussians", ["IN1 to Ligny", "IN3 to Wavre"])
    game.send("ney", ["IN2 to Thuin"])
    game.seat("add", "prussians", "bulow", "--units", "IN3", "--cities", "Liege", "--player", at("bulow"))
    sent = {letter["To"]: words(letter) for letter in game.letters()}
    assert sent.keys() == {at("prussians"), at("bulow")} and "is now refused" in sent[at("prussians")]
    game.seat("fold", "ney")
    sent = {letter["To"]: words(letter) for letter in game.letters()}
    assert (
        "sends no more orders" in sent[at("ney")]
        and "IN2" in sent[at("napoleon")].partition("Not now ordered:")[2][:60]
    )
    tuxwar("replace", game.folder, "orange", "bot")
    game.send("napoleon", ["IN2 to Thuin"])
    game.send("bulow", ["IN3 to Namur"])
    reports = game.run()
    assert "ney" not in reports and "Bulow takes a command" in words(reports["wellington"])
    assert "IN3" not in next(part for part in words(reports["wellington"]).split(". ") if "Bulow takes" in part)
    assert [game.unit(*unit)["hex"] for unit in (("french", "IN2"), ("prussians", "IN1"))] == ["Thuin", "Ligny"]
    file = game.file((tmp_path / "war.yaml").read_text() + "\ntitle: The Meuse\n", "new.yaml")
    shown = tuxwar("revise", game.folder, file, "--reason", "A better title").words
    assert "did to bulow and ney stands" in shown and "takes a command" not in shown
    assert "Handed over before this turn: orange, to a bot" in tuxwar("verify", game.folder).out
    game.letters()
    tuxwar("rollback", game.folder, "--to", 1, "--reason", "From the top")
    sent = {letter["To"]: words(letter) for letter in game.letters()}
    assert game.password("ney") in sent[at("ney")] and "before you joined" in sent[at("bulow")]
    game.run()
    tuxwar("verify", game.folder)


def test_a_seat_that_cannot_be_is_refused_and_the_settings_may_name_a_side(game):
    for *given, said in (
        ("fold", "napoleon", "has no chief"),
        ("add", "french", "orange", "orange is a seat already"),
        ("add", "french", "soult", "--name", "Orange", "could be taken for orange"),
        ("add", "french", "../up", "will not do as a command's key"),
        ("add", "french", "soult", "--units", "IN9", "is not one block of french"),
    ):
        assert said in game.seat(*given, status=1).words
    game.settle(players={"french": ["bot"], "ney": [at("ney")]})
    assert game.status["bots"] == ["napoleon", "grouchy"]


def test_questions_and_briefings_go_to_the_commands_in_the_fight(tmp_path):
    game = ClubGame.begun(tmp_path, battles="tabletop", choices="ask")
    for unit in ("IN2", "IN3"):
        tuxwar("amend", game.folder, "unit", "french", unit, "--at", "Thuin", "--reason", "A head start")
    game.send("ney", ["{units: [IN2], move: Nivelles, stance: cautious}"])
    game.send("grouchy", ["{units: [IN3], move: Nivelles, stance: cautious}"])
    game.run()
    while asked := [each["side"] for each in game.status["questions"] if each["side"]]:
        assert asked[0] in ("ney", "grouchy", "orange")
        (question,) = [
            q
            for q in json.loads((game.folder / "head.json").read_text())["pause"]["questions"]
            if q["command"] == asked[0]
        ]
        game.ask(asked[0], "fight" if "fight" in question["options"] else question["standing"])
        letters = game.run()
    assert {seat for seat, letter in letters.items() if "attle" in letter["Subject"]} == {
        "ney",
        "grouchy",
        "orange",
        "boss",
    }


def test_two_who_share_a_seat_are_both_told_what_was_lost(tmp_path):
    game = MailGame.started(tmp_path, players={MON: [KING, at("queen")]})
    game.hand_in(message(KING, sheet=game.signed(MON, ["IN1 to 0608", "hold AR1"])))
    receipts = game.hand_in(message(at("queen"), sheet=game.signed(MON, ["hold AR1"])))
    assert [letter["To"] for letter in receipts] == [KING, at("queen")]
    for text in map(words, receipts):
        assert f"in place of that of {KING}" in text and text.count("LOST:") == 1 and "LOST: IN1" in text
    assert "LOST" not in words(game.hand_in(message(at("queen"), sheet=game.signed(MON)))[0])
    assert "commands" not in game.status


def test_a_chief_takes_over_a_folded_commands_battle_and_special_order(tmp_path):
    game = ClubGame.begun(tmp_path, battles="tabletop")
    tuxwar("amend", game.folder, "unit", "french", "IN2", "--at", "Thuin", "--reason", "A head start")
    game.send("ney", ["{attack: Nivelles, units: [IN2]}", "{special: Spread rumours}"])
    game.run()
    tuxwar("result", game.folder, "--postpone", "all")
    game.send("ney", ["{special: Dig in}"])
    game.seat("fold", "ney")
    assert [letter["To"] for letter in game.letters() if "briefing" in letter["Subject"]] == [at("napoleon")]
    desk = tuxwar("desk", game.folder, "--json").json
    assert [(item["seat"], item["text"]) for item in desk] == [("napoleon", "Spread rumours")]
