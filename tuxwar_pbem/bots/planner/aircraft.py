"""Aircraft that are not supporting an assault. Each does whatever is worth most: cover, strike, scout or move up."""

from collections import Counter
from collections.abc import Iterator

from tuxwar_pbem.bots.chores import full_cv
from tuxwar_pbem.bots.planner.headquarters import Headquarters
from tuxwar_pbem.bots.planner.odds import has_cover
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Arm, Way
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.orders.routing import destinations

_REFIT = 6.0
"""What a base that can add steps is worth, to a block that has lost them all."""
_FLAK = 0.2
"""The steps that each CV of troops shoots down in a round."""
_CALLED = 0.06
"""What covering a city counts for. Most threats come to nothing, or come by night."""
_LOOK = 0.3
"""What a strike learns."""
_Sortie = tuple[float, str, Place]
"""What it is worth, the order's key, and where to."""


def fly(hq: Headquarters) -> None:
    sent, looked_at = Counter[Place](), set[Place]()
    for plane in sorted(hq.idle(hq.rules.aircraft), key=lambda unit: -hq.fire(unit)):
        sorties = [*_fights(hq, plane, sent), *_looks(hq, plane, looked_at)]
        if plane.id not in hq.sentries:
            sorties += _bases(hq, plane)
        for _, key, place in sorted(sorties, reverse=True):
            if (key == "move" and place == plane.hex) or hq.order([plane], **{key: place}):
                if key == "recon":
                    looked_at.update(hq.board.in_sight[place, hq.rules.scouting.recon_sight])
                sent[place] += key == "support"
                break


def _fights(hq: Headquarters, plane: Unit, sent: Counter[Place]) -> Iterator[_Sortie]:
    situation, fire, in_range = hq.situation, hq.fire(plane), hq.in_range(plane)
    for place in (*hq.pressed, *hq.sea_fights, *sorted(hq.armies)):
        if place not in in_range or sent[place] >= hq.rules.stacking.air:
            continue
        if place in hq.sea_fights:
            yield 1.5 * hq.fire(plane, Arm.NAVAL), "support", place
        elif place in hq.pressed:
            if hq.troops_at(place):
                yield _CALLED * fire * (hq.pressed[place] + 2 * situation.threat[place].chance), "support", place
        elif (foe := situation.garrison[place]).chance and not hq.troops_at(place):
            # The target fires first. Whoever joins a strike draws no more fire, and shares what there is.
            flak = min(plane.cv, _FLAK * foe.side.line.cv)
            hits = fire * (1 - flak / plane.cv / 2) / (2 if has_cover(hq.rules, place) else 1)
            yield _LOOK + foe.chance * hq.exchange(hits, 0 if sent[place] else flak), "support", place


def _looks(hq: Headquarters, plane: Unit, looked_at: set[Place]) -> Iterator[_Sortie]:
    """A look is worth most where troops mean to attack, and least is known."""
    situation, in_range = hq.situation, hq.in_range(plane)
    for place in sorted((situation.armies | hq.aims.keys()).intersection(in_range) - looked_at):
        doubt = situation.garrison[place].doubt
        yield 0.1 + doubt * (0.4 + min(1.5, hq.aims.get(place, 0) / 12)), "recon", place
    unwatched = (hq.board.road_links.keys() & in_range) - looked_at - set(hq.pad.view.watched)
    if unwatched and hq.prizes:
        front = min(hq.prizes, key=lambda prize: hq.board.distance(prize, plane.hex))
        yield 0.1, "recon", min(sorted(unwatched), key=lambda place: hq.board.distance(place, front))


def _bases(hq: Headquarters, plane: Unit) -> Iterator[_Sortie]:
    """Each base, by how much better than the present one it lies for next turn's battles."""
    board, move = hq.board, hq.rules.units[plane.type].move
    depots, missing = hq.depots(plane), 1 - plane.cv / full_cv(hq.rules, plane.side, plane.type)
    fights = {**{city: 2 * risk for city, risk in hq.pressed.items()}, **hq.aims}
    fights = {at: worth for at, worth in fights.items() if worth > 1} or {at: hq.worth[at] / 2 for at in hq.prizes}
    fights = dict(sorted(fights.items(), key=lambda item: board.distance(item[0], plane.hex))[:8])

    def merit(base: Place) -> float:
        uses = (min(worth, 60) / (1 + 1.5 * max(0, board.distance(base, at) - move)) for at, worth in fights.items())
        exposed = 0 if hq.troops_at(base) else hq.situation.threat[base].chance
        refit = _REFIT * missing * (base in depots)
        return 0.15 * max(uses, default=0) * max(0.4, hq.fire(plane)) + refit - 0.6 * exposed

    here = merit(plane.hex)
    for base in destinations(hq.pad.draft, [plane], Way.FLIGHT):
        if base != plane.hex and base not in hq.armies and (gain := merit(base) - here) > 0.1:
            yield gain, "move", base
