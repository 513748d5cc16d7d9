"""Which standing choices the matrix can ever ask of a force."""

from collections.abc import Iterator

from tuxwar_pbem.game.matrix import Cell, Part, Role, Terms
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Stance


def usable(rules: Rules, stance: Stance, *, moves: bool) -> set[str]:
    """The keys that can matter to a force that meets an enemy in a stance, whatever either then turns to."""
    keys: set[str] = set()
    pairs = [(stance, enemy) for enemy in Stance]
    for own, enemy in pairs:
        cell = rules.cells[own, enemy]
        for role, ours, theirs in _parts(cell, own, enemy):
            offered = [each for each in ours.may_become if not (moves and each is Stance.DEFENSIVE)]
            for turned in (own, ours.becomes, *offered):
                for met in (enemy, theirs.becomes, *theirs.may_become):
                    if turned and met and (turned, met) not in pairs:
                        pairs.append((turned, met))
            if offered:
                keys.add("on_contact")
            if ours.chooses_battle:
                keys.add("give_battle")
            if cell.battle:
                keys |= _granted(cell.battle, role)
            for part, chaser, cornered_role in ((ours, enemy, Role.DEFENDER), (theirs, own, Role.ATTACKER)):
                if part.withdraws and chaser is Stance.AGGRESSIVE:
                    keys |= _granted(rules.result(rules.combat.cornered_result).battle or Terms(), cornered_role)
    return keys


def _parts(cell: Cell, own: Stance, enemy: Stance) -> Iterator[tuple[Role, Part, Part]]:
    """Each role that the force may have in a cell, with its part and the enemy's."""
    for case in (cell, cell.instead) if cell.instead else (cell,):
        if cell.pair == (own, enemy):
            yield Role.ATTACKER, case.first, case.second
        if cell.pair == (enemy, own):
            yield Role.DEFENDER, case.second, case.first


def _granted(terms: Terms, role: Role) -> set[str]:
    roles = set(Role) if terms.dice_for_attack else {role}
    grants = {"flank": terms.flank_march, "ambush": terms.ambush, "time": () if terms.by_day else (terms.picks_time,)}
    return {key for key, granted in grants.items() if roles.intersection(granted)}
