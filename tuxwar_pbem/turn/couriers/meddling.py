"""The umpire's amendments to riders. No seat is told of one."""

from msgspec.structs import replace

from tuxwar_pbem.game.amendments import DelayRider, ForgeLetter, LoseRider, Rumour
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.truth.couriers import Carried
from tuxwar_pbem.truth.state import State
from tuxwar_pbem.turn.couriers.starting import saddled


def meddled(rules: Rules, state: State, change: DelayRider | LoseRider | ForgeLetter) -> State:
    """An amendment to a rider who is not on the road, nor about to set out, changes nothing."""
    state = saddled(rules, state)
    relay, key = state.relay, (change.sender, change.to, change.turn)
    rider = next((each for each in relay.riders if each.key == key), None) if relay else None
    if relay is None or rider is None:
        return state
    letters = relay.letters
    if isinstance(change, DelayRider):
        now = replace(rider, waits=rider.waits + change.turns)
    elif isinstance(change, LoseRider):
        now = replace(rider, lost=True)
    else:
        now = replace(rider, forged=rider.forged or change.instead)
        letters = tuple(each for each in letters if not (change.instead and each.rider == key and not each.forged))
        letters += (Carried(key, (change.to,), change.text, forged=True),)
    riders = tuple(now if each is rider else each for each in relay.riders)
    return replace(state, relay=replace(relay, riders=riders, letters=letters))


def spread_rumour(rules: Rules, state: State, rumour: Rumour) -> State:
    """Hearsay needs no courier: it reaches all of a side's commanders."""
    if state.relay is None:
        return state
    pictures, told = dict(state.relay.pictures), replace(rumour.sighting, rumour=True)
    for seat in rules.seats_of(rumour.side):
        sightings = {seen.hex: seen for seen in pictures[seat].sightings}
        old = sightings.get(told.hex)
        earlier = replace(old, earlier=None) if old and old.cv and not old.rumour else old.earlier if old else None
        sightings[told.hex] = replace(told, earlier=earlier)
        pictures[seat] = replace(pictures[seat], sightings=tuple(sightings[place] for place in sorted(sightings)))
    return replace(state, relay=replace(state.relay, pictures=pictures))
