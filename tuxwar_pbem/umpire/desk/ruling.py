"""What the umpire does at his desk: listing what waits, and answering, dismissing or ruling on it."""

from collections.abc import Sequence

from tuxwar_pbem.campaign.desk import Closed, Item
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.amendments import Request
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.desk.amending import Batch, amend_batch
from tuxwar_pbem.umpire.desk.items import note, notice_of

REASON = "A ruling by the umpire"
"""For amendments that give none of their own. The ruling itself is one seat's secret, so it will not do."""


def waiting(campaign: Campaign) -> list[Item]:
    """Oldest first."""
    return campaign.head.desk.open


def history(campaign: Campaign) -> list[Item]:
    """Every item that there has been, but for those that a rollback undid."""
    head = campaign.head
    past = [item for turn in range(head.first_turn, head.turn + 1) for item in campaign.record(turn).desk]
    return sorted([*past, *head.desk.items], key=lambda item: item.id)


def answer(campaign: Campaign, number: int, text: str) -> Item:
    """The seat is mailed at once, and reads it again in its next report."""
    _mail(campaign, item := _close(campaign, number, Closed.ANSWERED, text))
    return item


def dismiss(campaign: Campaign, number: int, text: str = "") -> Item:
    """With no text, only the sender of a special order is told."""
    _mail(campaign, item := _close(campaign, number, Closed.DISMISSED, text))
    return item


def rule(
    campaign: Campaign, number: int, text: str, requests: Sequence[Request] = (), *, staged: bool = False
) -> tuple[Item, Batch | None]:
    """As `answer`, with a batch of amendments. If that is refused, the caller must not commit."""
    item = _close(campaign, number, Closed.RULED, text)
    batch = amend_batch(campaign, requests, staged=staged) if requests or staged else None
    item.amendments = len(batch.amendments) if batch else 0
    # An amended report has the ruling at its head.
    if not batch or item.seat not in batch.seats:
        _mail(campaign, item)
    return item, batch


def _close(campaign: Campaign, number: int, how: Closed, text: str) -> Item:
    items = {item.id: item for item in waiting(campaign)}
    if (item := items.get(number)) is None:
        past = next((f"was {each.closed}" for each in history(campaign) if each.id == number), "is not on the desk")
        raise Refused(f"Item {number} {past}. " + (f"Use {listed(items, 'or')}." if items else "Nothing waits."))
    item.closed, item.reply = how, text
    note(campaign, item)
    return item


def _mail(campaign: Campaign, item: Item) -> None:
    if notice := notice_of(item):
        mailing.notify(campaign, *notice, [item.seat])
