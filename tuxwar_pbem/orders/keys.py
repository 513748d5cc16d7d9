"""Recognising an order's keys and its kind, whatever the spelling."""

from collections.abc import Callable, Container, Iterator
from functools import lru_cache

from msgspec import Struct

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.words import fold, listed, nearest, quoted, suggest
from tuxwar_pbem.orders import build, convert, deploy, diplomacy, force, merge, reinforce, repair
from tuxwar_pbem.orders.commands import escort, give, naming
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import MOST_TYPOS, Fields, unknown
from tuxwar_pbem.orders.plan import Work
from tuxwar_pbem.orders.sheet import Option, Value, as_text

FORCE = "units"
SHORT = ("attack", "hold")
"""The keys that start a short order for forces."""
STAFF = {module.KEYS[0]: module.KEYS for module in (give, escort, naming)}
"""The orders of names and commands. Few campaigns use them, so no advice lists them."""
_OF_A_NEW_BLOCK = ("name", "for")
WORK: dict[str, Callable[[Fields], Work]] = {
    **{module.KEYS[0]: module.check for module in (build, reinforce, merge, convert, repair, deploy)},
    **dict.fromkeys(diplomacy.WISHES, diplomacy.check),
    **{module.KEYS[0]: module.check for module in (give, escort, naming)},
}
KEYS: dict[str, tuple[str, ...]] = {
    **{module.KEYS[0]: module.KEYS for module in (build, reinforce, merge, convert, repair, deploy, force)},
    **{key: (key,) for key in diplomacy.WISHES},
}
CANDIDATES: tuple[Callable[[Draft], Iterator[Option]], ...] = tuple(
    module.candidates
    for module in (deploy, convert, merge, build, reinforce, repair, diplomacy, force, give, escort, naming)
)
"""For each kind, the orders that might be legal. The first key of each names its kind."""
_ALL = tuple(dict.fromkeys(key for keys in KEYS.values() for key in keys))
_SPELLINGS = {form: key for key in _ALL for form in (fold(key), fold(key) + "s", fold(key).removesuffix("s"))} | {
    "force": FORCE,
    "moveto": "move",
    "to": "move",
    "in": "at",
    "flankmarch": "flank",
    "recce": "recon",
    "reconnaissance": "recon",
    "timeofday": "time",
    "alliance": "ally",
}
_KEY = lazy(r"`([a-z_]+)(?=[`:])")
_OF_THE_SHEET = ("final", "resign", "draw", "press", "news")


class Keys(Struct, gc=False):
    """An order's keys, as far as they can be made out."""

    kind: str | None
    values: dict[str, Value]
    """Under their proper keys; a misspelt key's value is under the key that it most resembles."""
    typed: dict[str, str]
    """How each proper key was spelt."""
    faults: list[str]
    misplaced: list[str]
    """The keys that belong to another kind of order."""

    def sound_kind(self) -> str:
        """The order's kind, if nothing is wrong with its keys."""
        if self.kind is None or self.faults or self.misplaced:
            raise unknown(" ".join(self.faults) or "This order has a key of another kind of order.", "")
        return self.kind

    def respell(self, text: str) -> str:
        """Put each `key` of a message as the player typed it."""
        return _KEY.sub(lambda key: "`" + quoted(self.typed.get(key[1], key[1]))[1:-1], text)


def proper(word: str) -> str | None:
    """The key that a word spells."""
    return _SPELLINGS.get(fold(word))


def judge(kind: str, order: Fields, ordered: Container[str]) -> Work | force.Force:
    """`ordered` holds the units that an earlier line has given an order."""
    return force.check(order, ordered) if kind == FORCE else WORK[kind](order)


def read(written: Value) -> tuple[str, dict[str, Value]]:
    """The kind of an order, and its values under their proper keys. An empty value counts as left out."""
    found = make_out(written)
    return found.sound_kind(), found.values


def proper_kind(written: Value) -> str | None:
    """The kind of an order that has all of its keys right and filled in, as most do."""
    return _kind_with(*written) if isinstance(written, dict) and "" not in written.values() else None


