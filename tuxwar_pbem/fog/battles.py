"""An encounter, cut down to one side's part in it."""

from msgspec.structs import replace

from tuxwar_pbem.game.battles import Battle, Fighter, Hit
from tuxwar_pbem.game.intel import Face, faces
from tuxwar_pbem.game.questions import Briefing
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.game.view import Meeting
from tuxwar_pbem.truth.events import Encounter, Party
from tuxwar_pbem.truth.state import State


def meeting_of(rules: Rules, encounter: Encounter, side: str) -> list[Meeting]:
    """The side's part in an encounter; nothing if it had none, or stood still and learned nothing."""
    for own in encounter.parties:
        if own.side == side:
            break
    else:
        return []
    undisturbed = not own.conduct.aftermath if own.conduct else own.stayed
    joined = encounter.battle is not None or bool(own.conduct and own.conduct.postponed)
    if not joined and undisturbed and own.told.level is Level.NONE:
        return []
    # A result number gives away the enemy's stance.
    results = encounter.results if joined or own.told.level is Level.DETAILED else ()
    battle = _battle(rules, encounter.battle, side) if encounter.battle else None
    units, cv = [], 0
    for unit in own.units:
        if unit.id not in own.came:
            units.append(unit.id)
            cv += unit.cv
    allies = _allies(rules, encounter, own) if own.leader else {}
    return [
        Meeting(
            encounter.hex,
            tuple(units),
            cv,
            own.stances,
            own.told,
            own.odds,
            results,
            battle,
            own.stayed,
            own.conduct,
            allies=allies,
            leader=own.leader if allies else "",
        )
    ]


def _allies(rules: Rules, encounter: Encounter, own: Party) -> dict[str, tuple[Face, ...]]:
    return {
        party.side: blocks
        for party in encounter.parties
        if party.leader == own.leader and party is not own
        if (blocks := faces(rules, (unit for unit in party.units if unit.id not in party.came)))
    }


def _battle(rules: Rules, battle: Battle, side: str) -> Battle:
    """A battle shows the blocks that fought, and the dice, but no other side's ids."""
    volleys, own, theirs = [], [], []
    for volley in battle.volleys:
        if volley.steps:
            steps = _masked(volley.steps, battle.other(volley.side), side)
            volleys.append(replace(volley, id=volley.id if volley.side == side else "", steps=steps))
        else:
            volleys.append(volley if volley.side == side else replace(volley, id=""))
    for fighter in battle.fighters:
        if fighter.side == side:
            own.append(fighter)
        elif fighter.fought:
            theirs.append(fighter)
    rolls = battle.flank_rolls and tuple(r for r in battle.flank_rolls if r.side == battle.lead(side) or r.arrived)
    return replace(battle, fighters=(*own, *_nameless(rules, theirs)), volleys=tuple(volleys), flank_rolls=rolls)


def _masked(hits: tuple[Hit, ...], target: str, side: str) -> tuple[Hit, ...]:
    masked: tuple[Hit, ...] = ()
    for hit in hits:
        masked += (hit if (hit.side or target) == side else replace(hit, id=""),)
    return masked


def _nameless(rules: Rules, fighters: list[Fighter]) -> list[Fighter]:
    """Ids decide which of two equal blocks takes a hit, so like blocks are matched before and after by strength."""
    alike: dict[tuple[str, int, bool, bool, bool, int], list[Fighter]] = {}
    for each in fighters:
        kind = each.side, rules.row[each.type], each.supporting, each.flanking, each.formed, each.arrives
        alike.setdefault(kind, []).append(each)
    nameless = []
    for kind in sorted(alike):
        if len(group := alike[kind]) == 1:
            nameless.append(replace(group[0], id=""))
        else:
            strengths = zip(sorted([f.before for f in group]), sorted([f.after for f in group]), strict=True)
            nameless += [replace(group[0], id="", before=before, after=after) for before, after in strengths]
    return nameless


def briefings_of(state: State, side: str, only: Seat | None) -> tuple[Briefing, ...]:
    """A side's part in each open battle. Under couriers, `only` a commander with a block in it knows of it."""
    seats = {unit.id: unit.seat for unit in state.units[side]}
    return tuple(
        briefing
        for battle in state.battles
        for briefing in battle.question.briefings
        if briefing.side == side
        and (only is None or any(block.side == side and seats.get(block.id) == only for block in battle.blocks))
    )
