"""Writing mail into the outbox. It goes only to addresses in the settings, one letter to each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.secrets import derived
from tuxwar_pbem.game.words import printable

NO_ADDRESS = "umpire@tuxwar.invalid"
"""The sender until the settings name one."""


@dataclass(frozen=True, slots=True)
class Draft:
    kind: str
    subject: str
    text: str
    html: str | None = None
    inline: Mapping[str, bytes] = field(default_factory=dict)
    attachments: Mapping[str, bytes] = field(default_factory=dict)
    in_reply_to: str | None = None
    references: Sequence[str] = ()


def write(campaign: Campaign, side: str, to: str, draft: Draft) -> tuple[outbox.Letter, str]:
    """Put one letter in the outbox, and return it with its Message-ID."""
    from tuxwar_pbem.mail.outgoing import compose

    numbered, sender = campaign.head.mail.numbered, campaign.settings.mail.address or NO_ADDRESS
    numbered[to] = numbered.get(to, 0) + 1
    unique = derived(campaign.secrets.seed, f"mail/{campaign.name}/{to}/{numbered[to]}").hex()[:32]
    message_id = f"<{unique}@{sender.partition('@')[2]}>"
    data = compose(
        sender=sender,
        sender_name=f"Umpire of {campaign.name}",
        to=to,
        subject=draft.subject if draft.in_reply_to else f"[{campaign.name}] {draft.subject}",
        text=printable(draft.text),
        message_id=message_id,
        date=campaign.now,
        html=draft.html,
        inline=draft.inline,
        attachments=draft.attachments,
        in_reply_to=draft.in_reply_to,
        references=draft.references,
    )
    # What is written while a turn is paused tells of that turn.
    turn = campaign.head.turn + (campaign.head.pause is not None)
    return outbox.add(campaign, draft.kind, turn, side, data), message_id


def to_side(campaign: Campaign, side: str, draft: Draft) -> list[str]:
    return [write(campaign, side, address, draft)[1] for address in campaign.settings.addresses(side)]


def notify(campaign: Campaign, subject: str, text: str, sides: Iterable[str] | None = None) -> None:
    """Mail the same few words to some sides; by default, to all still playing."""
    for side in campaign.head.playing if sides is None else sides:
        to_side(campaign, side, Draft("notice", subject, text + "\n"))


def tell_umpire(campaign: Campaign, subject: str, text: str, attachments: Mapping[str, bytes] | None = None) -> None:
    if campaign.settings.umpire:
        draft = Draft("alert", subject, text + "\n", attachments=attachments or {})
        write(campaign, outbox.UMPIRE, campaign.settings.umpire, draft)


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


def clear_trouble(campaign: Campaign, trouble: str) -> None:
    if trouble in campaign.head.mail.told:
        campaign.head.mail.told.remove(trouble)
        campaign.commit()
