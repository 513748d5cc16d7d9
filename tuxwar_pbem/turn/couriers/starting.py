"""What commanders know at the start, and the riders who set out as each turn begins."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.staff.riding import shunned
from tuxwar_pbem.orders.sheet import Letter
from tuxwar_pbem.truth.couriers import Carried, Picture, Relay, Rider
from tuxwar_pbem.truth.quarters import friends_of, quarters_of, serving, whereabouts
from tuxwar_pbem.truth.state import Knowledge, State
from tuxwar_pbem.turn.couriers.journals import word_of


def fitted(rules: Rules, state: State) -> State:
    """A state with a picture for every seat if the rules have couriers, and with none if not.

    Couriers that begin, with the game or by a revision, begin from all that each side knows. A command that is
    added later begins from what its chief knows.
    """
    relay = state.relay
    if rules.couriers is None:
        return state if relay is None else replace(state, relay=None)
    if relay is not None and relay.pictures.keys() == rules.seats.keys():
        return state
    old = relay.pictures if relay else {}
    pictures = {}
    for seat, side in rules.seats.items():
        chiefs = old.get(rules.chief(side))
        pictures[seat] = old.get(seat) or (_inherited(chiefs) if chiefs else _first_picture(rules, state, seat))
    if relay is None:
        return replace(state, relay=Relay(pictures))
    riders = tuple(rider for rider in relay.riders if rider.sender in pictures and rider.to in pictures)
    letters = tuple(each for each in relay.letters if each.rider[0] in pictures and each.rider[1] in pictures)
    journals = tuple(journal for journal in relay.journals if journal.seat in pictures)
    return replace(state, relay=Relay(pictures, journals, riders, letters))


def _inherited(chiefs: Picture) -> Picture:
    return replace(chiefs, watched=(), company=(), readings=())


def _first_picture(rules: Rules, state: State, seat: Seat) -> Picture:
    """He knows where his friends are, and where their blocks are unless those are an ally's secret."""
    side, friends = rules.seats[seat], friends_of(rules, state, seat)
    known, quarters = state.knowledge[side], quarters_of(rules, state)
    open_to_allies = rules.public_setup and state.turn < rules.start_turn
    sides = sorted({side, *(rules.seats[each] for each in friends if open_to_allies)})
    return Picture(
        sightings=tuple(seen for seen in known.sightings if not seen.ally),
        words=tuple(word_of(rules, state, unit) for each in sides for unit in state.units[each]),
        heard={each: whereabouts(rules, state, each) for each in friends},
        company=tuple(each for each in friends if seat in quarters and quarters.get(each) == quarters[seat]),
    )


def saddled(rules: Rules, state: State) -> State:
    """A state with the next turn's rider from each commander to each of his friends. A second call adds none."""
    relay = state.relay
    if relay is None:
        return state
    turn, quarters, ready = state.turn + 1, quarters_of(rules, state), {rider.key for rider in relay.riders}
    riders = []
    for seat, place in quarters.items():
        shuns = shunned(relay.pictures[seat].sightings, state.turn)
        for to in friends_of(rules, state, seat):
            if (seat, to, turn) not in ready:
                by_hand = quarters.get(to) == place
                riders.append(Rider(seat, to, turn, place, () if by_hand else shuns, by_hand))
    return replace(state, relay=replace(relay, riders=(*relay.riders, *riders)))


def rides(rules: Rules, state: State, sender: Seat, letter: Letter, reader: Seat) -> bool:
    """Whether a letter goes to one of its readers by courier. Press to everyone is public, and does not."""
    if state.relay is None or not letter.to or state.turn < 0 or reader == sender:
        return False
    return rules.seats[reader] in state.world.friends[rules.seats[sender]]


def recalled(state: State) -> Mapping[str, Knowledge]:
    """What a force has to judge an enemy by: under couriers, what its own commander knows."""
    if state.relay is None:
        return state.knowledge
    return state.knowledge | {seat: Knowledge(picture.sightings) for seat, picture in state.relay.pictures.items()}


def posted(rules: Rules, state: State, press: Mapping[Seat, Iterable[Letter]]) -> State:
    """A state whose riders have this turn's letters."""
    state = saddled(rules, state)
    if (relay := state.relay) is None:
        return state
    riders = {rider.key: rider for rider in relay.riders}
    letters = [
        Carried(key, letter.to, letter.text)
        for seat in serving(rules, state)
        for letter in press.get(seat, ())
        for reader in rules.reached(letter.to)
        if rides(rules, state, seat, letter, reader)
        and (key := (seat, reader, state.turn + 1)) in riders
        and not riders[key].forged
    ]
    return replace(state, relay=replace(relay, letters=(*relay.letters, *letters)))
