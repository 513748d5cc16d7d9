"""What a seat does through its link, which proves whose it is as a password does in mail. The caller commits."""

from collections.abc import Mapping

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.pause import Pause
from tuxwar_pbem.campaign.phase import Bar
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.almanac.outlook import date_of
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.mail.result_forms import Filled
from tuxwar_pbem.orders.addendum import Addendum
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reports.mail import questions, results, sheets
from tuxwar_pbem.reports.receipt import Receipt, receipt_of
from tuxwar_pbem.reports.served import wording
from tuxwar_pbem.reports.served.situation import SeatPages, StandingSheet, fingerprint
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.delivery.report_mail import released_view
from tuxwar_pbem.umpire.desk import reporting
from tuxwar_pbem.umpire.intake.mailed_results import form_from, forms_asked
from tuxwar_pbem.umpire.intake.sheets import TakenSheet, Untimely, take_sheet
from tuxwar_pbem.umpire.online import Declined, Outdated
from tuxwar_pbem.umpire.pictures import painter_of
from tuxwar_pbem.umpire.views import templates_of

MOST_SHEETS = 100
"""From one seat in one turn. Each is kept for ever."""
_MOST_FAULTS = 20


def _read(view: View, data: bytes) -> Sheet:
    """A sheet of the View's own seat, for the turn after it."""
    try:
        sheet = read_sheet(data, wording.PASTED, view.rules, side=view.seat)
    except Unreadable as error:
        raise Declined("\n".join(sheets.unreadable(map(str, error.faults[:_MOST_FAULTS])))) from None
    if sheet.turn != view.turn + 1:
        late = sheet.turn <= view.turn
        raise Outdated(wording.too_late(sheet.turn, played=True) if late else sheets.too_early(sheet.turn))
    return sheet


def try_sheet(situation: SeatPages, data: bytes) -> Receipt:
    """The receipt that a sheet would get. It needs no campaign, and so reads no file."""
    view = situation.view
    sheet = _read(view, data)
    if situation.closed or not view.playing:
        raise Outdated(situation.closed or sheets.out_of_the_game(view))
    return receipt_of(check(view, sheet))


def send_sheet(campaign: Campaign, seat: Seat, data: bytes) -> StandingSheet:
    head, view = campaign.head, released_view(campaign, seat)
    sheet = _read(view, data)
    if sum(filed.seat == seat for filed in head.received) >= MOST_SHEETS:
        raise Declined(wording.too_many(MOST_SHEETS))
    # It must replace the seat's last, even if a mail server's clock runs fast.
    received = max([campaign.now, *(filed.received for filed in head.received if filed.seat == seat)])
    try:
        taken = take_sheet(campaign, sheet, data, received)
    except Untimely as untimely:
        if untimely.bar is Bar.GAME_OVER:
            raise Outdated(sheets.out_of_the_game(view)) from None
        raise Outdated(wording.too_late(sheet.turn, played=untimely.bar is not Bar.BEGUN)) from None
    if also := sheets.also_stands(head.addenda.get(seat, Addendum())):
        taken.receipt.warnings.insert(0, also)
    standing = sheets.now_stands(taken.filed.hash)
    if head.clock.deadline and campaign.clock_runs and received > head.clock.deadline:
        standing += sheets.after_deadline(campaign.deadline_in_words, stands=True)
    _mail_receipt(campaign, taken, standing)
    return StandingSheet(standing, taken.receipt)


def _mail_receipt(campaign: Campaign, taken: TakenSheet, standing: str) -> None:
    """So that all who share the seat hear of it, and a player learns if someone else has his link."""
    sheet, settings = taken.checked.sheet, campaign.settings
    if settings.addresses(sheet.seat) and mailing.within_cap(
        campaign, f"{sheet.seat} by link", settings.mail.answers_a_day
    ):
        picture = painter_of(campaign, taken.checked.view.rules).planned(taken.checked)
        date = date_of(campaign.rules, sheet.turn)
        email = sheets.receipt_email(templates_of(campaign), sheet, taken.receipt, standing, picture, date)
        mailing.to_seat(campaign, sheet.seat, email)


def choose(campaign: Campaign, seat: Seat, question: str, option: str) -> list[str]:
    """Answer one of a paused turn's questions, and return what the seat is told."""
    pause, board = campaign.head.pause or Pause(), campaign.rules.map
    choices = pause.choices_of(seat)
    if (choice := next((each for each in choices if fingerprint(each) == question), None)) is None:
        raise Outdated(questions.NOT_ASKED)
    if option not in choice.options:
        raise Declined(wording.NOT_UNDERSTOOD)
    pause.answers[choice.key] = option
    owed = [each for each in choices if each.key not in pause.answers]
    return [each for each in questions.answer_taken(board, [questions.chosen(board, choice, option)], owed)[1:] if each]


def report_result(campaign: Campaign, seat: Seat, battle: str, answers: Mapping[str, str], story: str) -> list[str]:
    """`answers` has the lines of the form that is mailed, by their labels."""
    rules = campaign.rules
    if (asked := next((each for each in forms_asked(campaign, [seat]) if each.code == battle), None)) is None:
        raise Outdated(results.NO_SUCH_BATTLE)
    filled = Filled("", tuple((fold(label[:40]), text) for label, text in answers.items()), story.strip(), own=True)
    try:
        form = form_from(rules, asked, filled)
    except Refused as error:
        raise Declined(str(error)) from None
    said = results.taken(rules.map, asked.briefing, form.won, form.survivors, form.enemy_lost, "")
    return [*said, reporting.report(campaign, asked.battle, form)]
