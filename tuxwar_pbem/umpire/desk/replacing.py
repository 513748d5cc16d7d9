"""Giving a seat to other players."""

import json
from collections.abc import Sequence

import yaml

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.folder import Campaign, need_game_on
from tuxwar_pbem.campaign.settings import SETTINGS, parse_settings
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.reading.text import decode
from tuxwar_pbem.reading.typed import key_among
from tuxwar_pbem.umpire.delivery.report_files import write_reports
from tuxwar_pbem.umpire.desk.leavers import see_off
from tuxwar_pbem.umpire.desk.passwords import reissue
from tuxwar_pbem.umpire.desk.roster import welcome_newcomers
from tuxwar_pbem.umpire.turns.pausing import ask_again, use_standing_orders


def replace_player(campaign: Campaign, seat: Seat, players: Sequence[str]) -> None:
    """Give a seat to other players. The old password stops working, and unsent mail to the seat is withdrawn."""
    need_game_on(campaign)
    head = campaign.head
    roster = {each: list(campaign.settings.players.get(each, ())) for each in head.seats} | {seat: list(players)}
    campaign.rewrite_settings(_with_roster(campaign.store.read(SETTINGS), roster))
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


def _with_roster(data: bytes, roster: dict[Seat, list[str]]) -> bytes:
    """The settings with their `players` replaced, and every other line and comment as it was."""
    root, lines = parse_settings(data, SETTINGS), decode(data, SETTINGS).split("\n")
    entries = root.value if isinstance(root.value, dict) else {}
    starts = sorted(node.line - 1 for node in entries.values())
    mine = next((key for key in entries if key_among(key, ["players"])), None)
    if not starts or len(set(starts)) < len(starts) or any(not lines[start][:1].isalpha() for start in starts):
        others = {key: node.plain() for key, node in entries.items() if key != mine}
        return yaml.safe_dump(others | {"players": roster}, sort_keys=False, allow_unicode=True).encode()
    first = entries[mine].line - 1 if mine else starts[0]
    last = next((start for start in starts if start > first), len(lines)) if mine else first
    while last > first + 1 and lines[last - 1].strip()[:1] in ("", "#"):
        last -= 1
    block = ["players:", *(f"  {seat}: {json.dumps(players)}" for seat, players in roster.items())]
    return "\n".join([*lines[:first], *block, *lines[last:]]).encode()
