"""Order sheets that come by mail."""

import re

from msgspec.structs import replace

from tuxwar_pbem.campaign import inbox
from tuxwar_pbem.campaign.head import Filed
from tuxwar_pbem.campaign.inbox import Fate
from tuxwar_pbem.campaign.phase import Act, Bar, Phase, bar_to
from tuxwar_pbem.game.almanac.outlook import date_of
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.mail.incoming import SheetFile
from tuxwar_pbem.mail.quoting.left_out import first_of
from tuxwar_pbem.mail.typed import is_sentence
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reports.mail import sheets as wording
from tuxwar_pbem.umpire.intake.mailed_press import without_quotations
from tuxwar_pbem.umpire.intake.replies import Disposition, PlayerMail
from tuxwar_pbem.umpire.intake.sheets import TakenSheet, Untimely, take_sheet
from tuxwar_pbem.umpire.intake.teammates import orders_lost
from tuxwar_pbem.umpire.intake.typed_orders import TypedOrders
from tuxwar_pbem.umpire.pictures import painter_of
from tuxwar_pbem.umpire.views import templates_of

_NAME = re.compile(r"[^\W\d]+\.?(?: [^\W\d]+\.?){0,2}")
_MOST_FAULTS = 20


def take_sheets(mail: PlayerMail, enclosures: list[SheetFile], stray_order: str | None) -> Disposition:
    """A mail may hold several sheets. Those that cannot be the one meant are passed over; no guess is made."""
    if mail.message.doubtful:
        mail.remarked = True
        return mail.refuse(
            "part of its sheet was marked as quoted", *wording.partly_quoted(first_of(mail.message.doubtful))
        )
    read: dict[SheetFile, Sheet] = {}
    faults: list[str] = []
    notes = [wording.stray_order(stray_order)] if stray_order else []
    if mail.message.problem:
        notes.append(wording.partly_read(mail.message.problem))
    orders = TypedOrders(mail)
    for enclosure in enclosures:
        try:
            used, sheet = _read(mail, orders, enclosure, notes)
            data, told = without_quotations(sheet, used.data, used.name, mail.campaign.rules, mail.known)
            if told:
                used, sheet = SheetFile(used.name, data), mail.read_sheet(data, used.name)
                notes += told
            if _gist(sheet) not in map(_gist, read.values()):
                read[used] = sheet
        except Unreadable as error:
            faults += map(str, error.faults[:_MOST_FAULTS])
    turn = mail.campaign.head.turn + 1
    current = {each: sheet for each, sheet in read.items() if sheet.turn == turn}
    edited = {
        each: sheet
        for each, sheet in current.items()
        if _gist(sheet) != _gist(Sheet(sheet.side, turn, command=sheet.command))
    }
    if faults and not edited:
        return mail.refuse("its sheet could not be read", *wording.unreadable(faults))
    chosen = edited or current or dict(list(read.items())[:1])
    seats = [sheet.seat for sheet in chosen.values()]
    if len(set(seats)) < len(seats):
        return mail.refuse("it held more than one sheet", wording.several(each.name for each in chosen))
    notes += map(wording.passed_over, faults[:1])
    outside = orders.outside(mail.message.typed) if mail.message.typed else []
    notes += map(wording.stray_order, outside[:_MOST_FAULTS])
    lost = [*mail.message.lost, *outside, *filter(None, [stray_order])]
    outcomes = [
        _take(mail, sheet, each.data, notes, lost, orders.commented(each, sheet)) for each, sheet in chosen.items()
    ]
    return outcomes[0][0], "; ".join(why for _, why in outcomes)


def _read(mail: PlayerMail, orders: TypedOrders, enclosure: SheetFile, notes: list[str]) -> tuple[SheetFile, Sheet]:
    """A typed sheet may have its writer's name straight under it. The receipt says so if that is left out."""
    if enclosure is not mail.message.typed:
        return enclosure, mail.read_sheet(enclosure.data, enclosure.name)
    try:
        return orders.read(enclosure)
    except Unreadable as error:
        rest, _, last = enclosure.data.rstrip().rpartition(b"\n")
        name = last.decode(errors="replace").strip()
        if error.faults[0].line < rest.count(b"\n") + 2 or not _NAME.fullmatch(name) or is_sentence(name):
            raise
    notes.append(wording.taken_for_a_name(name))
    return orders.read(SheetFile(enclosure.name, rest + b"\n"))


def _gist(sheet: Sheet) -> object:
    said = (
        [order.fields for order in sheet.orders],
        [(letter.to, letter.text) for letter in (*sheet.press, *sheet.to_umpire)],
    )
    return replace(sheet, orders=(), press=(), to_umpire=(), campaign=None, password=None, commented=()), said


