"""What the umpire hands in for a player: a saved mail, or an answer."""

import re

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.inbox import Entry
from tuxwar_pbem.campaign.phase import Act, bar_to
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.mail.incoming import MOST_BYTES
from tuxwar_pbem.umpire.intake.answers import answer
from tuxwar_pbem.umpire.intake.receiving import receive
from tuxwar_pbem.umpire.intake.sheets import just_now


def hand_in_mail(campaign: Campaign, data: bytes) -> Entry | None:
    """As `receive`, which commits."""
    too_big = len(data) > MOST_BYTES
    data = re.split(rb"\r?\n\r?\n", data[:100_000], maxsplit=1)[0] if too_big else data
    return receive(campaign, data, just_now(campaign), too_big=too_big)


def hand_in_answer(campaign: Campaign, seat: Seat, words: str) -> list[str]:
    """Return what was taken, in words."""
    if bar_to(campaign.head, seat, Act.ANSWER, by_umpire=True):
        raise Refused(f"Nothing is being asked of {seat}. See: tuxwar questions {campaign.shown}")
    if not (taken := answer(campaign, seat, words)):
        raise Refused(f"That is not one of the options. See them with: tuxwar questions {campaign.shown}")
    return taken
