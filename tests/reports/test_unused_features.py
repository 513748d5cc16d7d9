"""A campaign of troops alone reads as one."""

import re

from msgspec.structs import replace

from tests.support.place_maps import link, write_map
from tests.support.playing import Table
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.reports.render import Templates
from tuxwar_pbem.reports.rulebook import rulebook


def test_a_rulebook_for_troops_inland_has_no_sea_air_or_merging(tmp_path):
    rules = Table(write_map(tmp_path, [link("A", "B")], {"A": ["IN-4"]})).rules
    sides = {key: replace(side, mix={"IN": 2}, merges=()) for key, side in rules.sides.items()}
    rules = replace(rules, sides=sides, units={"IN": replace(rules.units["IN"], invades=True)})
    text = rulebook(Templates(), rules)["rules.txt"].decode()
    assert not re.findall(r"(?i).*\b(?:ports?|ships?|sea|naval|air|aircraft|coast|landing|merge)\b.*", text)


def test_a_name_that_is_an_adjective_takes_no_apostrophe(tmp_path):
    rules = Table(write_map(tmp_path, [link("A", "B")], {"A": ["IN-4"]})).rules
    sides = {name: replace(rules.sides["north"], name=name) for name in ("French", "Prussians", "Norsemen")}
    voice = Voice(replace(rules, sides=sides))
    assert list(map(voice.whose, sides)) == ["the French", "the Prussians'", "the Norsemen's"]
