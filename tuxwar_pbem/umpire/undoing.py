"""Rolling turns back, and ending a game early."""

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.head import Filed, Rollback, Stop
from tuxwar_pbem.campaign.store import HEAD
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.umpire import letters
from tuxwar_pbem.umpire.amending import record_amendment
from tuxwar_pbem.umpire.archive import ARCHIVE, STOPPED, send_archive
from tuxwar_pbem.umpire.publish import open_next_turn
from tuxwar_pbem.umpire.sheets import need_game_on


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
    _shelve(campaign, turn, shelf)
    if turn <= head.turn:
        undone = campaign.record(turn)
        open_next_turn(campaign, campaign.record(turn - 1))
        stood = {used.file for used in undone.sheets if used.stood}
        head.received, head.sheets = received, {filed.side: filed for filed in received if filed.file in stood}
        head.asides = dict(undone.asides)
        for amendment in undone.amendments:
            record_amendment(campaign, amendment)
    for name, data in sheets.items():
        campaign.store.write(f"{orders}/{name}", data)
    head.pause, head.held = None, False
    head.reroll += new_dice
    head.rollbacks.append(Rollback(turn, reason, new_dice))
    # The old sheets are all in, so cron would run the turn again before anyone could change them.
    head.clock.stopped, head.clock.stopped_at, head.clock.deadline = Stop.ROLLBACK, campaign.now, None
    dice = "with new dice" if new_dice else "with the same dice"
    for side in head.playing:
        notice = (
            f"The umpire rolled the game back, to play turn {turn} again {dice}. The sheet that you "
            f"had sent for it stands unless you send another. The reason: {reason}"
        )
        head.notices.setdefault(side, []).append(notice)
        letters.send_report(campaign, side, subject=f"Turn {turn} is to be played again")
    return shelf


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
