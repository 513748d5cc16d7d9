"""One person's game against bots. It is an ordinary campaign, whose turns are played as soon as they can be."""

from datetime import datetime
from pathlib import Path

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.phase import Act, Phase, bar_to
from tuxwar_pbem.campaign.settings import BOT
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import listed, quoted, side_named
from tuxwar_pbem.reports.served import wording
from tuxwar_pbem.umpire.desk.undoing import roll_back
from tuxwar_pbem.umpire.intake.sheets import just_now, take_sheet
from tuxwar_pbem.umpire.online import Outdated
from tuxwar_pbem.umpire.turns import tabletop
from tuxwar_pbem.umpire.turns.running import release, run_turn
from tuxwar_pbem.umpire.turns.stand_in import bot_sheet
from tuxwar_pbem.umpire.turns.start import start


def seat_called(scenario: Scenario, text: str | None) -> Seat:
    """A side stands for its chief. With no text, it is the scenario's first side."""
    rules = scenario.rules
    if text is None:
        return rules.chief(next(iter(rules.players)))
    if seat := side_named({seat: rules.seat_name(seat) for seat in rules.seats}, text):
        return seat
    if side := side_named({key: side.name for key, side in rules.players.items()}, text):
        return rules.chief(side)
    raise Refused(f"{rules.title} has no seat called {quoted(text)}. Use {listed(rules.seats, 'or')}.")


def begin(root: Path, scenario: Scenario, seat: Seat, now: datetime, seed: str | None, picture: bytes | None) -> None:
    start(root, scenario, now, seed, [(other, BOT) for other in scenario.rules.seats if other != seat], picture)


def player_of(campaign: Campaign) -> Seat:
    """Refuses a campaign that others have a stake in, whose turns must not be run or taken back at will."""
    settings = campaign.settings
    people = [seat for seat in campaign.head.seats if not settings.is_bot(seat)]
    if len(people) != 1 or settings.addresses(people[0]):
        raise Refused(
            f"{campaign.root} is not one person's game against bots, with no mail. "
            f"To give its players their links: tuxwar serve {campaign.shown}"
        )
    return people[0]


def play_on(campaign: Campaign, seat: Seat, *, sent: bool = False) -> None:
    """Play until the seat has something to do, and commit. With `sent`, its sheet for the turn is in."""
    head = campaign.head
    while True:
        if campaign.phase is Phase.HELD:
            release(campaign)
        elif head.pause and not head.pause.choosing:
            if head.pause.open:
                tabletop.hand_to_rules(campaign, "all")
            run_turn(campaign)
        elif not (head.pause or head.ending) and (sent or (head.turn < 0 and seat not in head.awaited)):
            sent = False
            run_turn(campaign, force=True)
        else:
            return
        campaign.commit()


def leave_to_bot(campaign: Campaign, seat: Seat, turn: int) -> None:
    """File the sheet that a bot would write in the seat's place."""
    if bar_to(campaign.head, seat, Act.SHEET, turn):
        raise Outdated(wording.too_late(turn, played=True))
    take_sheet(campaign, *bot_sheet(campaign, seat), just_now(campaign))


def turn_to_take_back(campaign: Campaign, seat: Seat) -> int | None:
    """The last that has begun, if the seat gave orders for it."""
    head = campaign.head
    if head.pause:
        return head.turn + 1
    return head.turn if any(used.seat == seat for used in campaign.record().sheets) else None


def take_back(campaign: Campaign, seat: Seat, turn: int) -> None:
    """The bots keep their orders and the dice stay the same, so that what changes is the player's own doing."""
    if turn != turn_to_take_back(campaign, seat):
        raise Outdated(wording.NOT_UNDERSTOOD)
    roll_back(campaign, turn, "Taken back for practice", new_dice=False)
    # That notice speaks of an umpire, and of a sheet that stands.
    if seat in campaign.head.playing:
        campaign.head.notices[seat].pop()
