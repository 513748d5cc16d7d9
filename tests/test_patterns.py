"""Regular expressions mean the same on every Python that is supported."""

import re

from tests.support.playing import ROOT


def test_no_group_is_possessive():
    """Before 3.11.5, a possessive group kept what a failed repeat had taken. `(?>(?:...)*)` is right on all.

    The exception reads files so large that it must keep no state, and it can fail part-way only at a file's end.
    """
    sources = (path for path in (ROOT / "tuxwar_pbem").rglob("*.py"))
    found = [path.name for path in sources if re.search(r"(?<!\\)\)[*+?]\+", path.read_text(encoding="utf-8"))]
    assert found == ["bounds.py"]
