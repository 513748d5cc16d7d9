"""The stance and standing choices that go with a movement order."""

from functools import lru_cache
from itertools import product
from typing import Any

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.terms import Odds, Stance, Time
from tuxwar_pbem.game.units import AT_REST, Standing
from tuxwar_pbem.game.words import fold, quoted, whole_number, yes_or_no
from tuxwar_pbem.orders.conditions import walls
from tuxwar_pbem.orders.fields import Fields, read_each, unknown

KEYS = (
    "stance",
    "on_contact",
    "give_battle",
    "flank",
    "ambush",
    "time",
    "break_off",
    "fall_back",
    "shut_in",
    "assault",
)
COMMON = ("stance", "on_contact", "give_battle", "time")
_CHOICES = frozenset(KEYS) - {"stance"}

STANCES = {str(stance): stance for stance in Stance} | {
    "defense": Stance.DEFENSIVE,
    "defence": Stance.DEFENSIVE,
    "defend": Stance.DEFENSIVE,
    "scout": Stance.SCOUTING,
    "retreating": Stance.RETREAT,
}
_ALL_ODDS = tuple(Odds)
_ODDS = {str(odds): odds for odds in Odds} | {"equal": Odds.EVEN}
BARE = {stance: Standing(stance) for stance in Stance}
_SHARES = {"half": 50, "ahalf": 50, "third": 33, "athird": 33, "quarter": 25, "aquarter": 25}


def read(order: Fields, usual: Stance) -> Standing:
    given = order.values
    stance = _stance(order, "stance") if "stance" in given else usual
    if _CHOICES.isdisjoint(given):
        return BARE[stance]
    return Standing(
        stance,
        on_contact=_on_contact(order) if "on_contact" in given else {},
        give_battle=_give_battle(order) if "give_battle" in given else None,
        flank=tuple(sorted({unit.id for unit in order.units("flank")})) if "flank" in given else (),
        ambush=order.flag("ambush", default=True),
        time=_time(order) if "time" in given else AT_REST.time,
        break_off=_break_off(order) if "break_off" in given else None,
        fall_back=order.place("fall_back") if "fall_back" in given else None,
        shut_in=walls.choice(order, "shut_in") if "shut_in" in given else None,
        assault=walls.choice(order, "assault") if "assault" in given else None,
    )


def exactly(rules: Rules, given: dict[str, Any], usual: Stance) -> Standing | None:
    """As `read`, for an order with no choices but the `COMMON`, and only if they are spelt exactly."""
    cases, against = given.get("on_contact", {}), given.get("give_battle")
    if not isinstance(cases, dict) or not (against is None or isinstance(against, list)):
        return None
    listed = None if against is None else tuple(against)
    try:
        return _exactly(rules, given.get("stance", usual), given.get("time"), listed, *cases.items())
    except (KeyError, TypeError):  # A word is unknown, or is no word.
        return None


@lru_cache(maxsize=1 << 8)
def _exactly(
    rules: Rules, stance: str, time: str | None, against: tuple[str, ...] | None, *cases: tuple[str, str]
) -> Standing | None:
    turns, named = {_ODDS[odds]: STANCES[word] for odds, word in cases}, {_ODDS[word] for word in against or ()}
    if len(turns) < len(cases):
        return None
    return Standing(
        STANCES[stance],
        on_contact={odds: turns[odds] for odds in _ALL_ODDS if odds in turns},
        give_battle=None if against is None else tuple(odds for odds in _ALL_ODDS if odds in named),
        time=AT_REST.time if time is None else _times(rules)[time],
    )


def _stance(order: Fields, key: str) -> Stance:
    return order.word(order.text(key), "a stance", STANCES)


def _time(order: Fields) -> Time:
    return order.word(order.text("time"), "a time of day", _times(order.rules))


@lru_cache(maxsize=8)
def _times(rules: Rules) -> dict[str, Time]:
    return {str(time): time for time in Time if time in rules.combat.times}


def _on_contact(order: Fields) -> dict[Odds, Stance]:
    cases = order.values["on_contact"]
    if not isinstance(cases, dict):
        return dict.fromkeys(_ALL_ODDS, _stance(order, "on_contact"))
    each = Fields(cases, order.view, order.draft)
    typed: dict[Odds, str] = {}

    def read_odds(key: str) -> None:
        odds = order.word(key, "a kind of enemy", _ODDS)
        if typed.setdefault(odds, key) != key:
            raise unknown(
                f"In `on_contact`, {quoted(typed[odds])} and {quoted(key)} are the same.", "Keep one of them."
            )

    readers = (read_odds, lambda key: _stance(each, key))
    read_each(product(cases, readers), lambda pair: pair[1](pair[0]))
    return {odds: _stance(each, typed[odds]) for odds in _ALL_ODDS if odds in typed}


def _give_battle(order: Fields) -> tuple[Odds, ...]:
    if order.values["give_battle"] == []:
        return ()
    words = order.items("give_battle")
    always = {"always": True, "never": False}.get(fold(words[0]), yes_or_no(words[0]))
    if len(words) == 1 and always is not None:
        return _ALL_ODDS if always else ()
    what = "a kind of enemy" if len(words) > 1 else "yes, no or a kind of enemy"
    chosen = read_each((word for item in words for word in item.split()), lambda word: order.word(word, what, _ODDS))
    return tuple(odds for odds in _ALL_ODDS if odds in chosen)


def _break_off(order: Fields) -> int:
    text, most = order.text("break_off").strip(), order.rules.combat.break_off
    share = _percent(text)
    if share is None or not 0 < share <= 100:
        raise unknown(f"`break_off` cannot be {quoted(text)}.", f"Give a percentage from 1% to {most}%, such as 25%.")
    if share > most:
        order.warnings.append(f"No force stands more than {most}% losses, so this one breaks off at {most}%.")
    return min(share, most)


def _percent(text: str) -> int | None:
    top, slash, bottom = text.partition("/")
    if slash:
        over, under = whole_number(top), whole_number(bottom)
        return 100 * over // under if over and under else None
    whole, point, decimals = text.replace(",", ".").partition(".")
    if point and whole in ("", "0") and decimals.isascii() and decimals.isdigit():
        return int(decimals[:2].ljust(2, "0"))
    # A bare 1 could be one per cent or the whole force.
    return None if text == "1" else _SHARES.get(fold(text), whole_number(text.removesuffix("%")))
