"""What a turn without supply costs a stack."""

from tuxwar_pbem.game.news import Cause
from tuxwar_pbem.game.terms import Duty
from tuxwar_pbem.game.units import strongest
from tuxwar_pbem.turn.field import Field, Piece


def go_hungry(field: Field, stack: list[Piece]) -> None:
    rules = field.rules
    hungry = [piece for piece in stack if piece.type in rules.fighting]
    stores = [piece for piece in stack if rules.units[piece.type].duty is Duty.SUPPLY]
    if hungry and stores:
        field.lose_step(strongest(rules, stores), Cause.FED_STACK)
    else:
        for piece in hungry:
            field.lose_step(piece, Cause.SUPPLY)
