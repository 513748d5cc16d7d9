"""The colours that a scene gives to the ground: fog, and who owns each area."""

from collections.abc import Mapping

from PIL import Image, ImageChops, ImageFilter

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.reports.picture import inks, marks
from tuxwar_pbem.reports.picture.inks import Ink, Livery
from tuxwar_pbem.reports.picture.places import regions
from tuxwar_pbem.reports.picture.places.viewport import Viewport
from tuxwar_pbem.reports.picture.scene import Scene

WASH, EDGE, _HEAT = 0.16, 0.5, 0.75
"""How much of its owner's colour an area has, and a band inside its outline."""
_COMMON = 60


def tinted(ground: Image.Image, port: Viewport, scene: Scene, liveries: Mapping[str, Livery]) -> Image.Image:
    """The ground in full colour, dimmed wherever the side cannot see."""
    picture = marks.shade_beyond(ground, regions.in_sight(port, scene.watched) if scene.watched else None)
    picture.putpalette(inks.palette([]))
    picture = picture.convert("RGB")
    washes: dict[tuple[Ink, float], list[Place]] = {}
    most = max(scene.heat.values(), default=0)
    for place in port.near:
        if place in port.survey.rings and (owner := scene.owners.get(place)):
            washes.setdefault((liveries[owner].ink, WASH), []).append(place)
        if place in port.survey.rings and place in scene.heat:
            washes.setdefault((marks.heat_ink(scene.heat[place], most), _HEAT), []).append(place)
    for (ink, share), places in washes.items():
        _wash(picture, regions.areas(port, places), ink, share, 1 + round(4 * port.zoom))
    return picture


def _wash(picture: Image.Image, mask: Image.Image, ink: Ink, share: float, band: int) -> None:
    if box := mask.getbbox():
        box = box[0] - band, box[1] - band, box[2] + band, box[3] + band
        mask = mask.crop(box)
        levels = [round(255 * (share if level > 250 else max(share, EDGE))) for level in range(256)]
        picture.paste(ink, box, ImageChops.darker(mask, mask.filter(ImageFilter.BoxBlur(band)).point(levels)))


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
