"""Whatever one side cannot know may change, and not a byte of what it is sent changes with it."""

import shutil
from datetime import UTC, datetime
from itertools import islice

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.place_maps import MARCHES, WALLS
from tests.support.playing import MON, REP, Table, ground, snapshot, tuxwar
from tests.support.post import DESK, MailGame, message
from tests.support.twins import twins
from tuxwar_pbem.bots.writing import sheet_text
from tuxwar_pbem.campaign import folder
from tuxwar_pbem.fog import battles, views
from tuxwar_pbem.game import intel, news
from tuxwar_pbem.game.questions import Battles, Choices, TurnSettings
from tuxwar_pbem.reports.mail.message import Email
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.delivery.report_files import open_next_turn, write_reports

TWO_SIDES = ("tux-war", TurnSettings())
FOUR_SIDES_WITH_PAUSES = ("bronze-sea", TurnSettings(Battles.TABLETOP, Choices.ASK))
PLACES_WITH_PAUSES = (MARCHES, TurnSettings(Battles.TABLETOP, Choices.ASK))
GAMES = pytest.mark.parametrize(
    ("name", "options"), [TWO_SIDES, FOUR_SIDES_WITH_PAUSES, PLACES_WITH_PAUSES], ids=["two", "four", "places"]
)


def shown(turn, side):
    asked = [each for asks in turn.rounds for q in asks for each in getattr(q, "briefings", [q]) if each.side == side]
    return msgspec.json.encode([turn.view(side), asked])


def pairs(name, options, seeds):
    return (pair for seed in seeds for pair in twins(name, seed, 12, options))


@GAMES
def test_a_view_does_not_change_with_what_its_side_cannot_know(name, options):
    tried = list(islice(pairs(name, options, range(50)), 120))
    for side, turn, twin in tried:
        assert shown(turn, side) == shown(twin, side), (turn.seed, turn.after.turn, side)
    # The pairs must be many, and have fighting in them, for that to mean anything.
    assert len(tried) == 120
    assert sum(any(met.battle for met in turn.view(side).encounters) for side, turn, _ in tried) > 2


def test_nor_does_it_at_a_siege():
    tried = list(islice(pairs(WALLS, TurnSettings(), range(60)), 200))
    for side, turn, twin in tried:
        assert shown(turn, side) == shown(twin, side), (turn.seed, turn.after.turn, side)
    assert sum(bool(turn.after.world.sieges) for _, turn, _ in tried) > 5


def tell_the_strength_of_a_contact(monkeypatch):
    describe = intel.describe
    monkeypatch.setattr(intel, "describe", lambda *args: replace(describe(*args), blocks=intel.faces(args[0], args[5])))


def show_enemy_ids_in_battle(monkeypatch):
    monkeypatch.setattr(battles, "_battle", lambda _rules, battle, _side: battle)


def tell_everyone_s_events(monkeypatch):
    monkeypatch.setattr(views, "Public", news.Event)


@pytest.mark.parametrize("leak", [tell_the_strength_of_a_contact, show_enemy_ids_in_battle, tell_everyone_s_events])
def test_the_property_fails_when_a_leak_is_put_in(leak, monkeypatch):
    leak(monkeypatch)
    assert any(shown(turn, side) != shown(twin, side) for side, turn, twin in pairs(*TWO_SIDES, range(8)))


