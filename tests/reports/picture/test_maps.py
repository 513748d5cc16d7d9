import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from tests.support.playing import FIRST_TUX, MON, REP, ROOT, Table, ground
from tuxwar_pbem.fog.views import view_of
from tuxwar_pbem.game.intel import Face, Sighting, describe
from tuxwar_pbem.game.map import City, Map
from tuxwar_pbem.game.map.grid import hex_at
from tuxwar_pbem.game.rules import Side, Victory
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.logs.picture import umpire_map
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reports.colours import side_colours
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.counters import liveries
from tuxwar_pbem.reports.picture.inks import lightness
from tuxwar_pbem.reports.picture.pen import text
from tuxwar_pbem.reports.picture.scene import Arrow, ArrowKind, ClashKind, Remark, of_plan, of_view
from tuxwar_pbem.reports.picture.window import Window, window_on
from tuxwar_pbem.turn.opening import opening

FULL_STACK = ["IN-4", "AR-3", "MK-2", "EAR-3", "FA-2", "DB-2", "BB-2", "CA-4", "DD-6", "DD-4", "SU-4", "RS-2"]


def opened(png):
    picture = Image.open(io.BytesIO(png))
    assert picture.format == "PNG" and max(picture.size) <= 4096
    return picture.convert("RGB")


def spot(png, rules, place, dx=0, dy=0):
    """The colour at a point in a hex of an uncropped map."""
    x, y = Window.whole(rules.map).centre(place)
    return opened(png).getpixel((x + 18 + dx, y + 62 + dy))


