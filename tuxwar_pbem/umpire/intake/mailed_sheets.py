"""Order sheets that come by mail."""

import re

from msgspec.structs import replace

from tuxwar_pbem.campaign import inbox
from tuxwar_pbem.campaign.head import Filed
from tuxwar_pbem.campaign.inbox import Fate
from tuxwar_pbem.game.words import fold, listed, printable, quoted
from tuxwar_pbem.mail.incoming import SheetFile
from tuxwar_pbem.mail.left_out import first_of
from tuxwar_pbem.orders.check import check
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reports.receipt import receipt_of
from tuxwar_pbem.umpire.delivery.mailing import Email
from tuxwar_pbem.umpire.intake.mailed_press import without_quotations
from tuxwar_pbem.umpire.intake.replies import Disposition, PlayerMail
from tuxwar_pbem.umpire.intake.sheets import file_sheet, now_stands
from tuxwar_pbem.umpire.pictures import painter_of
from tuxwar_pbem.umpire.views import current_view, templates_of

_PLAN = "plan@tuxwar.invalid"
_NAME = re.compile(r"[^\W\d]+\.?(?: [^\W\d]+\.?){0,2}")
_MOST_FAULTS = 20
_MOST_FOR_A_PAGE = 10_000
"""Characters of a receipt's text. With more, its page could be clipped by a mail client."""


def take_sheets(mail: PlayerMail, enclosures: list[SheetFile], stray_order: str | None) -> Disposition:
    """A mail may hold several sheets. Those that cannot be the one meant are passed over; no guess is made."""
    if mail.message.doubtful:
        mail.remarked = True
        return mail.refuse(
            "part of its sheet was marked as quoted",
            "Your sheet was not taken, since part of it is marked as quoted text, and may or may not be meant: "
            f"{first_of(mail.message.doubtful)}.",
            "Delete that, or take off its > or its quote bar, and send the sheet again. Or attach it as orders.yaml.",
        )
    read: dict[SheetFile, Sheet] = {}
    faults: list[str] = []
    notes = (
        [f"Your message has a line outside the sheet that was NOT taken as an order: {quoted(stray_order)}."]
        if stray_order
        else []
    )
    if mail.message.problem:
        notes.append(f"Part of your mail was not read. {mail.message.problem}")
    for enclosure in enclosures:
        try:
            used, sheet = _read(mail, enclosure, notes)
            data, told = without_quotations(sheet, used.data, used.name, mail.campaign.rules, mail.known)
            if told:
                used, sheet = SheetFile(used.name, data), read_sheet(data, used.name, mail.campaign.rules)
                notes += told
            if _gist(sheet) not in map(_gist, read.values()):
                read[used] = sheet
        except Unreadable as error:
            faults += map(str, error.faults[:_MOST_FAULTS])
    turn = mail.campaign.head.turn + 1
    current = {each: sheet for each, sheet in read.items() if sheet.turn == turn}
    edited = {each: sheet for each, sheet in current.items() if _gist(sheet) != _gist(Sheet(sheet.side, turn))}
    if faults and not edited:
        return mail.refuse(
            "its sheet could not be read", "Your sheet could not be read:", *faults, "Mend it, and send it whole."
        )
    chosen = edited or current or dict(list(read.items())[:1])
    sides = [sheet.side for sheet in chosen.values()]
    if len(set(sides)) < len(sides):
        names = listed(quoted(each.name) for each in chosen)
        return mail.refuse("it held more than one sheet", f"Your mail holds different sheets: {names}. Send just one.")
    notes += [
        f"Something else in your mail could not be read as a sheet, and was not used. {fault}" for fault in faults[:1]
    ]
    outcomes = [_take(mail, sheet, each.data, notes) for each, sheet in chosen.items()]
    return outcomes[0][0], "; ".join(why for _, why in outcomes)


def _read(mail: PlayerMail, enclosure: SheetFile, notes: list[str]) -> tuple[SheetFile, Sheet]:
    """A typed sheet may have its writer's name straight under it. The receipt says so if that is left out."""
    try:
        return enclosure, read_sheet(enclosure.data, enclosure.name, mail.campaign.rules)
    except Unreadable as error:
        rest, _, last = enclosure.data.rstrip().rpartition(b"\n")
        name = last.decode(errors="replace").strip()
        at_fault = error.faults[0].line >= rest.count(b"\n") + 2
        if enclosure is not mail.message.typed or not at_fault or not _NAME.fullmatch(name):
            raise
    notes.append(f"The last line, {quoted(name)}, was taken for your name and not for an order.")
    return SheetFile(enclosure.name, rest + b"\n"), read_sheet(rest, enclosure.name, mail.campaign.rules)


def _gist(sheet: Sheet) -> object:
    said = [order.fields for order in sheet.orders], [(letter.to, letter.text) for letter in sheet.press]
    return replace(sheet, orders=(), press=(), campaign=None, password=None, commented=()), said


