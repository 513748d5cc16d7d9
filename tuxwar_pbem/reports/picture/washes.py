"""Owners' colours, laid thinly over the ground."""

from collections.abc import Mapping
from math import dist

from PIL import Image, ImageChops, ImageDraw

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.picture import inks
from tuxwar_pbem.reports.picture.inks import Ink, Livery
from tuxwar_pbem.reports.picture.pen import Point
from tuxwar_pbem.reports.picture.scene import Scene

_STRENGTH = 0.55
_REACH, _LEAST = 1 / 16, 24
"""A disc's radius, as a share of the picture's width, and the fewest pixels that a neighbour can press it to."""
_COMMON = 60


def wash(picture: Image.Image, mask: Image.Image, ink: Ink) -> None:
    """What is darker than the wash, such as a road, shows through it as it was."""
    washed = Image.blend(picture, Image.new("RGB", picture.size, ink), _STRENGTH)
    picture.paste(washed, mask=ImageChops.darker(mask, picture.convert("L").point(lambda level: 255 * (level > 70))))


def round_cities(
    picture: Image.Image, cities: Mapping[Place, Point], scene: Scene, liveries: Mapping[str, Livery]
) -> None:
    """A disc round each city that has an owner. It stops half way to the nearest that is not his."""
    for side, livery in liveries.items():
        own = [at for place, at in cities.items() if scene.owners.get(place) == side]
        others = [at for place, at in cities.items() if scene.owners.get(place) != side]
        if own:
            mask = Image.new("L", picture.size)
            for at in own:
                room = min([picture.width * _REACH, *(dist(at, other) / 2 for other in others)])
                ImageDraw.Draw(mask).circle(at, max(_LEAST, room), 255)
            wash(picture, mask, livery.ink)


def with_washes(palette: bytes, chart: Image.Image) -> bytes:
    """A palette in which colours that a chart hardly uses have made way for its commonest others."""
    sample = chart.resize((chart.width // 3 + 1, chart.height // 3 + 1), Image.Resampling.NEAREST)
    colours = [bytes(palette[start : start + 3]) for start in range(0, len(palette), 3)]
    found = sorted(sample.getcolors(sample.width * sample.height) or [], reverse=True)
    common = [bytes(ink) for _, ink in found[:400] if isinstance(ink, tuple) and bytes(ink) not in colours][:_COMMON]
    uses, count = inks.indexed(sample, palette).histogram(), len(inks.TERRAIN)
    shaded = sorted(range(count, 2 * count), key=uses.__getitem__)
    spare = [*range(len(colours), 256), *shaded[: count // 2]]
    colours += [colours[0]] * (256 - len(colours))
    for index, ink in zip(spare, common, strict=False):
        colours[index] = ink
    return b"".join(colours)