def all_that_is_sent(blank, parent, turn, side):
    """Play one turn of a real campaign from a position, and return every byte that the side gets."""
    game = MailGame(shutil.copytree(blank, parent / "spring"))
    with folder.changing(game.folder) as campaign:
        open_next_turn(campaign, replace(campaign.record(), state=turn.before))
        write_reports(campaign)
        campaign.commit()
    for other, sheet in turn.sheets.items():
        if other != side:
            tuxwar("submit", game.folder, game.file(sheet_text(sheet)), status=None)
    mine = f"password: {game.password(side)}\n{sheet_text(turn.sheets[side])}"
    bad = game.signed(side, ["{units: IN88, move: Nowhere}", "{units: IN-4}"])
    for number, text in enumerate(["status", "side: [", bad, mine]):
        sent = message(f"{side}@example.org", sheet=text) if number else message(f"{side}@example.org", text)
        game.hand_in(b"Message-ID: <%d@example.org>\r\n" % number + sent)
    receipt = tuxwar("check", game.folder, game.file(mine), "--json").out
    tuxwar("run", game.folder)
    while asked := game.status["questions"]:
        tuxwar(
            *(["run", game.folder, "--force"] if asked[0]["side"] else ["result", game.folder, "--automatic", "all"])
        )
    letters = [file.read_bytes() for file in sorted((game.folder / "mail/outbox").glob(f"*.{side}.eml"))]
    hexes = [met.hex for met in turn.view(side).encounters]
    explained = [tuxwar("explain", game.folder, place, "--side", side).out for place in hexes]
    return snapshot(game.latest / "reports" / side), letters, receipt, explained


def sent_twice(tmp_path, monkeypatch, name, options):
    """Yield what a side is sent in each of two twins, for turns in which it has an encounter."""
    monkeypatch.setattr(folder, "clock", lambda: datetime(2027, 3, 15, tzinfo=UTC))
    eventful = (
        pair
        for pair in pairs(name, options, range(20))
        if pair[1].view(pair[0]).encounters and not pair[1].after.world.ending
    )
    for number, (side, turn, twin) in enumerate(eventful):
        blank = MailGame(tmp_path / str(number) / "spring", "--scenario", name, "--seed", turn.seed)
        players = {each: [f"{each}@example.org"] for each in turn.rules.players}
        blank.settle(
            players=players, mail={"address": DESK}, battles=str(options.battles), choices=str(options.choices)
        )
        tuxwar("send", blank.folder)
        yield [
            all_that_is_sent(blank.folder, tmp_path / f"{number}{n}", each, side) for n, each in enumerate((turn, twin))
        ]


@GAMES
def test_reports_maps_receipts_errors_and_mail_do_not_change_either(tmp_path, monkeypatch, name, options):
    tried = list(islice(sent_twice(tmp_path, monkeypatch, name, options), 2))
    for one, other in tried:
        assert (
            one[0].keys() >= {"report.txt", "report.html", "report.json", "map.png", "orders.yaml"} and len(one[1]) > 4
        )
        assert one == other
    assert len(tried) == 2


def test_a_leak_in_the_mail_alone_is_caught(tmp_path, monkeypatch):
    write = mailing.write

    def leaky(campaign, seat, to, email):
        strength = sum(unit.cv for units in campaign.record().state.units.values() for unit in units)
        return write(campaign, seat, to, Email(email.kind, f"{email.subject} ({strength})", email.text))

    monkeypatch.setattr(mailing, "write", leaky)
    assert any(one != other for one, other in islice(sent_twice(tmp_path, monkeypatch, *TWO_SIDES), 3))


def test_an_encounter_tells_no_more_than_its_level(tmp_path):
    """At `limited`, neither the exact strength, nor the types, nor the stance may show."""
    seen = set()
    for blocks, stance in [
        (["IN-3", "IN-2"], "defensive"),
        (["MA-2", "IN-4"], "defensive"),
        (["IN-4", "IN-3"], "peacetime"),
    ]:
        sides = {MON: {"0708": ["IN-4"]}, REP: {"0808": [block.replace("MA", "MT") for block in blocks]}}
        table = Table(ground(tmp_path, sides))
        table.play(monarchists=["{units: IN1, move: 0808}"], republicans=[f"{{units: 0808, stance: {stance}}}"])
        assert table.view(MON).encounters[0].enemy.level == "limited"
        seen.add(msgspec.json.encode(table.view(MON)))
    assert len(seen) == 1
