"""Every hex number can be read, whatever is drawn near it."""

from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from tests.reports.picture.test_maps import invented, opened
from tests.support.markup import demo_folder
from tests.support.playing import FIRST_TUX, MON, REP
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.pen import Weight, put, text
from tuxwar_pbem.reports.picture.scene import Arrow, ArrowKind, ClashKind, Remark, Scene, of_scenario
from tuxwar_pbem.reports.picture.window import Window


def unreadable(png, board, window=None):
    """The hexes whose digits are not all clearly darker than the ground between and beside them."""
    grey, window, found = opened(png).convert("L"), window or Window.whole(board), []
    left = (grey.width - window.size[0]) // 2
    for place in window.hexes(board):
        digits = text(place, 11, weight=Weight.REGULAR)
        stencil, (x, y) = Image.new("RGBA", (60, 20)), window.centre(place)
        put(stencil, digits, 30, 10)
        box = stencil.getbbox()
        shown = grey.crop((left + x - 30, y + 13, left + x + 30, y + 33)).crop(box).tobytes()
        pixels = list(zip(stencil.getchannel("A").crop(box).tobytes(), shown, strict=True))
        ground, ink = [seen for cover, seen in pixels if cover == 0], [seen for cover, seen in pixels if cover > 190]
        if min(ground) - max(ink) < 40 or max(ground) - min(ground) > 60:
            found.append(place)
    return found


def thronged(scenario, places):
    """Every kind of arrow and marker, thick on the ground."""
    dice, board, side = Random(1), scenario.rules.map, next(iter(scenario.rules.sides))
    arrows = [Arrow(dice.choice(list(ArrowKind)), side, (a, dice.choice(board.touching[a]))) for a in places]
    return replace(
        of_scenario(scenario),
        side=side,
        watched=places[::2],
        arrows=arrows + [Arrow(ArrowKind.MISSION, side, tuple(dice.sample(places, 2))) for _ in range(20)],
        clashes=[(place, dice.choice(list(ClashKind))) for place in places[::2]],
        destroyed=places[::3],
        remarks=[Remark(place, "Support: IN1 IN2 IN3 AR1 AR2") for place in places[::5]],
    )


@pytest.mark.parametrize("name", ["map.png", f"reports/{MON}/map.png", f"reports/{REP}/map.png"])
def test_the_demos_maps(tmp_path_factory, name):
    png = (demo_folder(tmp_path_factory) / "turns" / "004" / name).read_bytes()
    assert unreadable(png, read_scenario("tux-war").rules.map) == []


@pytest.mark.parametrize("name", ["tux-war", "bronze-sea", "three digits"])
def test_a_thronged_map(name):
    scenario = invented(100, 8, 2, 200) if name == "three digits" else read_scenario(name)
    board = scenario.rules.map
    window = Window(1, 1, min(board.columns, 24), board.rows)
    png = Painter(scenario.rules).paint(thronged(scenario, window.hexes(board)), window)
    assert unreadable(png, board, window) == []


def test_no_number_or_name_hides_the_head_of_an_arrow():
    rules = read_scenario(FIRST_TUX).rules
    painter, board, shown = Painter(rules), rules.map, []
    for path in (("1305", "1306"), ("1307", "1306"), ("1306", "1307"), ("1307", "1308"), ("1309", "1308")):
        picture = opened(painter.paint(Scene("", arrows=[Arrow(ArrowKind.WITHDREW, MON, path)])))
        x, y = Window.whole(board).centre(path[1])
        dark = picture.crop((x - 32, y - 8, x + 68, y + 132)).convert("L").point(lambda level: 255 * (level < 60))
        for _ in range(4):  # Wear away all that is thinner than a head.
            for step in ((1, 0), (0, 1)):
                dark = ImageChops.darker(dark, ImageChops.offset(dark, *step))
        shown.append(dark.histogram()[255])
    assert min(shown) > 30, shown
