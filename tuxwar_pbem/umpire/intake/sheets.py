"""Checking and filing order sheets."""

from datetime import datetime
from itertools import count

from tuxwar_pbem.campaign.folder import Campaign, Damaged
from tuxwar_pbem.campaign.head import Filed
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import fold, quoted
from tuxwar_pbem.orders.check import Checked, check
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reports.receipt import Receipt, receipt_of
from tuxwar_pbem.umpire.audit.public_sheets import MOST_SHEET_BYTES, matches, read_received, sheet_hash
from tuxwar_pbem.umpire.views import current_view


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
    digest, taken = sheet_hash(data, campaign.secrets.issued, campaign.rules), {each.file for each in head.received}
    names = (f"{sheet.side}-{n}.yaml" for n in count(1))
    name = next(name for name in names if name not in taken and not campaign.store.exists(f"{folder}/{name}"))
    lost = [
        each.file
        for each in head.received
        if each.side == sheet.side and each.hash in (digest, sheet_hash(data)) and _as_received(campaign, each) is None
    ]
    for file in (name, *lost):
        campaign.store.write(f"{folder}/{file}", data)
    head.received.append(filed := Filed(sheet.side, name, digest, sheet.final, received))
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
    if (data := _as_received(campaign, filed)) is None:
        remedy = "Submit the sheet again, or restore the file from a backup."
        raise Damaged(campaign.root / _path_of(campaign, filed), "it is not the sheet that was received", remedy)
    return read_received(data, filed.file, campaign.rules, turn, side)


def _path_of(campaign: Campaign, filed: Filed) -> str:
    return f"{campaign.turn_folder(campaign.head.turn + 1)}/orders/{filed.file}"


def _as_received(campaign: Campaign, filed: Filed) -> bytes | None:
    """A sheet for the turn to play; None if it is missing or has changed."""
    if not campaign.store.exists(path := _path_of(campaign, filed)):
        return None
    data = campaign.store.read(path, MOST_SHEET_BYTES)
    return data if matches(data, filed.hash, campaign.secrets.issued, campaign.rules) else None
