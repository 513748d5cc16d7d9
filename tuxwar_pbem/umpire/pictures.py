"""A campaign's painter, with the terrain kept from one turn to the next."""

import zlib
from contextlib import suppress
from hashlib import sha256

from tuxwar_pbem.campaign import cache
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.reports.picture import Painter
from tuxwar_pbem.reports.picture.window import Window, is_huge

_STAMP_BYTES = sha256().digest_size


def painter_of(campaign: Campaign) -> Painter:
    return Painter(campaign.rules, _stored_terrain(campaign))


def _stored_terrain(campaign: Campaign) -> bytes:
    """Empty unless it unpacks to no more than the map's pixels."""
    if not is_huge(campaign.rules.map):
        width, height = Window.whole(campaign.rules.map).size
        data, unpacker = cache.read(campaign.store, cache.Cached.TERRAIN), zlib.decompressobj()
        with suppress(zlib.error):
            unpacker.decompress(data[_STAMP_BYTES:], width * height + 1)
        if unpacker.eof:
            return data
    return b""


def keep_terrain(campaign: Campaign, painter: Painter | None = None) -> None:
    cache.keep(campaign.store, cache.Cached.TERRAIN, (painter or painter_of(campaign)).terrain)
