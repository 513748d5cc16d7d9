"""Blocks' names: what will do as one, and which blocks some words may mean."""

import re
from collections.abc import Iterable

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.words import fold, printable, quoted

LONGEST_NAME = 60
_KEPT = ("all", "everything", "everyone", "yes", "no", "none")
"""Words that an order may have in place of a block."""


def names_of(name: str) -> list[str]:
    """What a block answers to: `I Corps (d'Erlon)` is also `I Corps` and `d'Erlon`."""
    parts = re.fullmatch(r"([^()]+)\(([^()]+)\)", name)
    return [each.strip() for each in (name, *(parts.groups() if parts else ())) if fold(each)]


def units_named(units: Iterable[Unit], text: str) -> list[Unit]:
    """A whole name goes before a part of one, and `the` may be added or left out."""
    named, word = [unit for unit in units if unit.name], fold(text)
    forms = {word, f"the{word}", word.removeprefix("the")}
    whole = [unit for unit in named if fold(unit.name) == word]
    return whole or [unit for unit in named if not forms.isdisjoint(map(fold, names_of(unit.name)))]


def unfit_name(rules: Rules, name: str, others: Iterable[Unit]) -> tuple[str, str] | None:
    """The problem and the remedy, if a name will not do beside the side's other blocks."""
    word = fold(name)
    if not word or len(name) > LONGEST_NAME or printable(name) != name or re.search(r"[\n\t]", name):
        return f"{quoted(name)} will not do as a name.", f"Use one line of at most {LONGEST_NAME} characters."
    if word in _KEPT or (word[-1].isdigit() and word.rstrip("0123456789").upper() in ("", *rules.units)):
        return f"The name {quoted(name)} could be taken for an id or for a word of an order.", "Choose another."
    if rules.map.find(name):
        return f"The name {quoted(name)} could be taken for the place.", "Add a word, such as Corps or Garrison."
    if taken := next((unit for unit in others if fold(unit.name) == word), None):
        return f"{taken.id} is called {quoted(taken.name)} already.", "Give each block a name of its own."
    return None
