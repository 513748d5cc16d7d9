"""A name that is wrong in a sentence gets the advice that it would get under a key."""

import pytest

from tests.support.place_maps import link, write_map
from tests.support.playing import Table


@pytest.mark.parametrize(
    ("sentence", "units", "move"),
    [
        ("IN1 to Braine", "IN1", "Braine"),
        ("IN1 and IN2 to mont st jean by road", "IN1", "mont st jean"),
        ("IN1 to Waterloo", "IN1", "Waterloo"),
        ("IN1 to Mons via Braine", "IN1", "Braine"),
        ("INN1 to Mons", "INN1", "Mons"),
        ("IN1 and Guards to Mons", "Guards", "Mons"),
    ],
)
def test_a_sentence_is_refused_as_the_keys_are(tmp_path, sentence, units, move):
    links = [link("Hal", "Braine-le-Comte", "Mons", "Mont-Saint-Jean")]
    game = Table(write_map(tmp_path, links, {"Hal": ["IN-4", "IN-4"]}))
    spoken, keyed = game.check("north", [sentence, {"units": [units], "move": move}]).verdicts
    assert keyed.refusal and str(spoken.refusal).strip() == str(keyed.refusal).strip()