def spelt_properly(written: Value) -> Keys | None:
    """As `make_out`, but only for an order that has a `proper_kind`."""
    if isinstance(written, dict) and (kind := proper_kind(written)):
        return Keys(kind, written.copy(), {key: key for key in written}, [], [])
    return None


@lru_cache(maxsize=1 << 10)
def _kind_with(*words: str) -> str | None:
    kind = next((word for word in words if word in KEYS), None)
    return kind if kind and all(word in KEYS[kind] for word in words) else None


def make_out(written: Value, *, staff: bool = True) -> Keys:
    """Without `staff`, the keys of names and commands are unknown, as they were to format 1."""
    if not isinstance(written, dict):
        fault = (
            f"{quoted(as_text(written))} is not an order. Write keys and values, as in `{{units: [ID], move: PLACE}}`."
        )
        return Keys(None, {}, {}, [fault], [])
    found, strays = Keys(None, {}, {}, [], []), []
    for word, value in written.items():
        key = proper(word)
        if key is None:
            strays.append(word)
        elif key in found.values:
            found.faults.append(f"This order gives `{key}` twice: {quoted(word)} means the same. Keep one of them.")
        else:
            found.typed[key] = word
            if value != "":
                found.values[key] = value
    found.kind = next((key for key in found.values if key in KEYS), None)
    if staff and strays:
        if found.kind is None and (verb := next((fold(word) for word in strays if fold(word) in STAFF), None)):
            return _staff_order(verb, written)
        for word in [word for word in strays if found.kind in ("build", "deploy") and fold(word) in _OF_A_NEW_BLOCK]:
            strays.remove(word)
            found.typed[fold(word)] = word
            found.values |= {fold(word): written[word]} if written[word] != "" else {}
    for word in strays[:MOST_TYPOS]:
        _stray(found, word, written[word])
    if found.kind:
        found.misplaced = [key for key in found.values if key not in (*KEYS[found.kind], *_OF_A_NEW_BLOCK)]
    elif not strays:
        found.faults.append(_aimless(found))
    return found


def _staff_order(kind: str, written: dict[str, Value]) -> Keys:
    found = Keys(kind, {}, {}, [], [])
    for word, value in written.items():
        if fold(word) not in STAFF[kind] or fold(word) in found.typed:
            found.faults.append(f"{quoted(word)} does not belong in a `{kind}` order. It takes {listed(STAFF[kind])}.")
        else:
            found.typed[fold(word)] = word
            found.values |= {fold(word): value} if value != "" else {}
    return found


def _stray(found: Keys, word: str, value: Value) -> None:
    """Say what an unknown key may have been meant for, and take it so, in order that its value is read too."""
    if fold(word) in _OF_THE_SHEET:
        found.faults.append(f"{quoted(word)} is no order. Put it on a line of its own, above `orders:`.")
        return
    if (verbs := nearest(word, (*SHORT, "special", *_ALL))) and verbs[0] not in _ALL and fold(word) != verbs[0]:
        found.faults.append(f"{quoted(word)} is not a key of any order. Did you mean {verbs[0]}?")
        return
    choices = KEYS[found.kind] if found.kind else _ALL if nearest(word, _ALL) else KEYS
    free = [key for key in choices if key not in found.values]
    remedy = suggest(word, free) if free else "Leave it out."
    listing = "" if value else " If it belongs to a list, put the list in [brackets]."
    found.faults.append(f"{quoted(word)} is not a key of any order. {remedy}{listing}")
    if value and (near := nearest(word, free)):
        found.values[near[0]], found.typed[near[0]] = value, word
        found.kind = found.kind or (near[0] if near[0] in KEYS else None)


def _aimless(found: Keys) -> str:
    if blank := next((key for key in found.typed if key in KEYS), None):
        return f"`{blank}` has nothing after it. Fill it in."
    kinds = [f"`{kind}:`" for kind, keys in KEYS.items() if found.values and found.values.keys() <= set(keys)]
    needs = listed(kinds, "or") or "a key such as `units:` or `build:`"
    return f"This order does not say what it is for. Add {needs}, or join it to the order above."
