"""What a seat does through its link, beside mail and cron."""

from concurrent.futures import ThreadPoolExecutor, wait

from tests.support.playing import MON, REP, CliGame, sheet_text, tuxwar
from tests.support.post import KING, RED, message, words
from tests.support.serving import serving
from tests.test_old_releases import FIXTURES, assert_whole_replay, unpacked
from tuxwar_pbem.campaign import folder
from tuxwar_pbem.umpire.online import acting
from tuxwar_pbem.umpire.turns.running import run_turn
from tuxwar_pbem.web import app

ORDERS = ["{units: IN1, move: 0709}", "{units: AR1, move: Nowhere}"]
SHEET = sheet_text(MON, 2, ORDERS)
MARCH, ATTACK = "{units: 0708, move: 0808}", "{units: 0708, move: 0808, stance: aggressive}"


def test_a_check_and_a_send_give_the_receipt_that_mail_gives(game, site):
    checked = site.ask(MON, "check", SHEET).json["receipt"]
    assert checked == tuxwar("check", game.folder, game.file(SHEET), "--json", status=1).json
    assert [each["accepted"] for each in checked["orders"]] == [True, False] and game.status["received"] == []
    (by_mail,) = game.hand_in(message(KING, game.password(MON), sheet=SHEET))[-1:]
    sent = site.ask(MON, "send", SHEET).json
    (by_link,) = game.letters()
    assert (by_link["To"], words(by_link)) == (KING, words(by_mail)) and sent["standing"] in words(by_mail)
    assert sent["receipt"] == checked == site.ask(MON, "state").json["sheet"]["receipt"]
    site.ask(REP, "send", sheet_text(REP, 2))
    game.tick()
    assert game.unit(MON, "IN1")["hex"] == "0709"
    assert_whole_replay(game.folder)


def test_a_check_opens_no_campaign_until_the_campaign_changes(game, site, monkeypatch):
    site.ask(MON, "check", SHEET)
    key, opened, real = site.key(MON), [], folder.Campaign.__init__
    monkeypatch.setattr(site, "key", lambda _: key)
    monkeypatch.setattr(folder.Campaign, "__init__", lambda *args: opened.append(real(*args)))
    assert site.ask(MON, "check", SHEET).json["receipt"]["orders"][0]["accepted"] and not opened
    tuxwar("amend", game.folder, "unit", MON, "IN1", "--cv", 0, "--reason", "Deserted")
    assert not site.ask(MON, "check", SHEET).json["receipt"]["orders"][0]["accepted"]


def test_a_send_waits_for_cron_while_checks_go_on_and_is_late_if_the_turn_ran(game, site):
    stamp, key = site.ask(MON, "state").json["stamp"], site.key(MON)
    site.key = lambda _: key
    with ThreadPoolExecutor() as pool:
        with folder.changing(game.folder) as campaign:
            sending = pool.submit(site.ask, MON, "send", SHEET, None)
            assert not wait([sending], 0.5).done and site.ask(MON, "check", SHEET).json["receipt"]
            run_turn(campaign, force=True)
            campaign.commit()
        assert sending.result().status == 409 and "Turn 2 has already been played" in sending.result().text
    assert game.status["received"] == [] and site.ask(MON, "state").json["stamp"] != stamp
    site.ask(MON, "check", SHEET, 409)


def test_a_send_that_cannot_have_the_lock_says_so(game, site, monkeypatch):
    monkeypatch.setattr(app, "LOCK_SECONDS", 0.6)
    with folder.changing(game.folder):
        assert "nothing was done" in site.ask(MON, "send", SHEET, 503).text


def test_sheets_and_their_mail_are_limited(game, site, monkeypatch):
    monkeypatch.setattr(acting, "MOST_SHEETS", 2)
    game.settle(mail={"address": "umpire@example.org", "answers_a_day": 1})
    game.letters()
    assert [site.ask(MON, "send", SHEET, None).status for _ in range(3)] == [200, 200, 400]
    assert len(game.letters()) == 1


def test_a_seat_is_not_shown_that_another_has_sent_anything(site):
    def shown():
        return [site.ask(MON, path) for path in ("", "state")]

    before = shown()
    site.ask(REP, "send", sheet_text(REP, 2, ["{special: Dig}"], "draw: yes"))
    assert shown() == before


