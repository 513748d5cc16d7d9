"""Why things came out as they did in one place."""

from itertools import pairwise

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game import news
from tuxwar_pbem.game.almanac.outlook import date_of
from tuxwar_pbem.game.almanac.points import worth_in_words
from tuxwar_pbem.game.map import Place, segment
from tuxwar_pbem.game.revisions import new_keys
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.logs.independents import independents_of
from tuxwar_pbem.logs.riders import rides_of
from tuxwar_pbem.logs.story import open_stories, rolls_of, stories_of
from tuxwar_pbem.reports import position
from tuxwar_pbem.reports.encounters import stories
from tuxwar_pbem.reports.events import tell
from tuxwar_pbem.reports.explanation import bears_on, own_part
from tuxwar_pbem.reports.friends.dispatches import dispatches
from tuxwar_pbem.reports.friends.teammates import share_of
from tuxwar_pbem.reports.phrases import Voice
from tuxwar_pbem.umpire.desk.changes import place_of
from tuxwar_pbem.umpire.views import templates_of, view_in


def place_named(campaign: Campaign, text: str, turn: int | None) -> Place:
    """By what it is called now, or was in that turn."""
    then = campaign.rules_of(campaign.head.turn if turn is None else turn)
    return then.map.find(text) or place_of(campaign.rules, text)


def explain(campaign: Campaign, place: Place, turn: int | None, side: Seat | None) -> str:
    """With a seat, this is made from its View alone, and is safe to forward."""
    head = campaign.head
    turn = head.turn if turn is None else turn
    if not head.first_turn <= turn <= head.turn:
        played = (
            f"Choose from {head.first_turn} to {head.turn}."
            if head.turn >= head.first_turn
            else "None has been played to its end."
        )
        raise Refused(f"That turn has not been played. {played}")
    rules, scenarios = campaign.rules_of(turn), campaign.scenarios.all()
    for new, old in pairwise(reversed(scenarios[sum(each.turn <= turn for each in head.revisions) :])):
        place = new_keys(new.rules.map, old.rules.map).get(place, place)
    if place not in rules.map.ground or (side and side not in rules.seats):
        raise Refused(f"{side if place in rules.map.ground else place} came into the game after turn {turn}.")
    record, voice = campaign.record(turn), Voice(rules, head.side_of(side) if side else None)
    views = [view_in(campaign, record, each) for each in ([side] if side else rules.seats)]
    owners = views[0].world.owners
    return templates_of(campaign).render(
        "explain.txt",
        place=rules.map.label(place),
        terrain=rules.map.ground[place],
        turn=turn,
        date=date_of(rules, turn),
        command=head.seats[side] if side and head.is_command(side) else None,
        side_name=head.sides[head.side_of(side)] if side else None,
        camps=[
            (rules.seat_name(view.seat), lines)
            for view in views
            if (lines := own_part(view if side else share_of(view, view.seat), place, alone=not side))
        ]
        + ([] if side else independents_of(rules, record.state, record.events, place)),
        stories=[s for s in stories(views[0]) if s.hex == place]
        if side
        else [*stories_of(rules, record.events, place), *open_stories(rules, record.state, place)],
        public=[
            tell(voice, event) for event in views[0].events if isinstance(event, news.Public) and bears_on(event, place)
        ],
        owner=voice.who(owners[place]) if place in owners else None,
        worth=worth_in_words(rules, place),
        sightings=[seen for seen in position.sightings(views[0]) if seen.hex == place] if side else [],
        dispatches=dispatches(views[0], place) if side else [],
        rides=[] if side else rides_of(rules, record.events, place),
        rolls=[] if side else [(label, dice) for label, dice in rolls_of(record.events) if _rolled_at(label, place)],
    )


def _rolled_at(label: str, place: Place) -> bool:
    """A label is the turn, the kind of roll, and then where it was made or, for the initiative, by whom."""
    _, kind, *rest = label.split("/")
    return kind != "initiative" and rest[:1] == [segment(place)]
