"""A die is what any HMAC tool would make it."""

import hmac

import pytest

from tuxwar_pbem.truth.dice import SeededDice


@pytest.mark.parametrize("seed", ["", "s", "k" * 63, "k" * 64, "k" * 65, "é" * 200])
def test_a_die_is_the_hmac_of_its_label_whatever_the_length_of_the_seed(seed):
    for label in (f"turn 3/battle/Kraków/{number}" for number in range(30)):
        digest = hmac.digest(seed.encode(), label.encode(), "sha256")
        assert SeededDice(seed).roll(label) == 1 + int.from_bytes(digest) % 6
