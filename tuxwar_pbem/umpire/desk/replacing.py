"""Giving a seat to other players."""

from collections.abc import Sequence

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.editing import edited
from tuxwar_pbem.campaign.folder import Campaign, need_game_on
from tuxwar_pbem.campaign.head import Handover
from tuxwar_pbem.campaign.pause import seats_briefed
from tuxwar_pbem.campaign.settings import SETTINGS
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.umpire.delivery.report_files import write_reports
from tuxwar_pbem.umpire.desk.leavers import see_off
from tuxwar_pbem.umpire.desk.passwords import reissue
from tuxwar_pbem.umpire.desk.roster import welcome_newcomers
from tuxwar_pbem.umpire.turns.pausing import ask_again, use_standing_orders
from tuxwar_pbem.umpire.turns.tabletop import brief_seat


def replace_player(campaign: Campaign, seat: Seat, players: Sequence[str]) -> None:
    """Give a seat to other players. The old password stops working, and unsent mail to the seat is withdrawn."""
    need_game_on(campaign)
    head = campaign.head
    if head.is_command(seat) and seat not in head.playing and head.chief_of(seat) in head.playing:
        again = f"tuxwar seat add {campaign.shown} {head.side_of(seat)} {seat} --player ADDRESS --reason TEXT"
        raise Refused(f"{seat} has resigned, and his blocks have gone to his chief. To fill the seat again: {again}")
    campaign.rewrite_settings(edited(campaign.store.read(SETTINGS), {("players", seat): [*players]}, head.seats))
    reissue(campaign, [seat])
    if head.commands:
        head.handovers.append(Handover(head.turn + 1, seat, campaign.settings.is_bot(seat)))
    see_off(campaign, seat)
    for letter in outbox.letters(campaign):
        if letter.seat == seat:
            outbox.withdraw(campaign, letter.file)
    head.mail.welcomed.pop(seat, None)
    head.clock.misses.pop(seat, None)
    write_reports(campaign)
    welcome_newcomers(campaign)
    for briefing in (b for battle in head.open_battles for b in battle.briefings if seat in seats_briefed(b)):
        brief_seat(campaign, seat, [briefing])
    if head.pause:
        if campaign.settings.is_bot(seat):
            use_standing_orders(head.pause, [seat])
        ask_again(campaign, seat)
