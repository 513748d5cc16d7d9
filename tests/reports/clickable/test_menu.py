"""What the page is told may be ordered is what the checker accepts."""

import msgspec
import pytest

from tests.reports.clickable.positions import played
from tuxwar_pbem.orders.legs import ends
from tuxwar_pbem.reports.clickable import bundle, made_clickable
from tuxwar_pbem.reports.clickable.menu import menu_of

POSITIONS = [
    ("tux-war", 0, "republicans"),
    ("tux-war", 2, "monarchists"),
    ("marches.yaml", 2, "north"),
    ("sambre.yaml", 0, "napoleon"),
]


def menu(game, seat):
    return msgspec.to_builtins(menu_of(game.view(seat)))


def routes(tree):
    """Each goal's path, its turn of arrival, and where the first turn ends."""
    entries = []
    for place, before, turn in zip(*tree.values(), strict=True):
        path, end = entries[before][:2] if entries else (None, place)
        entries.append(([] if path is None else [*path, place], place if abs(turn) == 1 else end, turn))
    return {path[-1]: (path, turn, end) for path, end, turn in reversed(entries) if turn > 0}


def canonical(order):
    return tuple(sorted((key, str(value)) for key, value in order.items()))


@pytest.mark.parametrize(("scenario", "turns", "seat"), POSITIONS)
def test_every_option_can_be_given(scenario, turns, seat):
    game = played(scenario, turns)
    offered, given = menu(game, seat), set()
    for offer in offered["offers"]:
        given |= {canonical(offer["fields"]), canonical({k: v for k, v in offer["fields"].items() if k != "from"})}
    for unit in game.view(seat).own:
        plain = [{"stance": stance} for stance in offered["stances"]] + offered["extras"].get(unit.id, [])
        for name, mode in offered["modes"].items():
            parties = (p for p in offered["reach"].get(unit.hex, ()) if p["mode"] == name and unit.id in p["blocks"])
            if party := next(parties, None):
                plain += [{mode["key"]: goal, **mode["fields"]} for goal in routes(party["tree"])]
        given |= {canonical({"units": [unit.id], **fields}) for fields in plain}
    options = game.options(seat)
    assert options and [option for option in options if canonical(option) not in given] == []


@pytest.mark.parametrize(("scenario", "turns", "seat"), POSITIONS[1:])
def test_each_route_is_the_one_that_the_checker_lays_and_ends_its_turn_where_the_page_says(scenario, turns, seat):
    game = played(scenario, turns)
    offered, later = menu(game, seat), 0
    for party in (party for parties in offered["reach"].values() for party in parties):
        mode, units = offered["modes"][party["mode"]], [name for name in party["blocks"] if "@" not in name]
        own = next(
            p
            for p in offered["reach"][party["tree"]["places"][0]]
            if p["mode"] == party["mode"] and {*units} <= {*p["blocks"]}
        )
        if not mode.get("waypoints") or not units or own is not party:
            continue
        for path, turn, end in list(routes(party["tree"]).values())[::-3]:
            checked = game.judge(seat, [{"units": units, "move": path, **mode["fields"]}])
            if refusal := checked.verdicts[0].refusal:
                assert refusal.code == "stacking", refusal
                continue
            leg = checked.legs[0]
            assert (list(leg.route.path), 1 + leg.turns_more) == (path, turn)
            assert ends(checked.draft, checked.legs)[units[0]] == end
            later += turn > 1
    assert later


def test_an_offer_costs_and_makes_what_the_checker_says():
    game = played("tux-war", 2)
    offered = menu(game, "monarchists")
    for offer in [offer for offer in offered["offers"] if offer.get("pays")][::5]:
        checked = game.judge("monarchists", [offer["fields"]])
        if checked.refused:
            assert checked.verdicts[0].refusal.code == "stacking"
            continue
        spent = {city: pp - checked.draft.pp[city] for city, pp in offered["pp"].items()}
        assert {city: pp for city, pp in spent.items() if pp} == offer["pays"]
        made = offer.get("grows") or {offered["types"][offer["adds"]["type"]]["ids"][0]: offer["adds"]["cv"]}
        assert {unit: checked.draft.units[unit].cv for unit in made} == made


def test_a_page_with_no_body_is_left_alone():
    assert made_clickable("Ahoy", {}) == "Ahoy"


def test_the_script_cannot_end_its_own_element_and_stays_small():
    script = bundle.script("from-file.js")
    assert "</script" not in script and "<!--" not in script and "innerHTML" not in script
    assert len(script) < 75_000


def test_no_template_of_the_script_runs_over_a_line_since_bundling_would_change_its_spaces():
    lines = [line for file in bundle._FOLDER.glob("*.js") for line in file.read_text("utf-8").splitlines()]
    assert len(lines) > 1000 and [line for line in lines if line.count("`") % 2] == []
