"""A campaign's painter, with the terrain kept from one turn to the next."""

from tuxwar_pbem.campaign import cache
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.umpire.map_picture import kept_picture


def painter_of(campaign: Campaign, rules: Rules | None = None) -> Painter:
    """For the rules now in force, unless others are given."""
    rules, store = rules or campaign.rules, campaign.store
    return Painter(rules, cache.read(store, cache.Cached.TERRAIN), kept_picture(store, rules.map))


def keep_terrain(campaign: Campaign, painter: Painter | None = None) -> None:
    cache.keep(campaign.store, cache.Cached.TERRAIN, (painter or painter_of(campaign)).terrain)
