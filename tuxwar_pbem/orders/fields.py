"""Reading the values in one order, however they were typed. What is ambiguous is refused, never guessed."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import TypeVar

from tuxwar_pbem.game.map import Map, Place
from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.staff.names import names_of, units_named
from tuxwar_pbem.game.units import Unit, id_order
from tuxwar_pbem.game.view import View
from tuxwar_pbem.game.words import fold, listed, nearest, quoted, side_named, suggest, whole_number, yes_or_no
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.refusal import Code, Mend, Refusal
from tuxwar_pbem.orders.sheet import Value, as_text
from tuxwar_pbem.orders.spelling import lists

S = TypeVar("S")
T = TypeVar("T")

MOST_TYPOS = 8
"""Told of one list, or of one order's keys."""

_TYPE_AND_CV = lazy(r"([^\W\d]+) ?- ?([0-9]{1,3})")
_ID = lazy(r"([^\W\d_]+)[ _#]?0*([0-9]{1,6})")
_RUN_OF_IDS = lazy(r"[^\W\d_]+[ _#]?[0-9]+(?: +[^\W\d_]+[ _#]?[0-9]+)+")
_ENGAGED = attrgetter("engaged")
_OF_ANY_COMMAND = ("reinforce", "join")
"""The keys that may name a teammate's block."""
_ONE_ORDER_EACH = ("build", "deploy", "reinforce", "convert", "repair", "war", "peace", "ally")


def unknown(problem: str, remedy: str, *mends: Mend) -> Refusal:
    return Refusal(Code.UNKNOWN, problem, remedy, mends=mends)


def read_each(items: Iterable[S], read: Callable[[S], T]) -> list[T]:
    """Read every item, and refuse all the typos together."""
    found: list[T] = []
    typos: list[Refusal] = []
    for item in items:
        try:
            found.append(read(item))
        except Refusal as refusal:
            typos.append(refusal)
            if len(typos) == MOST_TYPOS:
                break
    if typos:
        text = " ".join(dict.fromkeys(map(str, typos)))
        if all(typo.code is Code.LIMIT for typo in typos):
            raise Refusal(Code.LIMIT, text, "", typos[0].rule)
        raise unknown(text, "")
    return found


def _refuse_river(board: Map, text: str) -> None:
    """A river's name, written for a place, is answered with where its bridges are."""
    for name, pairs in board.rivers.items():
        if fold(text).removeprefix("the").removeprefix("river") == fold(name).removeprefix("the").removeprefix("river"):
            spans = [f"between {listed(map(board.label, pair))}" for pair in pairs if pair in board.bridges]
            where = "; ".join(spans[:12]) + (f"; and at {len(spans) - 12} more" if spans[12:] else "")
            remedy = f"It is bridged {where}. Name the {board.noun} at either end of a bridge."
            raise unknown(f"{quoted(text)} is a river, not a {board.noun}.", remedy if spans else "It has no bridge.")


@lru_cache(maxsize=8)
def _types_by_word(rules: Rules) -> dict[str, str]:
    """A word that could mean two types means the first."""
    return {
        word: code
        for code, kind in reversed(rules.units.items())
        for word in (fold(code), fold(kind.name), fold(kind.name) + "s", fold(kind.name).replace("our", "or"))
    }


