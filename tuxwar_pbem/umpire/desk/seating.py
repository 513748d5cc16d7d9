"""Keeping the campaign's seats, their passwords and their players in step with its rules."""

from collections.abc import Callable

from msgspec.structs import replace

from tuxwar_pbem.campaign import outbox
from tuxwar_pbem.campaign.desk import Closed, ItemKind
from tuxwar_pbem.campaign.editing import Changes, edited
from tuxwar_pbem.campaign.folder import SECRETS, Campaign
from tuxwar_pbem.campaign.seats import Players, roster_of
from tuxwar_pbem.campaign.settings import SETTINGS, player
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.seats import Command, Seat
from tuxwar_pbem.reports.mail.message import Email
from tuxwar_pbem.umpire.delivery import mailing
from tuxwar_pbem.umpire.desk.passwords import random_password, seeded_password


def staffed(scenario: Scenario, side: str, staff: dict[Seat, Command]) -> Scenario:
    """A scenario in which a side has these commands. What it gave to any other is the chief's."""
    rules = replace(scenario.rules, commands=scenario.rules.commands | {side: staff})
    units = tuple(unit if unit.command in rules.seats else replace(unit, command="") for unit in scenario.units)
    generals = tuple(general for general in scenario.generals if general.seat in rules.seats)
    return replace(scenario, rules=rules, units=units, generals=generals)


def with_seats_by_hand(campaign: Campaign, scenario: Scenario) -> Scenario:
    """The umpire's file need not know of the commands that he has added or folded with `tuxwar seat`."""
    now = campaign.rules
    for seat in dict.fromkeys(each.seat for each in campaign.head.revisions if each.seat):
        rules = scenario.rules
        if (command := now.command(seat)) and seat not in rules.seats and (side := now.seats[seat]) in rules.sides:
            staff = rules.commands.get(side) or {now.chief(side): now.commands[side][now.chief(side)]}
            scenario = staffed(scenario, side, staff | {seat: command})
        elif not command and rules.command(seat) and rules.chief(side := rules.seats[seat]) != seat:
            scenario = staffed(scenario, side, {key: each for key, each in rules.commands[side].items() if key != seat})
    return scenario


def follow_rules(campaign: Campaign, players: Players, farewell: Callable[[Seat], Email]) -> list[Seat]:
    """Seat the campaign as its rules now say. Return the new seats, which are all that `players` may name."""
    head, settings = campaign.head, campaign.settings
    was, chiefs = head.seats, {side: head.seats_of([side])[0] for side in head.sides}
    sides = {seat: head.side_of(seat) for seat in was}
    head.take_seats(campaign.rules)
    new, gone = [seat for seat in head.seats if seat not in was], [seat for seat in was if seat not in head.seats]
    # Where a side gains or loses all its commands, whoever led it leads it still.
    led = {seat: chiefs.get(head.side_of(seat)) for seat in new if head.chief_of(seat) == seat}
    heirs = {seat: chief for seat, chief in led.items() if chief and chief in gone}
    roster = {seat: [*settings.players.get(heirs.get(seat, seat), ())] for seat in new}
    for seat, texts in roster_of(head, players).items():
        if seat not in new:
            raise Refused(f"{seat} is no new seat. To change its player, use `tuxwar replace`.")
        roster[seat] = [player(text) for text in texts if text != "nobody"]
    for seat in gone:
        _forget(campaign, seat, next(iter(head.seats_of([sides[seat]])), None))
        if not any(old == seat and roster[heir] == [*settings.players.get(seat, ())] for heir, old in heirs.items()):
            # Mail for a seat is withdrawn once its address has left the settings, so this is filed under none.
            for address in settings.addresses(seat):
                mailing.write(campaign, outbox.NO_SEAT, address, farewell(seat))
    # The settings may call a seat by a name that it has lost, so such an entry is written again under its key.
    roster |= {seat: [*settings.players[seat]] for seat in settings.players if head.seats.get(seat, "") != was[seat]}
    dropped: Changes = {("players", seat): None for seat in roster if seat in was}
    added: Changes = {("players", seat): [*roster[seat]] for seat in roster if seat in head.seats}
    if roster:
        campaign.rewrite_settings(edited(edited(campaign.store.read(SETTINGS), dropped, was), added, head.seats))
    if new or gone:
        _passwords(campaign, new, gone)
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


def _forget(campaign: Campaign, seat: Seat, heir: Seat | None) -> None:
    """A special order that stands is now the heir's, and he has the ruling. A letter was its writer's own."""
    head = campaign.head
    for item in [item for item in head.desk.open if item.seat == seat and not item.battle]:
        if heir and item.kind is ItemKind.SPECIAL and item.turn <= head.turn:
            item.seat = heir
        else:
            item.closed = Closed.WITHDRAWN
    head.former[seat] = campaign.settings.players.get(seat, ())
    for by_seat in (head.sheets, head.addenda, head.replaced, head.notices, head.mail.welcomed, head.clock.misses):
        by_seat.pop(seat, None)
    for letter in outbox.letters(campaign):
        if letter.seat == seat:
            outbox.withdraw(campaign, letter.file)
