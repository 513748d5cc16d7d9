"""The signs by which an umpire can tell, with no mail, that cron is at work: the last good tick, and what is stuck."""

import os
from contextlib import suppress
from datetime import UTC, datetime

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Trouble
from tuxwar_pbem.campaign.secrets import without_secrets
from tuxwar_pbem.errors import Refused

LAST_TICK = "mail/last-good-tick"
"""An empty file whose time is that of the tick, so that an idle tick commits nothing."""


def note_good_tick(campaign: Campaign) -> None:
    with suppress(OSError, OverflowError, Refused):
        (file := campaign.store.path(LAST_TICK)).parent.mkdir(mode=0o700, exist_ok=True)
        file.touch(mode=0o600)
        os.utime(file, (campaign.now.timestamp(),) * 2)


def last_good_tick(campaign: Campaign) -> datetime | None:
    with suppress(OSError, OverflowError, ValueError):
        return datetime.fromtimestamp(int(campaign.store.path(LAST_TICK).stat().st_mtime), UTC)
    return None


def note_stuck(campaign: Campaign, what: str, why: str | None) -> bool:
    """With None, it is stuck no longer. True if anything changed."""
    stuck = campaign.head.mail.stuck
    if why is None:
        return stuck.pop(what, None) is not None
    was = stuck.get(what)
    stuck[what] = Trouble(was.since if was else campaign.now, without_secrets(" ".join(why.split())[:1000]))
    return stuck[what] != was
