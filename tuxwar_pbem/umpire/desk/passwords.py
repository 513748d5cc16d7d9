"""Issuing passwords, and checking the one in a sheet that did not come by mail."""

import secrets
from collections.abc import Iterable

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import SECRETS, Campaign
from tuxwar_pbem.campaign.secrets import derived, password_from
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.umpire.delivery import mailing


def random_password() -> str:
    return password_from(secrets.token_bytes(32))


def seeded_password(seed: str, side: str) -> str:
    return password_from(derived(seed, f"password/{side}"))


def reissue(campaign: Campaign, sides: Iterable[str]) -> None:
    old, new = campaign.secrets, {side: random_password() for side in sides}
    retired = (*old.retired, *(old.passwords[side] for side in new))
    campaign.secrets = replace(old, passwords=old.passwords | new, retired=retired)
    campaign.keep(SECRETS, campaign.secrets)


def reissue_seeded(campaign: Campaign) -> list[str]:
    """Once the seed is out, replace each password that follows from it, except in a trial. Return the sides."""
    kept = campaign.secrets
    if kept.trial:
        return []
    sides = [side for side, password in kept.passwords.items() if password == seeded_password(kept.seed, side)]
    reissue(campaign, sides)
    for side in sides:
        text = (
            "Your old password could be worked out from the archive, so it no longer works.\n"
            f"Your new password is: {campaign.secrets.passwords[side]}"
        )
        mailing.notify(campaign, "Your new password", text, [side])
    return sides


def password_warnings(campaign: Campaign, sheet: Sheet) -> list[str]:
    """A sheet from the umpire's own hand needs no password, so only a wrong one is remarked on."""
    if not sheet.password or fold(sheet.password) == fold(campaign.secrets.passwords[sheet.side]):
        return []
    return [
        "This sheet has the wrong password, so it would be refused by mail. "
        "The orders.yaml of the side's last report has the right one."
    ]
