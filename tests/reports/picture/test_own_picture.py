"""The umpire's picture and his own terrain: on the map, under the ruler, and in the campaign."""

import io
import zipfile
from random import Random

import pytest
from PIL import Image, ImageDraw, PngImagePlugin

from tests.support.playing import ROOT, tuxwar
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reports.picture import Painter, inks
from tuxwar_pbem.reports.picture.symbols import terrain_key
from tuxwar_pbem.reports.picture.terrain import drawn, ground_of
from tuxwar_pbem.reports.picture.underlay import plain, underlay_of
from tuxwar_pbem.reports.picture.window import Window

WAR = """\
extends: standard-rules
title: Small
sides: {west: {name: West, mix: {IN: 2}}, east: {name: East, mix: {IN: 2}}}
deployments: {west: {Aby: [IN-2]}, east: {Beby: [IN-2]}}
victory: {goals: [{pp: 2}]}
map:
  picture: %s
  fit: {Aby: [100, 60], Beby: [300, 260]}
  cities: {Aby: {hex: "0101", pp: 1}, Beby: {hex: "0501", pp: 1}}
  terrain: |
    . . . . .
    . . f . .
"""
MAGENTA = (255, 0, 255)


def spotted():
    """A picture with a spot halfway between the two cities, which are fitted on a slant."""
    picture = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(picture).circle((200, 160), 16, MAGENTA)
    return picture


def scenario_with(folder, name, picture=None, **options):
    (picture or spotted()).save(folder / name, **options)
    (folder / "war.yaml").write_text(WAR % name)
    return folder / "war.yaml"


def is_spot(ink):
    return ink[0] > 150 and ink[2] > 150 and ink[1] < 110


def has_spot(file):
    picture = Image.open(io.BytesIO(file) if isinstance(file, bytes) else file).convert("RGB")
    return sum(count for count, ink in picture.getcolors(1 << 24) if is_spot(ink)) > 300


def test_the_picture_is_scaled_and_turned_to_the_fit(tmp_path):
    board = read_scenario(str(scenario_with(tmp_path, "a.png"))).rules.map
    underlay, window = underlay_of(board, (tmp_path / "a.png").read_bytes()), Window.whole(board)
    assert underlay.fit.pixel(window.centre("0501")) == pytest.approx((300, 260))
    assert underlay.fit.point((100, 60)) == pytest.approx(window.centre("0101"))
    terrain = drawn(board, window, underlay).convert("RGB")
    assert [place for place in board.ground if is_spot(terrain.getpixel(window.centre(place)))] == ["0301"]
    assert underlay_of(board, b"no picture") is None


def test_stored_terrain_is_not_used_once_the_picture_comes_or_goes(tmp_path):
    rules, data = read_scenario(str(scenario_with(tmp_path, "a.png"))).rules, (tmp_path / "a.png").read_bytes()
    over, bare = Painter(rules, picture=data), Painter(rules)
    assert Painter(rules, bare.terrain, data).blank() == Painter(rules, over.terrain, data).blank() == over.blank()
    assert Painter(rules, over.terrain).blank() == bare.blank() != over.blank()


