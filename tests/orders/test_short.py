"""A short order or a sentence comes to the plain orders that a player would have written, under one verdict."""

import pytest
from msgspec.structs import replace

from tests.support.playing import MON, REP, ground, sheet_text
from tuxwar_pbem import Game
from tuxwar_pbem.mail.typed import sheet_in
from tuxwar_pbem.orders.sheet import Sheet, Written, as_value

OURS = {
    "Bransk": ["IN-1", "DB-2", "AR-3"],
    "Luborz": ["MK-2", "FA-2"],
    "0408": ["IN-1"],
    "0207": ["DD-2", "CA-2"],
    "Tuxpan": ["MA-2"],
}


def game_of(folder, edition, ours=OURS, theirs=None, **keys):
    return Game.new(
        ground(folder, {MON: ours, REP: theirs or {}}, garrisons=False, edition=edition, **keys), seed="short"
    )


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return game_of(tmp_path_factory.mktemp("first"), 1)


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    return game_of(tmp_path_factory.mktemp("second"), 2)


def plan(game, *orders):
    text = sheet_text(MON, 2, orders)
    assert [line.message for line in game.check(MON, text) if not line.accepted] == []
    return game.judge(MON, text).plan


def said(game, *orders):
    return game.check(MON, sheet_text(MON, 2, orders))


GO = "stance: aggressive"


@pytest.mark.parametrize(
    ("short", "plain"),
    [
        ("{attack: Turek, units: [AR1], time: dawn}", [f"{{units: AR1, move: Turek, {GO}, time: dawn}}"]),
        ("{Attack: Tynn, unit: MK1, move: 0608}", [f"{{units: MK1, move: [0608, Tynn], {GO}}}"]),
        ("{attack: 0305, units: MA1, by: sea}", [f"{{units: MA1, move: 0305, by: sea, {GO}}}"]),
        (
            "{attack: Nysa, units: [FA1, AR1, MK1]}",
            [f"{{units: AR1, move: Nysa, {GO}}}", f"{{units: MK1, move: Nysa, {GO}}}", "{units: FA1, support: Nysa}"],
        ),
        ("{hold: [MK1, FA1, CA1]}", ["{units: MK1}", "{units: FA1}", "{units: CA1}"]),
        ("{hold: Luborz, stance: scouting}", ["{units: MK1, stance: scouting}"]),
        ("{units: MK1, hold: Luborz}", ["{units: MK1}"]),
        ("{reinforce: [IN1, IN2]}", ["{reinforce: IN1}", "{reinforce: IN2}"]),
        ("{reinforce: IN1, to: 3}", ["{reinforce: IN1, steps: 2}"]),
        ("AR1 to Crossways by road", ["{units: AR1, move: Crossways, by: road}"]),
        ("sail ma 1 to 0305.", ["{units: MA1, move: 0305, by: sea}"]),
        ("Move AR1, and MK1 to Nysa", ["{units: AR1, move: Nysa}", "{units: MK1, move: Nysa}"]),
        ("Luborz to Turek via Nysa, scouting", ["{units: MK1, move: [Nysa, Turek], stance: scouting}"]),
        ("ATTACK SAN CARLOS WITH MA1 AT DAWN", [f"{{units: MA1, move: San Carlos, {GO}, time: dawn}}"]),
        ("attack Nysa from Luborz", [f"{{units: MK1, move: Nysa, {GO}}}"]),
        ("MK1 -> 0410 -> Nysa", ["{units: MK1, move: [0410, Nysa]}"]),
        ("MK1 holds at Luborz", ["{units: MK1}"]),
        ("hold Luborz", ["{units: MK1}"]),
        ("FA1 supports Nysa", ["{units: FA1, support: Nysa}"]),
        ("FA1 recon 0410", ["{units: FA1, recon: 0410}"]),
        ("CA1 to 0208 and support Bransk", ["{units: CA1, move: 0208, support: Bransk}"]),
        ("build in in Bransk", ["{build: IN, at: Bransk}"]),
        ("Build an infantry at Bransk, cv 2", ["{build: IN, at: Bransk, cv: 2}"]),
        ("build MK-2 in Luborz", ["{build: MK, at: Luborz, cv: 2}"]),
        ("reinforce IN1 by two steps from Luborz", ["{reinforce: IN1, steps: 2, from: Luborz}"]),
        ("reinforce IN1 to CV 3", ["{reinforce: IN1, steps: 2}"]),
    ],
)
def test_it_is_the_plain_orders_and_format_1_refuses_it(first, short, plain):
    assert plan(first, short) == plan(first, *plain)
    sheet = replace(first.judge(MON, sheet_text(MON, 2, [short])).sheet, short_forms=False)
    assert [line.accepted for line in first.check(MON, sheet)] == [False]


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("{attack: Turek}", "Add `units:`"),
        ("{atack: Turek, units: AR1}", "Did you mean attack?"),
        ("{attack: Turk, units: AR9}", "no unit 'AR9'"),
        ("{attack: Nysa, units: MK1, by: road}", "cannot attack"),
        ("{attack: Nysa, units: MK1, stance: retreat}", "Leave out `stance`"),
        ("{attack: Dalborg, units: [MK1, FA1]}", "these aircraft fly"),
        ("{hold: MK1, move: Nysa}", "both `hold` and `move`"),
        ("{reinforce: [IN1, IN9], steps: max}", "no unit 'IN9'"),
        ("{reinforce: [IN1, MK1], steps: 3}", "It has room for"),
        ("{reinforce: CA1, steps: max}", "CA"),
        ("reinforce IN1 2", "`{reinforce: [IN1], steps: 2}` or `{reinforce: [IN1], to: 2}`"),
        ("MK1 to Nysa tomorrow", "'tomorrow' is left over. The rest reads as `{units: [MK1], move: Nysa}`"),
        ("MK1 to Nysa and AR1 to Turek", "left over"),
        ("attack Nysa and Turek", "is not an order"),
        ("MK1 to Nysa, Turek", "left over"),
        ("MK1 to Nysa?", "left over"),
        ("do not attack Nysa with MK1", "is not an order"),
        ("MK1 to Nyssa", "Did you mean Nysa"),
        ("MK1 holds Nysa", "MK1 is not at Nysa"),
        ("MK-2 to Nysa", "a type and a CV"),
        ("MK1", "what is to be done"),
    ],
)
def test_a_line_that_is_refused_does_nothing(first, order, told):
    (line,) = said(first, order)
    assert not line.accepted and told in line.message
    assert first.judge(MON, sheet_text(MON, 2, [order])).plan == plan(first)


