"""Rolling turns back, and ending a game early."""

from msgspec.structs import replace

from tuxwar_pbem.campaign import outbox, phase
from tuxwar_pbem.campaign.folder import Campaign, need_game_on
from tuxwar_pbem.campaign.head import Filed, Rollback
from tuxwar_pbem.campaign.phase import Phase
from tuxwar_pbem.campaign.store import HEAD
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.questions import Result
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.reports.mail import desk as wording
from tuxwar_pbem.reports.notices import STOOD_IN
from tuxwar_pbem.umpire.audit.archive import ARCHIVE, STOPPED, send_archive
from tuxwar_pbem.umpire.delivery import report_mail
from tuxwar_pbem.umpire.delivery.report_files import write_reports
from tuxwar_pbem.umpire.desk import items, revising
from tuxwar_pbem.umpire.desk.amending import record_amendment
from tuxwar_pbem.umpire.desk.leavers import disown
from tuxwar_pbem.umpire.desk.passwords import reissue_seeded
from tuxwar_pbem.umpire.intake.sheets import standing_sheet
from tuxwar_pbem.umpire.turns import open_battles
from tuxwar_pbem.umpire.turns.notices import stood_in_for
from tuxwar_pbem.umpire.views import current_game, game_in


def roll_back(campaign: Campaign, turn: int | None, reason: str, *, new_dice: bool) -> str:
    """Open a turn again with the sheets that it had; by default the last begun. Return where the undone files went."""
    head = campaign.head
    latest = head.turn + (head.pause is not None)
    turn = latest if turn is None else turn
    if not head.first_turn <= turn <= latest:
        choice = f"Choose from {head.first_turn} to {latest}." if latest >= head.first_turn else "None has been played."
        raise Refused(f"There is no such turn to roll back. {choice}")
    shelf = f"undone/{len(head.rollbacks) + 1}"
    received = list(head.received) if turn > head.turn else _as_filed(campaign, turn)
    orders = f"{campaign.turn_folder(turn)}/orders"
    sheets = {filed.file: campaign.store.read(f"{orders}/{filed.file}") for filed in received}
    stood_in = stood_in_for(campaign, campaign.record(turn) if turn <= head.turn else None)
    seats = set(head.seats)
    seed_is_out = _archive_was_made(campaign)
    dealt_with = items.undo(campaign, turn)
    _shelve(campaign, turn, shelf)
    unrevised = revising.undo_after(campaign, turn, shelf)
    if turn <= head.turn:
        undone, before = campaign.record(turn), campaign.record(turn - 1)
        phase.undo_turns(head, game_in(campaign, before), campaign.now)
        campaign.add_record(before)
        stood = {used.file for used in undone.sheets if used.stood}
        head.received, head.sheets = received, {filed.seat: filed for filed in received if filed.file in stood}
        head.addenda = dict(undone.addenda)
        for item in dealt_with:
            items.note(campaign, item)
        for amendment in undone.amendments:
            record_amendment(campaign, amendment)
        revising.tell_again(campaign, unrevised)
        if head.open_battles:
            head.open_battles = list(current_game(campaign).open_battles)
        # A result that the turn took goes back into it, as its sheets do.
        head.results |= {b.key: was for b in head.open_battles if isinstance(was := undone.answers.get(b.key), Result)}
    else:
        phase.undo_pause(head, campaign.now)
    for name, data in sheets.items():
        campaign.store.write(f"{orders}/{name}", data)
    _hold_open(campaign, stood_in)
    for seat in [seat for seat, since in head.replaced.items() if since > turn]:
        disown(head, seat)
    head.handovers = [replace(each, turn=min(each.turn, turn)) for each in head.handovers if each.seat in head.seats]
    head.reroll += new_dice
    head.rollbacks.append(Rollback(turn, reason, new_dice))
    if (seed_is_out and reissue_seeded(campaign)) or head.seats.keys() - seats:
        write_reports(campaign)
    for seat in head.playing:
        subject, notice = wording.rolled_back(turn, reason, new_dice=new_dice, stood_in=seat in stood_in)
        head.add_notice(seat, notice)
        report_mail.send_report(campaign, seat, subject=subject)
    open_battles.keep_up(campaign)
    return shelf


def _archive_was_made(campaign: Campaign) -> bool:
    shelves = (f"undone/{number + 1}/" for number in range(len(campaign.head.rollbacks)))
    return any(campaign.store.exists(folder + ARCHIVE) for folder in ("", *shelves))


def _hold_open(campaign: Campaign, stood_in: list[Seat]) -> None:
    """A sheet is final only if its player said so, so that cron waits for the deadline as it did the first time."""
    head = campaign.head
    for seat, filed in list(head.sheets.items()):
        try:
            final = seat not in stood_in and standing_sheet(campaign, seat).final
        except Refused:
            final = False
        head.sheets[seat] = replace(filed, final=final, stand_in=seat in stood_in)
        head.received[head.received.index(filed)] = head.sheets[seat]
    head.notices = {seat: [each for each in told if each != STOOD_IN] for seat, told in head.notices.items()}


def _as_filed(campaign: Campaign, turn: int) -> list[Filed]:
    return [
        Filed(used.seat, used.file, used.hash, final=True, received=campaign.now, short_forms=used.short_forms)
        for used in campaign.record(turn).sheets
    ]


def _shelve(campaign: Campaign, turn: int, shelf: str) -> None:
    """Move aside all that came of the turns undone, and withdraw the unsent mail that tells of them."""
    head, store = campaign.head, campaign.store
    store.write(f"{shelf}/{HEAD}", store.read(HEAD))
    for path in (*map(campaign.turn_folder, range(turn, head.turn + 2)), ARCHIVE):
        if store.exists(path):
            store.move(path, f"{shelf}/{path}")
    for tray in (outbox.Tray.OUTBOX, outbox.Tray.FAILED):
        for letter in outbox.letters(campaign, tray):
            if letter.turn >= turn or letter.kind == "archive":
                outbox.withdraw(campaign, letter.file, tray)
                welcomed = head.mail.welcomed.get(letter.seat, {})
                head.mail.welcomed[letter.seat] = {to: was for to, was in welcomed.items() if was.file != letter.file}


def finish(campaign: Campaign) -> bool:
    """End the game where it stands, and send everyone the archive. False if that had been done."""
    if campaign.head.ending and campaign.store.exists(ARCHIVE):
        return False
    if campaign.phase is Phase.HELD:
        raise Refused(f"The last turn's reports are being held. Send them first: tuxwar release {campaign.shown}")
    need_game_on(campaign)
    head = campaign.head
    phase.end_game(head, STOPPED)
    for letter in outbox.letters(campaign):
        if letter.turn > head.turn:
            outbox.withdraw(campaign, letter.file)
    send_archive(campaign)
    return True
