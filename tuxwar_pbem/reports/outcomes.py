"""What came of each order, and which orders went so plainly that a report need not repeat them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tuxwar_pbem.game import news
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.events import after_head_on, own_events, tell, units_of
from tuxwar_pbem.reports.ground.places import at
from tuxwar_pbem.reports.phrases import Voice


class Followed(Struct, frozen=True):
    """An order, and what came of it. Line 0 is an order that the rules gave for the side."""

    line: int
    text: str
    accepted: bool
    outcome: list[str]
    routine: bool = False
    """It went exactly as the player wrote it, and met nobody."""


def followed(view: View, voice: Voice) -> tuple[list[Followed], list[str]]:
    """Each order with the events that its units took part in; then the events that followed from no order."""
    rulings = view.post.rulings
    given = {unit: number for number, ruling in enumerate(rulings) for unit in ruling.units}
    told: list[list[tuple[news.News, str]]] = [[] for _ in rulings]
    others: list[str] = []
    for event in own_events(view):
        shares: dict[int | None, list[str]] = {}
        for unit in units_of(event):
            shares.setdefault(None if isinstance(event, news.Grew) else given.get(unit), []).append(unit)
        for number, units in shares.items():
            share = replace(event, units=tuple(units)) if len(shares) > 1 else event
            line = tell(voice, share) + after_head_on(view, share)
            if number is not None:
                told[number].append((event, line))
            elif not (isinstance(event, news.Lost) and event.cause in (news.Cause.BATTLE, news.Cause.STRIKE)):
                others.append(line)
    orders = []
    for ruling, own in zip(rulings, told, strict=True):
        own.sort(key=lambda each: not (isinstance(each[0], news.Tasked) and each[0].task is news.Task.GUNS))
        events, lines = [event for event, _ in own], [line for _, line in own]
        met = list(_meetings(view, ruling.units, events))
        moved = max((index + 1 for index, event in enumerate(events) if isinstance(event, news.Moved)), default=0)
        lines[moved:moved] = met
        routine = ruling.accepted and bool(ruling.line) and not met and all(map(_is_routine, events))
        routine &= not ruling.outcome
        outcome = lines or ([ruling.outcome] if ruling.outcome else ["Done."] if ruling.accepted else [])
        orders.append(Followed(ruling.line, ruling.text, ruling.accepted, outcome, routine))
    return orders, others


def _meetings(view: View, units: tuple[str, ...], events: list[news.News]) -> Iterator[str]:
    """The encounters and strikes that an order's units were in, for those with no other line to show it."""
    moved = {unit for event in events if isinstance(event, news.Moved) for unit in event.units}
    told = moved & {unit for e in events if isinstance(e, news.Lost | news.Withdrew) for unit in units_of(e)}
    told |= {unit for e in events if isinstance(e, news.Tasked) and not _is_routine(e) for unit in e.units}
    clashes = []
    for met in view.encounters:
        fighters = met.battle.fighters if met.battle else ()
        fought = [each.id for each in fighters if each.fought and each.id in met.units]
        idle = "took no share in the battle" if met.battle else "met another force, without a battle,"
        idle = "became engaged in the open battle" if met.conduct and met.conduct.postponed else idle
        clashes += [
            (met.hex, fought, "fought in the battle"),
            (met.hex, [unit for unit in met.units if unit not in fought], idle),
        ]
    clashes += [(raid.hex, list(raid.units), "came under an air strike") for raid in view.strikes if not raid.ours]
    for place, present, words in clashes:
        if own := [unit for unit in units if unit in present and unit not in told]:
            yield f"{listed(own)} {words} {at(view.rules.map, place)}."


def _is_routine(event: news.News) -> bool:
    if isinstance(event, news.Moved):
        return event.halt in (news.Halt.ARRIVED, news.Halt.UNDER_WAY) and not event.head_on
    return isinstance(event, news.Tasked) and (event.task, event.outcome) == (news.Task.RECON, news.Outcome.DONE)


def folded(orders: list[Followed]) -> str:
    """One sentence for all the routine orders; empty if there are none."""
    routine = [order for order in orders if order.routine]
    if not routine:
        return ""
    if len(routine) == len(orders) > 1:
        return f"All {len(orders)} of your orders went as written."
    lines = list(dict.fromkeys(str(order.line) for order in routine))
    if len(lines) > 8:
        return f"Your other {len(routine)} orders went as written."
    return f"{'Lines' if lines[1:] else 'Line'} {listed(lines)} went as written."