def test_grain_is_smoothed_away_until_a_picture_is_light(tmp_path):
    noise = Image.frombytes("L", (1600, 1200), Random(1).randbytes(1600 * 1200)).point(lambda level: 170 + level // 6)
    board = read_scenario(str(scenario_with(tmp_path, "a.png", noise, compress_level=0))).rules.map
    underlay, file = underlay_of(board, (tmp_path / "a.png").read_bytes()), io.BytesIO()
    inks.indexed(underlay.under(underlay.extent, (2000, 2000)).convert("RGB"), inks.packed(underlay.inks)).save(
        file, "PNG"
    )
    assert file.tell() < 700_000 < (tmp_path / "a.png").stat().st_size


@pytest.mark.parametrize(
    ("mode", "ink", "shown"),
    [("I;16", 0x8080, (128,) * 3), ("CMYK", (0, 255, 0, 0), MAGENTA), ("RGBA", (0, 0, 0, 0), inks.PAPER)],
)
def test_any_kind_of_pixel_is_shown_as_meant(mode, ink, shown):
    assert plain(Image.new(mode, (4, 4), ink)).getpixel((1, 1)) == shown


def test_own_terrain_has_its_colour_and_a_place_in_the_legend():
    board = read_scenario(str(ROOT / "tests/maps/vale.yaml")).rules.map
    window, looks = Window.whole(board), inks.looks(board)
    terrain = drawn(board, window).convert("RGB")
    assert looks["bocage"].fill == (0xA8, 0xC0, 0x70) and len({look.fill for look in looks.values()}) == len(looks)
    for place in ("0206", "0402", "1106"):
        x, y = window.centre(place)
        assert max(terrain.crop((x - 30, y - 30, x + 30, y + 30)).getcolors())[1] == looks[board.ground[place]].fill
    assert [words for _, words in terrain_key(board)][-3:] == ["Bocage", "Peaks (impassable)", "Fen"]
    assert len(ground_of(board, None)) == len(inks.TERRAIN)


def test_the_ruler_needs_only_the_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scenario_with(tmp_path, "war.png")
    assert "400 x 300" in tuxwar("scenario", "map", "war.png", "--ruler").out
    bare = Image.open("war-ruler.png").copy()
    assert is_spot(bare.getpixel((52 + 205 * 5 // 2, 52 + 165 * 5 // 2)))
    assert "fitted by Aby and Beby" in tuxwar("scenario", "map", "war.yaml", "--ruler").out
    assert Image.open("war-ruler.png").tobytes() != bare.tobytes()
    (tmp_path / "war.yaml").write_text("map:\n  picture: war.png\n")
    assert "cannot be read yet" in tuxwar("scenario", "map", "war.yaml", "--ruler").out
    assert Image.open("war-ruler.png").tobytes() == bare.tobytes()
    assert "no picture" in tuxwar("scenario", "map", "tux-war", "--ruler", status=1).err
    (tmp_path / "bad.jpg").write_text("words")
    assert "bad.jpg: The picture is not" in tuxwar("scenario", "map", "bad.jpg", status=1).err


def test_a_map_is_never_written_over_the_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scenario_with(tmp_path, "war.png")
    before = (tmp_path / "war.png").read_bytes()
    tuxwar("scenario", "map", "war.yaml")
    assert "your own picture" in tuxwar("scenario", "map", "war.yaml", "-o", "war.png", status=2).err
    assert has_spot("war-map.png") and (tmp_path / "war.png").read_bytes() == before


def notes(kind):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif.get_ifd(0x8825)[18] = "my own street"
    text.add_text("Comment", "my own street")
    return {"exif": exif, "pnginfo": text, "comment": b"my own street"}[kind]


@pytest.mark.parametrize(
    ("name", "kind"), [("a.jpg", "exif"), ("a.jpg", "comment"), ("a.png", "pnginfo"), ("a.webp", "exif")]
)
def test_no_file_of_a_campaign_has_the_pictures_metadata(tmp_path, name, kind):
    file = scenario_with(tmp_path, name, **{kind: notes(kind)})
    assert b"my own street" in (tmp_path / name).read_bytes()
    tuxwar("new", folder := tmp_path / "game", "--scenario", file)
    assert not any(b"my own street" in path.read_bytes() for path in folder.rglob("*") if path.is_file())
    assert has_spot(folder / "picture.jpg") and "picture: OK" in tuxwar("verify", folder).out


def test_a_campaign_keeps_its_picture_and_goes_on_without_it(tmp_path):
    tuxwar("new", folder := tmp_path / "game", "--scenario", scenario_with(tmp_path, "a.png"))
    kept, data = folder / "picture.png", (tmp_path / "a.png").read_bytes()
    (tmp_path / "a.png").unlink()
    assert kept.read_bytes() == data and has_spot(folder / "turns/opening/reports/west/map.png")

    report = folder / "turns/opening/reports/west"
    for source, shown in ((folder, True), (report / "report.json", False)):
        tuxwar("check", source, report / "orders.yaml", "--map", tmp_path / "plan.png")
        assert has_spot(tmp_path / "plan.png") == shown
        tuxwar("rules", source, "-o", tmp_path / "rules.html")

    kept.write_bytes(data + b" ")
    assert "missing or changed" in tuxwar("run", folder, "--force").err
    assert not has_spot(folder / "turns/001/reports/west/map.png")
    assert "picture.png is not the picture" in tuxwar("verify", folder, status=1).err
    kept.unlink()
    assert "picture: missing" in tuxwar("verify", folder).out

    kept.write_bytes(data)
    tuxwar("finish", folder)
    assert "picture: OK" in tuxwar("verify", folder / "archive.zip").out
    with zipfile.ZipFile(folder / "archive.zip") as archive:
        assert archive.read("picture.png") == data