def test_one_line_has_one_verdict_and_one_ruling(first):
    orders = [{"hold": "all"}, "AR1 and MK1 attack Nysa", {"reinforce": ["IN1", "IN2"], "steps": "max"}]
    rest, attack, steps = first.check(MON, orders)
    assert "AR1: march" in attack.message and "MK1: march" in attack.message and "AR1" not in rest.message
    assert "Reinforce IN1" in steps.message and "Reinforce IN2" in steps.message
    view = first.step({MON: orders}).view(MON)
    assert [ruling.units for ruling in view.post.rulings][1:] == [("AR1", "MK1"), ()]
    assert [unit.cv for unit in view.units if unit.type == "IN"] == [4, 4]


def test_sentences_may_be_mailed_or_given_as_text(first):
    mail = ["Hello,", "side: monarchists", "turn: 2", "orders:", "- MK1 to Nysa", "- Hold Bransk", "", "Regards"]
    wanted = plan(first, "{units: MK1, move: Nysa}", "{units: Bransk}")
    assert first.judge(MON, sheet_in(mail)).plan == first.judge(MON, "MK1 to Nysa\nhold Bransk").plan == wanted


def test_a_sentence_deploys():
    game = Game.new("tux-war", seed="short")
    option = game.options(REP)[0]
    assert game.judge(REP, [f"deploy {option['deploy']} at {option['at']}"]).plan == game.judge(REP, [option]).plan


@pytest.mark.parametrize("edition", ["first", "second"])
def test_all_takes_only_what_the_sheet_leaves(request, edition):
    game = request.getfixturevalue(edition)
    others = ["{build: IN, at: Bransk, cv: 4}", "{build: IN, at: Luborz, cv: 2}"]
    work = plan(game, "{reinforce: all}", *others).work
    assert work[:2] == plan(game, *others).work and work[2:]
    spent = game.judge(MON, sheet_text(MON, 2, ["{reinforce: all}", *others])).draft
    assert min(spent.pp.values()) == spent.pp["0308"] == spent.pp["0310"] == 0


def test_only_the_second_edition_spares_the_city_that_a_build_needs(first, second):
    orders = ["{reinforce: IN1, steps: 3}", "{build: IN, at: Bransk, cv: 4}"]
    assert [line.code for line in said(first, *orders)] == [None, "cost"]
    *steps, build = plan(second, *orders).work
    assert build.at == "0308" not in [step.city for step in steps] and steps[-1].cv == 4


def test_a_blocks_steps_may_come_from_several_cities(second):
    builds = [f"{{build: IN, at: {city}, cv: {cv}}}" for city, cv in (("Bransk", 3), ("Luborz", 2), ("Tuxpan", 1))]
    orders = ["{reinforce: IN1, steps: 3}", *builds]
    steps = [order for order in plan(second, *orders).work if order.id == "IN1"]
    assert len(steps) > 1 and sum(step.steps for step in steps) == 3 and steps[-1].cv == 4
    assert [unit.cv for unit in second.step({MON: sheet_text(MON, 2, orders)}).view(MON).units if unit.id == "IN1"] == [
        4
    ]


def test_a_ship_finds_its_own_hex_in_the_second_edition(first, second):
    order = "{units: CA1, support: Luborz}"
    assert said(first, order)[0].code == "range"
    (force,) = plan(second, order).forces
    end = force.route.path[-1]
    assert end in second.rules.map.beside["0310"] and f"to {end}" in said(second, order)[0].message


def test_ships_avoid_a_full_hex_and_an_enemy_in_sight(tmp_path, second):
    order = "{units: CA1, support: Luborz}"
    best = plan(second, order).forces[0].route.path
    full = game_of(
        tmp_path, 2, OURS | {"0207": ["CA-2"], "0109": ["DD-1"]}, stacking={"ground": 6, "air": 6, "naval": 1}
    )
    fleet = [unit.id for unit in full.view(MON).units if unit.hex == "0109"]
    ours = plan(full, order, {"units": fleet, "move": best[-1]}).forces[0]
    assert ours.units == ("CA1",) and ours.route.path[-1] != best[-1]
    watched = game_of(tmp_path, 2, theirs={best[0]: ["DD-1"]}).step()
    assert best[0] in [each.hex for each in watched.view(MON).sightings]
    (force,) = watched.judge(MON, ["CA1 supports Luborz"]).plan.forces
    assert best[0] not in force.route.path


def test_the_longest_sheet_is_judged(second):
    orders = [
        {"reinforce": "all"},
        {"reinforce": "IN1"},
        "MK1 to Nysa",
        {"build": "IN", "at": "Luborz", "cv": 3},
    ] * 1250
    sheet = Sheet(MON, 2, tuple(Written(line, as_value(order)) for line, order in enumerate(orders, 1)))
    checked = second.judge(MON, sheet)
    assert len(checked.verdicts) == 5000 and min(checked.draft.pp.values()) == 0