def _take(
    mail: PlayerMail, sheet: Sheet, data: bytes, notes: list[str], lost: list[str], commented: list[str]
) -> Disposition:
    """`lost` and `commented` are lines that may have been meant as orders, and are not among the sheet's."""
    campaign, seat = mail.campaign, sheet.seat
    if refusal := _not_theirs(mail, sheet):
        return mail.refuse(*refusal)
    if (lost or commented) and not sheet.orders and not bar_to(campaign.head, seat, Act.SHEET, sheet.turn):
        why = wording.commented(first_of(commented)) if commented else wording.not_read(first_of(lost))
        return mail.refuse("every order was left out of its sheet", *wording.emptied(why))
    notes = [*notes, wording.commented(first_of(commented))] if commented else notes
    try:
        taken = take_sheet(campaign, sheet, data, mail.received)
    except Untimely as untimely:
        return mail.refuse(*_untimely(mail, sheet, untimely.bar))
    mail.proven = seat
    mail.filed.append(taken.filed.hash)
    warnings = [
        *orders_lost(mail, taken),
        *notes,
        *mail.remarks(),
        *filter(None, [mail.also_stands(seat)]),
        *taken.receipt.warnings,
    ]
    receipt = replace(taken.receipt, warnings=warnings)
    picture = painter_of(campaign, taken.checked.view.rules).planned(taken.checked)
    standing, date = _standing(mail, taken), date_of(campaign.rules, sheet.turn)
    mail.reply(wording.receipt_email(templates_of(campaign), sheet, receipt, standing, picture, date), seat)
    return Fate.TAKEN, f"orders of {seat} for turn {sheet.turn}" + ("" if taken.stands else ", already replaced")


def _standing(mail: PlayerMail, taken: TakenSheet) -> str:
    campaign, deadline = mail.campaign, mail.campaign.head.clock.deadline
    if taken.stands:
        text = wording.now_stands(taken.filed.hash) + _out_of_order(mail, taken.filed, taken.earlier)
    else:
        text = wording.superseded(mail.standing(taken.filed.seat))
    if deadline and campaign.clock_runs and mail.received > deadline:
        text += wording.after_deadline(campaign.deadline_in_words, stands=taken.stands)
    return text


def _out_of_order(mail: PlayerMail, filed: Filed, replaced: Filed | None) -> str:
    """A sender's clock may be wrong, so it never decides which sheet stands; but he is told what it says."""
    written, when = mail.message.date, mail.campaign.settings.when
    if not written or not replaced or replaced.hash == filed.hash:
        return ""
    dates = [entry.written for entry in inbox.entries(mail.campaign) if replaced.hash in entry.sheets]
    if not dates or not dates[-1] or dates[-1] <= written:
        return ""
    return wording.written_earlier(when(written), when(dates[-1]))


def _not_theirs(mail: PlayerMail, sheet: Sheet) -> tuple[str, str] | None:
    campaign = mail.campaign
    # The campaign may have been renamed since the player's sheet was written.
    earlier = (post.campaign for post in campaign.record().posts.values())
    names = map(fold, (campaign.name, *earlier, campaign.root.resolve().name))
    if sheet.campaign and fold(sheet.campaign) not in names:
        return "its sheet was for another campaign", wording.for_another_campaign(sheet.campaign, campaign.name)
    if sheet.seat not in mail.seats:
        key = "command" if sheet.side in map(campaign.head.side_of, mail.seats) else "side"
        return f"its sheet was for another {key}", wording.for_another_seat(sheet.seat, mail.seats, key)
    if not mail.knows_password(sheet.seat, sheet.password):
        why = "its sheet has the wrong password" if sheet.password else "its sheet has no password"
        return why, wording.unproven(has_password=bool(sheet.password))
    return None


def _untimely(mail: PlayerMail, sheet: Sheet, bar: Bar) -> tuple[str, str]:
    turn = sheet.turn
    if bar is Bar.GAME_OVER and sheet.command:
        return "the game is over for its command", wording.COMMAND_OVER
    if bar is Bar.GAME_OVER:
        return "the game is over for its side", wording.GAME_OVER
    if bar is Bar.NOT_OPEN:
        return f"its sheet for turn {turn} came early", wording.too_early(turn)
    text = wording.too_late(turn, played=bar is Bar.PLAYED, next_is_open=mail.campaign.phase is Phase.ORDERS)
    return f"its sheet for turn {turn} came late", text
