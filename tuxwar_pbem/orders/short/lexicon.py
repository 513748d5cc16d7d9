"""The words of a sentence, and the names that it may hold."""

import re
from functools import cache

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import fold

WORD = lazy(r"-*>|[,;&+?/→]|(?:(?!-+>)[^\s,;&+?/→>])+")
SIGNS = {"→": "->", ">": "->", "-->": "->", "&": "and", "+": "and", ";": ","}


class Lexicon:
    """The names in one seat's game."""

    def __init__(self, view: View) -> None:
        rules = view.rules
        self.view, self.board = view, rules.map
        self.ids = {fold(unit.id) for unit in view.units}
        self.named = [unit for unit in view.units if unit.name]
        self.codes = {fold(code) for code in rules.units}
        self.types = {
            form: code
            for code, kind in rules.units.items()
            for form in (fold(kind.name), fold(kind.name) + "s", fold(kind.name).replace("our", "or"), fold(code))
        }
        self.sides = {side: each.name for side, each in rules.sides.items()}
        names = [*rules.map.names.values(), *self.sides.values(), *(kind.name for kind in rules.units.values())]
        names += [f"the {unit.name}" for unit in self.named]
        spelt = [WORD.findall(name) for name in rules.map.places]
        self.longest = 1 + max(
            map(len, [*spelt, *(re.findall(r"\w+|[,&]", name) for name in [*names, *rules.map.places])])
        )
        self.breaks = {"?", "/", "->"} - {SIGNS.get(word, word) for name in spelt for word in name}
        """The signs that no name runs across."""
        self.edges = {word for name in spelt for word in (name[0], name[-1])}
        """The words and signs that a place's name begins or ends with."""
        self.find = cache(rules.map.find)
