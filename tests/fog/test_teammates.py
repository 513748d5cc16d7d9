"""Under couriers, whatever a friend does may change, and not a byte that a commander gets until word can reach him."""

from datetime import UTC, datetime
from functools import cache
from itertools import islice

import pytest
from msgspec.structs import replace

from tests.support.playing import ROOT, snapshot, tuxwar
from tests.support.post import message
from tests.support.post_road import by_mail, mail
from tests.support.teammates import as_bytes, twins
from tuxwar_pbem import Game
from tuxwar_pbem.campaign import folder
from tuxwar_pbem.engine.inputs import as_sheet
from tuxwar_pbem.fog import dispatches, views
from tuxwar_pbem.game.questions import Battles, Choices, TurnSettings
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.reports.receipt import receipt_of
from tuxwar_pbem.turn.couriers import carrying

MAPS = ROOT / "tests" / "maps"
PLACES = (str(MAPS / "long-march.yaml"), TurnSettings(Battles.TABLETOP, Choices.ASK))
HEXES = (str(MAPS / "two-corps.yaml"), TurnSettings())
GAMES = pytest.mark.parametrize(("name", "settings"), [PLACES, HEXES], ids=["places", "hexes"])


def probes(game, seat):
    """A sheet that pries into the pool, the ids, the blocks and the whereabouts of all the seat's friends."""
    rules = game.rules
    side = rules.sides[rules.seats[seat]]
    ids = [f"{code}{number}" for code in ("IN", "AR") for number in range(1, 6)]
    orders = [{"build": code, "at": city} for city in rules.map.pp for code in list(side.mix)[:2]]
    orders += [order for unit in ids for order in ({"units": unit}, {"reinforce": unit}, {"join": unit})]
    return {
        "orders": orders,
        "press": [{"to": other, "text": "Where are you?"} for other in game.seats if other != seat],
    }


def shown(history, seat, *, pry=False):
    game = replace(history.game)  # A Game keeps its Views, and a planted leak needs them made afresh.
    asked = [question for each in history.asked for question in each if getattr(question, "seat", None) == seat]
    pried = [game.options(seat), receipt_of(game.judge(seat, probes(game, seat)))] if pry and not game.over else []
    return as_bytes([game.view(seat), asked, pried])


def pairs(name, settings, seeds):
    return (pair for seed in range(seeds) for pair in twins(name, seed, 8, settings))


@cache
def some_pairs(name, settings):
    return list(islice(pairs(name, settings, 20), 30 if name == PLACES[0] else 14))


@GAMES
def test_nothing_of_a_friend_shows_before_a_courier_has_brought_it(name, settings):
    tried = some_pairs(name, settings)
    for number, (seat, one, other) in enumerate(tried):
        assert shown(one, seat, pry=number % 3 == 0) == shown(other, seat, pry=number % 3 == 0), (number, seat)
    # The pairs must be many, with news on the road for more than a turn, and dispatches coming in meanwhile.
    assert len(tried) >= 14 and any(one.past is not other.past for _, one, other in tried)
    assert sum(bool(one.game.view(seat).couriers.dispatches) for seat, one, _ in tried) > 2


def altering_the_view(change):
    def plant(monkeypatch):
        brought = views.as_brought
        monkeypatch.setattr(views, "as_brought", lambda true, *rest: change(brought(true, *rest), true))

    return plant


def tell_the_side_s_events(monkeypatch):
    monkeypatch.setattr(views, "witnessed", lambda _relay, _turn, events, _seat: events)


def tell_where_generals_are_now(monkeypatch):
    monkeypatch.setattr(dispatches, "_generals", lambda view, _heard: view.generals)


@pytest.mark.parametrize(
    "leak",
    [
        pytest.param(altering_the_view(lambda view, true: replace(view, units=true.units)), id="true blocks"),
        pytest.param(altering_the_view(lambda view, true: replace(view, supply=true.supply)), id="true supply"),
        pytest.param(altering_the_view(lambda view, true: replace(view, watched=true.watched)), id="the side's sight"),
        tell_the_side_s_events,
        tell_where_generals_are_now,
    ],
)
def test_the_property_fails_when_a_leak_is_put_in(leak, monkeypatch):
    tried = some_pairs(*PLACES)
    leak(monkeypatch)
    assert any(shown(one, seat) != shown(other, seat) for seat, one, other in tried)


def test_a_rider_who_brings_news_too_soon_is_caught(monkeypatch):
    monkeypatch.setattr(carrying._Carrying, "_dispatch_of", lambda self, rider: self._own.get(rider.sender))
    assert any(shown(one, seat) != shown(other, seat) for seat, one, other in islice(pairs(*PLACES, 4), 20))


def test_a_leak_in_the_checker_alone_is_caught(monkeypatch):
    def judge(game, seat, orders, addendum=None):
        view = game.view(seat, post=False)
        return check(replace(view, units=game.state.units[view.side]), as_sheet(view, orders))

    tried = some_pairs(*PLACES)
    monkeypatch.setattr(Game, "judge", judge)
    assert any(shown(one, seat, pry=True) != shown(other, seat, pry=True) for seat, one, other in tried)


def all_that_is_sent(parent, marshal_s_orders, *meddling):
    """Two turns by mail, in which the chief does the same whatever his marshal and the umpire do."""
    parent.mkdir()
    game = by_mail(parent, red={"Dun": ["IN-2"]}, public_setup=False)
    orders = ["{build: IN, at: Ayr}", "{reinforce: IN2}", "{units: AR2, move: Bath}", "{units: IN3}"]
    explained = []
    for turn in (1, 2):
        mail(game, "marshal", marshal_s_orders if turn == 1 else [], f"press: [{{to: chief, text: '{len(meddling)}'}}]")
        for number, text in enumerate(["status", "press to marshal: Where are you?"]):
            sent = message("chief@example.org", f"password: {game.password('chief')}\n{text}")
            game.hand_in(b"Message-ID: <%d.%d@example.org>\r\n" % (turn, number) + sent)
        mail(game, "chief", orders)
        for words in meddling if turn == 2 else ():
            tuxwar("amend", game.folder, *words.split(), "--reason", "test")
        tuxwar("run", game.folder, "--force")
        explained.append(tuxwar("explain", game.folder, "Goole", "--side", "chief").out)
    letters = [file.read_bytes() for file in sorted((game.folder / "mail/outbox").glob("*.chief.eml"))]
    return snapshot(game.latest / "reports" / "chief"), letters, explained


def test_reports_maps_receipts_errors_and_mail_do_not_change_either(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "clock", lambda: datetime(2027, 3, 15, tzinfo=UTC))
    quiet = all_that_is_sent(tmp_path / "quiet", [])
    meddling = "lose chief:marshal:1", "unit blue AR2 --cv 1", "delay chief:marshal --turns 2"
    busy = all_that_is_sent(tmp_path / "busy", ["{units: [IN2, AR2], move: Hull}"], *meddling)
    assert quiet[0].keys() >= {"report.txt", "report.html", "report.json", "map.png"} and len(quiet[1]) > 7
    assert quiet == busy
