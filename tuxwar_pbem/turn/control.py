"""Phase 5: who owns each city and resource centre."""

from collections.abc import Sequence

from msgspec.structs import replace

from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import ChangedHands
from tuxwar_pbem.turn.field import Field, Piece


def take_control(field: Field) -> None:
    world, fighting, troops = field.world, field.rules.fighting, field.rules.troops
    owners = world.owners.copy()
    guards: dict[Place, list[Piece]] = {}
    held: set[Place] = set()
    entered: set[Place] = set()
    for piece in field.pieces:
        if piece.hex in owners and piece.cv and piece.type in fighting:
            guards.setdefault(piece.hex, []).append(piece)
            if piece.type in troops:
                (held if piece.side == owners[piece.hex] else entered).add(piece.hex)
    for place, was in world.owners.items():
        kept = was and place not in entered and (place in held or not field.rules.sides[was].needs_garrisons)
        if not kept and place not in field.open and place not in world.sieges:
            owners[place] = _owner(field, was, guards.get(place, ()))
    hand_over(field, owners)


def lose_ungarrisoned(field: Field) -> None:
    """After the control phase nothing more is taken, but a place can still be lost with its garrison."""
    rules, owners = field.rules, dict(field.world.owners)
    guards = field.presence(rules.fighting)
    for place, owner in owners.items():
        if (
            owner
            and rules.sides[owner].needs_garrisons
            and owner not in guards.get(place, ())
            and place not in field.open
        ):
            owners[place] = _owner(field, owner, ())
    hand_over(field, owners)


def hand_over(field: Field, owners: dict[Place, str | None]) -> None:
    was = field.world.owners
    if owners != was:
        field.events += (ChangedHands(place, was[place], now) for place, now in owners.items() if now != was[place])
        field.world = replace(field.world, owners=owners)


def _owner(field: Field, owner: str | None, guards: Sequence[Piece]) -> str | None:
    rules, enemies = field.rules, field.world.enemies
    sides = {piece.side for piece in guards if piece.type in rules.troops}
    if len(sides) > 1 and any(sides & enemies[side] for side in sides):
        return owner if owner and rules.edition > 1 and sides & field.world.friends[owner] else None
    if owner and rules.sides[owner].needs_garrisons and all(piece.side != owner for piece in guards):
        owner = None
    takers = [side for side in sides if owner is None or owner in enemies[side]]
    if takers:
        arrived = {side: min(p.arrived for p in guards if p.side == side and p.type in rules.troops) for side in takers}
        return min(takers, key=lambda side: (arrived[side], field.initiative.get(side, 0), side))
    return owner or (rules.default_owner if rules.default_owner in enemies else None)
