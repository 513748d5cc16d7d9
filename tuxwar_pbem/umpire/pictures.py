"""A campaign's painter, with the terrain kept from one turn to the next."""

from collections.abc import Callable
from functools import lru_cache

from tuxwar_pbem.campaign import cache
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.view import View
from tuxwar_pbem.reports import maps
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.scene import of_view
from tuxwar_pbem.umpire.map_picture import kept_picture
from tuxwar_pbem.umpire.second_core import meanwhile


def painter_of(campaign: Campaign, rules: Rules | None = None) -> Painter:
    """For the rules now in force, unless others are given."""
    rules, store = rules or campaign.rules, campaign.store
    return _painter(rules, cache.read(store, cache.Cached.TERRAIN), kept_picture(store, rules.map))


_painter = lru_cache(maxsize=1)(Painter)
"""A turn's reports and all their mail share one, and so unpack the terrain once."""


def keep_terrain(campaign: Campaign, painter: Painter | None = None) -> None:
    keep_drawn(campaign, meanwhile(maps.new_terrain, painter or painter_of(campaign)))


def keep_drawn(campaign: Campaign, terrain: Callable[[], bytes | None]) -> None:
    if drawn := terrain():
        cache.keep(campaign.store, cache.Cached.TERRAIN, drawn)


def begin_maps(painter: Painter, view: View) -> tuple[Callable[[], maps.PageMaps], Callable[[], bytes]]:
    """What will give a seat's maps: those for its page, and the PNG."""
    scene = of_view(view)
    return meanwhile(maps.page_maps, painter, scene), meanwhile(painter.paint, scene)


def prepare_painter(campaign: Campaign) -> None:
    """Let a second core, if there is one, begin on the ground."""
    meanwhile(maps.prepare, painter_of(campaign))
