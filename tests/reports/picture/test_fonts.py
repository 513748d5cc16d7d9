"""Names in scripts that the shipped font lacks. Each test has only the fonts that it installs."""

import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont

from tests.support.playing import CASES, MON, CliGame, ground, load, tuxwar
from tuxwar_pbem.reports.picture import counters, fonts, pen, shaping
from tuxwar_pbem.reports.picture.pen import text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="fonts are installed here as on Linux")

CAIRO, HAIFA = "القاهرة", "חיפה"


@pytest.fixture(scope="module")
def dejavu():
    found = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None)
    assert found, "These tests need DejaVu Sans: fonts-dejavu-core on Debian."
    return found


def restart():
    for module in (fonts, shaping, pen, counters):
        for value in vars(module).values():
            getattr(value, "cache_clear", bool)()


@pytest.fixture(autouse=True)
def install(tmp_path, monkeypatch, dejavu):
    for variable in ("HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.delenv(fonts.VARIABLE, raising=False)
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts" / "BrokenSans.ttf").write_bytes(b"not a font")
    (tmp_path / "fonts" / "GoneSans.ttf").symlink_to("nowhere")
    restart()
    yield lambda: (shutil.copy(dejavu, tmp_path / "fonts"), restart())
    restart()


def board(*towns):
    drawn = load((CASES / "ground.yaml").read_text())["map"]
    return drawn | {"towns": dict(zip(towns, ("0808", "0708", "0608"), strict=False))}


def glyphs(words):
    line = pen.lettered(words)
    found, _ = shaping.shaped(line.words, line.fonts, fonts.shipped(), 20, 0)
    return [glyph.font.get_glyph_name(glyph.number).removeprefix("uni") for glyph in found]


def test_arabic_is_joined_and_both_it_and_hebrew_run_from_the_right(install):
    install()
    assert glyphs("حلب") == ["FE90", "FEE0", "FEA3"]  # A final beh, a medial lam and an initial hah.
    assert glyphs("ب\u200cب")[::2] == ["0628", "0628"]
    assert glyphs("אב 12") == ["one", "two", "space", "05D1", "05D0"]
    assert glyphs("אב (ג)") == ["parenleft", "05D2", "parenright", "space", "05D1", "05D0"]


def test_the_pixels_are_the_fonts_own_letters(install, dejavu):
    install()
    ours = text(HAIFA, 60, weight=pen.Weight.REGULAR).getchannel("A")
    font = ImageFont.truetype(dejavu, 60, layout_engine=ImageFont.Layout.BASIC)
    theirs = Image.new("L", (300, 100))
    ImageDraw.Draw(theirs).text((0, 0), HAIFA[::-1], 255, font)
    ours, theirs = (each.crop(each.getbbox()).resize((40, 12)) for each in (ours, theirs))
    assert sum(ImageChops.difference(ours, theirs).tobytes()) / 480 < 25


def test_with_no_font_a_name_is_spelt_in_latin_letters_and_check_says_so(tmp_path):
    assert text("Old 北京", 15).tobytes() == text("Old BeiJing", 15).tobytes()
    said = tuxwar("scenario", "check", ground(tmp_path, {}, map=board("北京", CAIRO, "Αθήνα"))).out
    chinese, arabic = sorted((line for line in said.splitlines() if "No font" in line), key=lambda line: CAIRO in line)
    assert "'北京' as 'BeiJing'" in chinese and "fonts-noto-cjk" in chinese and CAIRO not in chinese
    assert CAIRO in arabic and "Noto Sans Arabic" in arabic and "Αθήνα" not in chinese + arabic


def test_the_umpire_can_name_a_font_and_is_told_of_a_wrong_name(tmp_path, monkeypatch, dejavu):
    scenario = ground(tmp_path, {}, map=board(CAIRO, HAIFA))
    monkeypatch.setenv(fonts.VARIABLE, f"{tmp_path / 'typo.ttf'}:{dejavu}")
    said = tuxwar("scenario", "check", scenario).out
    assert "No font" not in said and "typo.ttf, where there is no font" in said


def test_stored_terrain_is_drawn_again_once_a_font_is_installed(tmp_path, install):
    drawn = board()
    drawn["rivers"] = {CAIRO: next(iter(drawn["rivers"].values()))}
    before = CliGame.on_ground(tmp_path, {}, map=drawn)
    install()
    (tmp_path / "after").mkdir()
    after = CliGame.on_ground(tmp_path / "after", {}, map=drawn)

    def picture(game):
        return (game.latest / "reports" / MON / "map.png").read_bytes()

    assert picture(before) != picture(after)
    before.turn(), after.turn()
    assert picture(before) == picture(after)


def test_any_character_can_be_drawn(install):
    install()
    for odd in (
        "\u200f",
        "\u0301",
        "א\u0378\U000e0041",
        "😀 ب\ufe0f",
        "\U0010ffff",
        "ب" * 400,
        "\u200d\u05b8א",
        "\xad",
    ):
        assert text(odd, 13, room=80).width <= 80
