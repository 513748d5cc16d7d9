"""A refusal uses the player's own words, tells every typo, and gives only advice that works."""

import pytest

from tests.support.playing import MON, Table, ground
from tuxwar_pbem.orders.spelling.advice import MOST_ADVISED

OURS = {
    "Bransk": ["IN-4", "DB-2", "MB-2"],
    "Luborz": ["MK-2", "FA-2"],
    "0908": ["IN-1"],
    "0207": ["DD-2", "CA-2"],
}


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return Table(ground(tmp_path_factory.mktemp("ground"), {MON: OURS}))


def refusal(table, order):
    (verdict,) = table.check(MON, [order]).verdicts
    return verdict.refusal and str(verdict.refusal)


@pytest.mark.parametrize(
    ("order", "advice", "mended"),
    [
        ("{build: MK, in: Luborz, steps: 2}", "Write `cv: 2` in its place", "{build: MK, in: Luborz, cv: 2}"),
        ("{reinforce: IN2, cv: 3}", "Write `steps: 2` in its place", "{reinforce: IN2, steps: 2}"),
        ("{reinforce: MK1, steps: 3}", "Use `steps` of 1", "{reinforce: MK1, steps: 1}"),
        ("{build: IN, to: Bransk}", "Write `at: Bransk` in its place", "{build: IN, at: Bransk}"),
        ("{build: IN, at: Abukabi, cv: 4}", "Use `cv` of 1 or 2. Or use Bransk.", "{build: IN, at: Bransk, cv: 4}"),
        ("{units: MB1, demolish: 0908}", "Give the order to IN2.", "{units: IN2, demolish: 0908}"),
        (
            "{units: IN1, move: 0508, by: road, stance: defend}",
            "'defend'. Leave out `stance`.",
            "{units: IN1, move: 0508, by: road}",
        ),
        ("{units: FA1, move: Crossways, by: road}", "Leave out `by`.", "{units: FA1, move: Crossways}"),
        ("{units: CA1, support: 0303}", "Sail to 0202, 0203", "{units: CA1, support: 0303, move: 0203}"),
        ("{units: [DD1, CA1], move: 1301}", "Send only DD1.", "{units: DD1, move: 1301}"),
    ],
)
def test_the_remedy_works(table, order, advice, mended):
    assert advice in refusal(table, order)
    assert refusal(table, mended) is None


@pytest.mark.parametrize(
    ("order", "told", "not_told"),
    [
        ("{reinforce: DB1, to: 2}", "DB1 is at CV 2 already", "move"),
        ("{force: FA1, to: Tuxpan, recce: 0508}", "both `to` and `recce`", "recon"),
        ("{force: IN1, in: Bransk}", "`in` does not belong in a `force` order", "`at`"),
        ("{units: IN1, to: 0408, move_to: 0409}", "gives `to` twice: 'move_to'", "`move`"),
        ("{units: IN1, time of day: [dawn, dusk]}", "`time of day` takes one value", "one order for each"),
        ("{units: FA1, to: Bransk, by: ship}", "by 'ship'", "sea"),
        ("{units: MB1, demolish: 0808}", "Only troops can demolish", "Choose"),
        ("{units: FA1, move: Bransk, by: road}", "Without `by` it would still be refused: Bransk", "Leave out"),
        ("{units: CA1, move: 1301}", "Stay on this sea.", "Send"),
        ("{units: CA1, support: 0808}", "leave out `support`", "Sail"),
        ("{units: IN1, recon: 0408, support: 0408}", "would still be refused", "Keep one"),
    ],
)
def test_it_blames_only_what_was_typed_and_advises_nothing_in_vain(table, order, told, not_told):
    said = refusal(table, order)
    assert told in said and not_told not in said


@pytest.mark.parametrize(
    ("order", "typos"),
    [
        (
            "{unts: [IN9, AR7], mvoe: [Nyssa, Turk], stance: agresive, time: nite}",
            "unts IN9 AR7 mvoe Nyssa Turk agresive nite",
        ),
        ("{build: ZZ, in: Brnsk, cv: two}", "ZZ Brnsk two"),
        (
            "{units: IN1, on_contact: {weakr: agro, evn: retreat}, give_battle: [weak, strong]}",
            "weakr agro evn weak strong",
        ),
        ("{merge: IN8 IN9}", "IN8 IN9"),
    ],
)
def test_every_typo_is_told_at_once(table, order, typos):
    said = refusal(table, order)
    assert [typo for typo in typos.split() if f"'{typo}'" not in said] == []


def test_a_sheet_of_refusals_is_advised_only_so_far(table):
    verdicts = table.check(MON, ["{units: FA1, move: Crossways, by: road}"] * (MOST_ADVISED + 1)).verdicts
    assert "Leave out `by`" in str(verdicts[-2].refusal)
    assert "Mend the refusals above" in str(verdicts[-1].refusal)
