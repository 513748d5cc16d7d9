"""Checking and filing order sheets. Whoever sends one, and however, it comes in through `take_sheet`."""

from dataclasses import dataclass
from datetime import datetime
from itertools import count

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign, Damaged, need_game_on
from tuxwar_pbem.campaign.head import Filed
from tuxwar_pbem.campaign.phase import Act, Bar, bar_to
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.orders.check import Checked, check
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reports.mail import sheets as wording
from tuxwar_pbem.reports.receipt import Receipt, receipt_of
from tuxwar_pbem.umpire.audit.public_sheets import MOST_SHEET_BYTES, matches, read_as_played, sheet_hash
from tuxwar_pbem.umpire.desk.items import follow_sheet
from tuxwar_pbem.umpire.views import current_view


class Untimely(Refused):
    """The seat may not send a sheet now. The message is for the umpire; `bar` says what to tell a player."""

    def __init__(self, bar: Bar, sheet: Sheet) -> None:
        state = "has begun and is paused" if bar is Bar.BEGUN else f"is not open to {sheet.seat}"
        super().__init__(f"Turn {sheet.turn} {state}, so its orders can no longer change.")
        self.bar = bar


@dataclass(frozen=True, slots=True)
class TakenSheet:
    checked: Checked
    receipt: Receipt
    filed: Filed
    stands: bool
    """False if one that was received later had been filed already."""
    earlier: Filed | None
    """The sheet that stood until this one came."""


def take_sheet(
    campaign: Campaign, sheet: Sheet, data: bytes, received: datetime, *, by_umpire: bool = False
) -> TakenSheet:
    """Check a sheet, file it and give its receipt. The caller has made sure whose it is, and commits."""
    head, seat = campaign.head, sheet.seat
    bar = bar_to(head, seat, Act.SHEET, sheet.turn, by_umpire=by_umpire)
    if bar and not by_umpire:
        raise Untimely(bar, sheet)
    # The umpire hears first that the seat is out of the game, which the check says.
    checked, earlier = _check(current_view(campaign, seat), sheet), head.sheets.get(seat)
    if bar:
        raise Untimely(bar, sheet)
    receipt = umpire_receipt(campaign, checked) if by_umpire else receipt_of(checked)
    if by_umpire and campaign.settings.is_bot(seat):
        receipt.warnings.append(wording.IN_PLACE_OF_BOT)
    filed = file_sheet(campaign, sheet, data, received)
    if filed == head.sheets[seat]:
        receipt.notes.extend(follow_sheet(campaign, checked))
    return TakenSheet(checked, receipt, filed, filed == head.sheets[seat], earlier)


def read_in_campaign(campaign: Campaign, data: bytes, file: str) -> Sheet:
    """A file that must be a sheet for the turn to play."""
    need_game_on(campaign)
    return read_sheet(data, file, campaign.rules, campaign.head.turn + 1)


def check_in_campaign(campaign: Campaign, data: bytes, file: str) -> Checked:
    sheet = read_in_campaign(campaign, data, file)
    return _check(current_view(campaign, sheet.seat), sheet)


def check_in_view(view: View, data: bytes, file: str) -> Checked:
    """For a player, who has a report and not the campaign."""
    return _check(view, read_sheet(data, file, view.rules, view.turn + 1, view.seat))


def _check(view: View, sheet: Sheet) -> Checked:
    if not view.playing:
        raise Refused(wording.out_of_the_game(view))
    return check(view, sheet)


def receipt_for(checked: Checked) -> Receipt:
    receipt, named, name = receipt_of(checked), checked.sheet.campaign, checked.view.post.campaign
    if named and fold(named) != fold(name):
        receipt.warnings.insert(0, wording.names_another_campaign(named, name))
    return receipt


def umpire_receipt(campaign: Campaign, checked: Checked) -> Receipt:
    """A sheet from the umpire's own hand needs no password, so only a wrong one is remarked on."""
    receipt, sheet = receipt_for(checked), checked.sheet
    if sheet.password and fold(sheet.password) != fold(campaign.secrets.passwords[sheet.seat]):
        receipt.warnings.append(wording.WOULD_BE_REFUSED)
    return receipt


def file_sheet(campaign: Campaign, sheet: Sheet, data: bytes, received: datetime) -> Filed:
    """Keep a sheet as it came. It becomes the seat's standing one, unless that was received later."""
    head = campaign.head
    if bar := bar_to(head, sheet.seat, Act.SHEET, by_umpire=True):
        raise Untimely(bar, sheet)
    folder = f"{campaign.turn_folder(sheet.turn)}/orders"
    digest, taken = sheet_hash(data, campaign.secrets.issued, campaign.rules), {each.file for each in head.received}
    names = (f"{sheet.seat}-{n}.yaml" for n in count(1))
    name = next(name for name in names if name not in taken and not campaign.store.exists(f"{folder}/{name}"))
    lost = [
        each.file
        for each in head.received
        if each.seat == sheet.seat and each.hash in (digest, sheet_hash(data)) and _as_received(campaign, each) is None
    ]
    for file in (name, *lost):
        campaign.store.write(f"{folder}/{file}", data)
    head.received.append(filed := Filed(sheet.seat, name, digest, sheet.final, received, short_forms=True))
    if sheet.seat not in head.sheets or received >= head.sheets[sheet.seat].received:
        head.sheets[sheet.seat] = filed
    return filed


def just_now(campaign: Campaign) -> datetime:
    """The time of receipt for what is handed in directly. It is the latest, even if a server's clock runs fast."""
    return max([campaign.now, *(filed.received for filed in campaign.head.received)])


def standing_sheet(campaign: Campaign, side: Seat) -> Sheet:
    """The seat's sheet for the turn to play; an empty one if it sent none."""
    head = campaign.head
    if side in head.sheets:
        return filed_sheet(campaign, head.sheets[side])
    return Sheet(head.side_of(side), head.turn + 1, command=side if head.is_command(side) else "")


def filed_sheet(campaign: Campaign, filed: Filed) -> Sheet:
    turn = campaign.head.turn + 1
    if (data := _as_received(campaign, filed)) is None:
        remedy = "Submit the sheet again, or restore the file from a backup."
        raise Damaged(campaign.root / _path_of(campaign, filed), "it is not the sheet that was received", remedy)
    since = campaign.scenarios.since_sheet(turn, filed.file)
    return replace(read_as_played(data, filed.file, since, turn, filed.seat), short_forms=filed.short_forms)


def _path_of(campaign: Campaign, filed: Filed) -> str:
    return f"{campaign.turn_folder(campaign.head.turn + 1)}/orders/{filed.file}"


def _as_received(campaign: Campaign, filed: Filed) -> bytes | None:
    """A sheet for the turn to play; None if it is missing or has changed."""
    if not campaign.store.exists(path := _path_of(campaign, filed)):
        return None
    data = campaign.store.read(path, MOST_SHEET_BYTES)
    rules = campaign.scenarios.since_sheet(campaign.head.turn + 1, filed.file)[0]
    return data if matches(data, filed.hash, campaign.secrets.issued, rules) else None