def test_held_reports_stay_held_and_earlier_ones_can_be_read(game, site):
    game.settle(hold_reports="yes", last_turn=2)
    game.turn(monarchists=[ATTACK])
    held = site.ask(REP)
    assert "has yet to send the reports" in held.text and "Turn 2 report" not in held.text
    assert not held.data["sheet"]["open"] and held.data["replay"] == []
    site.ask(REP, "turn-2", status=404)
    assert "not open yet" in site.ask(REP, "check", sheet_text(REP, 3), 409).text
    assert "not open yet" in site.ask(REP, "send", sheet_text(REP, 3), 409).text
    site.ask(None, "release", {"turn": 3})
    assert "Turn 2 report" in (last := site.ask(REP)).text and 'href="turn-1"' in last.text and last.data["replay"]
    assert "Opening report" in (first := site.ask(REP, "turn-1")).text and not first.data["sheet"]["open"]
    assert "game is over" in site.ask(REP, "send", sheet_text(REP, 3), 409).text


def test_a_question_is_answered_only_by_its_seat_and_only_while_it_is_open(game, site):
    game.settle(choices="ask")
    game.turn(monarchists=[MARCH])
    answer = {"question": site.ask(MON).field("question"), "option": "decline"}
    assert "is paused" in (other := site.ask(REP).text) and "Your choice" not in other
    site.ask(REP, "answer", answer, 409)
    site.ask(MON, "answer", answer | {"option": "aggressive"}, 400)
    assert "already begun" in site.ask(MON, "send", SHEET, 409).text
    assert site.ask(MON, "answer", answer).json["said"][0] == "Your answer is taken."
    game.tick()
    assert game.log["encounters"][0]["battle"] is None
    site.ask(MON, "answer", answer, 409)


def test_results_that_agree_are_entered_though_a_seat_has_no_address(game, site):
    game.settle(battles="tabletop", players={MON: [], REP: [RED]})
    game.turn(monarchists=[ATTACK])
    assert "AR1" in site.ask(MON, "briefing").text and "AR1" not in site.ask(REP, "briefing").text
    ours = {"battle": site.ask(MON).field("battle"), "held": "us", "IN1": "4", "AR1": "2", "story": "A <b>hard</b> day"}
    site.ask(REP, "result", ours, 409)
    assert "AR1 began at CV 3" in site.ask(MON, "result", ours | {"AR1": "4"}, 400).text
    assert "when the other forms are in" in site.ask(MON, "result", ours).text
    theirs = {"battle": site.ask(REP).field("battle"), "held": "us", "IN1": "1", "enemy lost": "1"}
    assert "do not agree on who held" in site.ask(REP, "result", theirs).text
    assert "forms agree" in site.ask(REP, "result", theirs | {"held": "them"}).text
    game.tick()
    assert (game.unit(MON, "AR1")["cv"], game.unit(REP, "IN1")["cv"]) == (2, 1)
    assert "A &lt;b&gt;hard&lt;/b&gt; day" in site.ask(REP).text


def test_a_campaign_of_the_first_release_is_served(tmp_path):
    game = CliGame(unpacked(FIXTURES / "format-1-tux-war.tar.xz", tmp_path))
    with serving(game.folder) as site:
        turn = game.status["turn"]
        assert site.ask(MON).data["sheet"]["open"] and "Turn 1 report" in site.ask(MON, "turn-1").text
        site.ask(MON, "send", sheet_text(MON, turn))
        site.ask(None, "run", {"turn": turn, "force": True})
        assert "The truth" in site.ask(None, "log/001/umpire.html").text
    assert_whole_replay(game.folder)


def test_a_campaign_s_own_report_is_served_unless_it_has_no_body(game, site):
    (game.folder / "templates").mkdir()
    for template, shown in (("<body><h1>Our own</h1></body>", "Our own"), ("Bare", "Your forces")):
        (game.folder / "templates/report.html").write_text(template)
        assert shown in (page := site.ask(MON)).text and "s-strip" in page.text and page.data["sheet"]["open"]


def test_a_seat_that_is_added_meanwhile_has_a_link_and_no_report_from_before_it(game, site):
    game.turn()
    tuxwar("seat", "add", game.folder, MON, "duke", "--units", "AR1", "--player", "duke@example.org", "--reason", "New")
    assert [block["id"] for block in site.ask("duke").data["menu"]["blocks"]] == ["AR1"]
    site.ask("duke", "send", sheet_text(MON, 3, extra="command: duke"))
    for _ in range(2):
        tuxwar("run", game.folder, "--force")
    assert [site.ask("duke", f"turn-{turn}", status=None).status for turn in (1, 2, 3)] == [404, 404, 200]


def test_a_turn_that_the_first_release_paused_is_served(tmp_path):
    game = CliGame(unpacked(FIXTURES / "format-1-paused-club-game.tar.xz", tmp_path))
    with serving(game.folder) as site:
        pages = [site.ask(seat).text for seat in folder.reading(game.folder).head.playing]
        assert all("is paused" in page for page in pages) and any("s-urgent s-form" in page for page in pages)
        assert "is paused" in site.ask(None).text
