"""Warnings of places that lie far from the rest, or off the picture."""

import pytest
from PIL import Image

from tuxwar_pbem.design.position_lint import lint_picture, lint_strays
from tuxwar_pbem.reading.scenarios import read_scenario

REST = "extends: standard-rules\ntitle: T\nsides: {a: {name: Ays, mix: {}}, b: {name: Bees, mix: {}}}\n"
TOWNS = "A: {at: [4.3, 50.8]}, B: {at: [4.6, 50.7]}, C: {at: [4.9, 50.5]}, D: {at: [4.4, 50.4]}"


@pytest.mark.parametrize(
    ("at", "keys", "warned"),
    [
        ("4.4, 50.7", "degrees: yes", None),
        ("50.7, 4.4", "degrees: yes", "longitude and then latitude, so give E `at: [4.4, 50.7]`"),
        ("44, 50.7", "degrees: yes", "E lies far from all the rest"),
        ("4.4, 50.7", "degrees: yes, picture: p.png", None),
        ("4.4, 50.7", "degrees: yes, picture: p.png, fit: {A: [5, 5], B: [25, 15]}", None),
        ("4.4, 50.7", "degrees: yes, picture: p.png, fit: {A: [5, 5], C: [51, 41]}", "does not reach D. Check `fit`"),
        ("4.4, 51.2", "picture: p.png", "60 x 50 pixels, does not reach E. With no `fit`"),
    ],
)
def test_a_misplaced_town_is_warned_of(tmp_path, at, keys, warned):
    Image.new("RGB", (60, 50)).save(tmp_path / "p.png")
    (tmp_path / "s.yaml").write_text(f"{REST}map: {{{keys}, places: {{{TOWNS}, E: {{at: [{at}]}}}}}}")
    board = read_scenario(str(tmp_path / "s.yaml")).rules.map
    found = [*lint_strays(board), *lint_picture(board)]
    assert [warned in each for each in found] == [True] * bool(warned), found
