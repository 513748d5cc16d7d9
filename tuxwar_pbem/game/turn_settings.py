"""What a campaign chooses about how its turns are played."""

from enum import StrEnum

from msgspec import Struct


class Battles(StrEnum):
    AUTOMATIC = "automatic"
    TABLETOP = "tabletop"


class Choices(StrEnum):
    STANDING_ORDERS = "standing-orders"
    ASK = "ask"


class TurnSettings(Struct, frozen=True):
    """The campaign's settings that bear on a turn."""

    battles: Battles = Battles.AUTOMATIC
    choices: Choices = Choices.STANDING_ORDERS
    tabletop_from: int = 0
    """Battles with less CV than this, both sides together, never pause."""
    last_turn: int | None = None

    def is_last(self, turn: int) -> bool:
        return self.last_turn is not None and turn >= self.last_turn
