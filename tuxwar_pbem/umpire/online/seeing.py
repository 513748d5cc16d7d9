"""Gathering what a seat's link shows."""

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.pause import Pause
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.reports.mail import replies, results, sheets
from tuxwar_pbem.reports.receipt import receipt_of
from tuxwar_pbem.reports.served.situation import AwaitedResult, OpenChoice, Practice, SeatPages, StandingSheet
from tuxwar_pbem.umpire.audit.archive import STOPPED
from tuxwar_pbem.umpire.audit.commitments import seed_hash
from tuxwar_pbem.umpire.delivery.report_mail import released_view
from tuxwar_pbem.umpire.desk import forms
from tuxwar_pbem.umpire.intake.mailed_results import SentForm, forms_asked
from tuxwar_pbem.umpire.intake.sheets import filed_sheet
from tuxwar_pbem.umpire.online.practice import turn_to_take_back
from tuxwar_pbem.umpire.views import view_in


def situation_of(campaign: Campaign, seat: Seat, *, practice: bool = False) -> SeatPages:
    view, pause = released_view(campaign, seat), campaign.head.pause or Pause()
    choices = [OpenChoice(each, _text(pause.answers.get(each.key))) for each in pause.choices_of(seat)]
    return SeatPages(
        view=view,
        game=seed_hash(campaign.secrets.seed)[:8],
        closed=_closed(campaign),
        turns=list(range(_first_report(campaign, view), view.turn + 1)),
        choices=choices,
        until=campaign.settings.when(pause.until) if choices and pause.until and not practice else None,
        battles=[_battle(campaign, asked) for asked in forms_asked(campaign, [seat])],
        practice=Practice(turn_to_take_back(campaign, seat)) if practice else None,
    )


def _text(answer: object) -> str | None:
    return answer if isinstance(answer, str) else None


def _closed(campaign: Campaign) -> str:
    head = campaign.head
    return {
        Phase.ORDERS: "",
        Phase.PAUSED: replies.status_paused(head.turn + 1),
        Phase.HELD: replies.status_held(head.turn),
        Phase.OVER: replies.status_over(head.turn) if head.ending == STOPPED else "",
    }[campaign.phase]


def _first_report(campaign: Campaign, view: View) -> int:
    """Only a revision can add a seat, so few records need be read."""
    head = campaign.head
    for turn in sorted({each.turn for each in head.revisions}, reverse=True):
        if turn - 1 <= view.turn and view.seat not in campaign.rules_of(turn - 1).seats:
            return min(turn, view.turn)
    return head.first_turn - 1


def past_view(campaign: Campaign, seat: Seat, turn: int) -> View:
    """`turn` must be among those of the seat's situation."""
    return view_in(campaign, campaign.record(turn), seat)


def _battle(campaign: Campaign, asked: SentForm) -> AwaitedResult:
    briefing, said = asked.briefing, []
    if form := forms.standing(campaign, asked.battle).get(briefing.side):
        said = results.taken(campaign.rules.map, briefing, form.won, form.survivors, form.enemy_lost, "")
    return AwaitedResult(asked.code, briefing, said)


def standing_of(campaign: Campaign, view: View) -> StandingSheet:
    """The seat's own sheet for the turn awaited, with its receipt as the checker would give it now."""
    head, seat = campaign.head, view.seat
    if campaign.phase in (Phase.HELD, Phase.OVER) or seat not in head.awaited:
        return StandingSheet("")
    addendum, filed = head.addenda.get(seat, Addendum()), head.sheets.get(seat)
    also = sheets.also_stands(addendum)
    if filed is None:
        return StandingSheet(f"{sheets.none_stands(None, head.turn + 1)} {also}".strip())
    text = sheets.which_stands(None, head.turn + 1, campaign.settings.when(filed.received), filed.hash)
    try:
        receipt = receipt_of(check(view, filed_sheet(campaign, filed)))
    except Refused:
        # A damaged sheet must not keep its player from the page on which he can replace it.
        return StandingSheet(text)
    if addendum.inherited == filed.file:
        receipt = replace(receipt, notes=[], warnings=[])
    return StandingSheet(f"{text} {also}".strip(), receipt)
