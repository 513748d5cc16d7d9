"""After the fighting: sieges begin, go on or end, and garrisons hunger or give up."""

from msgspec.structs import replace

from tuxwar_pbem.game.map import Place, segment
from tuxwar_pbem.game.news import Cause, Siege, SiegeStage
from tuxwar_pbem.game.terms import Stance
from tuxwar_pbem.game.units import AT_REST
from tuxwar_pbem.turn.field import Field, Piece
from tuxwar_pbem.turn.hunger import go_hungry
from tuxwar_pbem.turn.overrun import overrun
from tuxwar_pbem.turn.sieges.gates import besiegers


def press_sieges(field: Field) -> None:
    """A city whose garrison is gone passes to its besiegers in the control phase, which follows."""
    if not (cities := sorted(field.world.sieges.keys() | field.shut)):
        return
    sieges, stacks = dict(field.world.sieges), field.stacks()
    for city in cities:
        turns, stack = sieges.pop(city, 0), stacks.get(city, [])
        garrison, foes = _within(field, city, stack), besiegers(field, city, stack)
        for piece in stack:
            _stand_down(piece, inside=bool(foes) and piece in garrison and piece.type in field.rules.troops)
        if not foes:
            field.events += [Siege(city, SiegeStage.RAISED)] if turns else []
        elif not _manned(field, garrison):
            field.events += [Siege(city, SiegeStage.LOST, _sides(foes))] if turns else []
        elif city in field.open:
            sieges[city] = max(1, turns)  # Time stands still in a place whose battle waits for its result.
            field.events += [] if turns else [Siege(city, SiegeStage.HOLDS, _sides(foes), 1)]
        else:
            field.events.append(told := _endure(field, city, turns + 1, garrison, _sides(foes)))
            sieges |= {city: turns + 1} if told.stage is SiegeStage.HOLDS else {}
    field.world = replace(field.world, sieges=sieges)
    overrun(field, landing=True)


def _endure(field: Field, city: Place, turns: int, garrison: list[Piece], by: tuple[str, ...]) -> Siege:
    rules, name = field.rules, field.rules.map.name(city)
    assert rules.sieges
    needs = rules.sieges.gives_up_on(name, turns)
    die = field.roll(f"siege/{segment(city)}/surrender") if needs else None
    if needs and die and die >= needs:
        for piece in garrison:
            if piece.type in rules.troops:
                field.reduce(piece, 0, Cause.SURRENDER)
        return Siege(city, SiegeStage.SURRENDERED, by, turns, die)
    if rules.sieges.stores_left(name, turns) < 0:
        go_hungry(field, [piece for piece in garrison if piece.type not in rules.ships])
    return Siege(city, SiegeStage.HOLDS if _manned(field, garrison) else SiegeStage.STARVED, by, turns, die)


def _stand_down(piece: Piece, *, inside: bool) -> None:
    """An assault or a sally is for one turn, and a garrison that is shut in goes nowhere."""
    if inside:
        piece.route = None
    if piece.standing.assault or (piece.standing.stance is Stance.AGGRESSIVE and not piece.route):
        piece.standing = replace(piece.standing, assault=None) if piece.route else AT_REST


def lift_idle(field: Field) -> None:
    """End the sieges that hunger, a treaty or the umpire has left with no besieger, no garrison or no walls."""
    if sieges := field.world.sieges:
        stacks = field.stacks()
        going_on = {
            city: turns
            for city, turns in sieges.items()
            if city in field.rules.walls
            and besiegers(field, city, stack := stacks.get(city, []))
            and _manned(field, _within(field, city, stack))
        }
        field.events += (Siege(city, SiegeStage.RAISED) for city in sieges if city not in going_on)
        field.world = replace(field.world, sieges=going_on)


def _within(field: Field, city: Place, stack: list[Piece]) -> list[Piece]:
    friends = field.world.friends.get(field.world.owners[city] or "", ())
    return [piece for piece in stack if piece.side in friends]


def _manned(field: Field, garrison: list[Piece]) -> bool:
    return any(piece.cv and piece.type in field.rules.troops for piece in garrison)


def _sides(pieces: list[Piece]) -> tuple[str, ...]:
    return tuple(sorted({piece.side for piece in pieces}))
