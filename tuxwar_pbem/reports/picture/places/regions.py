"""The shapes of stretches of ground, as masks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import dist

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.picture import symbols
from tuxwar_pbem.reports.picture.places.plane import Polyline
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.regions import crisp

COARSE = 4
"""Soft shapes are made at this fraction of the full size."""
_LIT = 480
"""A longer link is left in the shade between its ends."""
_GRAIN, _REPEAT = 22, 64


def filled(size: tuple[int, int], shapes: Iterable[Sequence[Polyline]], shrink: int = 1) -> Image.Image:
    """Each shape is some rings, of which one within another is a hole."""
    mask = Image.new("L", (size[0] // shrink + 1, size[1] // shrink + 1) if shrink > 1 else size)
    draw = ImageDraw.Draw(mask)
    for rings in shapes:
        for ring in rings:
            draw.polygon([(x / shrink, y / shrink) for x, y in ring], 255)
    return mask


def by_size(port: Viewport, places: Iterable[Place]) -> list[Place]:
    """The largest first, so that an area within another is drawn over it."""
    boxes = port.survey.boxes
    return sorted(places, key=lambda each: (boxes[each][0] - boxes[each][2]) * (boxes[each][3] - boxes[each][1]))


def areas(port: Viewport, places: Iterable[Place]) -> Image.Image:
    """Some areas, less any others that lie within them."""
    mask, chosen = Image.new("L", port.size), set(places)
    draw = ImageDraw.Draw(mask)
    for place in by_size(port, (place for place in port.near if place in port.survey.rings)):
        for ring in port.outline(place):
            draw.polygon(ring, 255 * (place in chosen))
    return mask


def worn(port: Viewport, rough: Image.Image, blur: float = 3) -> Image.Image:
    """A coarse shape, blurred and made uneven in the same way in every picture."""
    step = COARSE / port.zoom / _GRAIN
    left, top = (corner / _GRAIN % _REPEAT for corner in port.box[:2])
    right, bottom = left + rough.width * step, top + rough.height * step
    noise = _noise(int(right) // _REPEAT + 1, int(bottom) // _REPEAT + 1)
    noise = noise.resize(rough.size, Image.Resampling.BICUBIC, (left, top, right, bottom))
    return ImageChops.add(rough.filter(ImageFilter.GaussianBlur(blur * port.zoom)), noise, offset=-40)


@lru_cache(maxsize=8)
def _noise(across: int, down: int) -> Image.Image:
    tile = Image.frombytes("L", (_REPEAT, _REPEAT), symbols.scatter("shore", _REPEAT**2)).point(lambda v: v * 80 // 255)
    noise = Image.new("L", (across * _REPEAT, down * _REPEAT))
    for x in range(across):
        for y in range(down):
            noise.paste(tile, (x * _REPEAT, y * _REPEAT))
    return noise


def enlarged(port: Viewport, rough: Image.Image) -> Image.Image:
    return rough.resize(port.size, Image.Resampling.BILINEAR, (0, 0, port.size[0] / COARSE, port.size[1] / COARSE))


def patches(port: Viewport, places: Iterable[Place], reach: float) -> Image.Image:
    """The outlines of some places, or for those that have none the country within reach."""
    survey, places = port.survey, list(places)
    mask = areas(port, places) if any(place in survey.rings for place in places) else None
    if towns := [[port.line(survey.country(place, reach))] for place in places if place not in survey.rings]:
        country = enlarged(port, worn(port, filled(port.size, towns, COARSE))).point(crisp(118, 14))
        return ImageChops.lighter(mask, country) if mask else country
    return mask or Image.new("L", port.size)


def sea(port: Viewport) -> Image.Image:
    """The sketched sea, coarse and blurred."""
    rough, size = port.survey.sea, (port.size[0] // COARSE + 1, port.size[1] // COARSE + 1)
    (left, top), (right, bottom) = rough.cell(port.box[:2]), rough.cell(port.box[2:])
    box = left, top, min(right, rough.image.width), min(bottom, rough.image.height)
    return worn(port, rough.image.resize(size, Image.Resampling.BILINEAR, box), 3.6)


def in_sight(port: Viewport, watched: Iterable[Place]) -> Image.Image:
    """The places that a side watches, and the links between them."""
    survey, seen = port.survey, set(watched)
    towns = [port.outline(place) for place in port.near if place in seen and place not in survey.rings]
    if survey.of_areas:
        # A town within an area is watched, or not, by itself.
        mask = areas(port, seen)
        for place in (place for place in port.near if place not in survey.rings):
            ImageDraw.Draw(mask).polygon(port.line(survey.country(place, 30)), 255 * (place in seen))
        return mask
    rough = filled(port.size, towns, COARSE)
    draw = ImageDraw.Draw(rough)
    for pair in filter(seen.issuperset, port.pairs):
        if dist(*map(survey.at.__getitem__, pair)) < _LIT:
            draw.line([(x / COARSE, y / COARSE) for x, y in port.course(*pair)], 255, max(2, round(13 * port.zoom)))
    for place in port.near:
        if place not in seen:
            draw.polygon([(x / COARSE, y / COARSE) for x, y in port.line(survey.country(place, 50))], 0)
    mask = enlarged(port, rough.filter(ImageFilter.GaussianBlur(3.5 * port.zoom))).point(lambda v: 255 * (v > 127))
    return ImageChops.lighter(mask, areas(port, seen)) if survey.rings else mask
