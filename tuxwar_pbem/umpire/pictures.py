"""A campaign's painter, with the terrain kept from one turn to the next."""

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.reports.picture import Painter

_TERRAIN = "cache/terrain"


def painter_of(campaign: Campaign) -> Painter:
    return Painter(campaign.rules, campaign.store.read(_TERRAIN) if campaign.store.exists(_TERRAIN) else None)


def keep_terrain(campaign: Campaign) -> None:
    campaign.store.write(_TERRAIN, Painter(campaign.rules).terrain)
