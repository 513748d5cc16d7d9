"""The stances and standing choices, what the matrix gives for each, and the odds against what has been seen."""

from bisect import bisect_left
from functools import lru_cache

from msgspec.structs import replace

from tuxwar_pbem.game.intel import Sighting, judge
from tuxwar_pbem.game.matrix import Cell
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Odds, Stance
from tuxwar_pbem.game.units import AT_REST
from tuxwar_pbem.game.view import View
from tuxwar_pbem.orders.blunders.openings import usable
from tuxwar_pbem.reports.phrases import when

_MEANINGS = {
    Stance.AGGRESSIVE: "Seeks a battle. This is how to take a defended place.",
    Stance.CAUTIOUS: "Feels its way, and fights if attacked or if it likes the odds.",
    Stance.SCOUTING: "Sees farther, learns more, and tries to avoid a battle.",
    Stance.DEFENSIVE: "Stands on ground of its own choosing.",
    Stance.PEACETIME: "Stays in marching order, and is in trouble if attacked.",
    Stance.RETREAT: "Tries to get away from whatever it meets.",
}
_SHARES = 10, 25, 33, 50, 75
_MOST_CV = 10_000
_Thresholds = dict[tuple[int, int], list[tuple[int, Odds]]]


def data(view: View) -> dict[str, object]:
    rules, known = view.rules, _Thresholds()
    return {
        "resting": AT_REST.stance,
        "stances": _stances(rules),
        "choices": [*_choices(rules), *_at_walls(view)],
        "odds": {seen.hex: _odds(view, seen, known) for seen in view.sightings if not (seen.ally or seen.gone)},
    }


@lru_cache(maxsize=1)
def _stances(rules: Rules) -> dict[str, object]:
    return {
        own.value: {
            "meaning": _MEANINGS[own],
            "against": {enemy.value: _result(rules.cells[own, enemy], own) for enemy in Stance},
            "holding": sorted(usable(rules, own, moves=False)),
            "moving": sorted(usable(rules, own, moves=True)),
        }
        for own in Stance
    }


def _result(cell: Cell, own: Stance) -> tuple[str, bool, str]:
    """A cell in a word or two, whether it may be a battle, and in full."""
    ours, theirs = (cell.first, cell.second) if cell.pair[0] is own else (cell.second, cell.first)
    briefs = (
        (ours.chooses_battle, "You choose"),
        (theirs.chooses_battle, "They choose"),
        (cell.battle, "Battle"),
        (ours.withdraws and theirs.withdraws, "Both leave"),
        (ours.withdraws, "You leave"),
        (theirs.withdraws, "They leave"),
        (ours.may_become or theirs.may_become, "May change"),
    )
    brief = next((words for holds, words in briefs if holds), "No battle")
    return brief, cell.battle is not None, f"Result {cell.result}. {cell.summary}"


def _choices(rules: Rules) -> list[dict[str, object]]:
    """One that is `always` asked may matter in any stance."""
    odds, most = list(Odds), rules.combat.break_off
    shares = [f"{share}%" for share in (*(share for share in _SHARES if share < most), most)]
    times: list[dict[str, object]] = [
        {"key": "time", "label": "Attack at", "pick": "one", "values": list(rules.combat.times)}
    ]
    return [
        {"key": "on_contact", "label": "On contact, turn", "pick": "cases", "cases": odds, "values": list(Stance)},
        {"key": "give_battle", "label": "Give battle if the enemy is", "pick": "several", "values": odds, "none": "no"},
        {"key": "flank", "label": "Flank march with", "pick": "troops"},
        {"key": "ambush", "label": "Lay an ambush", "pick": "one", "values": ["yes", "no"]},
        *times * rules.picks_time,
        {"key": "break_off", "label": "Break off after losing", "pick": "one", "values": shares, "always": True},
        {"key": "fall_back", "label": "Fall back to", "pick": "neighbour", "always": True},
    ]


def _at_walls(view: View) -> list[dict[str, object]]:
    """These are asked of troops whose order ends `at` one of some cities."""
    world, walls = view.world, sorted(view.rules.walls)
    theirs = [city for city in walls if world.owners[city] in world.enemies.get(view.side, ())]
    ours = [
        city for city in walls if world.owners[city] in world.friends.get(view.side, ()) and city not in world.sieges
    ]
    questions = (
        ("assault", "Assault the walls", theirs, "A garrison that shuts itself in is besieged, unless you assault."),
        ("shut_in", "Shut the gates on an enemy", ours, "Defensive troops do unless told not to, and meet nobody."),
    )
    return [
        {"key": key, "label": label, "pick": "one", "values": ["yes", "no"], "at": cities, "hint": hint}
        for key, label, cities, hint in questions
        if cities
    ]


def _odds(view: View, seen: Sighting, known: _Thresholds) -> dict[str, object]:
    """`from` has the least CV of one's own at which the enemy looks each way."""
    if not seen.cv and not seen.survivors and seen.earlier:
        seen = seen.earlier
    if left := sum(face.cv for face in seen.survivors):
        seen = replace(seen, cv=(left, left))
    if seen.cv is None:
        return {"enemy": "a force of unknown strength", "from": []}
    if seen.cv not in known:
        rising = [Odds.STRONGER, Odds.EVEN, Odds.WEAKER]
        known[seen.cv] = [
            (bisect_left(range(_MOST_CV), rank, key=lambda cv: rising.index(judge(view.rules, cv, seen))), odds)
            for rank, odds in enumerate(rising)
        ]
    strength = "–".join(map(str, dict.fromkeys(seen.cv)))
    return {"enemy": f"CV {strength}, seen {when(seen.turn, view.turn)}", "from": known[seen.cv]}
