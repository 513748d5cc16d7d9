"""The campaigns that share a mailbox. Each leaves its path in the user's home, where the others find it."""

import os
from contextlib import suppress
from pathlib import Path

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.secrets import derived, sha256
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.mail.fields import mailbox_of

_CARD = ".campaign"


def tag_of(campaign: Campaign) -> str:
    """It is in each Message-ID, to tell whose letter a reply or a bounce is about. Trials may share a seed."""
    secrets = campaign.secrets
    return "tw" + derived(secrets.seed, f"tag/{campaign.name if secrets.trial else ''}").hex()[:10]


def _mailbox(campaign: Campaign) -> str | None:
    if (imap := campaign.settings.mail.imap) is None:
        return None
    port = "" if imap.port in (None, 143, 993) else imap.port
    return f"{imap.host.lower()}:{port} {mailbox_of(imap.user or '')}"


def _shelf(campaign: Campaign) -> Path:
    return Path.home() / ".tuxwar" / "mailboxes" / sha256(ascii(_mailbox(campaign)).encode())[:32]


def sign_in(campaign: Campaign) -> None:
    root = os.fsencode(campaign.root.resolve())
    with suppress(OSError, RuntimeError):
        if _mailbox(campaign) and not (card := _shelf(campaign) / f"{sha256(root)[:32]}{_CARD}").exists():
            for folder in reversed(card.parents[:3]):
                folder.mkdir(mode=0o700, exist_ok=True)
            (draft := card.with_suffix(f".{os.getpid()}")).write_bytes(root)
            draft.replace(card)


def neighbours_of(campaign: Campaign) -> list[Campaign]:
    """Those that still use the mailbox and can be read, less any copy of this one. They must not be changed."""
    found, cards = {tag_of(campaign): campaign}, []
    with suppress(OSError, RuntimeError):
        cards = sorted(_shelf(campaign).glob(f"*{_CARD}"))
    for card in cards:
        with suppress(Refused, OSError, ValueError):
            other = Campaign(Path(os.fsdecode(card.read_bytes())), campaign.now)
            other.store.see_as_settled(other.head.serial)
            if _mailbox(other) == _mailbox(campaign):
                found.setdefault(tag_of(other), other)
    return list(found.values())[1:]


def claim(campaign: Campaign, key: str) -> bool:
    """Whether this campaign is the first of those in the mailbox to ask for a message."""
    try:
        file = _shelf(campaign) / f"{key}.claim"
        with suppress(FileExistsError), file.open("x") as new:
            new.write(tag_of(campaign))
        return file.read_text() == tag_of(campaign)
    except (OSError, RuntimeError, ValueError):
        return False
