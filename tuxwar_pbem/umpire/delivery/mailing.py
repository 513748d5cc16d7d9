"""Writing mail into the outbox. It goes only to addresses in the settings, one letter to each."""

import os
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from tuxwar_pbem.campaign import links, outbox, pulse
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.neighbours import tag_of
from tuxwar_pbem.campaign.secrets import derived, sha256
from tuxwar_pbem.campaign.settings import Settings
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import printable
from tuxwar_pbem.mail.fields import ANCHOR

# An idle tick loads this module, and must not load the wording.
if TYPE_CHECKING:
    from tuxwar_pbem.reports.mail.message import Email

NO_ADDRESS = "umpire@tuxwar.invalid"
"""The sender until the settings name one."""
SENDING = "sending mail"


def write(campaign: Campaign, seat: Seat, to: str, email: "Email") -> tuple[outbox.EmailFile, str]:
    """Put one letter in the outbox, and return it with its Message-ID."""
    if to in campaign.settings.addresses(seat) and (link := links.public_link(campaign, seat)):
        from tuxwar_pbem.reports.mail.link import with_link

        email = with_link(email, link)
    numbered = campaign.head.mail.numbered
    numbered[to] = numbered.get(to, 0) + 1
    unique = f"{_unique(campaign, to, email)}.{tag_of(campaign)}"
    data, message_id = composed(campaign.settings, campaign.name, to, email, campaign.now, unique)
    # What is written while a turn is paused tells of that turn.
    turn = campaign.head.turn + (campaign.head.pause is not None)
    return outbox.add(campaign, email.kind, turn, seat, data), message_id


def _unique(campaign: Campaign, to: str, email: "Email") -> str:
    """The start of a Message-ID. It proves who was asked a question, and no copy of the folder may repeat it.

    A trial must give the same bytes each time, so there it is made from all that is in the letter, and nothing else.
    """
    if not campaign.secrets.trial:
        return os.urandom(16).hex()
    heading = campaign.name, campaign.settings.mail.address, to, campaign.head.mail.numbered[to], str(campaign.now)
    return derived(campaign.secrets.seed, f"mail/{sha256(ascii((heading, email)).encode())}").hex()[:32]


def composed(settings: Settings, name: str, to: str, email: "Email", now: datetime, unique: str) -> tuple[bytes, str]:
    """A letter from the campaign called `name`, and its Message-ID."""
    from tuxwar_pbem.mail.outgoing import compose

    sender = settings.mail.address or NO_ADDRESS
    message_id = f"<{unique}@{sender.partition('@')[2]}>"
    data = compose(
        sender=sender,
        sender_name=f"Umpire of {name}",
        to=to,
        subject=email.subject if email.in_reply_to else f"[{name}] {email.subject}",
        text=printable(email.text),
        message_id=message_id,
        date=now,
        html=email.html,
        inline=email.inline,
        attachments=email.attachments,
        in_reply_to=email.in_reply_to,
        references=[ANCHOR + message_id[1:]] if email.kind == "question" else email.references,
    )
    return data, message_id


def to_seat(campaign: Campaign, seat: Seat, email: "Email") -> list[str]:
    return [write(campaign, seat, address, email)[1] for address in campaign.settings.addresses(seat)]


def within_cap(campaign: Campaign, key: str, most: int) -> bool:
    """Count an answer under a key, unless `most` have been counted there in the last day."""
    answered = campaign.head.mail.answered
    answered[key] = [time for time in answered.get(key, ()) if abs(campaign.now - time) < timedelta(days=1)]
    if len(answered[key]) >= most:
        return False
    answered[key].append(campaign.now)
    return True


def notify(campaign: Campaign, subject: str, text: str, seats: Iterable[Seat] | None = None) -> None:
    """Mail the same few words to some seats; by default, to all still playing."""
    from tuxwar_pbem.reports.mail.message import Email

    for seat in campaign.head.playing if seats is None else seats:
        to_seat(campaign, seat, Email("notice", subject, text + "\n"))


def tell_umpire(campaign: Campaign, subject: str, text: str, attachments: Mapping[str, bytes] | None = None) -> None:
    from tuxwar_pbem.reports.mail.message import Email

    if campaign.settings.umpire:
        email = Email("alert", subject, text + "\n", attachments=attachments or {})
        write(campaign, outbox.UMPIRE, campaign.settings.umpire, email)


def raise_trouble(campaign: Campaign, trouble: str, subject: str, text: str) -> bool:
    """Tell the umpire of a trouble, unless that was done and it is not yet over. True if anything changed."""
    if trouble in campaign.head.mail.told or not campaign.settings.umpire:
        return False
    campaign.head.mail.told.append(trouble)
    tell_umpire(campaign, subject, text)
    return True


def bounce_trouble(campaign: Campaign, whom: str = "") -> str:
    """A bounce and a server's refusal are one trouble, of which the umpire hears once a turn."""
    return f"bounce on turn {campaign.head.turn}: {whom}"


def trouble_subject(trouble: str) -> str:
    return f"Trouble with {trouble}"


def unsent_alerts(campaign: Campaign, subject: str) -> list[outbox.EmailFile]:
    found = []
    for letter in outbox.letters(campaign):
        if letter.seat == outbox.UMPIRE:
            from email import policy
            from email.parser import BytesHeaderParser

            data = campaign.store.read(f"{outbox.Tray.OUTBOX}/{letter.file}")
            if BytesHeaderParser(policy=policy.default).parsebytes(data).get("Subject", "").endswith(f"] {subject}"):
                found.append(letter)
    return found


def withdraw_alerts(campaign: Campaign, subject: str) -> None:
    """What they tell of is over. The caller commits."""
    for letter in unsent_alerts(campaign, subject):
        outbox.withdraw(campaign, letter.file)


def clear_trouble(campaign: Campaign, trouble: str) -> None:
    if told := trouble in campaign.head.mail.told:
        campaign.head.mail.told.remove(trouble)
        withdraw_alerts(campaign, trouble_subject(trouble))
    if pulse.note_stuck(campaign, trouble, None) or told:
        campaign.commit()
