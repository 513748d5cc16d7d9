"""What the umpire's link shows: who is missing, the desk, the questions that are open, and the log."""

from typing import NamedTuple

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.paths import turn_name
from tuxwar_pbem.campaign.pause import Pause
from tuxwar_pbem.game.questions import Choice, Tabletop
from tuxwar_pbem.game.standing import rules_in
from tuxwar_pbem.logs import files as logs
from tuxwar_pbem.logs.picture import umpire_map
from tuxwar_pbem.reports.served.pages import at_top, with_forms
from tuxwar_pbem.umpire.desk import forms, items, ruling
from tuxwar_pbem.umpire.desk.reporting import REPORTED
from tuxwar_pbem.umpire.pictures import painter_of
from tuxwar_pbem.umpire.turns import tabletop
from tuxwar_pbem.umpire.turns.status import status_of
from tuxwar_pbem.umpire.views import templates_of, view_in


class _Battle(NamedTuple):
    place: str
    label: str
    reported: list[str]
    form: str
    holds_turn: bool


def turns_by_name(campaign: Campaign) -> dict[str, int]:
    """The turns that have a log, the latest first."""
    head = campaign.head
    return {turn_name(turn, head.first_turn): turn for turn in range(head.turn, head.first_turn - 2, -1)}


def umpire_page(campaign: Campaign) -> str:
    head, board = campaign.head, campaign.rules.map
    asked = (each for each in (head.pause or Pause()).open if isinstance(each, Choice))
    battles = (each for each in tabletop.awaiting(campaign) if not tabletop.is_settled(campaign, each))
    page = templates_of(campaign).render(
        "served.umpire.html",
        title=campaign.rules.title,
        status=status_of(campaign),
        phase=campaign.phase,
        seats=head.seats,
        missing=[head.who(seat) for seat in campaign.missing],
        awaited=head.awaited,
        missed=head.clock.misses,
        sheets={seat: campaign.settings.when(filed.received) for seat, filed in head.sheets.items()},
        choices=[(head.seats.get(each.seat, each.seat), board.label(each.hex)) for each in asked],
        battles=[_battle(campaign, each) for each in battles],
        desk=[(item, items.heading(item)) for item in ruling.waiting(campaign)],
        turns=turns_by_name(campaign),
    )
    return with_forms(page)


def _battle(campaign: Campaign, battle: Tabletop) -> _Battle:
    store, folder, sent = campaign.store, tabletop.folder_of(campaign, battle), forms.standing(campaign, battle)
    papers = (f"{folder}/{name}" for name in ([REPORTED] if sent else []) + ["result.yaml"])
    form = next((store.read(path).decode(errors="replace") for path in papers if store.exists(path)), "")
    return _Battle(
        battle.hex, campaign.rules.map.label(battle.hex), [*sent], form, tabletop.holds_turn(campaign, battle)
    )


def log_page(campaign: Campaign, turn: int) -> str:
    """It is made afresh, so that a turn which an earlier release played has today's page."""
    record = campaign.record(turn)
    views = {seat: view_in(campaign, record, seat) for seat in record.posts}
    templates, rules = templates_of(campaign), campaign.rules_of(turn)
    files = logs.files_of(templates, rules, record.state, record.events, record.plans, views, b"", record.amendments)
    back = '<nav class="bar" style="position:static"><a href="../../">← The desk</a></nav>'
    return at_top(files["umpire.html"].decode(), back)


def log_map(campaign: Campaign, turn: int, seat: str | None) -> bytes | None:
    """The whole truth, or one seat's map. None if the seat had no report."""
    record = campaign.record(turn)
    painter = painter_of(campaign, rules_in(campaign.rules_of(turn), record.state.world))
    if seat is None:
        return umpire_map(painter, record.state, record.events)
    return painter.side(view_in(campaign, record, seat)) if seat in record.posts else None
