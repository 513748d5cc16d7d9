"""Rolling turns back, and ending a game early."""

from msgspec.structs import replace

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Filed, Rollback, Stop
from tuxwar_pbem.campaign.store import HEAD
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.reports.notices import STOOD_IN
from tuxwar_pbem.umpire.audit.archive import ARCHIVE, STOPPED, send_archive
from tuxwar_pbem.umpire.delivery import report_mail
from tuxwar_pbem.umpire.delivery.report_files import open_next_turn, write_reports
from tuxwar_pbem.umpire.desk.amending import record_amendment
from tuxwar_pbem.umpire.desk.leavers import disown
from tuxwar_pbem.umpire.desk.passwords import reissue_seeded
from tuxwar_pbem.umpire.intake.sheets import need_game_on, standing_sheet
from tuxwar_pbem.umpire.turns.notices import stood_in_for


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
    seed_is_out = _archive_was_made(campaign)
    _shelve(campaign, turn, shelf)
    if turn <= head.turn:
        undone = campaign.record(turn)
        open_next_turn(campaign, campaign.record(turn - 1))
        stood = {used.file for used in undone.sheets if used.stood}
        head.received, head.sheets = received, {filed.side: filed for filed in received if filed.file in stood}
        head.addenda = dict(undone.addenda)
        for amendment in undone.amendments:
            record_amendment(campaign, amendment)
    for name, data in sheets.items():
        campaign.store.write(f"{orders}/{name}", data)
    _hold_open(campaign, stood_in)
    for side in [side for side, since in head.replaced.items() if since > turn]:
        disown(head, side)
    head.pause, head.held, head.clock.overdue = None, False, False
    head.reroll += new_dice
    head.rollbacks.append(Rollback(turn, reason, new_dice))
    # The old sheets are all in, so cron would run the turn again before anyone could change them.
    head.clock.stopped, head.clock.stopped_at, head.clock.deadline = Stop.ROLLBACK, campaign.now, None
    if seed_is_out and reissue_seeded(campaign):
        write_reports(campaign)
    dice = "with new dice" if new_dice else "with the same dice"
    for side in head.playing:
        whose = "a bot wrote for you" if side in stood_in else "you had sent for it"
        notice = (
            f"The umpire rolled the game back, to play turn {turn} again {dice}. The sheet that "
            f"{whose} stands unless you send another. The reason: {reason}"
        )
        head.notices.setdefault(side, []).append(notice)
        report_mail.send_report(campaign, side, subject=f"Turn {turn} is to be played again")
    return shelf


def _archive_was_made(campaign: Campaign) -> bool:
    shelves = (f"undone/{number + 1}/" for number in range(len(campaign.head.rollbacks)))
    return any(campaign.store.exists(folder + ARCHIVE) for folder in ("", *shelves))


def _hold_open(campaign: Campaign, stood_in: list[str]) -> None:
    """A sheet is final only if its player said so, so that cron waits for the deadline as it did the first time."""
    head = campaign.head
    for side, filed in list(head.sheets.items()):
        try:
            final = side not in stood_in and standing_sheet(campaign, side).final
        except Refused:
            final = False
        head.sheets[side] = replace(filed, final=final, stand_in=side in stood_in)
        head.received[head.received.index(filed)] = head.sheets[side]
    head.notices = {side: [each for each in told if each != STOOD_IN] for side, told in head.notices.items()}


def _as_filed(campaign: Campaign, turn: int) -> list[Filed]:
    return [
        Filed(used.side, used.file, used.hash, final=True, received=campaign.now)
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
                welcomed = head.mail.welcomed.get(letter.side, {})
                head.mail.welcomed[letter.side] = {to: was for to, was in welcomed.items() if was.file != letter.file}


def finish(campaign: Campaign) -> None:
    """End the game where it stands, and send everyone the archive."""
    if campaign.head.held:
        raise Refused(f"The last turn's reports are being held. Send them first: tuxwar release {campaign.shown}")
    need_game_on(campaign)
    head = campaign.head
    head.ending, head.awaited, head.pause = STOPPED, [], None
    for letter in outbox.letters(campaign):
        if letter.turn > head.turn:
            outbox.withdraw(campaign, letter.file)
    send_archive(campaign)