def invented(columns, rows, sides, blocks, names=()):
    """A scenario of any size, with its blocks scattered."""
    dice, digits = Random(1), 3 if max(columns, rows) > 99 else 2
    patches = [[dice.choice("....~dfwm") for _ in range(columns // 3 + 1)] for _ in range(rows // 3 + 1)]
    terrain = tuple("".join(patches[row // 3][column // 3] for column in range(columns)) for row in range(rows))
    land = sorted(Map(terrain).land)
    keys = [f"side{number}" for number in range(sides)]
    names = [*names, *(f"City {number}" for number in range(len(land) // 150))]
    sites = dice.sample(land, len(names))
    cities = {name: City(place, 2, dice.choice(keys)) for name, place in zip(names, sites, strict=True)}
    board = Map(terrain, cities=cities, boards={"A": (hex_at(1, 1, digits), hex_at(columns, rows // 2 + 1, digits))})
    rules = replace(
        read_scenario(FIRST_TUX).rules,
        sides={key: Side(key.title(), {"IN": 999}) for key in keys},
        map=board,
        default_owner=None,
        opening_battle=None,
        public_setup=False,
        victory=Victory(),
    )
    return Scenario(rules, tuple(Unit(keys[n % sides], f"IN{n}", "IN", 3, dice.choice(land)) for n in range(blocks)))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """The proving ground after a battle, with a march under way."""
    deploy = {
        MON: {"0708": ["IN-4", "AR-3"], "Luborz": FULL_STACK, "0404": ["AY-2"]},
        REP: {"0808": ["IN-4"], "Dalborg": ["IN-2"]},
    }
    table = Table(ground(tmp_path_factory.mktemp("ground"), deploy))
    attack = "{units: [0708], move: 0808, stance: aggressive}"
    table.play(monarchists=[attack, "{units: [AY1], move: 0904}"])
    return table


@pytest.fixture(scope="module")
def painter(table):
    return Painter(table.rules)


def test_a_side_is_shown_its_battle_its_moves_and_its_route(table):
    scene = of_view(table.view(MON))
    assert scene.clashes == [("0808", ClashKind.BATTLE)]
    assert Arrow(ArrowKind.MOVED, MON, ("0708", "0808")) in scene.arrows
    assert [arrow.path[-1] for arrow in scene.arrows if arrow.going is ArrowKind.LATER] == ["0904"]


def test_a_tux_map_is_small_enough_to_mail():
    table = Table(FIRST_TUX)
    png = Painter(table.rules).side(table.view(MON))
    assert len(png) < 500_000 and 1400 < opened(png).width < 1700


def test_stored_terrain_changes_no_picture_even_if_stale_or_damaged(table, painter):
    view, good = table.view(MON), painter.terrain
    other = Painter(invented(14, 12, 2, 0).rules).terrain
    flipped = good[:900] + bytes([good[900] ^ 1]) + good[901:]
    for terrain in (good, other, good[:-9], flipped, b"junk"):
        assert Painter(table.rules, terrain).side(view) == painter.side(view)


def test_stored_terrain_is_not_drawn_again(table, painter, monkeypatch):
    terrain, blank = painter.terrain, painter.blank()
    monkeypatch.delattr("tuxwar_pbem.reports.picture.hexes.drawn")
    assert Painter(table.rules, terrain).blank() == blank


def test_the_same_view_gives_the_same_bytes_in_any_process_or_thread():
    script = (
        "import sys; from tests.reports.picture.test_maps import *; table = Table(FIRST_TUX);"
        "sys.stdout.buffer.write(Painter(table.rules).side(table.view(MON)))"
    )
    env = os.environ | {"PYTHONHASHSEED": "7"}
    elsewhere = subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=env, capture_output=True, check=True)
    table = Table(FIRST_TUX)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(Painter(table.rules).side, [table.view(MON)] * 4)) == {elsewhere.stdout}


def test_a_hidden_block_is_on_the_umpires_map_alone(table, painter):
    units = tuple(replace(unit, cv=1) if unit.hex == "1208" else unit for unit in table.state.units[REP])
    state = replace(table.state, units=table.state.units | {REP: units})
    assert painter.side(view_of(table.rules, state, table.events, MON)) == painter.side(table.view(MON))
    assert umpire_map(painter, state, table.events) != umpire_map(painter, table.state, table.events)


def test_unseen_ground_is_shaded_unless_nothing_is_watched(table, painter):
    view = table.view(MON)
    plain, shaded = painter.side(replace(view, watched=())), painter.side(view)
    assert "0210" in view.watched and "1402" not in view.watched
    assert spot(shaded, table.rules, "0210") == spot(plain, table.rules, "0210")
    assert lightness(spot(shaded, table.rules, "1402")) < lightness(spot(plain, table.rules, "1402")) - 15
    assert spot(plain, table.rules, "1402") == spot(painter.blank(), table.rules, "1402")


@pytest.mark.parametrize("size", [1, 3, 6, 12])
def test_every_block_of_a_stack_shows_its_id_and_cv_beside_an_enemy(table, painter, size):
    stack = tuple(unit for unit in table.state.units[MON] if unit.hex == "0310")[:size]
    enemy = describe(table.rules, "0310", 2, Level.DETAILED, [REP], stack[:2])
    view = replace(table.view(MON), units=stack, sightings=(enemy,))
    changed = [
        (*stack[:n], replace(unit, **change), *stack[n + 1 :])
        for n, unit in enumerate(stack)
        for change in ({"cv": 5}, {"id": unit.type + "9"})
    ]
    assert len({painter.side(replace(view, units=units)) for units in [stack, *changed]}) == 2 * size + 1


def test_sightings_differ_by_level_age_and_detail_without_colour(table, painter):
    blocks = table.state.units[REP]
    seen = [describe(table.rules, "1010", 2, level, [REP], blocks) for level in list(Level)[1:]]
    seen += [replace(each, turn=turn) for each in seen for turn in (0, 1)]
    seen += [replace(seen[1], **change) for change in ({"gone": True}, {"ally": True}, {"survivors": (Face("IN", 1),)})]
    seen.append(Sighting("1010", 2, Level.CONTACT, None, earlier=replace(seen[3], turn=1)))
    x, y = Window.whole(table.rules.map).centre("1010")
    pictures = [opened(painter.side(replace(table.view(MON), sightings=(each,)))) for each in seen]
    assert len({each.crop((x - 38, y + 14, x + 74, y + 110)).convert("L").tobytes() for each in pictures}) == len(seen)


def test_a_plan_shows_this_turns_move_apart_from_the_rest(table, painter):
    orders = [
        "{units: [SU1], move: [0311, 0411, 0511, 0611]}",
        "{units: [FA1], recon: 0609}",
        "{build: IN, at: Bransk}",
    ]
    checked = table.check(MON, orders)
    scene = of_plan(checked)
    assert not checked.refused and len(scene.fresh) == 1
    assert Arrow(ArrowKind.PLANNED, MON, ("0310", "0311", "0411")) in scene.arrows
    assert Arrow(ArrowKind.LATER, MON, ("0411", "0511", "0611")) in scene.arrows
    assert Arrow(ArrowKind.MISSION, MON, ("0310", "0609")) in scene.arrows
    assert Remark("0609", "Recon: FA1") in scene.remarks
    assert painter.planned(checked) != painter.planned(table.check(MON, orders[1:]))


def test_more_fighting_is_darker(table, painter):
    png = painter.heat({"0606": 1, "0806": 20, "1009": 40, "0404": 0}, "Battles")
    few, some, most = (lightness(spot(png, table.rules, place, dy=-22)) for place in ("0606", "0806", "1009"))
    assert few > some > most
    assert painter.heat({}, "Battles") == painter.heat({"0404": 0}, "Battles")


def test_sides_keep_their_own_colours_and_the_rest_are_distinct():
    assert side_colours(read_scenario(FIRST_TUX).rules) == {MON: "#1f4e9c", REP: "#d9700e"}
    rules = invented(3, 3, 18, 0).rules
    assert len(set(side_colours(rules).values())) == len({each.letters for each in liveries(rules).values()}) == 18
    near_first = {"a": Side("A", {}), "b": Side("B", {}, colour="#0070B0")}
    assert side_colours(replace(rules, sides=near_first)) == {"a": "#e69f00", "b": "#0070b0"}


def test_red_and_green_sides_are_lettered():
    sides = {"a": Side("Reds", {}, colour="cc2222"), "b": Side("Greens", {}, colour="228822")}
    assert [each.letters for each in liveries(replace(invented(3, 3, 2, 0).rules, sides=sides)).values()] == ["R", "G"]


def test_the_font_has_accented_letters():
    assert len({text(letter, 15).tobytes() for letter in "éüłøőşЖ\U0010ffff"}) == 8


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (3, 3), (1, 40), (60, 2)])
def test_odd_maps_and_names_and_a_side_with_no_blocks(columns, rows):
    names = ["Łódź\x00 <b>\n" + "ø" * 500, "東京", "\u200b"][: columns * rows]
    scenario = invented(columns, rows, 3, 2, names)
    painter, state = Painter(replace(scenario.rules, title="W" * 900)), opening(scenario)
    view = view_of(scenario.rules, state, (), "side2")
    assert not view.units
    pictures = painter.side(view), painter.blank(), painter.scenario(scenario), umpire_map(painter, state, ())
    assert len({opened(png).tobytes() for png in pictures}) == 4


def test_a_crop_holds_the_most_action():
    board = Map(("." * 300,) * 300)
    window = window_on(board, {"005005": 1, "200210": 3, "230190": 3})
    assert [window.shows(place) for place in ("005005", "200210", "230190")] == [False, True, True]
    assert window_on(board, {"300300": 1}) == Window(283, 287, 18, 14)


def test_a_crop_of_stored_terrain_keeps_blocks_in_their_hexes():
    scenario = invented(30, 20, 2, 0)
    painter, view = Painter(scenario.rules), view_of(scenario.rules, opening(scenario), (), "side0")
    view = replace(view, world=replace(view.world, owners={}))
    one, other = (opened(painter.side(replace(view, units=(Unit("side0", "IN1", "IN", cv, "2113"),)))) for cv in (1, 2))
    left, top, right, bottom = ImageChops.difference(one, other).crop((0, 0, 1576, 1400)).getbbox()
    x, y = window_on(scenario.rules.map, {"2113": 1}).centre("2113")
    assert one.width == 1576 and x < left - 18 < right - 18 < x + 20 and y - 24 < top - 62 < bottom - 62 < y


def test_the_largest_scenario_is_cropped_and_has_an_overview():
    scenario = invented(300, 300, 18, 2000)
    painter = Painter(scenario.rules)
    assert painter.terrain == b""
    assert opened(umpire_map(painter, opening(scenario), ())).width > 3000
    assert opened(painter.scenario(scenario)).height > 3000
