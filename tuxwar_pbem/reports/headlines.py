"""What happened in a turn, a line to each thing, with the weightiest first."""

from tuxwar_pbem.game import news
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.reports.encounters import Story
from tuxwar_pbem.reports.events import tell
from tuxwar_pbem.reports.phrases import Voice

_FEW = 6
"""Lesser news fills the top of a report up to this many lines."""
_MOST_NAMED = 6
_BARRED = (news.Halt.HELD, news.Halt.STOPPED_SHORT, news.Halt.PORT_ENTERED, news.Halt.INTERCEPTED)


def headlines(view: View, voice: Voice, told: list[Story]) -> tuple[list[str], list[str]]:
    """The lines that a report opens with, and those that can wait."""
    if view.turn < view.rules.start_turn:
        return [], []
    if view.turn == 0:
        return ["The sides have deployed, and the war begins."], []

    def said(*kinds: type) -> list[str]:
        return [tell(voice, event) for event in view.events if isinstance(event, kinds)]

    changes = [event for event in view.events if isinstance(event, news.ChangedHands)]
    changes.sort(key=lambda event: (event.was != view.side, -view.rules.map.pp.get(event.hex, 0)))
    own = [event for event in changes if view.side in (event.was, event.now)]
    great = said(news.Resigned, news.Treaty) + [tell(voice, event) for event in own]
    great += [story.headline for story in told if story.battle] + _losses(view)
    lesser = [story.headline for story in told if not story.battle]
    if not told:
        lesser += [tell(voice, event) for event in view.events if _thwarted(event)]
    lesser += [tell(voice, event) for event in changes if event not in own] + said(news.Marked)
    room = max(_FEW - len(great), 0)
    lead = great + lesser[:room] or ["A quiet turn: none of your forces met an enemy."]
    return lead, lesser[room:] + said(news.Initiative)


def _losses(view: View) -> list[str]:
    began: dict[str, int] = {}
    left: dict[str, int] = {}
    for event in view.events:
        if isinstance(event, news.Lost):
            began.setdefault(event.unit, event.before)
            left[event.unit] = event.after
    dead = [unit for unit, cv in left.items() if not cv]
    hurt = [f"{unit} (CV {began[unit]} to {cv})" for unit, cv in left.items() if cv]
    if len(hurt) > _MOST_NAMED:
        hurt[_MOST_NAMED - 1 :] = [f"{len(hurt) - _MOST_NAMED + 1} more"]
    return [words.format(listed(units)) for words, units in (("You lost {}.", dead), ("Weakened: {}.", hurt)) if units]


def _thwarted(event: news.News) -> bool:
    """Whether another side got in a force's way, which can happen with no encounter."""
    if isinstance(event, news.Withdrew):
        return event.cause is news.Cause.OVERRUN
    return isinstance(event, news.Moved) and event.halt in _BARRED
