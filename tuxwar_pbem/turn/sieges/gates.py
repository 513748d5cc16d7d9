"""Who takes to the walls when an enemy comes, and who tries to storm them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tuxwar_pbem.game.battles import Grant
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.terms import Level, Stance
from tuxwar_pbem.turn.field import Field, Piece
from tuxwar_pbem.turn.hosts import Clash, Host

Garrisons = dict[Place, list[Piece]]


@contextmanager
def behind_walls(field: Field, wanted: Callable[[Place], bool]) -> Iterator[Garrisons]:
    """Meanwhile the garrisons that shut themselves in are off the field, so those outside meet as they always do."""
    everyone, garrisons = field.pieces, _garrisons(field, wanted) if field.rules.walls else {}
    if inside := {piece for garrison in garrisons.values() for piece in garrison}:
        field.pieces = [piece for piece in everyone if piece not in inside]
    yield garrisons
    field.pieces = everyone
    field.shut = field.shut.union(garrisons)


def _garrisons(field: Field, wanted: Callable[[Place], bool]) -> Garrisons:
    rules, world, found = field.rules, field.world, Garrisons()
    stacks = field.stacks(rules.walls)
    for city in sorted(filter(wanted, stacks)):
        if (owner := world.owners[city]) is None:
            continue
        friends = [piece for piece in stacks[city] if piece.side in world.friends[owner]]
        if foes := besiegers(field, city, stacks[city]):
            first = [piece for piece in friends if piece.arrived <= min(foe.arrived for foe in foes)]
            if troops := [piece for piece in first if piece.type in rules.troops and _shuts_in(field, piece)]:
                found[city] = troops + [piece for piece in first if piece.type not in rules.troops]
    return found


def besiegers(field: Field, city: Place, stack: list[Piece]) -> list[Piece]:
    """The troops in a city's place that are at war with its owner."""
    enemies = field.world.enemies.get(field.world.owners[city] or "", ())
    return [piece for piece in stack if piece.side in enemies and piece.type in field.rules.troops]


def _shuts_in(field: Field, piece: Piece) -> bool:
    if piece.hex in field.world.sieges:
        return piece.stance is not Stance.AGGRESSIVE
    chosen = piece.standing.shut_in
    return piece.stance is Stance.DEFENSIVE if chosen is None else chosen


def assaults(field: Field, garrisons: Garrisons) -> Iterator[tuple[Place, tuple[Host, Host]]]:
    """Each garrison that is stormed, and those who storm it. They must have the ground to themselves, and be fresh."""
    rules, world = field.rules, field.world
    stacks = field.stacks() if garrisons else {}
    for city, garrison in garrisons.items():
        outside = [piece for piece in stacks[city] if piece not in garrison and piece.type in rules.troops]
        eager = [piece for piece in besiegers(field, city, outside) if _storms(field, piece)]
        if not eager or city in field.open:
            continue
        camp = world.friends[min(eager, key=lambda piece: (piece.arrived, field.initiative[piece.side])).side]
        if all(piece.side in camp for piece in outside):
            walls, ladders = (Host(rules, pieces, [], at_sea=False) for pieces in (garrison, eager))
            yield city, (walls, ladders)


def _storms(field: Field, piece: Piece) -> bool:
    chosen, lay_there = piece.standing.assault, piece.hex in field.world.sieges and not piece.arrived
    wanted = lay_there and piece.standing.stance is Stance.AGGRESSIVE if chosen is None else chosen
    return wanted and not piece.fought


def grant_assault(field: Field, clash: Clash, walls: Host, ladders: Host) -> None:
    """The matrix is not looked up: the garrison has every advantage but the choice of the hour."""
    for account in clash.accounts.values():
        account.level = Level.CONTACT
    clash.holder = walls.side
    clash.reasons.append(f"The garrison of {walls.side} had shut itself in, and {ladders.side} assaulted the walls.")
    clash.grant = Grant(
        result=field.rules.combat.cornered_result,
        attacker=ladders.side,
        defender=walls.side,
        flank_march=(),
        ambush=(),
        terrain=(walls.side,),
        first_move=ladders.side,
        picks_time=ladders.side,
        column=None,
        fires_first=walls.side,
        defends_terrain=walls.side,
        dug_in=False,
        time=ladders.leader.standing.time,
        at_sea=False,
        holder=walls.side,
        assault=True,
    )
