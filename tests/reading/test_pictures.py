"""The umpire's own picture, and his choice of symbols."""

import hashlib

import msgspec
import pytest
from PIL import Image

from tests.support.playing import ROOT
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.scenario_parts import pictures
from tuxwar_pbem.reading.scenario_parts.pictures import open_picture, picture_of
from tuxwar_pbem.reading.scenarios import read_scenario

VALE = ROOT / "tests" / "maps" / "vale.yaml"


@pytest.fixture
def folder(tmp_path):
    """A folder with a photograph that lies on its side."""
    (folder := tmp_path / "war").mkdir()
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.effect_noise((300, 200), 50).save(folder / "map.jpg", exif=exif)
    return folder


def read(folder, changes):
    (folder / "war.yaml").write_text(f"extends: {VALE}\nchanges:\n  {changes}\n", encoding="utf-8")
    return read_scenario(str(folder / "war.yaml")).rules


def test_the_map_keeps_the_hash_the_upright_size_and_the_fit(folder):
    picture = read(folder, "map: {picture: map.jpg, fit: {westby: [10, 20], 1409: [190, 280.5]}}").map.picture
    (child := folder.parent / "child.yaml").write_text("extends: war/war.yaml\nchanges: {map: {foreign: [0101]}}")
    data = picture_of(child)
    assert picture.sha256 == hashlib.sha256(data).hexdigest() and data == (folder / "map.jpg").read_bytes()
    assert picture.size == open_picture(data).size == (200, 300)
    assert picture.fit == {"0203": (10, 20), "1409": (190, 280.5)}
    assert picture_of("tux-war") is None


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("picture: war.yaml", "not a PNG"),
        ("picture: cut.jpg", "cut short"),
        ("picture: map.png", "Did you mean map.jpg?"),
        ("picture: .", "no picture called"),
        ("picture: ../private.jpg", "outside this file's folder"),
        ("fit: {Westby: [1, 1], Eastby: [9, 9]}", "no `picture`"),
        ("picture: map.jpg, fit: {Westby: [1, 1]}", "two places that lie apart"),
        ("picture: map.jpg, fit: {Westby: [1, 1], 0203: [9, 9]}", "two places that lie apart"),
        ("picture: map.jpg, fit: {Westby: [1, 1], Eastby: [250, 9]}", "off the picture, which is 200 x 300"),
        ("picture: map.jpg, fit: {Westby: [1, 1], Easby: [9, 9]}", "Did you mean Eastby"),
    ],
)
def test_what_is_not_a_picture_or_does_not_fit_is_refused(folder, keys, said):
    data = (folder / "map.jpg").read_bytes()
    (folder / "cut.jpg").write_bytes(data[: len(data) // 2])
    (folder.parent / "private.jpg").write_bytes(data)
    with pytest.raises(Unreadable, match=r"war\.yaml, line 3") as refusal:
        read(folder, f"map: {{{keys}}}")
    assert said in str(refusal.value)


@pytest.mark.parametrize("limit", ["MOST_PIXELS", "MOST_PICTURE_BYTES"])
def test_a_huge_picture_is_refused(folder, monkeypatch, limit):
    monkeypatch.setattr(pictures, limit, 1000)
    with pytest.raises(Unreadable, match="over the limit"):
        read(folder, "map: {picture: map.jpg}")


def test_symbols_are_stored_only_if_chosen(folder):
    plain = msgspec.to_builtins(read(folder, "title: Plain"))
    assert "symbols" not in plain and all("symbol" not in kind for kind in plain["units"].values())
    rules = read(folder, "symbols: Horse and Musket\n  units: {AR: {symbol: Cavalry}}")
    assert (rules.symbols, rules.units["AR"].symbol) == ("horse-and-musket", "cavalry")
    with pytest.raises(Unreadable, match="Did you mean cavalry"):
        read(folder, "units: {AR: {symbol: cavlry}}")
