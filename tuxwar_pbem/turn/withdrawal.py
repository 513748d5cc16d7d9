"""Leaving a hex under pressure. Every way out is judged as movement ended, so no withdrawal affects another."""

from collections.abc import Sequence

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import Cause, Withdrew
from tuxwar_pbem.game.routes import Going, closed_cities, going
from tuxwar_pbem.game.terms import MARCH, SAIL
from tuxwar_pbem.turn.field import Field, Piece, Presence, any_of, ids
from tuxwar_pbem.turn.hosts import Account


class Exits:
    """The position as movement ended, as far as it decides where a force can withdraw."""

    def __init__(self, field: Field, troops: Presence, ships: Presence, *, pursued: bool = True) -> None:
        """Only a force that is `pursued` must avoid the hexes that its enemies came from."""
        self._field, self._troops, self._ships = field, troops, ships
        self._ways_out: dict[tuple[Place, str, Going | None], list[Place]] = {}
        fighting = field.rules.fighting if pursued else ()
        self._came = {(p.came_from, p.hex, p.side) for p in field.pieces if p.came_from and p.type in fighting}

    def cornered(self, pieces: Sequence[Piece]) -> bool:
        return not all(map(self._can_leave, forces_of(pieces)))

    def _can_leave(self, force: Sequence[Piece]) -> bool:
        first = force[0]
        return bool(first.way_back if first.way_back != first.came_from else self._legal(force, first.hex))

    def withdraw(self, pieces: Sequence[Piece], cause: Cause, *, run: bool = False) -> bool:
        """Move each order's units a hex, or farther if they run. If any has no way out, all stay."""
        if not all(map(self._can_leave, forces := forces_of(pieces))):
            return False
        for force in forces:
            path = [force[0].hex, self.choose(force) or force[0].hex]
            if run:
                self._run(force, path)
            for piece in force:
                piece.hex, piece.withdrew = path[-1], True
            self._field.events.append(Withdrew(force[0].side, ids(force), tuple(path), cause))
        return True

    def leave(self, account: Account, cause: Cause, *, run: bool = False) -> bool:
        """Withdraw a force from an encounter, and note in its account what came of that."""
        events = self._field.events
        before = len(events)
        if left := self.withdraw(account.host.movers, cause, run=run):
            account.note(aftermath=(*account.conduct.aftermath, *events[before:]))
        elif cause is not Cause.BATTLE:
            account.note(cornered=True)
        return left

    def choose(self, force: Sequence[Piece]) -> Place | None:
        """The way that it came, else its `fall_back`, else the place nearest another city of its side.

        That last is one within a turn's Move, if any is.
        """
        first = force[0]
        if first.way_back != first.came_from:
            return first.way_back  # A repulsed landing returns to its port.
        legal = self._legal(force, first.hex)
        for wanted in (first.way_back, first.standing.fall_back):
            if wanted in legal:
                return wanted
        if len(legal) == 1:
            return legal[0]
        how = self._going(force)
        near = [place for place in legal if how.cost(first.hex, place) <= how.move]
        return min(near or legal, key=lambda place: (self._from_home(first, place), place), default=None)

    def _from_home(self, piece: Piece, place: Place) -> int:
        cities = self._field.world.cities_of[self._field.rules.map, frozenset([piece.side])]
        distance = self._field.rules.map.distance
        return min([distance(place, city) for city in cities if city != piece.hex], default=0)

    def _going(self, force: Sequence[Piece]) -> Going:
        rules, world = self._field.rules, self._field.world
        way, closed = SAIL if force[0].type in rules.ships else MARCH, closed_cities(rules, world, force[0].side)
        return going(rules, frozenset([piece.type for piece in force]), way, world.markers, closed, world.effects)

    def _legal(self, force: Sequence[Piece], here: Place) -> list[Place]:
        """All who march have the same ways out. Ships differ by whether they fit a canal."""
        afloat = force[0].type in self._field.rules.ships
        key = here, force[0].side, self._going(force) if afloat else None
        if key not in self._ways_out:
            self._ways_out[key] = self._open_from(*key)
        return self._ways_out[key]

    def _open_from(self, here: Place, side: str, sailing: Going | None) -> list[Place]:
        rules, world = self._field.rules, self._field.world
        closed, foes, ways = closed_cities(rules, world, side), world.strangers[side], []
        for place in rules.map.beside[here] if sailing else rules.map.land_beside[here]:
            if place in closed or any_of(foes, self._troops, place):
                continue
            if sailing and (place not in sailing.exits(here, place) or any_of(foes, self._ships, place)):
                continue
            for foe in foes:
                if (place, here, foe) in self._came:
                    break
            else:
                ways.append(place)
        return ways

    def _run(self, force: Sequence[Piece], path: list[Place]) -> None:
        """Go on with the movement that is left, each hex farther from the enemy than the last."""
        how = self._going(force)
        left = how.move - force[0].spent
        while left > 0:
            here = path[-1]
            in_port = how.way is SAIL and here not in how.map.sea and here not in how.map.canal_hexes
            fled = how.map.distance(here, path[0])
            near = (place for place in self._legal(force, here) if how.cost(here, place) <= left)
            away = [place for place in near if how.map.distance(place, path[0]) > fled]
            if in_port or not away:
                return
            path.append(min(away, key=lambda place: (self._from_home(force[0], place), place)))
            left -= how.cost(here, path[-1])
            if how.ends_move(here, path[-1]):
                return


def forces_of(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The pieces in a hex, by the order that they follow."""
    forces: dict[tuple[str, str, Place | None], list[Piece]] = {}
    for piece in pieces:
        forces.setdefault((piece.side, piece.force, piece.standing.fall_back), []).append(piece)
    return list(forces.values())
