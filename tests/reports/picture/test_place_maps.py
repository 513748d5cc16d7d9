import os
import subprocess
import sys
from itertools import combinations
from math import dist

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from tests.reports.picture.test_maps import opened
from tests.support.drawn_maps import clustered, squares, thronged, towns
from tests.support.playing import ROOT
from tuxwar_pbem import Game
from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.map.network import Link, Site
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.logs.picture import umpire_map
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reports.ground.fronts import fronts_of
from tuxwar_pbem.reports.picture import Painter, legend, page
from tuxwar_pbem.reports.picture.inks import FILL, lightness
from tuxwar_pbem.reports.picture.pen import across, put
from tuxwar_pbem.reports.picture.places import PlacePainter, plane
from tuxwar_pbem.reports.picture.places.key import ground_key
from tuxwar_pbem.reports.picture.places.survey import Survey
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.scene import Arrow, ArrowKind, Scene, of_plan, of_view

MARCHES = ROOT / "tests" / "maps" / "marches.yaml"
ORDERS = [{"units": ["High Fell"], "move": "Château-Gris"}, {"units": ["IN2"], "move": "Sutton"}]


def changed(folder, old, new):
    (folder / "map.yaml").write_text(MARCHES.read_text("utf-8").replace(old, new), "utf-8")
    return read_scenario(str(folder / "map.yaml"))


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    game = Game.new(changed(tmp_path_factory.mktemp("map"), "AY-2]}", "AY-2], High Fell: [IN-2]}"), "seed")
    return game.step({}) if game.turn == 0 else game


@pytest.fixture(scope="module")
def game(opening):
    return opening.step({"north": ORDERS})


@pytest.fixture(scope="module")
def painter(game):
    return Painter(game.rules)


@pytest.fixture
def written(monkeypatch):
    """All that is written in the margins of the pictures that a test draws."""
    lines = []
    legend._entry.cache_clear()
    for module in (legend, page):
        monkeypatch.setattr(module, "marked", lambda words: lines.append(words) or words)
    return lines


def chart(png, port):
    picture = opened(png)
    left = (picture.width - port.size[0]) // 2
    return picture.crop((left, 62, left + port.size[0], 62 + port.size[1]))


@pytest.mark.parametrize("kind", ["marches", "clusters", "one spot", "a line", "areas"])
def test_no_name_meets_another_or_lies_under_anything(game, kind):
    positions = {"clusters": clustered(70), "one spot": [(5, 5)] * 9, "a line": [(x * x, 0) for x in range(9)]}
    rules = (
        squares(game.rules) if kind == "areas" else towns(game.rules, positions[kind]) if kind in positions else None
    )
    painter = PlacePainter(rules or game.rules)
    port = Viewport(painter.survey)
    overlay = painter.overlay(thronged(painter.rules), port, 760)
    assert not overlay.unnamed
    assert set(overlay.names) >= set(painter.rules.map.names)
    bare = [laid for place, laid in overlay.marks.items() if place not in overlay.stacks]
    boxes = [box for box, _ in (*overlay.names.values(), *overlay.stacks.values(), *overlay.others, *bare)]
    assert not [pair for pair in combinations(boxes, 2) if plane.overlap(*pair)]
    picture = Image.new("RGB", port.size, "red")
    overlay.draw(picture)
    for place, (box, sprite) in (*overlay.names.items(), *overlay.stacks.items()):
        again = picture.copy()
        solid = sprite.copy()
        solid.putalpha(sprite.getchannel("A").point(lambda level: 255 * (level == 255)))
        put(again, solid, *plane.between(box[:2], box[2:], 0.5))
        lost = ImageChops.difference(again.crop(box), picture.crop(box)).convert("L").point(lambda level: level > 40)
        assert not lost.getbbox() and plane.holds((0, 0, *port.size), box[2:]) and min(box) >= 0, place


def test_crowded_towns_are_parted_and_a_far_one_is_drawn_in(game):
    survey = Survey(towns(game.rules, [*clustered(60), (9000, 0)]).map)
    assert min(dist(*pair) for pair in combinations(survey.at.values(), 2)) > 75
    assert not survey.huge and max(survey.at, key=survey.at.get).endswith(" 60")


