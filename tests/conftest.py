import gc
import os
import shutil
import sys
from hashlib import sha256
from inspect import signature

import msgspec
import pytest
from hypothesis import HealthCheck, settings
from msgspec.structs import replace

from tests.support.playing import ROOT, CliGame
from tuxwar_pbem.game.view import Post
from tuxwar_pbem.reports.clickable import menu
from tuxwar_pbem.reports.picture import hexes

# An unforeseen error must fail the test, not be turned into a polite message.
os.environ["TUXWAR_DEBUG"] = "1"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The fast tests are those that lean hardest on Python and the libraries, which .ci/run tries in other versions.
# A test is fast if it or its file is named here, in whatever folder. Every other is marked `slow`.
FAST = {
    "test_set_up_and_three_turns_purely_by_mail_and_tick",
    "test_racing_ticks_run_one_turn",
    "test_forgiving",
    "test_fonts",
    "test_formats",
    "test_guard",
    "test_mail_reading",
    "test_mail_transport",
    "test_mail_typed",
    "test_refusals",
    "test_sandbox",
    "test_simulate",
    "test_versions",
    "test_warnings",
    "test_yaml_loaders",
}


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait on a server or the disk."""
    return min((os.cpu_count() or 1) + 1, 12)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if FAST.isdisjoint((item.path.stem, item.name.partition("[")[0])):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True, scope="module")
def light_heap():
    """The caches keep every scenario that they have seen, which makes collecting garbage slow."""
    gc.set_threshold(50_000)
    yield
    for name, module in list(sys.modules.items()):
        if name.startswith("tuxwar_pbem."):
            for each in vars(module).values():
                if hasattr(each, "cache_clear") and {"rules", "board", "how"} & signature(each).parameters.keys():
                    each.cache_clear()


_TERRAIN = {}


@pytest.fixture(autouse=True)
def terrain_drawn_once(request, monkeypatch):
    """Hundreds of campaigns share one map. Tests of the drawing and its cache draw it afresh."""
    if {"picture", "test_startup.py", "test_sandbox.py"} & set(request.path.parts):
        return
    drawn = hexes.drawn

    def remembered(board, window, underlay=None):
        if underlay:
            return drawn(board, window, underlay)
        if (key := (msgspec.json.encode(board), window)) not in _TERRAIN:
            _TERRAIN[key] = drawn(board, window)
        return _TERRAIN[key].copy()

    monkeypatch.setattr(hexes, "drawn", remembered)


_MADE = {}


@pytest.fixture(autouse=True)
def like_pages_made_once(request, monkeypatch):
    """Most tests of the umpire's workflows pass through the same few positions. The leak tests are not among them."""
    if (
        not {"umpire", "cli", "campaign"} & set(request.path.relative_to(ROOT).parts)
        or "test_startup" in request.path.name
    ):
        return
    menu_of, paint = menu.menu_of, hexes.HexPainter.paint

    def once(made_of, make):
        if (key := sha256(msgspec.msgpack.encode(made_of)).digest()) not in _MADE:
            _MADE[key] = make()
        return _MADE[key]

    def painted(painter, scene, window=None):
        if painter.rules.map.picture or window:
            return paint(painter, scene, window)
        return once((painter.rules, scene), lambda: paint(painter, scene))

    monkeypatch.setattr(menu, "menu_of", lambda view, *_: once(replace(view, post=Post()), lambda: menu_of(view)))
    monkeypatch.setattr(hexes.HexPainter, "paint", painted)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def game(tmp_path):
    """A campaign on the proving ground, at turn 2, with a few units on each side."""
    deploy = {"monarchists": {"0708": ["IN-4", "AR-3"], "Luborz": ["MK-2"]}, "republicans": {"0908": ["IN-4"]}}
    return CliGame.on_ground(tmp_path, deploy)
