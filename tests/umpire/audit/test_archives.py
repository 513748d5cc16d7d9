"""An honest archive always verifies and holds no secret. A forged or outsized one fails, quickly and clearly."""

import hashlib
import json
import shutil
import struct
import zipfile

import pytest

from tests.campaign.test_faults import TINY
from tests.support.playing import MON, REP, CliGame, sheet_text, tuxwar
from tuxwar_pbem.campaign.folder import changing, reading
from tuxwar_pbem.umpire.audit import evidence
from tuxwar_pbem.umpire.audit.public_sheets import public_sheet
from tuxwar_pbem.umpire.intake import sheets

TOWNS = '{Oak Ridge: 0201, Castle: 0301, "Fort@Sea.Point": 0401, Address: 0501}'
LINE = TINY.replace('". . ."', f'". . . . . . .", towns: {TOWNS}').replace("0301, pp", "0701, pp")
ROUTE = "{units: IN1, move: [Oak Ridge, Castle, 0401]}"
LAST = "turns/002/record.json"


def started(parent):
    (parent / "line.yaml").write_text(LINE)
    return CliGame(parent / "spring", "--scenario", parent / "line.yaml", "--seed", "x")


def unpacked(game):
    with zipfile.ZipFile(game.folder / "archive.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def finished(game):
    tuxwar("run", game.folder, "--force")
    tuxwar("finish", game.folder)
    tuxwar("verify", game.folder)
    tuxwar("verify", game.folder / "archive.zip")
    return unpacked(game)


def packed(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


@pytest.fixture
def game(tmp_path):
    return started(tmp_path)


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    game = started(tmp_path_factory.mktemp("honest"))
    game.turn()
    game.submit(MON, ["{units: IN1, move: Castle}"])
    game.submit(MON, [ROUTE])
    game.submit(REP, ["{units: IN1, move: Nowhere}"], status=None)
    return finished(game)


@pytest.mark.parametrize("order", [ROUTE, "{units: IN1, move: Fort@Sea.Point}"])
def test_words_that_only_look_like_secrets_stay_and_the_sheet_has_its_receipt_s_hash(game, order):
    password = reading(game.folder).secrets.passwords[MON]
    extra = f'password: hunter2\nnews: "north river bridge (0412), {password.upper()}, king@example.org"\n'
    receipt = game.submit(MON, [order], extra).out
    files = finished(game)
    sheet, everything = files["turns/001/orders/monarchists-1.yaml"], b"".join(files.values()).decode().lower()
    assert order.encode() in sheet and b"north river bridge (0412)" in sheet
    assert hashlib.sha256(sheet).hexdigest() in receipt
    assert not [secret for secret in ("hunter2", password, "king@") if secret in everything]


@pytest.mark.parametrize(
    "order",
    [
        "{units: IN1, move: Castle, stance: aggres@si.ve}",
        "{units: IN1, move: king@example.org}",
        "{king@example.org: 1, red@example.org: 2}",
    ],
)
def test_striking_out_never_changes_what_a_sheet_orders(game, order):
    game.submit(MON, [order], "# From king@example.org\n", status=None)
    assert b"@example.org" not in b"".join(finished(game).values())


@pytest.mark.parametrize(
    ("written", "public"),
    [
        ("Password : it's, a#1 secret  # mine", "Password : (withheld)  # mine"),
        ("password: 'it''s'", "password: '(withheld)'"),
        ('{"side": "x", "password": "a b", "turn": 1}', '{"side": "x", "password": "(withheld)", "turn": 1}'),
        ("{side: x, password: a b, turn: 1}", "{side: x, password: (withheld), turn: 1}"),
        ("password: >\n  sesame\nturn: 1", "password: >\n  (withheld)\nturn: 1"),
        ("  password:\n  turn: 1", "  password:\n  turn: 1"),
        ("# password: oak-fox-elder-0001\nnews: OakFoxElder0001", "# password: (withheld)\nnews: (withheld)"),
    ],
)
def test_a_password_line_is_struck_however_it_is_written(written, public):
    assert public_sheet(written.encode(), issued=()).decode() == public


def test_a_line_of_a_great_many_password_keys_is_struck_in_one_pass():
    line = b",password: #" * 80_000
    assert public_sheet(line, issued=()) == line


@pytest.mark.parametrize("password", ["oak-fox-elder-0001", "hunter2"])
@pytest.mark.parametrize("orders", [[], [ROUTE]])
def test_a_sheet_that_was_hashed_by_shape_is_played_and_verifies(game, monkeypatch, password, orders):
    with monkeypatch.context() as patch:
        patch.setattr(sheets, "sheet_hash", lambda data, *_: hashlib.sha256(public_sheet(data)).hexdigest())
        game.submit(MON, orders, f"password: {password}\n")
    game.submit(REP, extra='news: "They had oak fox elder 0001"\n' * ("-" in password))
    everything = b"".join(finished(game).values())
    assert password.encode() not in everything and b"oak fox elder" not in everything


@pytest.mark.parametrize(("letter", "encoding"), [("é", "cp1252"), ("€", "cp1252"), ("\u0958", "utf-16")])
def test_a_legal_sheet_that_grows_as_utf_8_verifies(game, letter, encoding):
    padding = f"# {letter * 997}\n" * (500 if encoding == "utf-16" else 584)
    tuxwar("submit", game.folder, game.file((sheet_text(MON, 1, [ROUTE]) + padding).encode(encoding)))
    assert len(finished(game)["turns/001/orders/monarchists-1.yaml"]) > 1 << 20


def changed(name, **fields):
    def forge(files):
        files[name] = json.dumps(json.loads(files[name]) | fields)

    return forge


def without_units(**fields):
    def forge(files):
        state = json.loads(files[LAST])["state"]
        state["units"][REP] = []
        changed(LAST, state=state, **fields)(files)

    return forge


def unlisted(file, delete=False):
    def forge(files):
        changed(LAST, sheets=[used for used in json.loads(files[LAST])["sheets"] if used["file"] != file])(files)
        if delete:
            del files[f"turns/002/orders/{file}"]

    return forge


def amendment(**fields):
    unit = {"change": "setunit", "reason": "", "side": MON, "id": "IN1", "type": "IN", "cv": 4, "hex": "0101"}
    return changed(LAST, amendments=[unit | fields])


@pytest.mark.parametrize(
    ("forge", "told"),
    [
        (without_units(rules_version=0), "cannot replay"),
        (without_units(rules_version=99), "cannot replay"),
        (without_units(format=1), "claims format 1"),
        (without_units(format=0), "claims format 0"),
        (without_units(format=99), "has format 99"),
        (without_units(release="9.9.9"), "state.units"),
        (changed(LAST, release="; rm -r"), "no release"),
        (changed(LAST, reroll=-1), "no rollback"),
        (changed("turns/opening/record.json", posts={}), "a report for each side"),
        (changed("turns/opening/record.json", plans={MON: {}}), "no turn had been played"),
        (changed("archive.json", last_turn=1), "there is a record of turn 2"),
        (changed("archive.json", last_turn=-5), "before the first"),
        (changed("archive.json", last_turn=10**15), "limit of 0 to 10,000"),
        (changed("archive.json", ending=None), "ended otherwise"),
        (lambda files: files.pop("turns/001/record.json"), "is missing"),
        (lambda files: files.pop("turns/002/orders/monarchists-1.yaml"), "is missing"),
        (lambda files: files.update({"turns/009/record.json": files[LAST]}), "there is a record of turn 9"),
        (unlisted("monarchists-1.yaml"), "left out of the list"),
        (unlisted("republicans-1.yaml", delete=True), "sheets that are listed for republicans"),
        (amendment(cv=10**9), "a CV that the rules do not"),
        (amendment(side="nobody"), "cannot be played by the rules"),
        (lambda files: files.update({"turns/002/umpire.json": "[" * 100_000}), "is damaged"),
    ],
)
def test_a_forgery_fails(honest, tmp_path, forge, told):
    forge(files := dict(honest))
    ran = tuxwar("verify", packed(tmp_path / "archive.zip", files), status=1)
    assert told in ran.words and "replays exactly" not in ran.out


def with_field(path, offset, form, value):
    """Set a field of every entry in a zip's directory."""
    first, *entries = path.read_bytes().split(b"PK\x01\x02")
    field = struct.pack(form, value)
    entries = [entry[: offset - 4] + field + entry[offset - 4 + len(field) :] for entry in entries]
    path.write_bytes(b"PK\x01\x02".join([first, *entries]))
    return path


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda path, files: packed(path, files | {LAST: b"[]," * 3_000_000}), "200 times its packed size"),
        (lambda path, files: packed(path, files | {LAST: b"[]," * 2_000_000}), "3,000,000 values"),
        (lambda path, files: with_field(packed(path, files), 24, "<I", 180_000_000), "limit of 128 MB"),
        (lambda path, files: with_field(packed(path, files), 24, "<I", 5), "not a whole archive"),
        (lambda path, files: with_field(packed(path, files), 8, "<H", 1), "is encrypted"),
        (lambda path, files: with_field(packed(path, files), 6, "<H", 99), "not a whole archive"),
        (lambda path, files: packed(path, files, zipfile.ZIP_BZIP2), "unusual compression"),
        (lambda path, files: packed(path, files | dict.fromkeys(map(str, range(100)), "")), "limit of 100 files"),
    ],
)
def test_an_archive_past_a_limit_is_refused(honest, tmp_path, monkeypatch, make, told):
    monkeypatch.setattr(evidence, "MOST_ENTRIES", 100)
    assert told in tuxwar("verify", make(tmp_path / "archive.zip", honest), status=1).words


def test_commas_in_people_s_text_are_not_counted_as_values(game):
    with changing(game.folder) as campaign:
        campaign.keep("commas.json", ['\\",' * 3_100_000])
        assert campaign.store.exists("commas.json")


def test_a_manifest_in_a_campaign_does_not_spare_its_reports(game, tmp_path):
    files = finished(game)
    twin = shutil.copytree(game.folder, tmp_path / "twin")
    (twin / "archive.json").write_bytes(files["archive.json"])
    (twin / "turns/001/reports/monarchists/report.json").write_text("{}")
    assert "report.json" in tuxwar("verify", twin, status=1).err


def test_a_damaged_record_in_an_archive_is_not_to_be_restored_from_a_backup(game, tmp_path):
    path = packed(tmp_path / "harmed.zip", finished(game) | {"turns/opening/record.json": b"{"})
    said = tuxwar("verify", path, status=1).words
    assert "record.json is damaged" in said and "Ask for the archive.zip" in said and "backup" not in said
