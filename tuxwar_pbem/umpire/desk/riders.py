"""The couriers whom the umpire can reach, and his amendments to them."""

import re
from collections.abc import Mapping

from msgspec import Struct

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.campaign.secrets import without_password
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.amendments import DelayRider, ForgeLetter, LoseRider, SetUnit
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.riding import turns_along, way_to
from tuxwar_pbem.game.words import fold, quoted, suggest, whole_number, yes_or_no
from tuxwar_pbem.orders.addendum import with_addendum
from tuxwar_pbem.reading.sheets import MOST_CHARACTERS
from tuxwar_pbem.truth.couriers import Rider
from tuxwar_pbem.truth.quarters import quarters_of
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.couriers.starting import posted, saddled
from tuxwar_pbem.umpire.desk.leavers import addenda_used
from tuxwar_pbem.umpire.intake.sheets import standing_sheet
from tuxwar_pbem.umpire.views import current_state

Values = Mapping[str, str]
_LONGEST_DELAY = 99


class Enclosure(Struct, frozen=True):
    text: str
    forged: bool


class Posting(Struct, frozen=True):
    """One rider. These are the fields that `riders --json` gives."""

    id: str
    sender: Seat
    to: Seat
    turn: int
    hex: Place
    set_out: bool
    due: int | None
    """The turn in which he arrives if his addressee stays put and nobody catches him."""
    waits: int
    lost: bool
    dispatch: bool
    letters: list[Enclosure]


def rider_id(rider: Rider) -> str:
    return f"{rider.sender}:{rider.to}:{rider.turn}"


def postings(campaign: Campaign) -> list[Posting]:
    """Those on the road, and those about to set out with the letters that have come in so far."""
    rules, said = campaign.rules, addenda_used(campaign.head)
    press = {
        seat: with_addendum(standing_sheet(campaign, seat), said.get(seat)).press for seat in campaign.head.playing
    }
    state = posted(rules, _state_of(campaign), press)
    assert state.relay and rules.couriers
    quarters, journals, found = quarters_of(rules, state), {each.key for each in state.relay.journals}, []
    for rider in state.relay.riders:
        letters = [
            Enclosure(without_password(each.text, issued=campaign.secrets.issued), each.forged)
            for each in state.relay.letters
            if each.rider == rider.key
        ]
        dispatch = not rider.by_hand and (rider.sender, rider.turn - 1) in journals
        goal, speed = rider.hex if rider.by_hand else quarters.get(rider.to), rules.couriers.speed
        path = None if goal is None or rider.lost else way_to(rules.map, rider.hex, goal, rider.shuns, speed)
        progress = rider.progress if path and path[0] == rider.towards else 0
        turns = None if path is None else turns_along(rules.map, rider.hex, path, speed, progress)
        due = state.turn + rider.waits + turns if turns and rider.ridden + turns <= rules.couriers.patience else None
        if letters or dispatch or rider.waits or rider.lost:
            where = rider.hex, rider.turn <= state.turn, due
            found.append(Posting(rider_id(rider), *rider.key, *where, rider.waits, rider.lost, dispatch, letters))
    return found


def _state_of(campaign: Campaign) -> State:
    if campaign.rules.couriers is None:
        raise Refused("This campaign has no couriers. `couriers: {speed: 6}` in a scenario gives it them.")
    return saddled(campaign.rules, current_state(campaign))


def _rider(campaign: Campaign, text: str) -> Rider:
    """`ney:napoleon` is the one who is about to set out."""
    state = _state_of(campaign)
    riders = {rider_id(rider): rider for rider in (state.relay.riders if state.relay else ())}
    parts = [part.strip() for part in re.split("[:：]", text)]
    wanted = [fold(part) for part in (parts if parts[2:] else [*parts, str(state.turn + 1)])]
    rider = next((each for each in riders.values() if [fold(str(part)) for part in each.key] == wanted), None)
    if rider is None:
        raise Refused(
            f"No rider {quoted(text)} is on the road or about to set out. {suggest(text, riders)} "
            f"Write SENDER:ADDRESSEE:TURN, as `tuxwar riders {campaign.shown}` lists them."
        )
    if rider.lost:
        raise Refused(f"{rider_id(rider)} is lost already. Name another rider.")
    return rider


def delay(campaign: Campaign, values: Values, reason: str) -> DelayRider:
    rider, turns = _rider(campaign, values["delay"]), whole_number(values.get("turns", "1"))
    if turns is None or not 1 <= turns <= _LONGEST_DELAY - rider.waits:
        raise Refused(
            f"{quoted(values.get('turns', '1'))} will not do: a rider waits 1 to {_LONGEST_DELAY} turns in all."
        )
    return DelayRider(reason, *rider.key, turns)


def lose(campaign: Campaign, values: Values, reason: str) -> LoseRider:
    return LoseRider(reason, *_rider(campaign, values["lose"]).key)


def forge(campaign: Campaign, values: Values, reason: str) -> ForgeLetter:
    rider, text, instead = _rider(campaign, values["forge"]), values["text"], yes_or_no(values.get("instead", "no"))
    if instead is None:
        raise Refused(f"`instead` cannot be {quoted(values['instead'])}. Write yes or no.")
    if not text.strip() or len(text) > MOST_CHARACTERS:
        raise Refused(f"A letter has 1 to {MOST_CHARACTERS:,} characters. Give another text.")
    return ForgeLetter(reason, *rider.key, without_password(text.strip(), issued=campaign.secrets.issued), instead)


def commander_of(campaign: Campaign, change: SetUnit) -> Seat:
    """Who is told of an amendment to a block. His friends hear of it by courier."""
    seats = (unit.seat for unit in current_state(campaign).units[change.side] if unit.id == change.id)
    return next(seats, campaign.rules.chief(change.side))
