"""Recognising an order's keys and its kind, whatever the spelling."""

from collections.abc import Callable

from tuxwar_pbem.game.words import fold, nearest, quoted, suggest
from tuxwar_pbem.orders import build, convert, deploy, diplomacy, force, merge, reinforce, repair
from tuxwar_pbem.orders.fields import Fields, unknown
from tuxwar_pbem.orders.plan import Work
from tuxwar_pbem.orders.sheet import Value, as_text

FORCE = "units"
WORK: dict[str, Callable[[Fields], Work]] = {
    **{module.KEYS[0]: module.check for module in (build, reinforce, merge, convert, repair, deploy)},
    **dict.fromkeys(diplomacy.WISHES, diplomacy.check),
}
KEYS: dict[str, tuple[str, ...]] = {
    **{module.KEYS[0]: module.KEYS for module in (build, reinforce, merge, convert, repair, deploy, force)},
    **{key: (key,) for key in diplomacy.WISHES},
}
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


def read(written: Value) -> tuple[str, dict[str, Value]]:
    """The kind of an order, and its values under their proper keys. An empty value counts as left out."""
    if not isinstance(written, dict):
        remedy = "Write keys and values, as in `{units: [ID], move: PLACE}`."
        raise unknown(f"{quoted(as_text(written))} is not an order.", remedy)
    values: dict[str, Value] = {}
    for word, value in written.items():
        key = _SPELLINGS.get(fold(word))
        if key is None:
            raise unknown(f"{quoted(word)} is not a key of any order.", _after_stray(word, value, written))
        if key in values:
            raise unknown(f"This order gives `{key}` twice.", "Keep one of them.")
        if value != "":
            values[key] = value
    kind = next((key for key in values if key in KEYS), None)
    if kind is None:
        needs = "`units:`" if values.keys() & set(force.KEYS) else "a key such as `units:` or `build:`"
        raise unknown("This order does not say what it is for.", f"Add {needs}, or join it to the order above.")
    for key in values:
        if key not in KEYS[kind]:
            remedy = "Start a new order with its own dash." if key in KEYS else f"It takes {', '.join(KEYS[kind])}."
            raise unknown(f"`{key}` does not belong in a `{kind}` order.", remedy)
    return kind, values


def _after_stray(word: str, value: Value, written: dict[str, Value]) -> str:
    kind = next((key for key in map(_SPELLINGS.get, map(fold, written)) if key in KEYS), None)
    return suggest(word, KEYS[kind] if kind else _ALL if nearest(word, _ALL) else KEYS) + (
        "" if value else " If it belongs to a list, put the list in [brackets]."
    )
