"""Starting a scenario file for a designer to edit."""

import re
from pathlib import Path

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import fold, quoted, suggest
from tuxwar_pbem.reading.shipped import SCENARIOS, shipped

# A top-level key, with the comments and blank lines above it and the indented lines below.
_SECTION = re.compile(r"(?:^(?:#.*)?\n)*^(\w+):(.*)\n(?:\n*^[ ].*\n)*", re.MULTILINE)


def write_draft(file: Path, source: str | None) -> None:
    """Write the skeleton, or a copy of the shipped scenario `source`, to a file that is not there yet."""
    text = (
        shipped("templates", "design", "scenario.yaml").read_text(encoding="utf-8") if source is None else _copy(source)
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("x", encoding="utf-8") as out:
            out.write(text)
    except FileExistsError:
        raise Refused(f"{file} is there already, and was left alone. Choose another name.") from None


def _copy(source: str) -> str:
    name = next((known for known in SCENARIOS if fold(known) == fold(source)), None)
    if name is None:
        raise Refused(f"No shipped scenario is called {quoted(source)}. {suggest(source, SCENARIOS)}")
    return _in_full(name)


def _in_full(name: str) -> str:
    """A shipped file, followed by all that it inherits, so that every value is there to be edited."""
    text = shipped("campaigns", f"{name}.yaml").read_text(encoding="utf-8")
    own = {found[1]: found[2].strip() for found in _SECTION.finditer(text)}
    if "extends" not in own:
        return text
    # The parent's opening paragraph describes that file, not this one.
    parent = re.sub(r"\A(?:#.*\n)+\n", "", _in_full(own["extends"]))
    inherited = "".join(found[0] for found in _SECTION.finditer(parent) if found[1] not in own)
    text = re.sub(r"^extends:.*\n", "", text, flags=re.MULTILINE)
    return f"{text}\n# The rest is copied from {own['extends']}.\n\n{inherited.lstrip()}"
