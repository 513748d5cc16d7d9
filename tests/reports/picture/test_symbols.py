from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from tuxwar_pbem.game.symbols import SYMBOL_WORDS, Symbol, symbol_of
from tuxwar_pbem.game.terms import Period
from tuxwar_pbem.reading.scenarios import read_scenario
from tuxwar_pbem.reports.picture import pen
from tuxwar_pbem.reports.picture.counters import class_emblems
from tuxwar_pbem.reports.picture.inks import BLACK
from tuxwar_pbem.reports.picture.silhouettes import silhouette

RULES = read_scenario("tux-war").rules


def having(period, code, **changes):
    units = RULES.units | {code: replace(RULES.units[code], **changes)}
    return replace(RULES, symbols=period and Period(period), units=units)


@pytest.mark.parametrize(
    ("period", "code", "name", "symbol"),
    [
        ("horse-and-musket", "AR", "Cuirassiers", "horse"),
        ("horse-and-musket", "AR", "Wellington", "horse"),
        ("horse-and-musket", "AR", "horse artillery", "guns"),
        ("horse-and-musket", "AR", "Light Dragoons", "light horse"),
        ("horse-and-musket", "IN", "Jäger", "light infantry"),
        ("horse-and-musket", "IN", "Old Guard", "guards"),
        ("horse-and-musket", "IN", "Foot Guards", "guards"),
        ("horse-and-musket", "IN", "пехота", "muskets"),
        ("horse-and-musket", "AY", "пушки", "guns"),
        ("horse-and-musket", "BB", "first rate", "sailing ships"),
        ("ancient", "AR", "war elephants", "elephants"),
        ("ancient", "AR", "horse archers", "light horse"),
        ("ancient", "IN", "crossbowmen", "archers"),
        ("ancient", "IN", "Vikings", "swords"),
        ("ancient", "IN", "armoured spearmen", "spears"),
        ("ancient", "SU", "siege train", "wagons"),
        ("ancient", "DD", "quinqueremes", "galleys"),
        ("modern", "AR", "armour", "tanks"),
        ("modern", "MK", "panzer grenadiers", "half-tracks"),
        ("modern", "IN", "anti-tank", "howitzers"),
        ("modern", "IN", "marines", "marines"),
        ("modern", "DD", "submarines", "submarines"),
        ("modern", "FA", "fighter-bomber", "fighters"),
    ],
)
def test_a_type_gets_a_symbol_by_its_name_or_else_its_data(period, code, name, symbol):
    assert symbol_of(having(period, code, name=name), code) == symbol


def test_a_types_own_choice_stands_and_leaves_the_others_alone():
    rules = having(None, "AR", symbol="elephants")
    assert [code for code in rules.units if symbol_of(rules, code)] == ["AR"]
    assert symbol_of(rules, "AR") == "elephants"
    assert [symbol_of(having(each, "AR", symbol="foot"), "AR") for each in Period] == ["swords", "muskets", "infantry"]
    assert {symbol_of(having(None, "AR", symbol=word), "AR") for word in SYMBOL_WORDS} == set(Symbol)


def test_no_two_symbols_are_alike_at_true_size():
    covers = {symbol: silhouette(symbol, BLACK).getchannel("A") for symbol in Symbol}
    for one, other in combinations(Symbol, 2):
        pixels = ImageStat.Stat(ImageChops.difference(covers[one], covers[other])).sum[0] / 255
        assert pixels > 25, (one, other)


def test_the_legend_names_the_types():
    words = [words for _, words in class_emblems(read_scenario("bronze-sea").rules)]
    assert words == ["Galleys", "Light horse", "Horse", "Hillmen", "Foot", "Baggage"]
    foot_only = {key: replace(side, mix={"IN": 4}) for key, side in RULES.sides.items()}
    assert [words for _, words in class_emblems(replace(RULES, symbols=Period.MODERN, sides=foot_only))] == ["Infantry"]
    assert "Fast troops" in [words for _, words in class_emblems(RULES)]


def test_a_plain_image_can_be_tinted_and_haloed():
    sprite = pen.tinted(Image.new("L", (6, 6), 255), (200, 0, 0))
    assert sprite.getpixel((3, 3)) == (200, 0, 0, 255)
    rimmed = pen.haloed(sprite, (0, 0, 200))
    assert (rimmed.getpixel((5, 5)), rimmed.getpixel((1, 5))) == ((200, 0, 0, 255), (0, 0, 200, 255))
    assert pen.haloed(Image.new("RGBA", (6, 6), "red")).getpixel((5, 5)) == (255, 0, 0, 255)
