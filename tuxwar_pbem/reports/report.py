"""A side's report, worded and ready for a template to lay out."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from tuxwar_pbem.game import news
from tuxwar_pbem.game.almanac.outlook import date_of, dated
from tuxwar_pbem.game.almanac.points import standings
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.game.victory import goals_of, points_short
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports import position
from tuxwar_pbem.reports.almanac import standings as ledger
from tuxwar_pbem.reports.almanac.fortunes import foretell
from tuxwar_pbem.reports.almanac.weather import forecast
from tuxwar_pbem.reports.encounters import Story, stories
from tuxwar_pbem.reports.friends.commands import addressed
from tuxwar_pbem.reports.friends.dispatches import Bulletin, dispatch_headlines, dispatches, friends, without_friends
from tuxwar_pbem.reports.friends.letters import letter_heading
from tuxwar_pbem.reports.friends.naming import Namer
from tuxwar_pbem.reports.friends.teammates import roll_call, share_of
from tuxwar_pbem.reports.ground.places import MOST_NAMED, abridged, at, series, too_many
from tuxwar_pbem.reports.headlines import QUIET, headlines
from tuxwar_pbem.reports.outcomes import Followed, folded, followed
from tuxwar_pbem.reports.phrases import Voice, sentence
from tuxwar_pbem.reports.sieges import siege_attention

_STANDINGS = {Relation.WAR: "At war with", Relation.PEACE: "At peace with", Relation.ALLIED: "Allied with"}
_OFFERS = {Relation.PEACE: "peace", Relation.ALLIED: "an alliance"}
_SETUP = (
    "Each of these cities may take one block, of a type shown. The richer the city, the stronger the block. "
    "If you deploy none, your blocks are placed for you."
)


class Message(Struct, frozen=True):
    heading: str
    text: str


class Report(Struct, frozen=True):
    view: View
    side_name: str
    heading: str
    next: str
    """What is wanted of the side now, or how the game ended."""
    opening: bool
    headlines: list[str]
    """`lead`, then `asides`."""
    attention: list[str]
    press: list[Message]
    gazette: list[Message]
    orders: list[Followed]
    other_events: list[str]
    stories: list[Story]
    sightings: list[position.Seen]
    groups: list[position.Group]
    pool: str
    holdings: list[position.Holding]
    centres: list[str]
    other_owners: list[str]
    markers: list[str]
    relations: list[str]
    race: list[position.Runner]
    lead: list[str] = []
    asides: list[str] = []
    urgent: bool = False
    """Another side is about to win, so what needs attention goes before what happened."""
    folded: str = ""
    """The one line that stands for all the routine orders."""
    open_cities: list[position.OpenCity] = []
    setup: str = ""
    """What may be done with `open_cities`."""
    how: str = ""
    """How to send what is wanted, for a reader who has the report and not its mail."""
    chief_holdings: list[position.Holding] = []
    other_holdings: str = ""
    """The sentence that stands for those of `holdings` that are not in `chief_holdings`."""
    all_owners: list[str] = []
    """Who owns every city, if the report has cut some list of them short."""
    dispatches: list[Bulletin] = []
    friends: list[Bulletin] = []
    """Under couriers, the other commanders as last reported."""
    addressed: str = ""
    """Whom it is for, with the article."""
    commands: list[Bulletin] = []
    tales: list[Message] = []
    """The stories of its tabletop games."""


def report_of(view: View) -> Report:
    rules, voice = view.rules, Voice(view.rules, view.side)
    opening = view.turn < rules.start_turn
    told, race = stories(view), position.race(voice, view.world)
    orders, other_events = followed(share_of(view, view.seat), voice)
    lead, asides = Namer.of(view, whose=True)(headlines(view, voice, told))
    if brought := list(dispatch_headlines(view)):
        lead = [*(line for line in lead if line != QUIET), *brought]
    holdings, cities = position.holdings(view), position.open_cities(view)
    chief, lesser = position.chief_holdings(rules, holdings)
    cut = too_many(rules.map, max(Counter(view.world.owners.values()).values(), default=0))
    more = cities[MOST_NAMED:] if too_many(rules.map, len(cities)) else []
    report = Report(
        addressed=addressed(rules, view.seat),
        commands=roll_call(view),
        view=view,
        side_name=rules.sides[view.side].name,
        heading=heading_of(view),
        next=_next(view, voice),
        opening=opening,
        headlines=lead + asides,
        attention=list(_attention(view, voice, race)) if view.playing else [],
        press=[Message(letter_heading(voice, each), each.text) for each in view.post.press],
        gazette=gazette_of(view),
        tales=tales_of(view),
        orders=orders,
        other_events=other_events,
        stories=told,
        sightings=position.sightings(without_friends(view)),
        groups=position.groups(view),
        pool=_pool(view) if rules.produces else "",
        holdings=holdings,
        centres=[place for place in rules.map.centres if view.world.owners[place] == view.side],
        other_owners=position.owners_in_words(voice, view.world),
        markers=[rules.map.label(place) for place in view.world.destroyed],
        relations=list(_relations(view, voice)),
        race=race,
        lead=lead,
        dispatches=dispatches(view),
        friends=friends(view),
        asides=asides,
        urgent=view.playing and any(runner.side != view.side for runner in _nearly_won(race)),
        folded=folded(orders),
        open_cities=cities[: len(cities) - len(more)],
        setup=(_SETUP if cities else "")
        + (f" Only the richest are listed: {len(more)} more are open too." if more else ""),
        how=_how(view) if opening and view.playing and not view.post.locked else "",
        chief_holdings=chief,
        other_holdings=lesser,
        all_owners=position.owners_in_words(Voice(rules), view.world) if cut else [],
    )
    return Namer.of(view)(report)


def gazette_of(view: View) -> list[Message]:
    items = [Message(f"From {Voice(view.rules).who(each.sender)}", each.text) for each in view.post.gazette]
    table = ledger.table(view.rules, view.world)
    return [Message("The standings", "\n".join(table)), *items] if table else items


def tales_of(view: View) -> list[Message]:
    voice, board = Voice(view.rules), view.rules.map
    return [
        Message(
            f"The battle {at(board, each.hex)}, as told by {voice.who(each.teller) if each.teller else 'the umpire'}",
            each.text,
        )
        for each in view.post.stories
    ]


def heading_of(view: View) -> str:
    date = date_of(view.rules, view.turn)
    if view.turn < view.rules.start_turn:
        return "Opening report"
    return "Set-up report" if view.turn == 0 else f"Turn {view.turn} report{f' ({date})' if date else ''}"


def _next(view: View, voice: Voice) -> str:
    if view.world.ending:
        return voice.ending(view.world.ending)
    if not view.playing:
        return "You have left the game, and it goes on without you."
    if view.post.locked:
        return (
            f"Turn {dated(view.rules, view.turn + 1)} has begun, and is paused. Your orders for it cannot be changed."
        )
    due = f"due by {view.post.deadline}" if view.post.deadline else "awaited; there is no deadline"
    if view.turn >= 0:
        return f"Your orders for turn {dated(view.rules, view.turn + 1)} are {due}."
    if view.sets_up:
        return f"Your set-up orders (turn 0) are {due}."
    return "Turn 0 is the set-up. Your deployment is fixed, so you need send nothing until turn 1."


def _how(view: View) -> str:
    if not position.owes_sheet(view):
        return "Meanwhile, look over your forces and the rulebook. Your next report comes when the set-up is done."
    return (
        "Write your orders in the orders.yaml that came with this report, which has your password and shows how, and "
        "send it to the umpire. If the report came by mail, the short sheet in that mail will do as well."
    )


def _nearly_won(race: list[position.Runner]) -> list[position.Runner]:
    return [runner for runner in race if runner.short_by is not None and runner.short_by <= 2]


def _attention(view: View, voice: Voice, race: list[position.Runner]) -> Iterator[str]:
    rules, board = view.rules, view.rules.map
    for runner in sorted(_nearly_won(race), key=lambda runner: runner.side == view.side):
        cities = "two cities" if runner.short_by == 2 else "one city"
        yield sentence(f"{voice.who(runner.side)} need only {cities} more to win; see the race for victory")
    if refused := sum(not ruling.accepted for ruling in view.post.rulings):
        yield f"{counted(refused, 'order')} of yours could not be carried out: see REFUSED among your orders."
    needy = [unit for unit in view.own if unit.type in rules.fighting and unit.type not in rules.ships]
    if cut_off := [f"{unit.id} at {board.name(unit.hex)}" for unit in needy if not view.supply[unit.hex].cities]:
        yield f"Out of supply, at a cost of a step a turn: {series(cut_off, 'and')}."
    near = {
        each.hex for each in view.sightings if each.turn == view.turn and not (each.ally or each.gone or each.rumour)
    }
    if threatened := [board.name(city) for city in view.cities if not near.isdisjoint((city, *board.touching[city]))]:
        yield f"Another side's forces were seen next to {abridged(board, threatened, 'and')}."
    dropped = ("route-closed", "intercepted", "port-entered")
    halted = {unit for e in view.events if isinstance(e, news.Moved) and e.halt in dropped for unit in e.units}
    fought = {unit for met in view.encounters if met.battle and met.stayed for unit in met.units}
    bound = {unit: e.goal for e in view.events if isinstance(e, news.Moved) for unit in fought.intersection(e.units)}
    halted.update(u.id for u in view.own if bound.get(u.id, u.hex) != u.hex and not (u.route or u.engaged))
    if stuck := [unit.id for unit in view.own if unit.id in halted]:
        yield f"New orders are needed for {listed(stuck)}, whose route is dropped."
    for other, relation in view.offers.items():
        yield sentence(f"{voice.who(other)} offer you {_OFFERS[relation]}")
    yield from siege_attention(view)
    yield from forecast(view)
    yield from ledger.purse(view)
    yield from (f"Foretold. {foretell(voice, event)}" for event in view.foretold)
    for score in standings(rules, view.world):
        goals = (goal for goal in goals_of(rules, score.side) if not (goal.own or goal.pp or goal.boards))
        short = min((points_short(rules, view.world, score.side, goal) for goal in goals), default=0)
        if 0 < short <= 2 * score.income:
            yield sentence(
                f"{voice.who(score.side)} are {counted(short, 'point')} from winning, at {score.income} a turn"
            )
    if (last := view.post.last_turn or rules.last_turn) and last - view.turn <= 3:
        most = "victory points" if rules.points else "city pp"
        yield f"Turn {dated(rules, last)} is the last. If nobody has won by then, the most {most} wins."


def _pool(view: View) -> str:
    rules, left = view.rules, dict(view.rules.sides[view.side].mix)
    for unit in view.units:
        left[unit.type] = left.get(unit.type, 0) - 1
    buildable = (code for code in left if all(rule.build for rule in rules.build_rules(view.side, code)))
    return ", ".join(f"{left[code]} {code}" for code in buildable if left[code] > 0) or "none"


def _relations(view: View, voice: Voice) -> Iterator[str]:
    stands = view.world.relations.get(view.side, {})
    if len(stands) < 2 and not view.rules.diplomacy:
        return
    for relation, words in _STANDINGS.items():
        if others := [voice.who(other) for other in stands if stands[other] is relation]:
            yield f"{words} {listed(others)}."
    for other, relation in view.offered.items():
        yield f"Your offer of {_OFFERS[relation]} to {voice.who(other)} stands."
    for one, rest in view.world.relations.items():
        for other, relation in rest.items():
            if one < other and view.side not in (one, other) and relation is not Relation.WAR:
                yield sentence(f"{voice.who(one)} are {_STANDINGS[relation].lower()} {voice.who(other)}")
