"""The rulebook, and `tuxwar rules`."""

import re

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.markup import Page, awkward, awkward_game, squeezed
from tests.support.playing import FIRST_TUX, MON, REP, Table, ground, tuxwar
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.matrix import Advantage, Cell, Instead, Part, Role, Terms
from tuxwar_pbem.game.rules import BuildRule, Rules
from tuxwar_pbem.game.terms import Level, Stance
from tuxwar_pbem.orders import keys
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reading.shipped import SCENARIOS
from tuxwar_pbem.reports.clauses import cell_in_words, restrictions
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.rulebook import rulebook

RULES = read_scenario(FIRST_TUX).rules

# No sea, road, ship, aircraft or city, and none of the Tux War's names.
BARE = """
extends: standard-rules
title: The Paddock
diplomacy: yes
sides:
  ants: {name: Ants, mix: {AY: 2}}
  bees: {name: Bees, mix: {AY: 2}}
  moths: {name: Moths, mix: {}}
map: {terrain: ". . .\\n. . ."}
"""


def text_of(rules):
    return rulebook(Templates(), rules, b"")["rules.txt"].decode()


def examples(text):
    return re.findall(r"`(\{(?!to:).*?\})`", squeezed(text))


def numbers(data, path=()):
    if isinstance(data, dict | list | tuple):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from numbers(value, (*path, key))
    elif isinstance(data, int):
        yield path


def test_every_number_and_switch_of_the_rules_is_in_the_book():
    rules = read_scenario("tux-war").rules
    plain, book = msgspec.json.encode(rules), text_of(rules)
    data = msgspec.json.decode(plain)
    del data["map"]["degrees"]  # It says how positions are drawn, and is no rule.
    # One of each kind of field will do: the first unit type or cell that has it.
    kinds = {}
    for path in numbers(data):
        kinds.setdefault((path[0], *path[2:]) if path[0] in ("units", "matrix") else path, path)
    unmoved = []
    for *way, last in (path for path in kinds.values() if path[:2] != ("map", "cities") or path[2] == "Bransk"):
        holder = changed = msgspec.json.decode(plain)
        for key in way:
            holder = holder[key]
        holder[last] = (
            not holder[last] if isinstance(holder[last], bool) else holder[last] + (-1 if last == "edition" else 1)
        )
        if text_of(msgspec.convert(changed, Rules)) == book:
            unmoved.append((*way, last))
    assert len(kinds) > 100 and unmoved == []


def test_the_book_has_the_tux_wars_own_figures():
    words = squeezed(text_of(RULES))
    for line in (
        "The Republicans win by owning Bransk",
        "DD destroyer naval 4 1 1 - 2 1 2 4 6",
        "Bransk 0409 4 yes 11",
        "Cautious 2* 7 8 9* 10* 11",
        "Dawn 4 from round 2 yes",
        "DD Built and reinforced only in Bransk, Luborz or Abukabi.",
        "BB Never built. Reinforced only in Bransk, Luborz or Abukabi. No step may be bought above CV 2.",
        "Each point of CV is worth 25 army points.",
        "1 to 4, 5 to 8, 9 to 16",
    ):
        assert line in words
    assert "WAR AND PEACE" not in words and "ally:" not in words


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Nothing happens."),
        (
            {"first": Part(learns=Level.NONE), "second": Part(loses_step_on=4, withdraws=True)},
            "The Cautious force learns nothing. The Retreat force loses a step on a roll of 4 or more and withdraws.",
        ),
        (
            {"first": Part(chooses_battle=True, withdraws=True), "battle": Terms(column=Role.ATTACKER)},
            "The Cautious force chooses whether to give battle. If there is a battle: the Cautious force attacks. "
            "The attacker picks the time of day and is caught in column. The defender fires first.",
        ),
        (
            {"battle": Terms(terrain=(Role.DEFENDER,), fires_first=Role.ATTACKER)},
            "Battle: the Cautious force attacks. The attacker picks the time of day and fires first. "
            "On a tabletop, terrain is chosen by the defender, and the attacker moves first.",
        ),
        (
            {"instead": Instead(Advantage.FASTER, Part(withdraws=True), Part(becomes=Stance.DEFENSIVE))},
            "If the Cautious force is faster than the other: the Retreat force must turn Defensive. "
            "Otherwise: nothing happens.",
        ),
    ],
)
def test_a_cell_is_worded_from_what_the_turn_obeys(fields, words):
    cell = Cell(11, (Stance.CAUTIOUS, Stance.RETREAT), "A stale summary.", **fields)
    assert cell_in_words(cell) == words
    book = squeezed(text_of(replace(RULES, matrix=tuple(cell if c.result == 11 else c for c in RULES.matrix))))
    assert f"11. Cautious meets Retreat {words}" in book and "stale" not in book


def test_overlapping_restrictions_are_told_as_one():
    builds = (
        BuildRule(("IN", "MT"), build_at=("Tynn", "Nysa"), max_cv=3, cost=2, why="A stale reason."),
        BuildRule(("IN",), build_at=("Nysa", "Turek"), max_cv=2, cost=4),
    )
    rules = replace(RULES, sides={REP: replace(RULES.sides[REP], builds=builds)})
    assert restrictions(rules, REP) == [
        (["MT"], "Built only in Tynn or Nysa. No step may be bought above CV 3. A step costs 2 pp."),
        (["IN"], "Built only in Nysa. No step may be bought above CV 2. A step costs 4 pp."),
    ]


