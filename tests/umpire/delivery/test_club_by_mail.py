"""Seven commanders on three sides, by mail alone, against real servers on loopback."""

import pytest

from tests.support.playing import tuxwar
from tests.support.post import DESK, WEEKLY, enclosed, message, parsed, words
from tests.umpire.desk.test_seats import SIDES, ClubGame, at

WAR = """
couriers: {speed: 6, captured_on: 6, captured_beside_on: 6}
changes:
  commands:
    prussians:
      blucher: {name: Blücher, with: IN1}
      bulow: {name: Bülow, with: IN3, units: [IN3]}
"""
SEATS = (*SIDES, "blucher", "bulow")
LETTER = "Hold the crossroads until I come."
ORDERS = {
    (1, "ney"): "  - IN2, AR1 to Charleroi\n",
    (1, "orange"): "  - IN2, IN3 to Quatre Bras\n",
    (1, "blucher"): "  - IN1, IN2 to Quatre Bras\n",
    (1, "wellington"): f"  - hold all\npress: [{{to: blucher, text: {LETTER}}}]\n",
    (2, "ney"): "  - {attack: Quatre Bras, units: [IN2, AR1]}\n",
    (3, "napoleon"): "  - IN1 to Thuin\n",
    (4, "bulow"): "  - IN3 to Wavre\n",
    (5, "grouchy"): "  - IN3, IN4 to Charleroi\n",
    (7, "wellington"): "  - IN1 to Waterloo\n",
}


@pytest.mark.parametrize("imap", ["pymap"], indirect=True)
def test_seven_seats_play_eight_turns_with_a_captured_letter_and_a_joint_battle(tmp_path, imap, smtp):
    servers = {"address": DESK, "imap": imap.settings, "smtp": smtp.settings}
    game = ClubGame.begun(tmp_path, WAR, {seat: at(seat) for seat in SEATS}, mail=servers, deadline=WEEKLY)
    game.tick()
    readers, battles = set(), []
    for turn in range(1, 9):
        reports = {to: parsed(data) for to, data in smtp.received if b"report.json" in data}
        smtp.received.clear()
        for seat in SEATS:
            report = reports.pop(at(seat))
            if LETTER in words(report):
                readers.add(seat)
            sheet = enclosed(report, "orders.yaml").decode()
            top = [line for line in sheet.splitlines() if line.startswith(("password", "side", "command", "turn"))]
            orders = ORDERS.get((turn, seat), "  []\n")
            imap.add(message(at(seat), "\n".join([*top, "orders:", orders]), reply_to=report))
        game.tick()
        receipts = [words(parsed(data)) for _, data in smtp.received if b"report.json" not in data]
        assert len(receipts) == 7 and all("now stands" in each and "REFUSED" not in each for each in receipts)
        assert game.status["turn"] == turn + 1
        battles += [each["battle"] for each in game.log["encounters"] if each["battle"]]
    assert "ney" in readers and readers.isdisjoint({"blucher", "orange", "bulow"})
    assert (battles[0]["attackers"], sorted(battles[0]["defenders"])) == (["french"], ["anglo", "prussians"])
    smtp.received.clear()
    tuxwar("finish", game.folder)
    game.tick()
    assert sorted(to for to, _ in smtp.received) == sorted(map(at, SEATS))
    archive = game.file(enclosed(parsed(smtp.received[0][1]), "archive.zip"), "archive.zip")
    assert "Turn 8: OK, 7 sheets." in tuxwar("verify", archive).out