def _take(mail: PlayerMail, sheet: Sheet, data: bytes, notes: list[str]) -> Disposition:
    campaign, side = mail.campaign, sheet.side
    if refusal := _not_theirs(mail, sheet) or _untimely(mail, sheet):
        return mail.refuse(*refusal)
    mail.proven = side
    checked = check(current_view(campaign, side), sheet)
    replaced = campaign.head.sheets.get(side)
    filed, deadline = file_sheet(campaign, sheet, data, mail.received), campaign.head.clock.deadline
    if stands := filed == campaign.head.sheets[side]:
        standing = now_stands(filed) + _out_of_order(mail, filed, replaced)
    else:
        standing = f"This sheet does NOT stand, since a later one has come. {mail.standing(side)}"
    mail.filed.append(filed.hash)
    if deadline and campaign.clock_runs and mail.received > deadline:
        late = f"It came late, after the deadline of {campaign.deadline_in_words}"
        standing += f" {late}, but before the turn was run." if stands else f" {late}."
    receipt, templates = receipt_of(checked), templates_of(campaign)
    receipt = replace(
        receipt, warnings=[*notes, *mail.remarks(), *filter(None, [mail.addenda(side)]), *receipt.warnings]
    )
    cut_short = [each.text for each in sheet.press if not any(each.text.strip() in note for note in receipt.notes)]
    receipt.notes.extend(f"In full, this press will go:\n{printable(each.strip())}" for each in cut_short)
    text = templates.render("receipt.txt", receipt=receipt, standing=standing)
    long = len(text) > _MOST_FOR_A_PAGE
    html = templates.render("receipt.html", receipt=receipt, standing=standing, cid=_PLAN, text_only=long)
    picture, whole = {_PLAN: painter_of(campaign).planned(checked)}, {"receipt.txt": text.encode()} if long else {}
    mail.reply(Email("receipt", f"Receipt for turn {sheet.turn}", text, html, picture, whole), side)
    return Fate.TAKEN, f"orders of {side} for turn {sheet.turn}" + ("" if stands else ", already replaced")


def _out_of_order(mail: PlayerMail, filed: Filed, replaced: Filed | None) -> str:
    """A sender's clock may be wrong, so it never decides which sheet stands; but he is told what it says."""
    written, when = mail.message.date, mail.campaign.settings.when
    if not written or not replaced or replaced.hash == filed.hash:
        return ""
    dates = [entry.written for entry in inbox.entries(mail.campaign) if replaced.hash in entry.sheets]
    if not dates or not dates[-1] or dates[-1] <= written:
        return ""
    return (
        f" But this mail was written before the one that it replaces: it is dated {when(written)}, and that one "
        f"{when(dates[-1])}. If you want that sheet to stand, send it again, attached or as the only thing in a mail."
    )


def _not_theirs(mail: PlayerMail, sheet: Sheet) -> tuple[str, str] | None:
    campaign = mail.campaign
    # The campaign may have been renamed since the player's sheet was written.
    names = map(fold, (campaign.name, campaign.record().posts[sheet.side].campaign, campaign.root.resolve().name))
    if sheet.campaign and fold(sheet.campaign) not in names:
        text = (
            f"Your sheet is for the campaign {quoted(sheet.campaign)}, and this address serves {quoted(campaign.name)}."
        )
        return (
            "its sheet was for another campaign",
            f"{text} Send it to that campaign's address, or mend its `campaign` line.",
        )
    if sheet.side not in mail.sides:
        return (
            "its sheet was for another side",
            f"Your sheet is for {sheet.side}, and you play {listed(mail.sides)}. Mend its `side` line.",
        )
    if not mail.knows_password(sheet.side, sheet.password):
        fault = "has the wrong password" if sheet.password else "has no password"
        return (
            f"its sheet {fault}",
            (
                f"Your sheet {fault}, so it was not taken. "
                "The orders.yaml that came with your last report has the right one. "
                "If you did not send this, someone is using your address, and has changed nothing."
            ),
        )
    return None


def _untimely(mail: PlayerMail, sheet: Sheet) -> tuple[str, str] | None:
    head = mail.campaign.head
    if sheet.turn <= head.turn or (sheet.turn == head.turn + 1 and head.pause):
        state = "been played" if sheet.turn <= head.turn else "begun"
        advice = " If you meant it for the next turn, start from the orders.yaml that came with your latest report."
        return (
            f"its sheet for turn {sheet.turn} came late",
            f"Your sheet came too late: turn {sheet.turn} has already {state}."
            + ("" if head.ending or head.held or head.pause else advice),
        )
    if not head.held and (head.ending or sheet.side not in head.playing):
        return "the game is over for its side", "The game is over for your side, so no orders can be taken."
    if sheet.turn > head.turn + 1 or head.held:
        return (
            f"its sheet for turn {sheet.turn} came early",
            f"Turn {sheet.turn} is not open yet. Send your sheet when you have the report of the turn before it.",
        )
    return None
