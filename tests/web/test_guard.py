"""Requests that are refused, and what a refusal may say."""

import re

import pytest

from tests.support.playing import MON, REP, sheet_text, snapshot
from tests.support.serving import request
from tuxwar_pbem.web.app import MOST_BODY

SHEET = sheet_text(MON, 2)


def test_other_sites_other_hosts_and_other_seats_change_nothing(game, site):
    before, here = snapshot(game.folder), f"127.0.0.1:{site.port}"
    for headers in (
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Mode": "navigate"},
        {"Sec_Fetch_Site": "same-site", "Origin": f"http://{here}"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "other.example@localhost"},
    ):
        site.ask(MON, "send", SHEET, 403, **headers)
    site.ask(MON, "state", status=403, Sec_Fetch_Site="cross-site", Sec_Fetch_Mode="no-cors")
    site.ask(MON, "", status=403, Sec_Fetch_Site="cross-site", Sec_Fetch_Mode="navigate", Sec_Fetch_Dest="iframe")
    site.ask(REP, "send", SHEET, 400)
    site.ask(None, "send", SHEET, 404)
    site.ask(MON, "send", status=404)
    for path, body in (("run", {"turn": 2, "force": True}), ("take-back", {"turn": 1}), ("leave-to-bot", {"turn": 2})):
        site.ask(MON, path, body, 404)
    for path in ("log/opening/umpire.html", "log/opening/map.png", "../secrets.json", "turn-2", "turn-" + "9" * 5000):
        site.ask(MON, path, status=404)
    assert snapshot(game.folder) == before and site.complaints == []
    site.ask(MON, "send", SHEET, Origin=f"http://{here}")


def test_a_link_may_be_followed_from_webmail_and_through_a_proxy(game, site):
    site.ask(MON, "rules", Sec_Fetch_Site="cross-site", Sec_Fetch_Mode="navigate", Sec_Fetch_Dest="document")
    site.ask(MON, "state", status=403, Host="club.example.org")
    game.settle(public_url="https://Club.example.org:443/games/spring")
    for host in ("club.example.org", "localhost"):
        for path in ("", "/games/spring"):
            sent = request(
                site.port, f"{path}/{site.key(MON)}/check", SHEET, Host=host, Origin="https://club.example.org"
            )
            assert sent.status == 200
    assert request(site.port, f"/{site.key(MON)}").headers["location"] == f"{site.key(MON)}/"


def test_a_body_over_the_limit_is_refused_whether_or_not_it_says_so(game, site):
    site.ask(MON, "send", b"", 413, Content_Length=str(10**12))
    site.ask(MON, "send", iter([b"#" * MOST_BODY, b"#"]), 413)
    assert game.status["received"] == []


@pytest.mark.parametrize("body", [b"", b"\xff\xfe", b"[" * 100_000, b"null", b'{"question": 1}', b'{"battle": []}'])
def test_nonsense_is_refused_in_words(site, body):
    for seat, paths in ((MON, ("check", "send", "answer", "result")), (None, ("desk", "run", "release", "battle"))):
        assert all(site.ask(seat, path, body, 400).json["error"] for path in paths)


def test_every_response_keeps_the_link_from_referrers_caches_and_foreign_scripts(site):
    wrong = [request(site.port, path) for path in ("/", "/favicon.ico", f"/tux-{'a' * 32}/", f"/{site.key(MON)[:-1]}/")]
    assert [each.status for each in wrong] == [404] * 4 and len({each.body for each in wrong}) == 1
    for reply in (
        *wrong,
        site.ask(MON),
        site.ask(None),
        site.ask(MON, "check", "", 400),
        site.ask(MON, "x", status=404),
    ):
        assert (reply.headers["referrer-policy"], reply.headers["cache-control"]) == ("no-referrer", "no-store")
        assert re.match(r"default-src 'none'; script-src( 'sha256-\S+')+;", reply.headers["content-security-policy"])
        assert b"tux-" not in reply.body.replace(b"tux-war", b"")


def test_a_fault_in_the_campaign_is_told_to_the_umpire_and_not_to_a_seat(game, site):
    key = site.key(MON)
    (game.folder / "templates").mkdir()
    (game.folder / "templates/receipt.txt").write_text("{{ nothing.there }}")
    failed = site.ask(MON, "send", SHEET, 500)
    assert "no fault of yours" in failed.text and "receipt.txt" not in failed.text and game.status["received"] == []
    (game.folder / "campaign.yaml").write_text("players: {republicans: [secret plan]}")
    failed = request(site.port, f"/{key}/")
    assert failed.status == 500 and "secret" not in failed.text and "campaign.yaml" not in failed.text
    first, second = site.complaints
    assert "receipt.txt" in first and "campaign.yaml" in second and key not in first + second
