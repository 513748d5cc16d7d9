"""One sentence for each thing that happened."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tuxwar_pbem.game import news
from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.news import Cause, Halt, Hindrance, Outcome, Task
from tuxwar_pbem.game.terms import Relation, Way
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.almanac import fortunes
from tuxwar_pbem.reports.friends import commands
from tuxwar_pbem.reports.friends.allies import engagement
from tuxwar_pbem.reports.ground.gazetteer import several_works, works_at
from tuxwar_pbem.reports.ground.places import at, named
from tuxwar_pbem.reports.phrases import TIMES, Voice, sentence
from tuxwar_pbem.reports.sieges import siege_told

_WENT = {
    Way.MARCH: "marched",
    Way.ROAD: "went by road",
    Way.SAIL: "sailed",
    Way.CONVOY: "went by sea",
    Way.FLIGHT: "flew",
}
_HALTS = {
    Halt.ARRIVED: "",
    Halt.UNDER_WAY: ", on the way to {goal}",
    Halt.MET_ENEMY: ", and stopped on meeting another force",
    Halt.HELD: ", held by a force that came the other way{first}",
    Halt.STOPPED_SHORT: ", stopping short of {short_of}, which another side was in",
    Halt.OVERSTACK: ", halting short of a full stack on the way to {goal}",
    Halt.ROUTE_CLOSED: "; the way on to {goal} was closed, so the route is dropped",
    Halt.OPENING_BATTLE: ", held by the opening battle",
    Halt.PORT_ENTERED: ": enemy troops entered the port before the convoy could sail",
    Halt.WEATHER: ": there was no sailing, and the route to {goal} is kept for a better turn",
    Halt.INTERCEPTED: ": enemy ships lay across the convoy's route, with none of ours beside them",
}
_WITHDRAWALS = {
    Cause.STANCE: "withdrew without a battle",
    Cause.BATTLE: "withdrew from the battle",
    Cause.TURNED_BACK: "failed to enter, not having got there first, and went back",
    Cause.OVERRUN: "could not stay where enemies held the land, and left",
    Cause.NO_ROOM: "found no room after the battle, and went back",
}
_LOSSES = {
    Cause.ATTRITION: "to attrition in the retreat",
    Cause.BATTLE: "in the battle",
    Cause.STRIKE: "in the air strike",
    Cause.SUPPLY: "for want of a line of supply",
    Cause.WEATHER: "from the weather, having no shelter",
    Cause.SURRENDER: "as the garrison surrendered",
    Cause.DISPERSED: "by scattering, once driven from its place",
    Cause.FED_STACK: "feeding a stack with no line of supply",
    Cause.CONVOY: "as the convoy was turned back",
    Cause.OVERRUN: "by enemy troops, with none of its own to guard it",
}
_TASKS = {
    (Task.RECON, Outcome.DONE): "flew reconnaissance over {place}",
    (Task.DEMOLISH, Outcome.DONE): "demolished {works}",
    (Task.DEMOLISH, Outcome.PREVENTED): "did not demolish the works {at}",
    (Task.SUPPORT, Outcome.FOUGHT): "joined the fight {at}",
    (Task.SUPPORT, Outcome.STRUCK): "struck {place}",
    (Task.SUPPORT, Outcome.NOTHING_THERE): "found no fight to join {at}",
    (Task.SUPPORT, Outcome.LEFT_OUT): "took no part in the fight {at}",
    (Task.SUPPORT, Outcome.ENGAGED): "will take part in the open battle {at}",
    (Task.GUNS, Outcome.FOUGHT): "marched to the guns, and joined the battle {at}",
    (Task.GUNS, Outcome.ENGAGED): "marched to the guns, and will arrive in the course of the open battle {at}",
    (Task.GUNS, Outcome.LEFT_OUT): "heard the guns {at}, but took no part in the battle",
    (Task.GUNS, Outcome.NOTHING_THERE): "stood ready to march to the guns, but had no friend's battle to join",
    (Task.INTERCEPT, Outcome.ENGAGED): "had no order, and so will take part in the open battle {at}",
    (Task.INTERCEPT, Outcome.FOUGHT): "had no order, and so joined the fight {at}",
    (Task.INTERCEPT, Outcome.STRUCK): "had no order, and so joined the fight {at}",
    (Task.INTERCEPT, Outcome.NOTHING_THERE): "had no order, and so flew to {place}, but found no fight to join",
    (Task.INTERCEPT, Outcome.LEFT_OUT): "had no order, and so made for the fight {at}, but took no part",
}
_HINDRANCES = {
    Hindrance.NO_FLYING: ": aircraft do not fly {time}",
    Hindrance.OVER_TOO_SOON: ": it was fought {time}, and was over before the round in which aircraft join",
    Hindrance.CAME_LATE: ": it was over already",
    Hindrance.STACKING: ": only the strongest within the stacking limit may fight",
    Hindrance.NO_TARGET: ": no enemy was left there to strike",
    Hindrance.AIR_ONLY: ": it was an air strike, and ships support only a battle",
    Hindrance.NOT_BESIDE: ", not having reached a {noun} beside it",
    Hindrance.OWN_BATTLE: ", having had a battle to fight",
    Hindrance.WITHDREW: ", having had to withdraw",
    Hindrance.DESTROYED: ", having been destroyed",
    Hindrance.NOT_TROOPS: ": only troops can",
    Hindrance.PINNED: ", having an enemy to face close at hand",
}
_TREATIES = {Relation.WAR: "at war", Relation.PEACE: "at peace", Relation.ALLIED: "allied"}


def units_of(event: news.News) -> tuple[str, ...]:
    """The ids of the side's own units that an event is about."""
    if isinstance(event, news.Moved | news.Withdrew | news.Tasked | news.Engagement):
        return event.units
    return (event.unit,) if isinstance(event, news.Lost | news.Grew) else ()


