"""A campaign's painter, with the terrain kept from one turn to the next."""

from functools import lru_cache, partial

from tuxwar_pbem.campaign import cache
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.reports import maps
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.umpire import second_core
from tuxwar_pbem.umpire.map_picture import kept_picture


def painter_of(campaign: Campaign, rules: Rules | None = None) -> Painter:
    """For the rules now in force, unless others are given."""
    rules, store = rules or campaign.rules, campaign.store
    return _painter(rules, cache.read(store, cache.Cached.TERRAIN), kept_picture(store, rules.map))


_painter = lru_cache(maxsize=1)(Painter)
"""A turn's reports and all their mail share one, and so unpack the terrain once."""


def keep_terrain(campaign: Campaign, painter: Painter | None = None) -> None:
    (terrain,) = second_core.meanwhile([partial(_new_terrain, painter or painter_of(campaign))])
    if drawn := terrain():
        cache.keep(campaign.store, cache.Cached.TERRAIN, drawn)


def _new_terrain(painter: Painter) -> bytes | None:
    return None if (terrain := painter.terrain) == painter.stored else terrain


def prepare_painter(campaign: Campaign) -> None:
    """Let a second core, if there is one, begin on the ground."""
    second_core.meanwhile([partial(maps.prepare, painter_of(campaign))])