def test_a_ports_waters_are_at_sea_and_its_town_on_land(game, painter):
    port = Viewport(Survey(game.rules.map))
    picture = chart(painter.blank(), port)
    for place in ("Norham", "St Ives", "Gull Isle"):
        assert 50 < dist(port.centre(place), port.centre(f"Off {place}")) < 100
        assert port.survey.sea.image.getpixel(port.survey.sea.cell(port.survey.at[place])) == 0
    x, y = map(round, plane.along(port.course("Off Norham", "Off Gull Isle"), 0.7)[0])
    assert picture.getpixel((x - 12, y)) == FILL["sea"]


def test_a_link_and_its_arrow_bend_round_a_town_in_the_way(game):
    board = Map((), places={key: Site((x, 0)) for x, key in enumerate("ABC")}, links=(Link("A", "C"),))
    painter = PlacePainter(replace(game.rules, map=board))
    port = Viewport(painter.survey)
    (dart,) = painter.overlay(Scene("", arrows=[Arrow(ArrowKind.MOVED, "north", ("A", "C"))]), port, 760).darts
    course = list(plane.dotted(port.course("A", "C"), 1))
    assert min(dist(at, port.centre("B")) for at in course) > 30
    assert all(min(dist(at, each) for each in course) < 1 for at in dart.line)
    assert dist(dart.line[-1], port.centre("C")) < 20


def test_a_force_is_shown_part_way_along_a_long_link(opening, game, painter):
    for scene, kind in (
        (of_plan(opening.judge("north", ORDERS)), ArrowKind.PLANNED),
        (of_view(game.view("north")), "Moved"),
    ):
        assert scene.part_way == [(Arrow(kind, "north", ("High Fell", "Château-Gris")), 2 / 7, "IN3\n5 Move to go")]
    places = PlacePainter(game.rules)
    port, tips = Viewport(places.survey), []
    for share in (0.3, 0.6):
        overlay = places.overlay(replace(scene, part_way=[scene.part_way[0]._replace(share=share)]), port, 760)
        tips.append(dist(overlay.darts[-1].line[-1], plane.along(port.course("High Fell", "Château-Gris"), share)[0]))
    assert max(tips) < 8


def test_fog_lies_on_the_places_that_are_not_watched(game, painter):
    view, port = replace(game.view("north"), watched=("Coldwell", "Ashby")), Viewport(Survey(game.rules.map))
    plain, shaded = (chart(painter.side(each), port) for each in (replace(view, watched=()), view))
    for place in game.rules.map.land:
        box = plane.box_at(port.centre(place), (70, 70))
        assert (plain.crop(box).tobytes() == shaded.crop(box).tobytes()) == (place in view.watched), place


def test_a_fallen_bridge_is_marked_where_it_stood(game, painter):
    port = Viewport(Survey(game.rules.map))
    whole, fallen = (chart(painter.paint(Scene("", destroyed=each)), port) for each in ((), ("Midford",)))
    box = plane.box_at(port.point(port.ways.crossings["Bridgend", "Midford"].at), (10, 10))
    assert whole.crop(box).tobytes() != fallen.crop(box).tobytes()


def test_the_legend_s_town_is_of_full_size(game):
    port = Viewport(PlacePainter(game.rules).survey)
    (sign,) = (sign for sign, words in ground_key(game.rules, port, Scene("")) if words == "Town")
    left, _, right, _ = across([sign]).getbbox()
    assert right - left == 16


def test_the_legend_has_only_what_the_map_has_and_no_hexes(game, painter, written):
    Painter(towns(game.rules, clustered(6))).blank()
    assert written == ["Clear", "Road", "Move that a link takes, if over 1", "City's pp", "Town", "The map"]
    pictures = painter.side(game.view("north")), umpire_map(painter, game.state, game.events)
    assert max(map(len, pictures)) < 120_000
    assert {"Sea lane", "Track, no road", "Bridge", "Foreign", "Resources"} <= set(written)
    assert "hex" not in " ".join(written).lower()


