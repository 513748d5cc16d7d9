"""Why things came out as they did in one hex."""

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game import news
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.view import View
from tuxwar_pbem.logs.story import rolls_of, stories_of
from tuxwar_pbem.reports import position
from tuxwar_pbem.reports.encounters import stories
from tuxwar_pbem.reports.events import own_events, tell, units_of
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.umpire.views import templates_of, view_in


def explain(campaign: Campaign, place: Place, turn: int | None, side: str | None) -> str:
    """With a side, this is made from its View alone, and is safe to forward."""
    head, rules = campaign.head, campaign.rules
    turn = head.turn if turn is None else turn
    if not head.first_turn <= turn <= head.turn:
        played = (
            f"Choose from {head.first_turn} to {head.turn}."
            if head.turn >= head.first_turn
            else "None has been played to its end."
        )
        raise Refused(f"That turn has not been played. {played}")
    record, voice = campaign.record(turn), Voice(rules, side)
    views = [view_in(campaign, record, each) for each in ([side] if side else head.sides)]
    owners = views[0].world.owners
    return templates_of(campaign).render(
        "explain.txt",
        place=rules.map.label(place),
        terrain=rules.map.ground[place],
        turn=turn,
        side_name=head.sides[side] if side else None,
        camps=[(head.sides[view.side], lines) for view in views if (lines := _own(view, place))],
        stories=[s for s in stories(views[0]) if s.hex == place] if side else stories_of(rules, record.events, place),
        public=[
            tell(voice, event) for event in views[0].events if isinstance(event, news.Public) and _at(event, place)
        ],
        owner=voice.who(owners[place]) if place in owners else None,
        sightings=[seen for seen in position.sightings(views[0]) if seen.hex == place] if side else [],
        rolls=[] if side else [(label, dice) for label, dice in rolls_of(record.events) if f"/{place}/" in label],
    )


def _at(event: news.News, place: Place) -> bool:
    if isinstance(event, news.Moved | news.Withdrew):
        return place in event.path or (isinstance(event, news.Moved) and place == event.goal)
    return isinstance(event, news.Initiative) or getattr(event, "hex", None) == place


def _own(view: View, place: Place) -> list[str]:
    """A side's orders and events that bear on the hex, and what it has there now."""
    voice, board = Voice(view.rules, view.side), view.rules.map
    events = [event for event in own_events(view) if _at(event, place)]
    here = [unit for unit in view.units if unit.hex == place]
    ids = {unit for event in events for unit in units_of(event)} | {unit.id for unit in here}
    lines = [f"Ordered: {ruling.text}" for ruling in view.post.rulings if ids.intersection(ruling.units)]
    lines += [tell(voice, event) for event in events]
    if here:
        lines.append(f"There at the end: {', '.join(f'{unit.id} (CV {unit.cv})' for unit in here)}.")
    if place in view.supply:
        lines.append(
            f"Its line of supply reaches {', '.join(map(board.name, view.supply[place].cities)) or 'no city'}."
        )
    return lines
