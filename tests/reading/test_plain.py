"""Plain text and plain names skip the patterns, and must be taken just as if they had not."""

from random import Random

from tuxwar_pbem.campaign.paths import is_plain
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.text import decode


def decoded(text):
    try:
        return decode(text.encode(), "sheet.yaml")
    except Unreadable as error:
        return error.faults


def test_an_invisible_character_changes_nothing():
    rng = Random(0)
    for _ in range(2000):
        text = "".join(rng.choices(["a: b", " ", "\n", "\r", "\t", "\x0c", "\x1a", "\x7f", "<html", "<"], k=3))
        assert decoded(text) == decoded("\u200b" + text)


def test_an_underscore_makes_a_name_neither_more_nor_less_plain():
    rng = Random(0)
    for _ in range(2000):
        name = "".join(rng.choices("aé7.- \\\n:~\ud800", k=3))
        assert is_plain(name) == is_plain(f"{name[0]}_{name[1:]}")
