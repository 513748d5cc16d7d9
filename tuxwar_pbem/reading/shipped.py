"""Finding the templates and scenarios that come with the program."""

from pathlib import Path

SCENARIOS = ("tux-war", "bronze-sea")
BASES = ("standard-rules",)
"""Files that scenarios extend, but that cannot be played by themselves."""


def shipped(*parts: str) -> Path:
    """A shipped file or folder. A wheel holds them inside the package; a checkout, beside it."""
    package = Path(__file__).resolve().parents[1]
    packed = package / "_shipped"
    return (packed if packed.is_dir() else package.parent).joinpath(*parts)
