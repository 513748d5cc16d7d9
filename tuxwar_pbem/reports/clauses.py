"""A scenario's unit types, build restrictions and matrix in words, made from the fields that the turn obeys."""

from collections.abc import Iterable, Iterator, Sequence

from tuxwar_pbem.game.intel import RANK
from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.matrix import Advantage, Cell, Part, Role, Terms
from tuxwar_pbem.game.rules import Light, Rules, UnitType
from tuxwar_pbem.game.terms import Arm, Duty, Level, Stance
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.orders.buying import step_cost, usual_cost
from tuxwar_pbem.reports.ground.places import there
from tuxwar_pbem.reports.phrases import sentence

_DUTIES = {
    Duty.SUPPLY: "does not fight, but feeds a stack that is out of supply",
    Duty.RESOURCE: "does not fight, and is never bought; it grows at resource centres, and converts to pp",
}
_USUAL = Terms()
_HEXES = Map(terrain=())
"""Lends its words where no map is given."""
_ADVANTAGES = {Advantage.FASTER: "is faster than", Advantage.OUT_SCOUTS: "out-scouts"}


def unit_notes(kind: UnitType, board: Map = _HEXES) -> str:
    """What the unit table's columns do not say; empty if there is nothing."""
    notes = [_DUTIES[kind.duty]] if kind.duty in _DUTIES else []
    if kind.fires_with:
        notes.append(f"fires together with {kind.fires_with}")
    if kind.intercepts:
        notes.append(f"with no order, joins your nearest fight within {board.span(kind.intercepts)}")
    if kind.arm is Arm.NAVAL and not kind.canals and board.hexed:
        notes.append("cannot use canals")
    if kind.invades and (board.ports or board is _HEXES):
        notes.append("may land on any coast")
    for face in dict.fromkeys(kind.at_home_in.values()):
        terrain = listed((each for each, hits in kind.at_home_in.items() if hits == face), "or")
        terrain += " hexes" * board.hexed
        notes.append(f"is not stopped by {terrain}, and there hits ground units on {face} or less")
    if kind.reinforced_anywhere:
        notes.append("may add steps anywhere on land that traces to a city of yours")
    if kind.garrison:
        notes.append(f"hits ground units on {kind.garrison} or less when it defends a city as the holder")
    if kind.pursues:
        notes.append(f"pursues, hitting on {kind.pursues} or less")
    if kind.cost is not None:
        notes.append(f"a step costs {kind.cost} pp")
    return sentence("; ".join(notes)) if notes else ""


def time_notes(rules: Rules, light: Light) -> list[str]:
    """What a time of day does, besides its rounds, aircraft and flank march."""
    notes = {
        "no ambush": not light.ambush,
        "no pursuit": not light.pursuit and rules.pursuers,
        "no double defence": not light.cover,
        f"no hit on more than a {light.best_hit}": light.best_hit,
    }
    return [words for words, holds in notes.items() if holds]


def pursuit_in_words(rules: Rules) -> str:
    """Empty if the scenario has no pursuit."""
    pursuit, types = rules.combat.pursuit, [code for code in rules.units if code in rules.pursuers]
    if not pursuit or not types:
        return ""
    return (
        f"a side that breaks off on land having lost {pursuit.rout}% of its fielded troops' CV is routed; "
        f"if the winner is {listed((stance.title() for stance in pursuit.stances), 'or')}, "
        f"its {listed(types)} then fire once more, against no double defence"
    )


def restrictions(rules: Rules, side: str) -> list[tuple[list[str], str]]:
    """Types that are restricted alike, with all that the side's build rules together do to them."""
    alike: dict[str, list[str]] = {}
    for code, count in rules.sides[side].mix.items():
        if count and (words := " ".join(map(sentence, _limits(rules, side, code)))):
            alike.setdefault(words, []).append(code)
    return [(codes, words) for words, codes in alike.items()]


def _limits(rules: Rules, side: str, code: str) -> Iterator[str]:
    limits = rules.build_rules(side, code)
    built = _allowed_by_all(rule.build_at for rule in limits) if all(rule.build for rule in limits) else []
    reinforced = _allowed_by_all(rule.reinforce_at for rule in limits)
    places = {"built and reinforced": built} if built == reinforced else {"built": built, "reinforced": reinforced}
    for verb, cities in places.items():
        if cities is not None:
            yield f"{verb} only in {listed(cities, 'or')}" if cities else f"never {verb.replace(' and ', ' or ')}"
    for rule in limits:
        if rule.reinforce_traces_to:
            yield f"reinforced only with a line of supply to {listed(rule.reinforce_traces_to, 'or')}"
        if rule.needs_edge:
            yield f"buying a step needs a line by sea to the {rule.needs_edge.title()} edge"
    if caps := [rule.max_cv for rule in limits if rule.max_cv]:
        yield f"no step may be bought above CV {min(caps)}"
    if rates := [rule.steps_a_turn for rule in limits if rule.steps_a_turn]:
        yield f"at most {counted(min(rates), 'step')} a turn"
    if (cost := step_cost(rules, side, code)) != usual_cost(rules, code):
        yield f"a step costs {cost} pp"


