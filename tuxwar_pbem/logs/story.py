"""The umpire's log in words, ready for a template to lay out."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from tuxwar_pbem.game import news
from tuxwar_pbem.game.almanac.outlook import dated
from tuxwar_pbem.game.amendments import Amendment
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.standing import rules_in
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.logs.independents import independents_of
from tuxwar_pbem.logs.riders import rides_of
from tuxwar_pbem.reports import position
from tuxwar_pbem.reports.battle import BattleStory, account_of, lineups, throws
from tuxwar_pbem.reports.encounters import Story
from tuxwar_pbem.reports.events import own_events, tell
from tuxwar_pbem.reports.friends.naming import Namer
from tuxwar_pbem.reports.friends.teammates import share_of, standing
from tuxwar_pbem.reports.ground.places import at, named
from tuxwar_pbem.reports.mail.desk import amendment_in_words
from tuxwar_pbem.reports.phrases import Voice, force_seen
from tuxwar_pbem.reports.report import Message, gazette_of, tales_of
from tuxwar_pbem.truth.events import Encounter, Happening, Party, Rolled, Strike
from tuxwar_pbem.truth.state import State


class SeatLog(Struct, frozen=True):
    """One seat's part of the log."""

    view: View
    name: str
    events: list[str]
    groups: list[position.Group]
    sightings: list[position.Seen]
    general: str = ""


class Log(Struct, frozen=True):
    rules: Rules
    campaign: str
    turn: int
    heading: str
    headlines: list[str]
    camps: list[SeatLog]
    stories: list[Story]
    owners: list[str]
    markers: list[str]
    race: list[position.Runner]
    rolls: list[tuple[str, list[int]]]
    """Each run of dice under the label that they share."""
    gazette: list[Message] = []
    tales: list[Message] = []
    amendments: list[str] = []
    """Made before the turn."""
    rides: list[str] = []
    independents: list[tuple[str, list[str]]] = []


def log_of(
    rules: Rules,
    state: State,
    events: Sequence[Happening],
    views: Mapping[str, View],
    amendments: Sequence[Amendment] = (),
) -> Log:
    rules = rules_in(rules, state.world)
    voice, world = Voice(rules), state.world
    headlines = [tell(voice, event) for event in events if isinstance(event, news.Public | news.TookGeneral)]
    camps = [
        SeatLog(
            view,
            rules.seat_name(seat),
            Namer.of(view)([tell(voice, event) for event in own_events(share_of(view, seat))]),
            position.groups(view),
            position.sightings(view),
            Namer.of(view)(" ".join(standing(view, view.general))) if view.general else "",
        )
        for seat, view in views.items()
    ]
    opening = state.turn < rules.start_turn
    return Log(
        rules=rules,
        campaign=camps[0].view.post.campaign,
        turn=state.turn,
        heading="Opening position"
        if opening
        else "Set-up (turn 0)"
        if state.turn == 0
        else f"Turn {dated(rules, state.turn)}",
        headlines=[*([voice.ending(world.ending)] if world.ending else []), *headlines],
        camps=camps,
        stories=[*stories_of(rules, events), *open_stories(rules, state)],
        owners=position.owners_in_words(voice, world),
        markers=[rules.map.label(place) for place in world.destroyed],
        race=position.race(voice, world),
        rolls=rolls_of(events),
        rides=rides_of(rules, events),
        independents=independents_of(rules, state, events),
        gazette=gazette_of(camps[0].view),
        tales=list(dict.fromkeys(tale for view in views.values() for tale in tales_of(view))),
        amendments=[amendment_in_words(rules, each) for each in amendments],
    )


def stories_of(rules: Rules, events: Sequence[Happening], only: Place | None = None) -> list[Story]:
    voice = Voice(rules)
    return [
        _encounter(voice, event) if isinstance(event, Encounter) else _strike(voice, event)
        for event in events
        if isinstance(event, Encounter | Strike) and only in (None, event.hex)
    ]


def open_stories(rules: Rules, state: State, only: Place | None = None) -> list[Story]:
    """The battles that are still open from earlier turns."""
    voice, stories = Voice(rules), []
    for battle in (each.question for each in state.battles if only in (None, each.hex)):
        if battle.begun != state.turn:
            title = f"Open battle {at(rules.map, battle.hex)}"
            lines = [f"It began on turn {battle.begun}, and has no result yet."]
            for each in battle.briefings:
                blocks = ", ".join(f"{unit.id} {unit.cv}" for unit in (*each.units, *each.baggage))
                afresh = " Their briefing is reissued." * (each.reissued == state.turn)
                lines.append(f"Engaged for {voice.who(each.side)}: {blocks}.{afresh}")
            stories.append(Story(battle.hex, title, f"{title}.", lines, open=True))
    return stories


def rolls_of(events: Sequence[Happening]) -> list[tuple[str, list[int]]]:
    runs: dict[str, list[int]] = {}
    for event in events:
        if isinstance(event, Rolled):
            stem, _, last = event.label.rpartition("/")
            in_step = last == str(len(runs.get(f"{stem}/N", ())) + 1)
            runs.setdefault(f"{stem}/N" if in_step else event.label, []).append(event.die)
    return list(runs.items())


def _encounter(voice: Voice, event: Encounter) -> Story:
    holder = f"The holder: {voice.who(event.holder)}." if event.holder else "There was no holder."
    paragraphs = [*(_party(voice, party) for party in event.parties), holder, *event.reasons]
    left_open = any(party.conduct and party.conduct.postponed for party in event.parties)
    kind = "Battle" if event.battle else "Postponed battle" if left_open else "Encounter"
    title = f"{kind} {at(voice.rules.map, event.hex)}"
    headline = f"{title}: {listed(voice.who(party.side) for party in event.parties)}."
    conduct = {party.side: party.conduct for party in event.parties if party.conduct}
    account = account_of(voice, event.hex, event.battle, conduct) if event.battle else None
    return Story(event.hex, title, headline, paragraphs, account)


def _party(voice: Voice, party: Party) -> str:
    units = ", ".join(f"{unit.label} {unit.cv}{' (from outside)' * (unit.id in party.came)}" for unit in party.units)
    learned = "nothing" if party.told.level == "none" else f"{party.told.level}: {force_seen(voice.rules, party.told)}"
    return (
        f"{voice.rules.sides[party.side].name}: {units}. {party.stances[0].title()}, "
        f"{'moved' if party.moved else 'held'}, "
        f"{party.scouting} scouting points, speed {party.speed}. Learned {learned}."
    )


def _strike(voice: Voice, event: Strike) -> Story:
    title = f"Air strike on {named(voice.rules.map, event.hex)}"
    text = (
        f"Aircraft of {voice.who(event.attacker)} supported a {voice.rules.map.noun} with no battle, "
        f"and so exchanged one round of fire with {voice.who(event.defender)}."
    )
    sides = lineups(voice, (event.attacker, event.defender), event.fighters)
    return Story(event.hex, title, f"{title}.", [text], BattleStory([], sides, throws(voice, event.volleys)))
