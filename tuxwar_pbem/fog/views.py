"""Selecting what one side knows."""

from collections.abc import Iterable

from tuxwar_pbem.fog.battles import briefings_of, meeting_of
from tuxwar_pbem.fog.dispatches import Told, as_brought, witnessed
from tuxwar_pbem.game.almanac.script import Scripted
from tuxwar_pbem.game.intel import Face
from tuxwar_pbem.game.news import Moved, News, Private, Public
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.standing import rules_in
from tuxwar_pbem.game.view import Meeting, Post, Raid, View
from tuxwar_pbem.truth.events import Encounter, Happening, Rolled, Strike
from tuxwar_pbem.truth.muster import mustered
from tuxwar_pbem.truth.savings import savings_of
from tuxwar_pbem.truth.state import State

_NO_POST = Post()


def view_of(
    rules: Rules,
    state: State,
    events: Iterable[Happening],
    seat: Seat,
    post: Post = _NO_POST,
    script: Iterable[Scripted] = (),
) -> View:
    side, state = rules.seats[seat], mustered(rules, state)
    relay = state.relay if rules.couriers else None
    told, meetings, raids = _told(rules, witnessed(relay, state.turn, events, seat) if relay else events, side)
    known, offers, offered = state.knowledge[side], {}, {}
    for other, stands in state.world.relations.get(side, {}).items():
        if state.wishes[other][side] is not stands:
            offers[other] = state.wishes[other][side]
        if state.wishes[side][other] is not stands:
            offered[other] = state.wishes[side][other]
    view = View(
        turn=state.turn,
        side=side,
        units=state.units[side],
        sightings=known.sightings,
        watched=known.watched,
        supply=known.supply,
        world=state.world,
        offers=offers,
        offered=offered,
        events=told,
        encounters=meetings,
        strikes=raids,
        battles=briefings_of(state, side, seat if relay else None) if state.battles else (),
        post=post,
        command=seat if side in rules.commands else "",
        generals=tuple(state.generals[each] for each in rules.commands.get(side, ())) if rules.commands else (),
        fallen=tuple(unit for unit in state.fallen if unit.side == side) if state.fallen else (),
        treasury=savings_of(rules, state, side)[seat] if state.treasury else 0,
        foretold=tuple(event.forecast for event in script if _is_foretold(event, state, side)) if script else (),
        rules=rules_in(rules, state.world),
    )
    return as_brought(view, state, relay, _told) if relay else view


def _is_foretold(event: Scripted, state: State, side: str) -> bool:
    over = (event.last is not None and event.last <= state.turn) or (event.key in state.happened and not event.every)
    return event.foretold and event.concerns(side) and not over


def _told(rules: Rules, events: Iterable[Happening], side: str) -> Told:
    told: list[News] = []
    meetings: list[Meeting] = []
    raids: list[Raid] = []
    for event in events:
        if type(event) is Rolled:  # `isinstance` is slow with Structs, so the commonest are known by their types.
            continue
        if type(event) is Encounter:
            meetings += meeting_of(rules, event, side)
        elif type(event) is Moved or isinstance(event, Private):
            if event.side == side:
                told.append(event)
        elif isinstance(event, Public):
            told.append(event)
        elif isinstance(event, Strike):
            raids += _raid(event, side)
    return tuple(told), tuple(meetings), tuple(raids)


def _raid(strike: Strike, side: str) -> list[Raid]:
    """A strike is no battle: its dice would tell more than either side learns, so only own losses are told."""
    if side not in strike.told:
        return []
    own = [fighter for fighter in strike.fighters if fighter.side == side]
    before = tuple(Face(fighter.type, fighter.before) for fighter in own)
    return [Raid(strike.hex, side == strike.attacker, tuple(fighter.id for fighter in own), before, strike.told[side])]
