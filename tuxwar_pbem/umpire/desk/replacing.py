"""Giving a seat to other players."""

from collections.abc import Sequence

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.editing import edited
from tuxwar_pbem.campaign.folder import Campaign, need_game_on
from tuxwar_pbem.campaign.settings import SETTINGS
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.umpire.delivery.report_files import write_reports
from tuxwar_pbem.umpire.desk.leavers import see_off
from tuxwar_pbem.umpire.desk.passwords import reissue
from tuxwar_pbem.umpire.desk.roster import welcome_newcomers
from tuxwar_pbem.umpire.turns.pausing import ask_again, use_standing_orders


def replace_player(campaign: Campaign, seat: Seat, players: Sequence[str]) -> None:
    """Give a seat to other players. The old password stops working, and unsent mail to the seat is withdrawn."""
    need_game_on(campaign)
    head = campaign.head
    campaign.rewrite_settings(edited(campaign.store.read(SETTINGS), {("players", seat): [*players]}, head.seats))
    reissue(campaign, [seat])
    see_off(campaign, seat)
    for letter in outbox.letters(campaign):
        if letter.seat == seat:
            outbox.withdraw(campaign, letter.file)
    head.mail.welcomed.pop(seat, None)
    head.clock.misses.pop(seat, None)
    write_reports(campaign)
    welcome_newcomers(campaign)
    if head.pause:
        if campaign.settings.is_bot(seat):
            use_standing_orders(head.pause, [seat])
        ask_again(campaign, seat)