def _allowed_by_all(lists: Iterable[Sequence[str]]) -> list[str] | None:
    """The cities that are in every list which names any; None if none does."""
    named = [cities for cities in lists if cities]
    return [city for city in named[0] if all(city in cities for cities in named)] if named else None


def cell_in_words(cell: Cell, board: Map = _HEXES, *, timed: bool = True) -> str:
    """Unless battles are `timed`, nothing is said of the time of day."""
    one, other = cell.pair
    names = (f"the {one.title()} force", f"the {other.title()} force") if one != other else ("one force", "the other")
    usual = _outcome(board, cell, names, cell.first, cell.second, timed=timed)
    if cell.instead is None:
        return usual
    unusual = _outcome(board, cell, names, cell.instead.first, cell.instead.second, timed=timed)
    test = f"{names[0]} {_ADVANTAGES[cell.instead.if_first]} the other"
    return f"If {test}: {unusual[0].lower()}{unusual[1:]} Otherwise: {usual[0].lower()}{usual[1:]}"


def _outcome(board: Map, cell: Cell, names: tuple[str, str], first: Part, second: Part, *, timed: bool) -> str:
    # A forced change of stance leads to another cell before anything in this one is settled.
    settled = not (first.becomes or second.becomes)
    parts = [("each force", first)] if first == second else list(zip(names, (first, second), strict=True))
    deeds = [(name, list(_deeds(board, cell, part, settled=settled))) for name, part in parts]
    said = [sentence(f"{name} {listed(each)}") for name, each in deeds if each]
    if settled and cell.battle:
        optional = first.chooses_battle or second.chooses_battle
        lead = "if there is a battle" if optional else "battle"
        said += map(sentence, _battle(cell.battle, names[0], lead, timed=timed))
    if settled and cell.stand_off and not (first.withdraws or second.withdraws):
        said.append(f"{'Without a battle, both' if cell.battle else 'Both'} stay {there(board)}.")
    return " ".join(said) or "Nothing happens."


def _deeds(board: Map, cell: Cell, part: Part, *, settled: bool) -> Iterator[str]:
    if part.scouts:
        extras = [f"{counted(part.bonus, 'level')} better"] if part.bonus else []
        extras += [f"{part.learns} at the least"] if RANK[part.learns] > RANK[Level.CONTACT] else []
        yield "learns by scouting" + (f" ({'; '.join(extras)})" if extras else "")
    elif part.learns is not Level.CONTACT:
        yield "learns nothing" if part.learns is Level.NONE else f"gets intelligence at the {part.learns} level"
    if part.becomes:
        yield f"must turn {part.becomes.title()}"
    if not settled:
        return
    if part.may_become:
        choices = listed((stance.title() for stance in part.may_become), "or")
        yield "may change stance" if set(part.may_become) == set(Stance) else f"may change only to {choices}"
    if part.presses_on:
        yield f"presses on if the {board.noun} is left to it"
    if cell.battle:
        if part.chooses_battle:
            yield "chooses whether to give battle"
        return
    if part.loses_step_on:
        roll = f" on a roll of {part.loses_step_on} or more" if part.loses_step_on > 1 else ""
        yield f"loses a step{roll}"
    if part.withdraws:
        yield "withdraws, then spends what Move it has left getting away" if part.runs else "withdraws"


def _battle(terms: Terms, first: str, lead: str, *, timed: bool) -> Iterator[str]:
    attacker = "whoever has the higher of a die plus aggression" if terms.dice_for_attack else first
    yield f"{lead}: {attacker} attacks{', by day' if timed and terms.by_day else ''}"
    for role in Role:
        grants = {
            "picks the time of day": timed and terms.picks_time is role and not terms.by_day,
            "fires first": terms.fires_first is role,
            "may flank march": role in terms.flank_march,
            "may lay an ambush": role in terms.ambush,
            "is dug in": terms.dug_in and role is Role.DEFENDER,
            "is caught in column": terms.column is role,
            "counts as the defender for cover": terms.defends_terrain is role is Role.ATTACKER,
        }
        if granted := [words for words, holds in grants.items() if holds]:
            yield f"the {role} {listed(granted)}"
    if terms.terrain != _USUAL.terrain or terms.first_move is not _USUAL.first_move:
        yield f"on a tabletop, {tabletop_terms(terms)}"


def tabletop_terms(terms: Terms = _USUAL) -> str:
    """The terms that only a battle with miniatures uses."""
    choosers = " and then ".join(f"the {role}" for role in terms.terrain) or "neither side"
    return f"terrain is chosen by {choosers}, and the {terms.first_move} moves first"


def results(rules: Rules) -> list[tuple[int, list[str], str]]:
    """Each result's number, its pairs of stances, and what happens. Cells that say the same are told once."""
    alike: dict[tuple[int, str], list[str]] = {}
    for cell in sorted(rules.matrix, key=lambda cell: cell.result):
        pair = " meets ".join(stance.title() for stance in cell.pair)
        alike.setdefault((cell.result, cell_in_words(cell, rules.map, timed=rules.picks_time)), []).append(pair)
    return [(number, pairs, words) for (number, words), pairs in alike.items()]
