"""Putting things on the umpire's desk, forwarding them to him, and keeping the desk in step with the turns."""

from collections.abc import Sequence

from msgspec.structs import replace

from tuxwar_pbem.campaign.desk import Closed, Item, ItemKind
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import Ruling
from tuxwar_pbem.game.words import printable, quoted
from tuxwar_pbem.orders.check import Checked
from tuxwar_pbem.orders.short.special import MOST_CHARACTERS
from tuxwar_pbem.reports.mail import items as wording
from tuxwar_pbem.reports.mail.message import ShortMail
from tuxwar_pbem.umpire.delivery import mailing

MOST_MAILED = 20
"""Of one seat's open items that came by themselves. Those with no password are counted apart."""

_NOUNS = {
    ItemKind.SPECIAL: "a special order",
    ItemKind.LETTER: "a letter",
    ItemKind.RESULT: "a result to settle",
    ItemKind.MAIL: "mail that was not understood",
}


def heading(item: Item) -> str:
    doubt = "" if item.proven else ", with no password"
    about = f" ({item.battle.partition('/')[0]})" if item.battle else ""
    return f"{item.id}. From {item.seat}, turn {item.turn}: {_NOUNS[item.kind]}{about}{doubt}"


def in_brief(item: Item) -> str:
    return f"At the desk, {item.closed}: {_NOUNS[item.kind]} from {item.seat}, {quoted(item.text)}. {item.reply}"


def _as_kept(campaign: Campaign, text: str) -> str:
    return printable(without_password(text, issued=campaign.secrets.issued)).strip()[:MOST_CHARACTERS]


def _add(campaign: Campaign, kind: ItemKind, seat: Seat, text: str) -> Item:
    desk = campaign.head.desk
    desk.numbered += 1
    item = Item(id=desk.numbered, kind=kind, seat=seat, text=text, turn=campaign.head.turn + 1, received=campaign.now)
    desk.items.append(item)
    return item


def put(
    campaign: Campaign,
    kind: ItemKind,
    seat: Seat,
    text: str,
    *,
    proven: bool = True,
    battle: str | None = None,
    quietly: bool = False,
) -> Item | None:
    """Put one thing on the desk, unless it is there, and forward it. None if the seat has too many waiting."""
    text = _as_kept(campaign, text)
    own = [item for item in campaign.head.desk.open if (item.seat, item.proven, item.in_sheet) == (seat, proven, False)]
    if same := next((item for item in own if (item.kind, item.text) == (kind, text)), None):
        return same
    if len(own) >= MOST_MAILED and not (battle and proven and all(item.battle != battle for item in own)):
        return None
    item = _add(campaign, kind, seat, text)
    item.proven, item.battle = proven, battle
    if not quietly:
        _forward(campaign, [item])
    return item


def follow_sheet(campaign: Campaign, checked: Checked) -> list[str]:
    """Make the desk agree with a sheet that now stands, and return what its receipt should say of that.

    What it repeats keeps its place, or its ruling. What it leaves out is withdrawn, unless it has been dealt with.
    """
    sheet, told = checked.sheet, []
    said = [(ItemKind.SPECIAL, verdict.special) for verdict in checked.verdicts if verdict.special]
    said += [(ItemKind.LETTER, letter.text) for letter in sheet.to_umpire]
    new = {(kind, " ".join(kept.split())): kept for kind, text in said if (kept := _as_kept(campaign, text))}
    gone = []
    for item in _of_sheet(campaign, sheet.seat):
        repeated = new.pop((item.kind, " ".join(item.text.split())), None)
        if item.closed:
            told += [wording.stands(item.kind, item.text)] if repeated or item.amendments else []
        elif not repeated:
            item.closed = Closed.WITHDRAWN
            gone.append(item)
            told.append(wording.withdrawn(item.kind, item.text))
    added = [_add(campaign, kind, sheet.seat, text) for (kind, _), text in new.items()]
    for item in added:
        item.in_sheet = True
    _forward(campaign, added, gone)
    return told


