"""The colours that a scene gives to the ground: fog, and who owns each area."""

from collections.abc import Mapping

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.picture import inks, marks, washes
from tuxwar_pbem.reports.picture.inks import Ink, Livery
from tuxwar_pbem.reports.picture.places import regions
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.scene import Scene
from tuxwar_pbem.reports.picture.terrain import ground_of

_EDGE, _HEAT = 0.5, 0.75
"""How strong an owner's colour is at the outline of his area, and how strong heat is."""
_BAND = 8


def tinted(ground: Image.Image, port: Viewport, scene: Scene, liveries: Mapping[str, Livery]) -> Image.Image:
    """The ground in full colour, dimmed wherever the side cannot see."""
    survey = port.survey
    seen = regions.in_sight(port, scene.watched) if scene.watched else None
    picture = marks.shade_beyond(ground, seen)
    picture.putpalette(inks.palette([], ground_of(survey.board, survey.underlay)))
    picture, most = picture.convert("RGB"), max(scene.heat.values(), default=0)
    if seen and survey.underlay:
        # A picture has its own lights and darks, so the shade needs an edge.
        picture.paste(inks.GREY, mask=seen.filter(ImageFilter.BoxBlur(1)).point(lambda level: 200 * (0 < level < 255)))
    owned: dict[Ink, list[Place]] = {}
    heated: dict[Ink, list[Place]] = {}
    for place in filter(survey.rings.__contains__, port.near):
        if owner := scene.owners.get(place):
            owned.setdefault(liveries[owner].ink, []).append(place)
        if place in scene.heat:
            heated.setdefault(marks.heat_ink(scene.heat[place], most), []).append(place)
    for ink, places in heated.items():
        picture.paste(ink, mask=regions.areas(port, places).point(lambda level: round(level * _HEAT)))
    if scene.washed:
        cities = (place for place in port.near if place in survey.board.pp and place not in survey.rings)
        washes.round_cities(picture, {place: port.centre(place) for place in cities}, scene, liveries)
    for ink, places in owned.items():
        if scene.washed:
            washes.wash(picture, regions.areas(port, places), ink)
        _edge(picture, port, places, ink)
    return picture


def _edge(picture: Image.Image, port: Viewport, places: list[Place], ink: Ink) -> None:
    """Two bands inside each outline. A wash over all would be taken for fog, or for sea."""
    bands, inside = Image.new("L", port.size), regions.areas(port, places)
    draw, width = ImageDraw.Draw(bands), max(2, round(_BAND * port.zoom))
    for reach, share in ((5 * width // 2, _EDGE / 2.5), (width, _EDGE)):
        for ring in (ring for place in places for ring in port.outline(place)):
            draw.line([*ring, *ring[:2]], round(255 * share), reach, "curve")
    if box := inside.getbbox():
        picture.paste(ink, box, ImageChops.darker(bands.crop(box), inside.crop(box)).filter(ImageFilter.SMOOTH))
