"""A seat's map in each of the forms that its report has. Only the process that draws them imports the means."""

from msgspec import Raw, Struct, json

from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.scene import Scene


class PageMaps(Struct, frozen=True):
    outlined: bytes | None
    """The picture as SVG, which is lighter in a page than the PNG. None if it cannot be."""
    atlas: Raw
    """What the page's script draws from, as JSON."""


def page_maps(painter: Painter, scene: Scene) -> PageMaps:
    return PageMaps(painter.outlined(scene), atlas_of(painter, scene))


def new_terrain(painter: Painter) -> bytes | None:
    """None if it is as the painter was given it."""
    return None if (terrain := painter.terrain) == painter.stored else terrain


def prepare(painter: Painter) -> None:
    """Do now what is the same for every seat."""
    painter.prepare()
    atlas_of(painter, Scene("", side=next(iter(painter.rules.sides))))


def atlas_of(painter: Painter, scene: Scene) -> Raw:
    from tuxwar_pbem.reports.picture.vector import atlas

    return Raw(json.encode(atlas.atlas_of(painter, scene)))
