"""What happened in a turn, a line to each thing, with the weightiest first."""

from tuxwar_pbem.game import news
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.encounters import Story
from tuxwar_pbem.reports.events import tell
from tuxwar_pbem.reports.phrases import Voice

QUIET = "A quiet turn: none of your forces met an enemy."
_FEW = 6
"""Lesser news fills the top of a report up to this many lines."""
_MOST_NAMED = 6
_STARVED = " for want of supply"
_EXPOSED = " for want of shelter"
_HOW_LOST = {
    news.Cause.SUPPLY: _STARVED,
    news.Cause.FED_STACK: " in feeding troops that had no line of supply",
    news.Cause.WEATHER: _EXPOSED,
    news.Cause.ATTRITION: " in a retreat",
    news.Cause.STRIKE: " in an air strike",
    news.Cause.CONVOY: " as a convoy was turned back",
    news.Cause.SURRENDER: " as the garrison surrendered",
    news.Cause.OVERRUN: " to enemy troops, for want of a guard",
}
"""A battle has a line of its own, so its losses need no cause."""
_BARRED = (news.Halt.HELD, news.Halt.STOPPED_SHORT, news.Halt.PORT_ENTERED, news.Halt.INTERCEPTED)


def headlines(view: View, voice: Voice, told: list[Story]) -> tuple[list[str], list[str]]:
    """The lines that a report opens with, and those that can wait."""
    if view.turn < view.rules.start_turn:
        return [], []
    if view.turn == 0:
        return ["The sides have deployed, and the war begins."], [
            tell(voice, e) for e in view.events if isinstance(e, news.StaffNews)
        ]

    def said(*kinds: type) -> list[str]:
        return [tell(voice, event) for event in view.events if isinstance(event, kinds)]

    changes = [event for event in view.events if isinstance(event, news.ChangedHands)]
    changes.sort(key=lambda event: (event.was != view.side, -view.rules.map.pp.get(event.hex, 0)))
    own = [event for event in changes if view.side in (event.was, event.now)]
    concerns = {*view.cities, *(unit.hex for unit in view.units), *(event.hex for event in own)}
    sieges = [event for event in view.events if isinstance(event, news.Siege)]
    great = said(news.Announced, news.Informed) + said(news.Resigned, news.Treaty)
    great += [tell(voice, event) for event in sieges if event.hex in concerns] + [tell(voice, event) for event in own]
    great += said(news.StaffNews)
    great += [tell(voice, e) for e in view.events if isinstance(e, news.Engagement) and e.step is not news.Step.JOINED]
    great += [story.headline for story in told if story.battle or story.open] + _footholds(view, voice) + _losses(view)
    great += said(news.Arrived, news.Delayed, news.Recalled, news.Paid, news.Yielded)
    lesser = [story.headline for story in told if not story.battle and not story.open]
    if not told:
        lesser += [tell(voice, event) for event in view.events if _thwarted(event)]
    lesser += [tell(voice, event) for event in sieges if event.hex not in concerns]
    lesser += [tell(voice, event) for event in changes if event not in own] + said(news.Marked)
    room = max(_FEW - len(great), 0)
    lead = great + lesser[:room] or [QUIET]
    skies = [e for e in view.events if isinstance(e, news.Weathered) and (e.roll or e.past.weather or e.past.seasons)]
    routine = said(news.Scored) + said(news.Saved, news.Initiative) + [tell(voice, event) for event in skies]
    return lead, lesser[room:] + routine


def _footholds(view: View, voice: Voice) -> list[str]:
    """The enemy cities that the side's troops entered, and still stand in, without taking them."""
    moved = {unit for event in view.events if isinstance(event, news.Moved) and event.path[1:] for unit in event.units}
    enemies, lines = view.world.enemies.get(view.side, ()), []
    for city in sorted(view.rules.map.pp.keys() & {unit.hex for unit in view.units}):
        if (owner := view.world.owners[city]) in enemies and city not in view.world.sieges:
            inside = [u.id for u in view.units if u.hex == city and u.id in moved and u.type in view.rules.troops]
            if inside:
                lines.append(f"{listed(inside)} got into {voice.place(city)}, but {voice.who(owner)} still own it.")
    return lines


def _losses(view: View) -> list[str]:
    losses: dict[str, list[news.Lost]] = {}
    for event in view.events:
        if isinstance(event, news.Lost):
            losses.setdefault(event.unit, []).append(event)
    dead: dict[str, list[str]] = {}
    hurt: dict[str, list[str]] = {}
    for unit, each in losses.items():
        if left := each[-1].after:
            causes = {loss.cause for loss in each}
            why = _STARVED if causes == {news.Cause.SUPPLY} else _EXPOSED if causes == {news.Cause.WEATHER} else ""
            hurt.setdefault(why, []).append(f"{unit} (CV {each[0].before} to {left})")
        else:
            dead.setdefault(_HOW_LOST.get(each[-1].cause, ""), []).append(unit)
    for units in hurt.values():
        if len(units) > _MOST_NAMED:
            units[_MOST_NAMED - 1 :] = [f"{len(units) - _MOST_NAMED + 1} more"]
    return [
        *(f"You lost {listed(units)}{how}." for how, units in dead.items()),
        *(f"Weakened{how}: {listed(units)}." for how, units in hurt.items()),
    ]


def _thwarted(event: news.News) -> bool:
    """Whether another side got in a force's way, which can happen with no encounter."""
    if isinstance(event, news.Withdrew):
        return event.cause is news.Cause.OVERRUN
    return isinstance(event, news.Moved) and event.halt in _BARRED
