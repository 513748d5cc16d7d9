"""What both sides are told of a meeting head-on along a link."""

import pytest

from tests.support.place_maps import link, write_map
from tests.support.playing import Table
from tuxwar_pbem.reports.outcomes import followed
from tuxwar_pbem.reports.phrases import Voice


@pytest.mark.parametrize(
    ("cost", "north", "why"),
    [(5, "AR", "{} had covered more of the way"), (4, "IN", "halfway and {} had the initiative")],
)
def test_both_are_told_why_the_encounter_is_at_that_end(tmp_path, cost, north, why):
    sides = {
        side: {"name": side, "mix": {"IN": 1, "AR": 1}, "aggression": n} for n, side in enumerate(("south", "north"))
    }
    game = Table(write_map(tmp_path, [link("A", "B", cost=cost)], {"A": [f"{north}-4"]}, {"B": ["IN-4"]}, sides=sides))
    game.play(
        first="north",
        north=[{"units": [f"{north}1"], "move": "B", "stance": "aggressive"}],
        south=[{"units": ["IN1"], "move": "A", "stance": "aggressive"}],
    )
    came, held = (followed(game.view(side), Voice(game.rules, side))[1][0] for side in ("north", "south"))
    assert "head-on between A and B" in came and why.format("your side") in came.lower() and "encounter is at B" in came
    assert "head-on between B and A" in held and why.format("the other") in held.lower() and "encounter is at B" in held
    assert held.endswith("The march and its progress are cancelled.") and "within" not in held
    assert came.endswith("ends there." if (game.at("north", f"{north}1") or " ")[0] == "B" else "are cancelled.")