def test_every_order_has_an_example_that_the_checker_understands(tmp_path):
    blocks = {"Bransk": ["IN-1", "IN-1", "DD-1", "DB-1", "RS-1"]}
    table = Table(ground(tmp_path, {MON: blocks}, diplomacy="yes", sieges={"walls": {"Nysa": 1}}))
    text = text_of(replace(table.rules, start_turn=0))
    assert {key for each in keys.KEYS.values() for key in each} <= set(re.findall(r"(\w+): ", text))
    choices = re.findall(r"^`(\w+: .*)`$", text.split("Stance and standing")[1].split("Diplomacy")[0], re.MULTILINE)
    orders = [*examples(text), *(f"{{units: [IN1, IN2], {choice}}}" for choice in choices)]
    refusals = {order: table.check(MON, [order]).verdicts[0].refusal for order in orders}
    assert len(orders) > 25
    assert [order for order, refusal in refusals.items() if refusal and refusal.code in ("unknown", "foreign")] == []


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_book_is_no_sheet_and_fits_a_terminal(name):
    rules = read_scenario(name).rules
    text = text_of(rules)
    assert not re.search(r"^\W*(side|turn|orders|password|campaign):", text, re.MULTILINE | re.IGNORECASE)
    assert max(map(len, text.splitlines())) <= 78
    assert not re.search(r"[a-z]\.[A-Z]|None\b| [,.]", squeezed(text))
    with pytest.raises(Refused):
        read_sheet(text.encode(), "rules.txt", rules)


def test_a_bare_scenario_gets_examples_of_its_own(tmp_path):
    (file := tmp_path / "paddock.yaml").write_text(BARE)
    words = tuxwar("rules", file).words
    assert "{units: [AY1, AY2], move: 0102}" in words and "{ally: moths}" in words
    assert "colder of its two wishes" in words and "two at a time" in words
    assert not re.search("Monarch|Republic|Bransk|None|by: sea|recon:|deploy:", words)


def test_deployments_make_no_difference(tmp_path):
    books = {tuxwar("rules", ground(tmp_path, {REP: {place: ["AY-3"]}})).out for place in ("Tynn", "0908")}
    assert len(books) == 1


def test_every_source_gives_the_same_book(game):
    scenario = game.folder.parent / "scenario.yaml"
    sources = ([game.folder], [game.latest / "reports" / MON / "report.json"], [scenario], ["--scenario", scenario])
    (book,) = {tuxwar("rules", *source).out for source in sources}
    assert "Crossways" in book
    assert tuxwar("rules").out == tuxwar("rules", SCENARIOS[0]).out != book


def test_a_file_is_a_page_or_text_by_its_ending(tmp_path):
    for name in ("book.HTML", "book.txt"):
        assert name in tuxwar("rules", "-o", tmp_path / name).out
    assert (tmp_path / "book.txt").read_text(encoding="utf-8") == tuxwar("rules").out
    page = Page((tmp_path / "book.HTML").read_bytes())
    assert [a["href"] for a in page.all("a")] == ["#" + section["id"] for section in page.all("section")]
    assert [img["src"][:27] for img in page.all("img")] == ["data:image/png;base64,iVBOR"]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["tux-wra"], "Did you mean tux-war?"),
        (["."], "is not a campaign folder"),
        (["report.json"], "report.json"),
        (["tux-war", "--scenario", "tux-war"], "not both"),
        (["-o", "rules.pdf"], ".html or .txt"),
        (["-o", "nowhere/rules.txt"], "No such file"),
    ],
)
def test_a_slip_is_explained(tmp_path, monkeypatch, args, said):
    monkeypatch.chdir(tmp_path)
    ran = tuxwar("rules", *args, status=None)
    assert ran.status and said in ran.words and list(tmp_path.iterdir()) == []


def test_an_umpires_chapter_is_in_both_forms(game, tmp_path):
    (game.folder / "templates").mkdir(exist_ok=True)
    (game.folder / "templates" / "rulebook.fog.html").write_text("<p>No peeking in {{ rules.title }}.</p>")
    tuxwar("rules", game.folder, "-o", tmp_path / "rules.html")
    assert "No peeking in The Tux War." in tuxwar("rules", game.folder).out
    assert "No peeking in The Tux War." in (tmp_path / "rules.html").read_text(encoding="utf-8")


def test_markup_in_names_stays_text(tmp_path):
    game = awkward_game(tmp_path)
    tuxwar("rules", game.folder, "-o", tmp_path / "rules.html")
    page = Page((tmp_path / "rules.html").read_bytes())
    assert not page.all("u") and not any("x" in attrs for _, attrs in page.tags)
    for words in (page.words, tuxwar("rules", game.folder).words):
        assert [n for n in ("Title", "Story", "Kings", "Rebels", "City", "Foot") if awkward(n) not in words] == []