def _of_sheet(campaign: Campaign, seat: Seat) -> list[Item]:
    head = campaign.head
    return [
        item
        for item in head.desk.items
        if item.in_sheet and (item.seat, item.turn) == (seat, head.turn + 1) and item.closed is not Closed.WITHDRAWN
    ]


def _forward(campaign: Campaign, added: Sequence[Item], withdrawn: Sequence[Item] = ()) -> None:
    """An umpire who also plays is mailed nothing of another seat's but that something waits."""
    if not (umpire := campaign.settings.umpire) or not (items := [*added, *withdrawn]):
        return
    desk, plays = f"tuxwar desk {campaign.shown}", campaign.seats_played_by(umpire)
    holds = ["The turn waits for your ruling."] if any(item in campaign.unruled for item in added) else []
    if plays and (items[0].seat not in plays or items[0].battle):
        if added:
            text = f"Since you play in this campaign too, it is not shown here. To read it: {desk}"
            mailing.tell_umpire(campaign, "Something waits on the desk", "\n\n".join([text, *holds]))
        return
    parts = [f"{heading(item)}\n\n{item.text}" for item in added]
    parts += [f"{heading(item)}. A later sheet has withdrawn it." for item in withdrawn]
    if added:
        how = f'{desk} answer {added[0].id} "TEXT"\n{desk} rule {added[0].id} "TEXT" [--file AMENDMENTS]'
        parts += [*holds, f"A reply to this mail reaches no player. Use one of:\n\n{how}\n{desk} dismiss {added[0].id}"]
    if any(item.kind is ItemKind.RESULT for item in added):
        parts.append(f"None of those enters a result. This does: tuxwar result {campaign.shown} FORM")
    what = f"{_NOUNS[added[0].kind]}{', and more' if added[1:] else ''}" if added else "withdrawn"
    mailing.tell_umpire(campaign, f"Desk, from {items[0].seat}: {what}", "\n\n".join(parts))


def notice_of(item: Item) -> ShortMail | None:
    """What the seat is told of a closed item. Only of a special order must it hear that nothing came of it."""
    if item.reply or (item.closed is Closed.DISMISSED and item.kind is ItemKind.SPECIAL):
        return wording.closing(item.kind, item.text, str(item.closed), item.reply)
    return None


def note(campaign: Campaign, item: Item) -> None:
    """Put that in the seat's next report."""
    if notice := notice_of(item):
        campaign.head.add_notice(item.seat, notice.text)


def with_outcomes(campaign: Campaign, checked: Checked, rulings: Sequence[Ruling]) -> tuple[Ruling, ...]:
    """A seat's orders as its report recalls them, saying which special ones have been dealt with."""
    done = {" ".join(item.text.split()) for item in _of_sheet(campaign, checked.sheet.seat) if item.closed}
    lines = {
        verdict.written.line
        for verdict in checked.verdicts
        if verdict.special and " ".join(_as_kept(campaign, verdict.special).split()) in done
    }
    return tuple(
        replace(
            each,
            text=without_password(each.text, issued=campaign.secrets.issued),
            outcome=wording.RULED_ON if each.line in lines else each.outcome,
        )
        if each.outcome
        else each
        for each in rulings
    )


def undo(campaign: Campaign, turn: int) -> list[Item]:
    """Put the desk back for a turn that is to be opened again. Return the closed items that stand.

    A ruling goes with its amendments: if those are undone, the item waits again.
    """
    head, kept = campaign.head, []
    by_turn = [(each, campaign.record(each).desk) for each in range(turn, head.turn + 1)]
    for closed_on, items in (*by_turn, (head.turn + 1, head.desk.items)):
        for item in items:
            if (item.in_sheet and item.turn > turn) or (item.kind is ItemKind.RESULT and item.turn >= turn):
                continue
            undone = item.amendments and closed_on > turn
            item = replace(item, turn=min(item.turn, turn))
            kept.append(replace(item, closed=None, reply="", amendments=0) if undone else item)
    head.desk.items, head.desk.forms = sorted(kept, key=lambda item: item.id), []
    return list(head.desk.closed)