class Fields:
    """One order's values by key, with the View and the Draft that give them meaning."""

    def __init__(self, values: dict[str, Value], view: View, draft: Draft) -> None:
        self.values = values
        self.view = view
        self.draft = draft
        self.rules = view.rules
        self.warnings: list[str] = []
        self._foreign: Place | None = None
        """The first foreign place that was named."""

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def text(self, key: str) -> str:
        value = self.values.get(key)
        if isinstance(value, str):
            return value
        if value is None:
            raise unknown(f"This order needs `{key}`.", f"Add `{key}:` and its value.")
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
        if not isinstance(value, str):
            remedy = "Write one order for each." if key in _ONE_ORDER_EACH else "Give just one."
            raise unknown(f"`{key}` takes one value, not {quoted(as_text(value))}.", remedy)
        return value

    def items(self, key: str) -> list[str]:
        """A list, with or without its brackets."""
        value = self.values[key]
        written: list[str] = []
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, str):
                raise unknown(f"`{key}` takes a plain list, not {quoted(as_text(value))}.", "Write it as [A, B].")
            written.append(item)
        known = self.draft.all_units
        names = [item for item in written if units_named(known.values(), item)]
        found = lists.split(written, self.rules.map, {*known, *names} if names else known)
        if not found:
            raise unknown(f"`{key}` is empty.", "Fill it in.")
        return found

    def is_an_id(self, key: str) -> bool:
        """Whether a value is exactly the id of a block that the seat can order."""
        value = self.values.get(key)
        return isinstance(value, str) and value in self.draft.units

    def exactly(self, key: str, known: Container[str]) -> list[str]:
        """A list's items, if each is written just as it is `known`. Then nothing need be cut up or searched for."""
        value, found = self.values[key], []
        for item in value if isinstance(value, list) else (value,):
            if not isinstance(item, str) or item not in known:
                return []
            found.append(item)
        return found

    def number(self, key: str, default: int) -> int:
        if key not in self.values:
            return default
        number = whole_number(self.text(key))
        if number is None:
            raise unknown(f"`{key}` must be a whole number, not {quoted(self.text(key))}.", "Write it in figures.")
        return number

    def flag(self, key: str, default: bool) -> bool:
        if key not in self.values:
            return default
        answer = yes_or_no(self.text(key))
        if answer is None:
            raise unknown(f"`{key}` cannot be {quoted(self.text(key))}.", "Write yes or no.")
        return answer

    def word(self, text: str, what: str, meanings: Mapping[str, T]) -> T:
        """One of a closed set of words. `meanings` is keyed by folded spelling."""
        if (meaning := meanings.get(fold(text))) is None:
            choices = dict.fromkeys(map(str, meanings.values()))
            raise unknown(f"{quoted(text)} is not {what}.", suggest(text, choices))
        return meaning

    def side(self, key: str) -> str:
        text = self.text(key)
        side = side_named({side: each.name for side, each in self.rules.sides.items()}, text)
        if side is None:
            others = self.view.world.relations.get(self.view.side, ())
            raise unknown(f"There is no side called {quoted(text)}.", suggest(text, others))
        return side

    def unit_type(self, key: str) -> tuple[str, int | None]:
        """A type by its code or name, and the CV if it was written as IN-3."""
        text = self.text(key)
        both = _TYPE_AND_CV.fullmatch(text)
        word = fold(both[1] if both else text)
        if code := _types_by_word(self.rules).get(word):
            return code, int(both[2]) if both else None
        raise unknown(f"There is no unit type {quoted(text)}.", suggest(text, self.rules.sides[self.view.side].mix))

    def place(self, key: str) -> Place:
        value, board = self.values.get(key), self.rules.map
        if isinstance(value, str) and value in board.ground and value not in board.closed:
            return value
        return self._place(self.text(key))

    def places(self, key: str) -> list[Place]:
        if places := self.exactly(key, self.rules.map.ground):
            return places if self.rules.map.closed.isdisjoint(places) else list(map(self._place, places))
        hexed = self.rules.map.hexed
        runs = (item.split() if hexed and item.replace(" ", "").isdigit() else [item] for item in self.items(key))
        return read_each((item for run in runs for item in run), self._place)

    def _place(self, text: str) -> Place:
        board = self.rules.map
        place = board.find(text)
        if place is None:
            _refuse_river(board, text)
            if board.hexed and fold(text).isdigit():
                first, last = min(board.ground), max(board.ground)
                raise unknown(
                    f"There is no hex {quoted(text)}.",
                    f"Hexes run from {first} to {last}: column then row, with no gap.",
                )
            raise unknown(
                f"There is no place called {quoted(text)}.", suggest(text, board.places or board.names.values())
            )
        if place in board.closed:
            self._foreign = self._foreign or place
        return place

    def refuse_foreign(self) -> None:
        """Call once every name is read, since an unknown name is the first thing to report."""
        if self._foreign:
            board = self.rules.map
            problem = f"{board.label(self._foreign)} is foreign."
            raise Refusal(Code.FOREIGN, problem, f"Choose a {board.noun} that is not.")

    def unit(self, key: str) -> Unit:
        value = self.values.get(key)
        if isinstance(value, str) and (unit := self.draft.units.get(value)) and not unit.engaged:
            return unit
        return self._free([self._unit(self.text(key), anyones=key in _OF_ANY_COMMAND)])[0]

    def units(self, key: str, *, by_place: bool = False) -> list[Unit]:
        """Units by id and, where `by_place` allows, all the ground units at a place."""
        if ids := self.exactly(key, self.draft.units):
            return self._free(list(map(self.draft.units.__getitem__, ids)))
        named = read_each(
            self.items(key), lambda item: self._units(item, by_place=by_place, anyones=key in _OF_ANY_COMMAND)
        )
        return self._free([unit for units in named for unit in units])

    def _free(self, units: list[Unit]) -> list[Unit]:
        if engaged := list(filter(_ENGAGED, units)):
            ids = {unit.id for unit in engaged}
            battles = [b for b in self.view.battles if any(unit.id in ids for unit in (*b.units, *b.baggage))]
            where = listed(self.rules.map.label(battle.hex) for battle in battles) or self.rules.map.label(
                engaged[0].hex
            )
            who = f"{listed(unit.label for unit in engaged[:12])} {'are' if engaged[1:] else 'is'}"
            remedy = "Wait for its result. Other blocks may march in to join it."
            rule = "Open battles: a block in one takes no orders until it is settled."
            raise Refusal(Code.CONFLICT, f"{who} engaged in the open battle at {where}.", remedy, rule)
        return units

    def _units(self, item: str, *, by_place: bool, anyones: bool) -> list[Unit]:
        if item in self.draft.units:
            return [self.draft.units[item]]
        if by_place and self.rules.map.find(item) and fold(item) not in map(fold, self.draft.all_units):
            return self._ground_units(self._place(item), self._nameable(anyones=anyones))
        if _RUN_OF_IDS.fullmatch(item) and not units_named(self.draft.all_units.values(), item):
            return read_each((each[0] for each in _ID.finditer(item)), lambda each: self._unit(each, anyones=anyones))
        return [self._unit(item, self.rules.map.names.values() if by_place else (), anyones=anyones)]

    def _nameable(self, *, anyones: bool) -> Mapping[str, Unit]:
        draft = self.draft
        return draft.all_units if anyones else draft.units | draft.engaged if draft.engaged else draft.units

    def _ground_units(self, place: Place, units: Mapping[str, Unit]) -> list[Unit]:
        here = [unit for unit in units.values() if unit.hex == place]
        ground = [unit for unit in here if self.rules.arm[unit.type] == "ground"]
        if not ground and place not in self.rules.map.closed:
            remedy = f"Name {self._ids(here)} by id." if here else "Name a place where you have some, or give ids."
            raise unknown(f"You have no ground units at {self.rules.map.label(place)}.", remedy)
        return [unit for unit in ground if not unit.engaged] or ground

    def _unit(self, text: str, places: Iterable[str] = (), *, anyones: bool = False) -> Unit:
        units = self._nameable(anyones=anyones)
        if text in units:
            return units[text]
        if text not in self.draft.others and (
            named := units_named(units.values(), text) or units_named(self.draft.others.values(), text)
        ):
            if named[1:]:
                raise unknown(
                    f"{quoted(text)} could be {listed((unit.label for unit in named[:12]), 'or')}.", "Use its id."
                )
            text = named[0].id
        if both := _TYPE_AND_CV.fullmatch(text):
            kin = [unit for unit in units.values() if fold(unit.type) == fold(both[1])]
            such = [unit for unit in kin if unit.cv == int(both[2])] or kin
            remedy = f"Use an id: {self._ids(such)}." if such else "Use an id from your report."
            raise unknown(f"{quoted(text)} is a type and a CV, not a block's id.", remedy)
        parts = _ID.fullmatch(text.strip())
        wanted = fold(parts[1] + parts[2] if parts else text)
        for unit in units.values():
            if fold(unit.id) == wanted:
                return unit
        for unit in self.draft.others.values():
            if fold(unit.id) == wanted:
                holder = self.rules.seat_name(unit.command)
                rule = "Commands: each gives orders only to its own blocks."
                raise Refusal(Code.LIMIT, f"{unit.label} is under {holder}.", "Only that command can order it.", rule)
        for unit_id, fate in self.draft.gone.items():
            if fold(unit_id) == wanted:
                raise unknown(f"{unit_id} is {fate} on this sheet.", "Take it out of this order.")
        self._refuse_general(text)
        code = fold(parts[1] if parts else text)
        if kin := [
            unit for unit in units.values() if code in (fold(unit.type), fold(self.rules.units[unit.type].name))
        ]:
            raise unknown(f"You have no unit {quoted(text)}.", f"Did you mean {self._ids(kin)}?")
        near = (
            []
            if code.upper() in self.rules.units
            else nearest(text, [*units, *places, *(name for unit in units.values() for name in names_of(unit.name))])
        )
        remedy = f"Did you mean {listed(near, 'or')}?" if near else "Use an id from the forces in your report."
        raise unknown(f"You have no unit {quoted(text)}.", remedy)

    def _refuse_general(self, text: str) -> None:
        own = self.view.general
        if own and own.unit and side_named({own.seat: own.name}, text):
            remedy = f"Name his block, {own.unit}, and any others that are to go with it."
            raise unknown(f"{own.name} is a general, and goes wherever his block does.", remedy)

    def _ids(self, units: Iterable[Unit]) -> str:
        name = self.rules.map.name
        return listed((f"{unit.id} (at {name(unit.hex)})" for unit in sorted(units, key=id_order)[:12]), "or")
