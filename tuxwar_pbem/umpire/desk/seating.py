"""Keeping the campaign's seats, their passwords and their players in step with its rules."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec.structs import replace

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.editing import Changes, edited
from tuxwar_pbem.campaign.folder import SECRETS, Campaign
from tuxwar_pbem.campaign.settings import SETTINGS, player
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.reading.typed import side_lookup
from tuxwar_pbem.umpire.desk.passwords import random_password, seeded_password

Players: TypeAlias = Iterable[tuple[str, str]]
"""Pairs of a seat, as it was typed, and an address or `bot`."""


def follow_rules(campaign: Campaign, players: Players = ()) -> list[Seat]:
    """Seat the campaign as its rules now say. Return the new seats, which are all that `players` may name."""
    head, settings = campaign.head, campaign.settings
    was = head.seats
    head.take_seats(campaign.rules)
    new, gone = [seat for seat in head.seats if seat not in was], [seat for seat in was if seat not in head.seats]
    roster: dict[Seat, list[str]] = {seat: [] for seat in new}
    for text, address in players:
        if (seat := side_lookup(head.seats, text)) not in new:
            raise Refused(
                f"{seat} is no new seat. To change its player: tuxwar replace {campaign.shown} {seat} ADDRESS"
            )
        roster[seat].append(player(address))
    # The settings may call a seat by a name that it has lost, so such an entry is written again under its key.
    roster |= {seat: [*settings.players[seat]] for seat in settings.players if head.seats.get(seat, "") != was[seat]}
    dropped: Changes = {("players", seat): None for seat in roster if seat in was}
    added: Changes = {("players", seat): [*roster[seat]] for seat in roster if seat in head.seats}
    if roster:
        campaign.rewrite_settings(edited(edited(campaign.store.read(SETTINGS), dropped, was), added, head.seats))
    if new or gone:
        _passwords(campaign, new, gone)
    for seat in gone:
        _forget(campaign, seat)
    return new


def _passwords(campaign: Campaign, new: list[Seat], gone: list[Seat]) -> None:
    kept = campaign.secrets
    passwords = {seat: password for seat, password in kept.passwords.items() if seat not in gone}
    passwords |= {seat: seeded_password(kept.seed, seat) if kept.trial else random_password() for seat in new}
    retired = (*kept.retired, *(kept.passwords[seat] for seat in gone))
    campaign.secrets = replace(
        kept, passwords=passwords, retired=tuple(each for each in retired if each not in passwords.values())
    )
    campaign.keep(SECRETS, campaign.secrets)


def _forget(campaign: Campaign, seat: Seat) -> None:
    head = campaign.head
    for by_seat in (head.replaced, head.notices, head.mail.welcomed, head.clock.misses):
        by_seat.pop(seat, None)
    for letter in outbox.letters(campaign):
        if letter.seat == seat:
            outbox.withdraw(campaign, letter.file)
