"""One side's briefing for a tabletop battle, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tuxwar_pbem.game.battles import Grant
from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.questions import Briefing, Friend
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.reports.almanac.weather import for_briefing
from tuxwar_pbem.reports.clauses import pursuit_in_words, time_notes
from tuxwar_pbem.reports.friends.camps import of_camps
from tuxwar_pbem.reports.ground.gazetteer import bridges_down, surroundings, terrain_effects
from tuxwar_pbem.reports.ground.places import at, named
from tuxwar_pbem.reports.phrases import ASSAULT, AT_SEA, OPENING_BATTLE, Voice, force_seen, sentence
from tuxwar_pbem.reports.reasons import WANTS_OUT, why_no_flank

_CORNERS = ("north-west", "north-east", "south-east", "south-west")


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    name: str
    cv: int
    points: int
    note: str


@dataclass(frozen=True, slots=True)
class Brief:
    side: str
    side_name: str
    place: str
    summary: str
    rows: list[Row]
    points: int
    enemy: str
    ground: list[str]
    terms: list[tuple[str, str]]
    """Each thing that the matrix settles, under its heading."""
    at: str = ""
    """`place`, with the word that goes before it."""
    attacking: bool = False
    friends: Sequence[Row] = ()
    """The allies' blocks, each with its side's name in place of an id."""
    begun: int | None = None
    reissued: int | None = None


def brief_of(rules: Rules, briefing: Briefing) -> Brief:
    grant, side = briefing.grant, briefing.side
    voice, led = of_camps(Voice(rules, side), grant), replace(briefing, side=grant.lead(side))
    notes = dict.fromkeys(briefing.supporting, "in support") | dict.fromkeys(briefing.flanking, "flank march")
    notes |= dict.fromkeys(briefing.formed, "not in column")
    notes |= {unit: f"joined on turn {turn}" for unit, turn in briefing.joined.items() if unit not in notes}
    notes |= {unit: f"arrives on bound {bound}" for unit, bound in briefing.arriving.items()}
    rows = [
        Row(
            unit.id,
            ", ".join(filter(None, (unit.name, rules.units[unit.type].name))),
            unit.cv,
            unit.cv * rules.units[unit.type].points,
            "; ".join(filter(None, (_under(rules, unit), notes.get(unit.id)))),
        )
        for unit in briefing.units
    ]
    enemy = grant.other(briefing.side)
    seen = sum(block.cv * rules.units[block.type].points for block in briefing.enemy.blocks)
    worth = f" That is {seen} army points." if seen else ""
    return Brief(
        side=briefing.side,
        side_name=rules.sides[briefing.side].name,
        place=rules.map.label(briefing.hex),
        summary=_summary(voice, led),
        rows=rows,
        points=sum(row.points for row in rows),
        enemy=(
            f"You face {voice.who(enemy)}: {force_seen(rules, briefing.enemy)}.{worth} Intelligence: "
            f"{briefing.enemy.level}."
        ),
        ground=list(_ground(voice, briefing.hex, grant, frozenset(briefing.destroyed))),
        terms=[
            (heading, sentence(text))
            for heading, text in (*for_briefing(briefing.conditions), *_allies(rules, briefing), *_terms(voice, led))
        ],
        at=at(rules.map, briefing.hex),
        attacking=led.side == grant.attacker,
        friends=[_friend(rules, friend) for friend in briefing.friends],
        begun=briefing.begun,
        reissued=briefing.reissued,
    )


def _under(rules: Rules, unit: Unit) -> str:
    return f"under {command.name}" if (command := rules.command(unit.seat)) else ""


def _friend(rules: Rules, friend: Friend) -> Row:
    kind = rules.units[friend.type]
    note = "in support" if friend.supporting else "flank march" if friend.flanking else ""
    note = f"arrives on bound {friend.bound}" if friend.bound else note
    return Row(rules.sides[friend.side].name, kind.name, friend.cv, friend.cv * kind.points, note)


def _allies(rules: Rules, briefing: Briefing) -> Iterator[tuple[str, str]]:
    voice, camp = Voice(rules, briefing.side), briefing.grant.camp(briefing.side)
    if len(camp) > 1:
        lead = f"{voice.all_of(camp)} fight as one army, with one result. {sentence(f'{voice.who(camp[0])} lead it')}"
        yield "Allies", f"{lead} The leader's orders settle the time, any ambush, and when all break off together"
    if briefing.arriving or any(friend.bound for friend in briefing.friends):
        told = "the troops that march to the guns enter by your own table edge, on the bound shown"
        yield "Arrivals", f"{told}. The enemy has not been told of them"


def _summary(voice: Voice, briefing: Briefing) -> str:
    grant = briefing.grant
    if grant.assault:
        return f"{ASSAULT} A garrison that does not hold the field surrenders; an attacker stays in the siege."
    terms = voice.rules.result(grant.result).battle
    if briefing.opening or (grant.picks_time is None and not (terms and terms.by_day)):
        return OPENING_BATTLE
    text = f"Result {grant.result}. {voice.rules.result(grant.result).summary}"
    if briefing.out_scouted in grant.ambush:
        return f"{text} But {voice.who(briefing.out_scouted)} were out-scouted, and can lay no ambush."
    return f"{text} {AT_SEA}" if grant.at_sea else text


def _ground(voice: Voice, place: Place, grant: Grant, destroyed: frozenset[Place]) -> Iterator[str]:
    board = voice.rules.map
    yield from _hexes_around(board, place) if board.hexed else surroundings(board, place)
    yield from map(sentence, bridges_down(board, ((place, other) for other in board.touching[place]), destroyed))
    for terrain in dict.fromkeys(board.ground[each] for each in (place, *board.touching[place])):
        if terrain in board.terrain_types:
            yield sentence(f"{terrain} {terrain_effects(voice.rules, terrain)}")
    yield sentence(f"{voice.who(grant.holder)} were here first") if grant.holder else "Neither side was here first."


def _hexes_around(board: Map, place: Place) -> Iterator[str]:
    settlement = (
        f", with the {'city' if place in board.pp else 'town'} of {board.names[place]}" if place in board.names else ""
    )
    yield (
        "The hex is "
        f"{board.ground[place]}{settlement}{', and a canal runs through it' if place in board.canal_hexes else ''}."
    )
    for beside, direction in board.layout.bearings(place).items():
        ways = {
            "a river": (place, beside) in board.river_sides,
            "a road": beside in board.road_links.get(place, ()),
        }
        features = listed(name for name, there in ways.items() if there)
        yield sentence(f"{direction}: {board.ground[beside]}" + (f", and {features}" if features else ""))


def _terms(voice: Voice, briefing: Briefing) -> Iterator[tuple[str, str]]:
    grant, who, rules = briefing.grant, voice.who, voice.rules
    roles = f"{who(grant.attacker)} attack, and {who(grant.defender)} defend"
    if grant.attack_dice:
        rolls = (f"{who(side)} {dice[-1]} + {rules.sides[side].aggression}" for side, dice in grant.attack_dice.items())
        roles += f", by the dice and aggression ({', '.join(rolls)})"
    if grant.defends_terrain != grant.defender:
        roles += f"; but for terrain {who(grant.defends_terrain)} count as the defender"
    yield "Roles", roles
    if len(grant.terrain) > 1:
        yield "Terrain", f"{who(grant.terrain[0])} dice for and place terrain first, then {who(grant.terrain[1])}"
    else:
        yield (
            "Terrain",
            f"{who(grant.terrain[0])} alone dice for and place terrain" if grant.terrain else "none is placed",
        )
    if briefing.out_scouted:
        yield "Scouting", f"{who(grant.other(briefing.out_scouted))} out-scouted {who(briefing.out_scouted)}"
    yield "Flank march", _flank(voice, briefing)
    yield "Ambush", _ambush(voice, briefing)
    if briefing.standing and not grant.at_sea:
        yield "Cover", _cover(voice, briefing)
        yield "Baggage", _baggage(voice, briefing)
    picked = f", as {voice.whose(grant.picks_time)} orders have it" if grant.picks_time else ""
    light = rules.combat.times[grant.time]
    effects = listed([counted(light.rounds, "round"), *time_notes(rules, light)])
    if rules.picks_time:
        yield "Time of day", f"{grant.time}{picked}; the automatic rules give it {effects}"
    yield "First move", f"{who(grant.first_move)} move first"
    if grant.column and grant.corner:
        corner, opposite = _CORNERS[grant.corner - 1], _CORNERS[(grant.corner + 1) % 4]
        yield (
            "Column",
            (
                f"{who(grant.column)} enter in column at the {corner} corner, as the dice fell, "
                f"and march for the opposite corner, the {opposite}. "
                "The column may react to the enemy from its second bound"
            ),
        )
    yield "Breaking off", _leaving(voice, briefing)
    if rules.pursuers and light.pursuit and not (grant.at_sea or grant.assault):
        yield "Pursuit", f"under the automatic rules, {pursuit_in_words(rules)}"


def _flank(voice: Voice, briefing: Briefing) -> str:
    grant = briefing.grant
    text = f"{listed(map(voice.who, grant.flank_march)) or 'neither side'} may flank march"
    if grant.flank_march and not voice.rules.combat.times[grant.time].flank_march:
        return f"{text} by the matrix, but there is none at {grant.time}"
    if briefing.no_flank:
        return f"{text}; the one in your orders is not made: {why_no_flank(voice, grant, briefing.no_flank)}"
    if briefing.flanking:
        return f"{text}; your orders send {listed(briefing.flanking)}"
    if any(friend.flanking for friend in briefing.friends):
        return f"{text}; only your allies send any blocks"
    return f"{text}; your orders send nobody" if briefing.standing and briefing.side in grant.flank_march else text


def _ambush(voice: Voice, briefing: Briefing) -> str:
    if briefing.grant.ambush and not voice.rules.combat.times[briefing.grant.time].ambush:
        return f"neither side may ambush: there is none at {briefing.grant.time}"
    able = [side for side in briefing.grant.ambush if side != briefing.out_scouted]
    if not able:
        barred = (
            f": {voice.who(briefing.out_scouted)} lost the right by being out-scouted" if briefing.grant.ambush else ""
        )
        return f"neither side may ambush{barred}"
    text = f"{listed(map(voice.who, able))} may ambush"
    if briefing.standing is None:
        return f"{text}, unless out-scouted"
    return (
        f"{text}, but your orders are to lay none" if briefing.side in able and not briefing.standing.ambush else text
    )


def _cover(voice: Voice, briefing: Briefing) -> str:
    ground = "city" if briefing.hex in voice.rules.map.pp else voice.rules.map.ground[briefing.hex]
    ground = "walls" if briefing.grant.assault else ground
    spells = (
        (
            briefing.sheltered,
            f"have the cover of the {ground}; the automatic rules give that double defence throughout",
        ),
        (briefing.dug_in, "are dug in; the automatic rules give that double defence in the first round"),
    )
    said = [sentence(f"{voice.who(side)} {words}") for side, words in spells if side]
    return " ".join(said) or "neither side has any"


def _baggage(voice: Voice, briefing: Briefing) -> str:
    if not briefing.baggage:
        return "you have none"
    blocks = listed(f"{unit.id} ({voice.rules.units[unit.type].name}, CV {unit.cv})" for unit in briefing.baggage)
    return f"{blocks}. Baggage does not fight, withdraws with your troops, and is lost if left alone with the enemy's"


def _leaving(voice: Voice, briefing: Briefing) -> str:
    if briefing.cornered:
        return "you have nowhere to withdraw to"
    standing = briefing.standing
    if briefing.wants_out:
        text = f"you break off after the first round, {WANTS_OUT[briefing.wants_out]}"
    elif standing and standing.break_off:
        text = f"your orders are to break off at {briefing.break_off}% losses"
    else:
        text = f"you break off at {briefing.break_off}% losses"
    if standing and standing.fall_back:
        return f"{text}; your orders name {named(voice.rules.map, standing.fall_back)} to fall back to"
    return text
