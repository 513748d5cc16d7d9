"""A file reads the same whether or not PyYAML has its loader in C."""

from random import Random

import pytest
import yaml

from tests.support.playing import ROOT
from tuxwar_pbem.reading import loaders
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.nodes import parse

SHEET = """side: blue
orders:
  - {build: IN, at: San Carlos, cv: 2}  # first
  - units: [IN1, "AR1"]
    on_contact: {weaker: 'aggressive'}
press:
  - {to: red, text: Peace at last}
  - to: all
    text: Two lines
      of text
news: |
  A block
  of text
"""
SLIPS = [
    *"?:-,[]{}'\"#&*!|>%@`\\\t\n é😀\ufeff\x85\u2028",
    "? ",
    ": ",
    "\n  ",
    "---",
    "\\ud83d",
    "\\UFFFFFFFF",
    "%YAML 1.1\n",
]

needs_both = pytest.mark.skipif(not yaml.__with_libyaml__, reason="PyYAML has no loader in C here")


def read(text, loader):
    """The file's values, or None if it is refused."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loaders, "LOADER", loader)
        try:
            return parse(text, "file", ("side", "orders", "press", "news")).plain()
        except Unreadable:
            return None


def slipped(rng):
    text = SHEET
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(SLIPS) + text[at + rng.choice((0, 0, 1, 4)) :]
    return text


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("{text: Peace?}", {"text": "Peace?"}),
        ("{text: Peace? Or war ?, to: all}", {"text": "Peace? Or war ?", "to": "all"}),
        ("text: Peace\tat last\t\nto: all", {"text": "Peace\tat last", "to": "all"}),
        ("text: |# note\n  Peace\n", {"text": "Peace\n"}),
        ('text: "\\ud83d"', None),
        ('text: "\\UFFFFFFFF"', None),
    ],
)
def test_both_loaders_read_what_was_meant(text, meant):
    assert [read(text, loader) for loader in (loaders.LOADER, loaders.PureLoader)] == [meant, meant]


@needs_both
def test_slips_of_the_fingers_read_the_same():
    rng = Random(0)
    for text in (slipped(rng) for _ in range(1000)):
        assert read(text, loaders.PureLoader) == read(text, yaml.CBaseLoader), text


@needs_both
def test_the_shipped_files_read_the_same():
    for path in (ROOT / "campaigns").glob("*.yaml"):
        text = path.read_text(encoding="utf-8")
        assert read(text, loaders.PureLoader) == read(text, yaml.CBaseLoader) is not None
