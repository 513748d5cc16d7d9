"""The private links to a served campaign.

A link is made from a random secret and the seat's password, so it lasts as long as they both do. The secret does not
follow from the seed, which the archive gives away.
"""

import base64
import os
import re

from tuxwar_pbem.campaign.damage import Damaged
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.secrets import LINK_PREFIX, derived
from tuxwar_pbem.game.seats import Seat

SECRET = "links.key"


def is_served(campaign: Campaign) -> bool:
    """Whether it has links."""
    return campaign.store.exists(SECRET)


def issue(campaign: Campaign) -> None:
    """Give everyone a new link, in place of any before. The caller commits."""
    campaign.store.write(SECRET, f"{os.urandom(32).hex()}\n".encode())


def key_of(campaign: Campaign, seat: Seat | None) -> str:
    """The secret part of a seat's link, or with None the umpire's."""
    secret = campaign.store.read(SECRET, 1000).decode(errors="replace").strip()
    if not re.fullmatch("[0-9a-f]{64}", secret):
        remedy = f"Restore it from a backup, or give everyone a new link: tuxwar serve {campaign.shown} --new-links"
        raise Damaged(campaign.root / SECRET, "it is not as tuxwar wrote it", remedy)
    purpose = "umpire" if seat is None else ascii(("seat", seat, campaign.secrets.passwords[seat]))
    return LINK_PREFIX + base64.b32encode(derived(secret, purpose)[:20]).decode().lower()


def holders(campaign: Campaign) -> dict[str, Seat | None]:
    """Whose each key is: every seat's, and then the umpire's."""
    return {key_of(campaign, seat): seat for seat in (*campaign.head.seats, None)} if is_served(campaign) else {}


def link(address: str, key: str) -> str:
    return f"{address.rstrip('/')}/{key}/"


def public_link(campaign: Campaign, seat: Seat) -> str | None:
    """None unless the settings give a public address. The caller commits."""
    if not (address := campaign.settings.public_url):
        return None
    if not is_served(campaign):
        issue(campaign)
    return link(address, key_of(campaign, seat))