def own_events(view: View) -> Iterator[news.News]:
    """A side's private events, with each task parted so that one sentence is true of all the units in a part."""
    for event in view.events:
        if isinstance(event, news.Tasked):
            yield from _parted(view, event)
        elif isinstance(event, news.Private):
            yield event


def _parted(view: View, event: news.Tasked) -> Iterator[news.Tasked]:
    fights = [met.battle for met in view.encounters if met.battle and met.hex == event.hex]
    took_part = {each.id for battle in fights for each in battle.fighters if each.fought and each.id}
    took_part.update(unit for raid in view.strikes if raid.hex == event.hex for unit in raid.units)
    parts: dict[tuple[Outcome, Hindrance | None], list[str]] = {}
    for unit in event.units:
        why, outcome = event.hindered.get(unit), event.outcome
        # The stored outcome of a ship tells whether it was in a battle anywhere, not whether it fought here.
        if outcome in (Outcome.FOUGHT, Outcome.STRUCK) and unit not in took_part:
            outcome = Outcome.LEFT_OUT
        elif outcome is Outcome.LEFT_OUT and unit in took_part:
            outcome = Outcome.FOUGHT
        parts.setdefault((outcome, why), []).append(unit)
    for (outcome, why), units in parts.items():
        yield replace(event, units=tuple(units), outcome=outcome, hindered=dict.fromkeys(units, why) if why else {})


def tell(voice: Voice, event: news.News) -> str:
    if isinstance(event, news.Fortune):
        return fortunes.tell(voice, event)
    if isinstance(event, news.StaffNews):
        return commands.told(voice, event)
    if isinstance(event, news.Siege):
        return sentence(siege_told(voice, event))
    if isinstance(event, news.Private):
        return f"{listed(units_of(event))} {_private(voice, event)}."
    return sentence(_public(voice, event))