def test_areas_show_their_owners_and_any_border_that_is_shut(game, written):
    painter = Painter(squares(game.rules, [("A0", "B0")]))
    port = Viewport(Survey(painter.rules.map))
    picture = chart(painter.paint(Scene("", owners={"C1": "north"})), port)

    def colour(one, other, share):
        x, y = plane.between(port.centre(one), port.centre(other), share)
        return picture.getpixel((round(x), round(y) - 40))

    assert lightness(colour("A0", "B0", 0.5)) < 50 < lightness(colour("A2", "B2", 0.5))
    red, _, blue = colour("C1", "D1", 0.485)
    assert blue > red and colour("C1", "D1", 0.52) == FILL["clear"]
    assert {"Border", "No way across"} <= set(written) and "Track, no road" not in written


def test_places_stay_where_they_are_on_the_umpires_picture(tmp_path):
    his = Image.new("RGB", (700, 600), "white")
    his.paste("red", (490, 80, 550, 140))
    his.save(tmp_path / "his.png")
    rules = changed(
        tmp_path, "map:\n  places:\n", "map:\n  picture: his.png\n  places:\n    Near: {at: [121, 61]}\n"
    ).rules
    painter = PlacePainter(rules, None, (tmp_path / "his.png").read_bytes())
    port = Viewport(painter.survey)
    assert dist(port.centre("Near"), port.centre("Norham")) < 4
    picture, (x, y) = chart(painter.uncropped(Scene("")), port), port.centre("Coldwell")
    for far, on_it in ((27, True), (33, False)):
        for way in (-1, 1):
            step = round(way * far * painter.survey.scale)
            red, green, _ = picture.getpixel((x + step, y + step))
            assert (red > green + 80) == on_it


def test_a_huge_map_is_cropped_to_what_matters(game, written):
    rules = towns(game.rules, [(x, x % 2) for x in range(150)])
    painter, places = Painter(rules), list(rules.map.places)
    units = [Unit("north", f"IN{n}", "IN", 3, places[n]) for n in (3, 4, 149)]
    assert painter.terrain == b"" and opened(painter.paint(Scene("", units=units))).width < 1600
    assert "Beyond its edges: 1 block." in written
    port = Viewport.on(Survey(rules.map), {places[3]: 1, places[99]: 1})
    assert port.zoom < 1 and port.shows(places[3]) and port.shows(places[99]) and not port.shows(places[149])
    assert 3800 < opened(painter.blank()).width <= 4096


def test_each_front_is_all_in_its_close_up(game, painter):
    view = game.view("north")
    for front in fronts_of(view):
        assert all(map(Viewport.around(Survey(game.rules.map), front.places).shows, front.places))
        assert opened(painter.close_up(of_view(view), front.places)).width <= 521


def test_stored_ground_changes_no_picture_and_is_not_drawn_again(game, painter, monkeypatch):
    view, good = game.view("north"), painter.terrain
    for terrain in (Painter(squares(game.rules)).terrain, good[:-9], b"junk"):
        assert Painter(game.rules, terrain).side(view) == painter.side(view)
    monkeypatch.delattr("tuxwar_pbem.reports.picture.places.ground")
    assert Painter(game.rules, good).side(view) == painter.side(view)


def test_another_process_draws_the_same_bytes():
    script = (
        "import sys; from tuxwar_pbem import Game; from tuxwar_pbem.reports.picture import Painter;"
        "game = Game.new(sys.argv[1], 'seed'); sys.stdout.buffer.write(Painter(game.rules).side(game.view('north')))"
    )
    env = os.environ | {"PYTHONHASHSEED": "7"}
    elsewhere = subprocess.run([sys.executable, "-c", script, MARCHES], env=env, capture_output=True, check=True)
    game = Game.new(str(MARCHES), "seed")
    assert Painter(game.rules).side(game.view("north")) == elsewhere.stdout


def test_a_map_of_one_place(game):
    rules = towns(game.rules, [(0, 0)])
    assert opened(Painter(rules).heat({"Ab 0": 3}, "Battles")).tobytes() != opened(Painter(rules).blank()).tobytes()
