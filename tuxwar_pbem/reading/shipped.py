"""Finding the templates and scenarios that come with the program."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

SCENARIOS = ("tux-war", "bronze-sea", "hundred-days")
BASES = ("standard-rules",)
"""Files that scenarios extend, but that cannot be played by themselves."""

_FOLDER = ContextVar("folder", default="campaigns")


def shipped(*parts: str) -> Path:
    """A shipped file or folder. A wheel holds them inside the package; a checkout, beside it."""
    package = Path(__file__).resolve().parents[1]
    packed = package / "_shipped"
    return (packed if packed.is_dir() else package.parent).joinpath(*parts)


def shipped_scenario(name: str) -> Path:
    then = shipped(_FOLDER.get(), f"{name}.yaml")
    return then if then.exists() else shipped("campaigns", f"{name}.yaml")


@contextmanager
def first_edition() -> Iterator[None]:
    """Meanwhile, a shipped scenario's name stands for the file that release 0.1.0 had."""
    token = _FOLDER.set("campaigns/first-edition")
    try:
        yield
    finally:
        _FOLDER.reset(token)
