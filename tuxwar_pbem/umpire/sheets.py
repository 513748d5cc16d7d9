"""Checking and filing order sheets."""

from datetime import datetime
from itertools import count

from tuxwar_pbem.campaign.folder import Campaign, Damaged
from tuxwar_pbem.campaign.head import Filed
from tuxwar_pbem.campaign.secrets import sha256, without_secrets
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import fold, quoted
from tuxwar_pbem.orders.check import Checked, check
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reading.text import decode
from tuxwar_pbem.reports.receipt import Receipt, receipt_of
from tuxwar_pbem.umpire.views import current_view


def public_sheet(data: bytes) -> bytes:
    """A sheet as the archive holds it: UTF-8, with Unix line ends and no password or address."""
    return without_secrets(decode(data, "the sheet", most=len(data))).encode()


def sheet_hash(data: bytes) -> str:
    return sha256(public_sheet(data))


def matches(data: bytes, digest: str) -> bool:
    try:
        return sheet_hash(data) == digest
    except Unreadable:
        return False


def check_in_campaign(campaign: Campaign, data: bytes, file: str) -> Checked:
    need_game_on(campaign)
    sheet = read_sheet(data, file, campaign.rules, campaign.head.turn + 1)
    return _check(current_view(campaign, sheet.side), sheet)


def check_in_view(view: View, data: bytes, file: str) -> Checked:
    """For a player, who has a report and not the campaign."""
    return _check(view, read_sheet(data, file, view.rules, view.turn + 1, view.side))


def _check(view: View, sheet: Sheet) -> Checked:
    if not view.playing:
        raise Refused(f"The game is over for the {view.rules.sides[view.side].name}, so no orders can be taken.")
    return check(view, sheet)


def need_game_on(campaign: Campaign) -> None:
    if campaign.head.ending:
        raise Refused(f"The game ended on turn {campaign.head.turn}. Start another with `tuxwar new`.")


def receipt_for(checked: Checked) -> Receipt:
    receipt, named, name = receipt_of(checked), checked.sheet.campaign, checked.view.post.campaign
    if named and fold(named) != fold(name):
        receipt.warnings.insert(0, f"This sheet names the campaign {quoted(named)}, but this one is {quoted(name)}.")
    return receipt


def file_sheet(campaign: Campaign, sheet: Sheet, data: bytes, received: datetime) -> Filed:
    """Keep a sheet as it came. It becomes the side's standing one, unless that was received later."""
    head = campaign.head
    if head.pause:
        raise Refused(f"Turn {sheet.turn} has begun and is paused, so its orders can no longer change.")
    folder = f"{campaign.turn_folder(sheet.turn)}/orders"
    name = next(name for n in count(1) if not campaign.store.exists(f"{folder}/{(name := f'{sheet.side}-{n}.yaml')}"))
    campaign.store.write(f"{folder}/{name}", data)
    head.received.append(filed := Filed(sheet.side, name, sheet_hash(data), sheet.final, received))
    if sheet.side not in head.sheets or received >= head.sheets[sheet.side].received:
        head.sheets[sheet.side] = filed
    return filed


def now_stands(filed: Filed) -> str:
    return f"This sheet now stands, in place of any earlier one. Its hash is {filed.hash}."


def just_now(campaign: Campaign) -> datetime:
    """The time of receipt for what is handed in directly. It is the latest, even if a server's clock runs fast."""
    return max([campaign.now, *(filed.received for filed in campaign.head.received)])


def standing_sheet(campaign: Campaign, side: str) -> Sheet:
    """The side's sheet for the turn to play; an empty one if it sent none."""
    turn, filed = campaign.head.turn + 1, campaign.head.sheets.get(side)
    if filed is None:
        return Sheet(side, turn)
    path = f"{campaign.turn_folder(turn)}/orders/{filed.file}"
    if not campaign.store.exists(path) or not matches(data := campaign.store.read(path), filed.hash):
        raise Damaged(campaign.root / path, "it is not the sheet that was received (or submit the sheet again)")
    return read_sheet(data, filed.file, campaign.rules, turn, side)
