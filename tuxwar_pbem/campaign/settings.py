"""campaign.yaml: the umpire's settings."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from tuxwar_pbem.game.map import SideKey
from tuxwar_pbem.game.matrix import Count, Positive
from tuxwar_pbem.game.questions import Battles, Choices, Options
from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.reading.nodes import parse
from tuxwar_pbem.reading.text import decode
from tuxwar_pbem.reading.typed import Reader, Wrong, name_lookup, side_lookup

SETTINGS = "campaign.yaml"

Player = Annotated[str, Meta(title="player")]


class Settings(Struct, frozen=True, kw_only=True):
    format: Annotated[int, Meta(ge=1, le=1)] = 1
    name: Annotated[str, Meta(title="name")] | None = None
    players: dict[SideKey, tuple[Player, ...]] = {}
    battles: Battles = Battles.AUTOMATIC
    choices: Choices = Choices.STANDING_ORDERS
    tabletop_from: Count = 0
    last_turn: Positive | None = None

    @property
    def options(self) -> Options:
        return Options(self.battles, self.choices, self.tabletop_from, self.last_turn)


def address(text: str) -> str:
    if not re.fullmatch(r"[\w.+'=%-]+@[\w-]+(\.[\w-]+)*", text, re.ASCII):
        raise Wrong(f"{quoted(text)} is not a mail address.", "Write it as name@example.org.")
    return text


def read_settings(data: bytes, file: str, sides: Mapping[str, str]) -> Settings:
    """`sides` gives each side's name by its key."""
    reader = Reader({"side": partial(side_lookup, sides), "player": address, "name": name_lookup})
    root = parse(decode(data, file), file, Settings.__struct_fields__)
    settings: Settings = reader.record(root, Settings, "The settings file")
    reader.finish()
    return settings
