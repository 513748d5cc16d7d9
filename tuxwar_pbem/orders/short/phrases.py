"""The phrases of which a sentence is made.

Each is a pattern and the keys that it sets. `a|b` is either word, `a?` may be left out, and `KEY=kind` reads a value.
"""

from typing import NamedTuple

from tuxwar_pbem.game.terms import Time
from tuxwar_pbem.orders.standing import STANCES

_STANCES = {
    **{word: stance.value for word, stance in STANCES.items() if word != "defend"},
    **{f"{stance.value}ly": stance.value for stance in STANCES.values() if stance.value.endswith(("ive", "ous"))},
    "scouts": "scouting",
    "retreats": "retreat",
}
THE_GUNS = "the guns"
_STORM = "assault|assaults|storm|storms"
_GO = "move|moves|march|marches|go|goes|advance|advances|rebase|rebases"

_OPENINGS: dict[str, dict[str, str]] = {
    "units=force": {},
    "move|march|send|advance|rebase|order units=force": {},
    "sail|ship units=force": {"by": "sea"},
    "fly units=force": {"by": "air"},
    "land units=force at|on move=route": {"by": "sea"},
    "retreat|withdraw units=force": {"stance": "retreat"},
    "hold|defend hold=force": {},
    "hold all|everything": {"hold": "all"},
    "all|everyone hold|holds": {"hold": "all"},
    "build|buy|raise a|an? new? build=type": {},
    "deploy|place a|an? deploy=type": {},
    "reinforce reinforce=force": {},
    "reinforce all|everything|everyone": {"reinforce": "all"},
    "add steps=number step|steps to reinforce=force": {},
    "merge merge=blocks": {},
    "convert convert=blocks": {},
    "repair the? bridge|canal? at|in? repair=place": {},
    "declare? war on|with war=side": {},
    "make|offer? peace with|to peace=side": {},
    "ally with? ally=side": {},
}
_CLAUSES: dict[str, dict[str, str]] = {
    f"{_GO}? to|into move=route": {},
    "-> move=route": {},
    "sail|sails to move=route": {"by": "sea"},
    "land|lands at|on move=route": {"by": "sea"},
    "fly|flies to move=route": {"by": "air"},
    "withdraw|withdraws to move=route": {"stance": "retreat"},
    "via|through via=places": {},
    "to? attack|attacks attack=place": {},
    f"to? {_STORM} attack=place": {"assault": "yes"},
    f"to? {_STORM} the walls of attack=place": {"assault": "yes"},
    f"to? {_STORM}": {"assault": "yes"},
    f"to? {_STORM} the walls": {"assault": "yes"},
    "to? besiege|besieges attack=place": {"assault": "no"},
    "to? lay|lays siege to attack=place": {"assault": "no"},
    "to? sally|sallies out|forth?": {"stance": "aggressive"},
    "shut|shuts itself|themselves? in": {"shut_in": "yes"},
    "shut|shuts|close|closes the gates": {"shut_in": "yes"},
    "behind|inside the walls": {"shut_in": "yes"},
    "outside the walls": {"shut_in": "no"},
    "to? support|supports|supporting support=place": {},
    f"{_GO}? to the? guns": {"support": THE_GUNS},
    f"{_GO}? to the? guns at|in|of support=place": {},
    "strike|strikes|bomb|bombs|bombard|bombards support=place": {},
    "to? recon|recons|recce|reconnoitre|reconnoiter over|of? recon=place": {},
    "demolish|demolishes the? bridge|canal? at|in? demolish=place": {},
    "demolish|demolishes the? bridge|canal?": {"demolish": "yes"},
    "to? hold|holds|stay|stays|defend|defends position?": {"hold": "yes"},
    "to? hold|holds|defend|defends at=place": {"hold": "yes"},
    "with|using units=force": {},
    "at|in at=place": {},
    "from from=place": {},
    **{f"by {way}": {"by": way} for way in ("road", "sea", "land", "air")},
    "by ship": {"by": "sea"},
    **{f"in? {word} stance?": {"stance": stance} for word, stance in _STANCES.items()},
    **{f"stance {word}": {"stance": stance} for word, stance in _STANCES.items()},
    **{f"at|by? {time.value}": {"time": time.value} for time in Time},
    "with|at|of? cv cv=number": {},
    "by|with? steps=number step|steps": {},
    "by steps=number": {},
    "to cv? to=number": {},
    "to|by? max|maximum|full|fully strength?": {"steps": "max"},
    # A bare number after a block is either of these, so it is refused with both.
    "steps=number": {},
    "to=number": {},
}


class WordRun(NamedTuple):
    words: frozenset[str]
    optional: bool
    key: str = ""
    kind: str = ""


class Phrase(NamedTuple):
    pieces: tuple[WordRun, ...]
    sets: dict[str, str]


def _piece(text: str) -> WordRun:
    key, _, kind = text.partition("=")
    if kind:
        return WordRun(frozenset(), optional=False, key=key, kind=kind)
    return WordRun(frozenset(text.removesuffix("?").split("|")), text.endswith("?"))


def _by_first_word(patterns: dict[str, dict[str, str]]) -> dict[str, list[Phrase]]:
    """Under "" are those that start with a value."""
    found: dict[str, list[Phrase]] = {"": []}
    for pattern, sets in patterns.items():
        phrase = Phrase(tuple(map(_piece, pattern.split())), sets)
        for piece in phrase.pieces:
            for word in piece.words or ("",):
                found.setdefault(word, []).append(phrase)
            if not piece.optional:
                break
    return found


OPENINGS = _by_first_word(_OPENINGS)
"""These stand only at the start."""
CLAUSES = _by_first_word(_CLAUSES)
"""These may come in any order."""
