"""Issuing passwords."""

import secrets
from collections.abc import Iterable

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import SECRETS, Campaign
from tuxwar_pbem.campaign.secrets import derived, password_from
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.reports.mail import desk as wording
from tuxwar_pbem.umpire.delivery import mailing


def random_password() -> str:
    return password_from(secrets.token_bytes(32))


def seeded_password(seed: str, seat: Seat) -> str:
    return password_from(derived(seed, f"password/{seat}"))


def reissue(campaign: Campaign, seats: Iterable[Seat]) -> None:
    old, new = campaign.secrets, {seat: random_password() for seat in seats}
    retired = (*old.retired, *(old.passwords[seat] for seat in new))
    campaign.secrets = replace(old, passwords=old.passwords | new, retired=retired)
    campaign.keep(SECRETS, campaign.secrets)


def reissue_seeded(campaign: Campaign) -> list[Seat]:
    """Once the seed is out, replace each password that follows from it, except in a trial. Return the seats."""
    kept = campaign.secrets
    if kept.trial:
        return []
    seats = [seat for seat, password in kept.passwords.items() if password == seeded_password(kept.seed, seat)]
    reissue(campaign, seats)
    for seat in seats:
        mailing.notify(campaign, *wording.new_password(campaign.secrets.passwords[seat]), [seat])
    return seats
