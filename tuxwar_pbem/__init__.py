"""A play-by-email umpire for wargames. The names in `__all__` are the public API; all else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

from tuxwar_pbem import moved
from tuxwar_pbem.version import __version__ as __version__

if TYPE_CHECKING:
    from tuxwar_pbem.engine.game import Game
    from tuxwar_pbem.errors import Refused
    from tuxwar_pbem.game.intel import Sighting
    from tuxwar_pbem.game.questions import Choice, Result, Tabletop, TurnSettings
    from tuxwar_pbem.game.units import Unit
    from tuxwar_pbem.game.view import View
    from tuxwar_pbem.reports.receipt import ReceiptLine

__all__ = ["Choice", "Game", "ReceiptLine", "Refused", "Result", "Sighting", "Tabletop", "TurnSettings", "Unit", "View"]

_HOMES = {
    "Game": "engine.game",
    "Refused": "errors",
    "Sighting": "game.intel",
    **dict.fromkeys(("Choice", "Result", "Tabletop", "TurnSettings"), "game.questions"),
    "Unit": "game.units",
    "View": "game.view",
    "ReceiptLine": "reports.receipt",
}

moved.install()

if not TYPE_CHECKING:
    # Each name is imported on first use, so that a command loads only what it needs.
    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
