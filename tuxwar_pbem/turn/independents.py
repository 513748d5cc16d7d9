"""Garrisons that no player runs."""

from collections.abc import Mapping

from tuxwar_pbem.game.news import Cause
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.orders.plan import Plan
from tuxwar_pbem.turn.field import Field


def with_independents(rules: Rules, plans: Mapping[str, Plan]) -> Mapping[str, Plan]:
    return {**plans, **dict.fromkeys(rules.independents, Plan())} if rules.independents else plans


def disperse(field: Field) -> None:
    """Independents that have been driven from their place go home to their farms."""
    for piece in field.pieces if field.rules.independents else ():
        if piece.side in field.rules.independents and piece.cv and piece.withdrew:
            field.reduce(piece, 0, Cause.DISPERSED)
