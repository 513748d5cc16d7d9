"""An encounter, cut down to one side's part in it."""

from msgspec.structs import replace

from tuxwar_pbem.game.battles import Battle, Fighter, Volley
from tuxwar_pbem.game.intel import faces
from tuxwar_pbem.game.questions import Briefing
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.game.view import Meeting
from tuxwar_pbem.truth.events import Encounter
from tuxwar_pbem.truth.state import State


def meeting_of(rules: Rules, encounter: Encounter, side: str) -> list[Meeting]:
    """The side's part in an encounter; nothing if it had none, or stood still and learned nothing."""
    own = next((party for party in encounter.parties if party.side == side), None)
    if own is None:
        return []
    undisturbed = not own.conduct.aftermath if own.conduct else own.stayed
    joined = encounter.battle is not None or bool(own.conduct and own.conduct.postponed)
    if own.told.level is Level.NONE and undisturbed and not joined:
        return []
    # A result number gives away the enemy's stance.
    results = encounter.results if joined or own.told.level is Level.DETAILED else ()
    battle = _battle(rules, encounter.battle, side) if encounter.battle else None
    there = [unit for unit in own.units if unit.id not in own.came]
    allies = {
        party.side: blocks
        for party in encounter.parties
        if own.leader and party.leader == own.leader and party is not own
        if (blocks := faces(rules, (unit for unit in party.units if unit.id not in party.came)))
    }
    units, cv = tuple([unit.id for unit in there]), sum([unit.cv for unit in there])
    return [
        Meeting(
            encounter.hex,
            units,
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


def _battle(rules: Rules, battle: Battle, side: str) -> Battle:
    """A battle shows the blocks that fought, and the dice, but no other side's ids."""

    def masked(volley: Volley) -> Volley:
        if not volley.steps:
            return volley if volley.side == side else replace(volley, id="")
        target = battle.other(volley.side)
        steps = tuple([step if (step.side or target) == side else replace(step, id="") for step in volley.steps])
        return replace(volley, id=volley.id if volley.side == side else "", steps=steps)

    own = [fighter for fighter in battle.fighters if fighter.side == side]
    theirs = _nameless(rules, [fighter for fighter in battle.fighters if fighter.side != side and fighter.fought])
    ours = battle.lead(side)
    return replace(
        battle,
        fighters=(*own, *theirs),
        volleys=tuple(map(masked, battle.volleys)),
        flank_rolls=tuple(roll for roll in battle.flank_rolls if roll.side == ours or roll.arrived),
    )


def _nameless(rules: Rules, fighters: list[Fighter]) -> list[Fighter]:
    """Ids decide which of two equal blocks takes a hit, so like blocks are matched before and after by strength."""
    alike: dict[tuple[str, int, bool, bool, bool, int], list[Fighter]] = {}
    for each in fighters:
        kind = each.side, rules.row[each.type], each.supporting, each.flanking, each.formed, each.arrives
        alike.setdefault(kind, []).append(each)
    return [
        replace(group[0], id="", before=before, after=after)
        for _, group in sorted(alike.items())
        for before, after in zip(sorted([f.before for f in group]), sorted([f.after for f in group]), strict=True)
    ]


def briefings_of(state: State, side: str, only: Seat | None) -> tuple[Briefing, ...]:
    """A side's part in each open battle. Under couriers, `only` a commander with a block in it knows of it."""
    seats = {unit.id: unit.seat for unit in state.units[side]} if state.battles else {}
    return tuple(
        briefing
        for battle in state.battles
        for briefing in battle.question.briefings
        if briefing.side == side
        and (only is None or any(block.side == side and seats.get(block.id) == only for block in battle.blocks))
    )
