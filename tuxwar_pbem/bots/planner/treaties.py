"""Diplomacy: one war at a time, and that with whoever is about to win or else stands most in the way."""

from collections.abc import Mapping

from tuxwar_pbem.bots.pad import Pad
from tuxwar_pbem.bots.planner.points import front_runner, within_reach
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Relation
from tuxwar_pbem.game.victory import partners_of, wanting
from tuxwar_pbem.game.view import View


def negotiate(pad: Pad, worth: Mapping[Place, float]) -> None:
    view, board = pad.view, pad.rules.map
    owners = view.world.owners
    stands = {other: each for other, each in view.world.relations[view.side].items() if other in pad.rules.players}
    if not pad.rules.diplomacy or not stands:
        return
    homes = view.cities or [unit.hex for unit in view.units]
    lure = dict.fromkeys((None, *stands), 0.0)
    for city in board.pp:
        if owners[city] != view.side:
            away = min((board.distance(city, home) for home in homes[:20]), default=0)
            lure[owners[city] if owners[city] in stands else None] += worth[city] * 0.8**away
    partners = partners_of(pad.rules, view.side)
    rivals = [other for other in stands if other not in partners]
    near_winning = [other for other in rivals if _lacks(pad, other) <= 1 or other == front_runner(view)]
    # A war that is on already is not lightly left for another.
    target = max(rivals, key=lambda other: lure[other] * (1.6 if stands[other] is Relation.WAR else 1), default=None)
    busy = lure[None] > lure[target] / 2
    jostled = _jostled(pad.view)
    for other, relation in stands.items():
        wish = view.offered.get(other, relation)
        if other in partners:
            if wish is not Relation.ALLIED:
                pad.work(ally=other)
        elif other in near_winning or other in jostled or other == target:
            if wish is not Relation.WAR and (other in near_winning or other in jostled or not busy):
                pad.work(war=other)
        elif near_winning and wish is not Relation.ALLIED and view.offers.get(other) is Relation.ALLIED:
            pad.work(ally=other)
        elif wish is Relation.WAR:
            pad.work(peace=other)


def _jostled(view: View) -> set[str]:
    """Those that were met at a city which no player has. At peace, each would turn the other back for ever."""
    free = {city for city in view.rules.map.pp if view.world.owners[city] not in view.rules.players}
    return {side for meeting in view.encounters if meeting.hex in free for side in meeting.enemy.sides}


def _lacks(pad: Pad, side: str) -> int:
    """The fewest cities that a side must take to win."""
    wanted = (wanting(pad.rules, pad.view.world.owners, side, goal) for goal in within_reach(pad.view, side))
    return min((len(cities) for cities in wanted if cities is not None), default=len(pad.rules.map.pp) + 2)
