"""The examples in the pages on scenarios and maps can be read."""

import re

import pytest

from tests.support.playing import ROOT
from tuxwar_pbem.game.symbols import SYMBOL_WORDS
from tuxwar_pbem.reading.scenarios import read_scenario

PAGES = [(ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("scenarios.md", "maps.md")]
REST = "extends: standard-rules\ntitle: T\nsides: {a: {name: Ays, mix: {}}, b: {name: Bees, mix: {}}}\n"


@pytest.mark.parametrize("example", re.findall(r"```yaml\n((?:map|extends):.*?)```", "".join(PAGES), re.DOTALL))
def test_an_example_has_no_fault(tmp_path, example):
    (tmp_path / "s.yaml").write_text(REST * example.startswith("map") + example, encoding="utf-8")
    assert read_scenario(str(tmp_path / "s.yaml")).rules.map.land


def test_every_symbol_is_listed():
    assert [word for word in SYMBOL_WORDS if word not in " ".join(PAGES[0].split())] == []
