"""A seat's map in each of the forms that its report has. Only the process that draws them imports the means."""

from msgspec import Raw, Struct, json

from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.scene import Scene


class PageMaps(Struct, frozen=True):
    shown: bytes
    """The lightest picture for a browser: SVG where that can be, and else the PNG."""
    atlas: Raw
    """What the page's script draws from, as JSON."""


class SeatMaps(PageMaps, frozen=True):
    png: bytes


def page_maps(painter: Painter, scene: Scene) -> PageMaps:
    return PageMaps(painter.outlined(scene) or painter.paint(scene), _atlas(painter, scene))


def seat_maps(painter: Painter, scene: Scene) -> SeatMaps:
    png = painter.paint(scene)
    return SeatMaps(painter.outlined(scene) or png, _atlas(painter, scene), png)


def maps_around(png: bytes, painter: Painter, scene: Scene) -> SeatMaps:
    """Those of a report that is to show a picture which is already drawn."""
    return SeatMaps(png, _atlas(painter, scene), png)


def prepare(painter: Painter) -> None:
    """Do now what is the same for every seat."""
    painter.prepare()
    _atlas(painter, Scene("", side=next(iter(painter.rules.sides))))


def _atlas(painter: Painter, scene: Scene) -> Raw:
    from tuxwar_pbem.reports.clickable.atlas import atlas_of

    return Raw(json.encode(atlas_of(painter, scene)))
