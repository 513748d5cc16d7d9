"""A campaign's painter, with the terrain kept from one turn to the next."""

from tuxwar_pbem.campaign import cache
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.reports.picture import Painter


def painter_of(campaign: Campaign) -> Painter:
    return Painter(campaign.rules, cache.read(campaign.store, cache.Cached.TERRAIN))


def keep_terrain(campaign: Campaign, painter: Painter | None = None) -> None:
    cache.keep(campaign.store, cache.Cached.TERRAIN, (painter or painter_of(campaign)).terrain)
