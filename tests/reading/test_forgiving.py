"""A sheet as people really type or save it means what the clean one does. What is ambiguous is never guessed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.playing import MON, REP, Table, ground, sheet_text, tuxwar
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reports.receipt import receipt_of

CLEAN = """side: monarchists
turn: 2
orders:
  - {build: IN, at: Bransk, cv: 2}
  - units: [IN1, AR1]
    move: [0409, San Carlos]
    on_contact: {weaker: aggressive, stronger: retreat}
    break_off: 25%
  - {units: [MK1], stance: scouting, give_battle: [weaker, even]}
press:
  - {to: republicans, text: "Adiós, amigos: it's over."}
"""


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return Table(
        ground(tmp_path_factory.mktemp("ground"), {MON: {"0408": ["IN-4", "AR-3"], "Luborz": ["MK-2", "IN-4"]}})
    )


def meaning(table, data):
    sheet = read_sheet(data if isinstance(data, bytes) else data.encode(), "sheet", table.rules)
    checked = check(table.view(MON), sheet)
    return checked.plan, [str(v.refusal) for v in checked.verdicts if v.refusal], [(p.to, p.text) for p in sheet.press]


def swap(*pairs):
    text = CLEAN
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


SLOPPY = {
    "case": swap(
        ("side: monarchists", "SIDE: Monarchists"), ("units", "Units"), ("IN", "in"), ("scouting", "SCOUTING")
    ),
    "accents": swap(("San Carlos", "san cárlos"), ("Bransk", "Brańsk")),
    "singulars": swap(
        ("monarchists", "the Monarchist"), ("orders", "order"), ("units", "unit"), ("republicans", "republican")
    ),
    "spellings": swap(
        ("on_contact", "on contact"), ("break_off", "Break-Off"), ("IN1", "in 1"), ("0409", "409"), ("25%", "0.25")
    ),
    "names": swap(("build: IN", "build: infantry"), ("San Carlos", "San Carlos (0505)"), ("turn: 2", "turn: '002'")),
    "no brackets": swap(
        ("[IN1, AR1]", "IN1, AR1"), ("[0409, San Carlos]", "0409 -> San Carlos"), ("[weaker, even]", "weaker, even")
    ),
    "spaces for commas": swap(("[IN1, AR1]", "IN1 AR1")),
    "tabs": swap(("\n    ", "\n\t\t"), ("\n  ", "\n\t"), ("turn: ", "turn:\t")),
    "wide tabs": swap(("\n    ", "\n\t")),
    "tight colons": swap(
        ("side: ", "side:"), ("cv: ", "cv:"), ("move: ", "move:"), ("units: ", "units:"), ("weaker: ", "weaker:")
    ),
    "tight dashes": swap(("- {", "-{"), ("  - units", "  -units")),
    "empty entries": swap(
        ("orders:\n", "final:\norders: []\n  -\n  - {}\n"), ("IN1, AR1", "IN1,, AR1,"), ("25%", "25%\n    flank:")
    ),
    "title": "Orders of the crown: turn 2\n=====\n\n" + CLEAN,
    "fence": f"```yaml\n{CLEAN}```\n",
    "word processor": swap(('"Adiós', "“Adiós"), ('over."', "over.”"), ("  - ", "\xa0\xa0– "), ("Bransk", "‘Bransk’")),
    "bullets": swap(("  - ", "  • ")),
    "unquoted press": swap(
        (
            """{to: republicans, text: "Adiós, amigos: it's over."}""",
            "to: republicans\n    text: Adiós, amigos: it's over.",
        )
    ),
    "indented": "".join(f"   {line}\n" for line in CLEAN.splitlines()),
    "indentation lost": "".join(f"{line.lstrip()}\n" for line in CLEAN.splitlines()),
    "one line's indentation lost": swap(("    break_off", "break_off")),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252")},
}


@pytest.mark.parametrize("name", SLOPPY)
def test_a_sloppy_sheet_means_the_same(table, name):
    clean = meaning(table, CLEAN)
    assert (len(clean[0].forces), clean[1], clean[2]) == (2, [], [((REP,), "Adiós, amigos: it's over.")])
    assert meaning(table, SLOPPY[name]) == clean


@pytest.mark.parametrize(
    "text", ["We are #1, you fools", "{{ 7*7 }}", "<b>Bold</b>", "*Sigh*", "!Viva", "Meet at 12:30", '"No," I said']
)
def test_unquoted_press_stays_as_it_was_written(table, text):
    assert meaning(table, sheet_text(MON, 2, extra=f"press:\n  - to: all\n    text: {text}\n"))[2] == [((), text)]


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("{units: IN-4, move: 0508}", "Use an id: IN1 (at 0408) or IN2 (at Luborz)"),
        ("{units: IN–4, move: 0508}", "a type and a CV"),
        ("{units: armour, move: 0508}", "Did you mean AR1 (at 0408)"),
        ("{units: Lubroz, move: 0508}", "Did you mean Luborz"),
        ("{units: IN1, move: San Karlos}", "Did you mean San Carlos"),
        ("{units: IN1, mvoe: 0508}", "Did you mean move"),
        ("{units: IN1, move: 0508, stance: agressive}", "Did you mean aggressive"),
        ("{units: IN1, move: 0508, aggressive}", "no place called 'aggressive'"),
        ("{units: IN1, unit: AR1}", "gives `units` twice"),
        ("{units: IN1, break_off: 1}", "such as 25%"),
        ("{build: IN-2, at: Bransk, cv: 3}", "two CVs"),
        ("IN1 to Nysa or Turek", "is not an order"),
    ],
)
def test_what_is_doubtful_is_refused_with_the_nearest_valid_words(table, order, told):
    (refusal,) = meaning(table, sheet_text(MON, 2, [order]))[1]
    assert told in refusal


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (swap(("    break_off: 25%", "    Move: 0508")), "line 8: The key 'Move' is repeated; it is on line 6 too"),
        (CLEAN + "orders: []", "line 12: The key 'orders' is repeated"),
        (swap(("orders", "ordres")), "Did you mean orders"),
        (swap(("monarchists", "monarchits")), "Did you mean monarchists"),
        (CLEAN + "stance: aggressive", "line 12: 'stance' belongs to an order"),
        (swap(("    break_off: 25%", "units: MK1")), "The layout goes wrong"),
        (CLEAN + "---\n" + CLEAN, "second document"),
        (swap(("cv: 2}", "cv: 2")), "line 4"),
        (b"{\\rtf1\\ansi side: monarchists}", "rich text"),
        (b"PK\x03\x04\x14\x00", "Word"),
        (swap(("over.", "over\x1b[2J")), "line 11: There is a control character"),
    ],
    ids=range(11),
)
def test_a_sheet_that_cannot_be_read_is_told_the_cause(table, data, told):
    with pytest.raises(Unreadable) as refusal:
        meaning(table, data)
    assert told in str(refusal.value)


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 9), st.text(":-,[]{}'\"“”#&*!|>\n\t \\x0²", max_size=3)),
        max_size=4,
    )
)
def test_no_slip_of_the_fingers_crashes_the_reader(table, slips):
    text = CLEAN
    for at, length, typed in slips:
        text = text[:at] + typed + text[at + length :]
    try:
        sheet = read_sheet(text.encode(), "sheet", table.rules)
    except Unreadable as error:
        assert all(fault.line >= 1 and fault.remedy for fault in error.faults)
    else:
        assert len(receipt_of(check(table.view(MON), sheet)).orders) == len(sheet.orders)


def test_scenarios_and_settings_take_the_same_encodings(game, tmp_path):
    (tmp_path / "mine.yaml").write_bytes("Extends:tux-war\r\ntitle: “La Révolution”\r\n".encode("utf-16"))
    assert read_scenario(str(tmp_path / "mine.yaml")).rules.title == "La Révolution"
    (game.folder / "campaign.yaml").write_bytes(
        "Name:\tPrintemps réel\r\nPlayers:\r\n\tRepublican:bot\r\n".encode("cp1252")
    )
    assert (game.status["campaign"], game.status["bots"]) == ("Printemps réel", [REP])


def test_nothing_that_a_player_writes_can_drive_the_terminal(game):
    said = game.submit(
        MON, ['{units: "\\e[2J\\u202e", move: 0608}'], 'press: [{to: all, text: "\\e]0;x\\a"}]', status=1
    ).out
    game.turn()
    assert not {"\x1b", "\x07", "\u202e"} & set(said + game.report(REP) + (game.latest / "umpire.txt").read_text())


def test_check_draws_the_planned_moves(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tuxwar("check", game.folder, game.sheet(MON), "--map")
    tuxwar(
        "check",
        game.latest / "reports" / MON / "report.json",
        game.sheet(MON, ["{units: IN1, move: 0408}"]),
        "--map",
        "b.png",
    )
    still, moving = (tmp_path / "plan.png").read_bytes(), (tmp_path / "b.png").read_bytes()
    assert still[:4] == moving[:4] == b"\x89PNG" and still != moving


def test_every_command_s_help_has_an_example():
    from tuxwar_pbem.cli import COMMANDS

    for name in (name for section in COMMANDS.values() for name in section):
        assert f"  tuxwar {name}" in tuxwar(name, "--help").out
