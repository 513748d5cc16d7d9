"""Aircraft and ships that come to a fight: support, interception and air strikes."""

from collections.abc import Iterable, Sequence

from tuxwar_pbem.game import intel
from tuxwar_pbem.game.map import Place
from tuxwar_pbem.game.news import INTERCEPT, SUPPORT, Cause, Hindrance
from tuxwar_pbem.game.terms import Level
from tuxwar_pbem.game.units import by_strength
from tuxwar_pbem.truth.events import Strike
from tuxwar_pbem.turn.field import Field, Lesson, Piece
from tuxwar_pbem.turn.fire import Army, Firefight, has_cover, hinder, muster
from tuxwar_pbem.turn.hosts import Clash


def intercept(field: Field, battles: Sequence[Clash]) -> None:
    """Send each fighter with no order to the nearest battle of its side, or enemy strike on it."""
    rules, interceptors = field.rules, field.rules.interceptors
    idle = [
        p
        for p in field.pieces
        if p.type in interceptors and p.cv and not (p.force or p.aloft or p.withdrew or p.engaged)
    ]
    if not idle:
        return
    fought_over = {(clash.hex, side) for clash in battles for side in clash.sides}
    calls = set(fought_over)
    if missions := [key for key in _missions(field) if key not in fought_over]:
        stacks = field.stacks({place for place, _ in missions})
        calls.update((place, p.side) for place, side in missions for p in _targets(field, stacks.get(place, ()), side))
    for piece in idle:
        reach = rules.map.within[piece.hex, rules.units[piece.type].intercepts]
        near = [(steps, place) for place, steps in reach.items() if (place, piece.side) in calls]
        if near and not piece.fought and min(near)[1] != piece.hex:
            piece.task, piece.target, piece.aloft = INTERCEPT, min(near)[1], True


def supporters(field: Field, battles: Sequence[Clash]) -> dict[Place, list[Piece]]:
    """Who can come to each battle. Ships must be beside it, and have no battle or withdrawal of their own."""
    found: dict[Place, list[Piece]] = {}
    for piece in field.pieces:
        if not piece.target or piece.task not in (SUPPORT, INTERCEPT):
            continue
        if (why := _kept_away(field, piece, battles)) is None:
            found.setdefault(piece.target, []).append(piece)
        elif piece.hindrance is None and any(each.hex == piece.target and piece.side in each.sides for each in battles):
            piece.hindrance = why
    return found


def _kept_away(field: Field, piece: Piece, battles: Sequence[Clash]) -> Hindrance | None:
    if piece.fought or (not piece.aloft and _engaged(piece, battles)):
        return Hindrance.OWN_BATTLE
    if not piece.cv:
        return Hindrance.DESTROYED
    if piece.aloft:
        return None
    if piece.withdrew:
        return Hindrance.WITHDREW
    return None if piece.target in field.rules.map.beside[piece.hex] else Hindrance.NOT_BESIDE


def _engaged(piece: Piece, battles: Sequence[Clash]) -> bool:
    here = (clash for clash in battles if clash.hex == piece.hex)
    return any(piece in account.host.pieces for clash in here for account in clash.accounts.values())


def strike(field: Field, battles: Iterable[Clash]) -> None:
    """Aircraft that support a hex with enemy units, and no battle of their side, exchange one round with them."""
    missions = _missions(field)
    for clash in battles if missions else ():
        for side in clash.sides:
            missions.pop((clash.hex, side), None)
    if not missions:
        return
    stacks, cover = field.stacks({place for place, _ in missions}), supporters(field, ())
    for place, side in sorted(missions, key=lambda key: (key[0], field.initiative[key[1]])):
        # Those who have just fallen back from a battle were not there when the aircraft came.
        present = [piece for piece in stacks.get(place, ()) if not (piece.fought and piece.withdrew)]
        targets = _targets(field, present, side)
        if not targets or not (planes := muster(field.rules, place, missions[place, side])):
            hinder(missions[place, side], place, Hindrance.NO_TARGET)
            continue
        enemy = min({piece.side for piece in targets}, key=field.initiative.__getitem__)
        busy = missions.get((place, enemy), []) if _targets(field, present, enemy) else []
        escort = [p for p in cover.get(place, ()) if p.side == enemy and p.aloft and p not in busy and not p.fought]
        _exchange(field, place, planes, [piece for piece in targets if piece.side == enemy], escort)


def _missions(field: Field) -> dict[tuple[Place, str], list[Piece]]:
    missions: dict[tuple[Place, str], list[Piece]] = {}
    for piece in field.pieces:
        if (
            piece.aloft
            and piece.task is SUPPORT
            and piece.target
            and not piece.fought
            and piece.target not in field.open
        ):
            missions.setdefault((piece.target, piece.side), []).append(piece)
    return missions


def _targets(field: Field, stack: Iterable[Piece], side: str) -> list[Piece]:
    return [piece for piece in stack if piece.cv and piece.side in field.world.enemies[side]]


def _exchange(field: Field, place: Place, planes: list[Piece], targets: list[Piece], escort: list[Piece]) -> None:
    rules = field.rules
    raiders = Army(planes[0].side, planes, planes)
    raided = Army(
        targets[0].side, muster(rules, place, targets + escort), escort, double_defence=has_cover(rules, place)
    )
    told = {
        raiders.side: intel.describe(rules, place, field.turn, Level.LIMITED, [raided.side], targets),
        raided.side: intel.describe(rules, place, field.turn, Level.CONTACT, [raiders.side], planes),
    }
    field.lessons.append(Lesson(raiders.side, told[raiders.side], by_strength(rules, targets)))
    fire = Firefight(field, "strike", place, raided, raiders)
    fire.round(1, (), lambda: False)
    for army in (raiders, raided):
        field.events += army.losses(place, Cause.STRIKE)
        army.note_who_joined(place)
        for piece in army.roster:
            piece.fought |= piece.aloft
    fighters = (*raiders.fighters([raiders.side]), *raided.fighters([raided.side]))
    field.events.append(Strike(place, raiders.side, raided.side, fighters, tuple(fire.volleys), told))