def _private(
    voice: Voice, event: news.Moved | news.Withdrew | news.Tasked | news.Engagement | news.Lost | news.Grew
) -> str:
    board = voice.rules.map
    label = partial(named, board)
    match event:
        case news.Moved(head_on=news.HeadOn() as met) if not met.entered or event.path[-1] == met.link[1]:
            return _head_on(board, event, met)
        case news.Moved():
            short_of = label(event.short_of) if event.short_of else f"the next {board.noun}"
            halt = "" if (event.halt, event.towards) == (Halt.UNDER_WAY, event.goal) else _HALTS[event.halt]
            # Where steps differ in length, it may instead have come farther.
            first = " with the initiative" if board.uniform else ""
            return _went(board, event) + halt.format(goal=label(event.goal), short_of=short_of, first=first)
        case news.Withdrew(path=path):
            return f"{_WITHDRAWALS[event.cause]}, from {label(path[0])} to {label(path[-1])}"
        case news.Tasked():
            why = event.hindered.get(event.units[0])
            words = _TASKS[event.task, event.outcome] + (_HINDRANCES[why] if why else "")
            if event.dice and (guns := voice.rules.combat.guns):
                words += f" (rolled {', '.join(map(str, event.dice))}, once a round, needing {guns.arrives_on} or more)"
            time = TIMES[event.time] if event.time else ""
            works = works_at(board, event.hex)
            return words.format(
                place=label(event.hex), at=at(board, event.hex), noun=board.noun, time=time, works=works
            )
        case news.Engagement():
            return engagement(voice, event)
        case news.Lost():
            fate = f"fell from CV {event.before} to {event.after}" if event.after else "was destroyed"
            return f"{fate} {at(board, event.hex)} {_LOSSES[event.cause]}"
        case news.Grew():
            return f"{'grew to' if event.cv > 1 else 'was started with'} CV {event.cv} at resource centre {event.hex}"


def _went(board: Map, event: news.Moved) -> str:
    start, end = event.path[0], event.path[-1]
    went = f"{_WENT[event.way]} from {named(board, start)}" + (f" to {named(board, end)}" if event.path[1:] else "")
    if event.towards:
        onward = " and on" if event.path[1:] else ""
        return f"{went}{onward} to within {event.still_to_go} Move of {named(board, event.towards)}"
    return went if event.path[1:] else f"stayed {at(board, start)}"


def _head_on(board: Map, event: news.Moved, met: news.HeadOn) -> str:
    near, far = (named(board, place) for place in met.link)
    if event.path[1:]:
        went = f"{_WENT[event.way]} from {named(board, event.path[0])} to {named(board, event.path[-1])}"
        went += ", having met" if met.entered else ", set out again, and met"
    else:
        went = f"set out from {near}, and met"
    who = "your side" if met.entered else "the other"
    why = f"the two met halfway and {who} had the initiative" if met.halfway else f"{who} had covered more of the way"
    if met.entered:
        where = f"so it went on at once to the far end, and the encounter is {at(board, met.link[1])}"
    else:
        where = f"so yours was held at its own end, and the encounter is {at(board, met.link[0])}"
    return f"{went} another force head-on between {near} and {far}. {why[0].upper()}{why[1:]}, {where}"


def after_head_on(view: View, event: news.News) -> str:
    """What became of a march that met another head-on, to follow its sentence; empty for any other event."""
    if not isinstance(event, news.Moved) or not event.head_on:
        return ""
    units = [unit for unit in view.units if unit.id in event.units]
    if any(unit.route for unit in units):
        return " The march goes on next turn."
    if any(unit.hex == event.goal for unit in units):
        return " The march ends there."
    return " The march and its progress are cancelled."


def _public(
    voice: Voice, event: news.Initiative | news.ChangedHands | news.Marked | news.Treaty | news.Resigned
) -> str:
    who = voice.who
    match event:
        case news.Initiative():
            rolls = (f"{who(side)} {' then '.join(f'{a}+{b}' for a, b in dice)}" for side, dice in event.rolls.items())
            return f"{who(event.order[0])} had the initiative ({', '.join(rolls)})"
        case news.ChangedHands(was=was, now=now):
            if now is None:
                return f"{who(was)} lost {voice.place(event.hex)}, which is now nobody's"
            return f"{who(now)} gained {voice.place(event.hex)}" + (f" from {who(was)}" if was else "")
        case news.Marked():
            were = "were" if several_works(voice.rules.map, event.hex) else "was"
            return f"{works_at(voice.rules.map, event.hex)} {were} {'destroyed' if event.destroyed else 'repaired'}"
        case news.Treaty():
            return f"{listed(map(who, event.sides))} are now {_TREATIES[event.relation]}"
        case news.Resigned():
            return f"{who(event.side)} resigned"
