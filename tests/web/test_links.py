"""Whom a link lets in, and where it may appear."""

import re
import zipfile

from tests.support.playing import MON, REP, sheet_text, snapshot, tuxwar
from tests.support.post import BOSS, KING, RED, message, words
from tests.support.serving import request, serving

PUBLIC = "https://club.example.org/spring"


def test_links_outlast_the_server_and_do_not_follow_from_the_seed(game, site):
    keys = [site.key(each) for each in (MON, REP, None)]
    with serving(game.folder) as again:
        assert request(again.port, f"/{keys[0]}/state").status == 200
    (game.folder / "links.key").unlink()
    assert request(site.port, f"/{keys[0]}/state").status == 404
    with serving(game.folder) as anew:
        assert len({*keys, *(anew.key(each) for each in (MON, REP, None))}) == 6


def test_replace_revokes_one_link_while_the_server_runs(game, site):
    old = {seat: site.key(seat) for seat in (MON, REP, None)}
    site.ask(MON, "state")
    assert "Nor does the old link" in tuxwar("replace", game.folder, MON, "heir@example.org").out
    for path, body in (("", None), ("state", None), ("check", "x"), ("send", sheet_text(MON, 2))):
        assert request(site.port, f"/{old[MON]}/{path}", body).status == 404
    assert game.status["received"] == [] and (site.key(REP), site.key(None)) == (old[REP], old[None])
    site.ask(MON, "state")


def test_a_link_is_mailed_only_to_its_seat_and_only_with_a_public_address(game, site):
    game.turn()
    assert not any(b"/tux-" in letter.as_bytes() for letter in game.letters())
    game.settle(public_url=PUBLIC + "/")
    game.turn(monarchists=["{special: Bribe the mayor}"])
    owners, letters = {KING: MON, RED: REP}, game.letters()
    assert {letter["To"] for letter in letters} == {KING, RED, BOSS}
    for letter in letters:
        for part in filter(None, (letter.get_body(("plain",)), letter.get_body(("html",)))):
            own = [f"{PUBLIC}/{site.key(owners[letter['To']])}/"] if letter["To"] in owners else []
            assert re.findall(r"https://club[^\s\"]*", part.get_content()) == own


def test_the_first_mail_makes_the_links_that_are_later_served(game):
    game.settle(public_url=PUBLIC)
    game.tick()
    path = re.search(r"/spring/tux-\w+/", next(words(each) for each in game.letters() if each["To"] == RED))[0]
    with serving(game.folder) as site:
        assert "for the Republicans" in request(site.port, path, Host="club.example.org").text


def test_a_link_that_a_player_pastes_reaches_nobody(game, site, tmp_path):
    game.settle(public_url=PUBLIC, choices="ask")
    link = f"{PUBLIC}/{(key := site.key(MON))}/"
    said = f'press: [{{to: all, text: "See {link}"}}, {{to: umpire, text: "{link}"}}]\nnews: ["{link}"]\n# {link}\n'
    site.ask(MON, "send", sheet_text(MON, 2, [f'{{special: "{link}"}}'], said))
    game.hand_in(message(KING, f"{game.password(MON)}\npress to republicans: Also {link}"))
    game.letters()
    tuxwar("run", game.folder, "--force")
    assert f"See {PUBLIC}/(withheld)/" in site.ask(REP).text
    tuxwar("finish", game.folder)
    tuxwar("publish", game.folder, tmp_path / "site")
    with zipfile.ZipFile(game.folder / "archive.zip") as archive:
        seen = {name: archive.read(name) for name in archive.namelist()}
    seen |= snapshot(tmp_path / "site") | {"page": site.ask(REP).body, "own page": site.ask(MON, "state").body}
    for number, letter in enumerate(each for each in game.letters() if each["To"] != KING):
        seen[f"mail {number}"] = b"".join(part.get_payload(decode=True) or b"" for part in letter.walk())
    secrets = key.encode(), (game.folder / "links.key").read_bytes().strip()
    assert [name for name, data in seen.items() if any(each in data for each in secrets)] == []
    assert "Everything replays exactly" in tuxwar("verify", game.folder / "archive.zip").out


def test_a_public_address_must_be_one_that_a_link_can_follow(game):
    game.settle(public_url="https://example.org/?game=1")
    assert "Write it as https://example.org/path" in tuxwar("status", game.folder, status=1).err
