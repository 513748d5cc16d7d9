"""An order written as a sentence. Every reading is found, and it stands only if there is just one."""

import re
from collections.abc import Callable, Iterator

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.staff.names import units_named
from tuxwar_pbem.game.words import fold, listed, nearest, quoted, side_named
from tuxwar_pbem.orders import keys
from tuxwar_pbem.orders.commands import spoken
from tuxwar_pbem.orders.draft import Draft
from tuxwar_pbem.orders.fields import Fields, read_each, unknown
from tuxwar_pbem.orders.refusal import Refusal
from tuxwar_pbem.orders.sheet import Value, as_text
from tuxwar_pbem.orders.short.lexicon import SIGNS, WORD, Lexicon
from tuxwar_pbem.orders.short.phrases import CLAUSES, OPENINGS, THE_GUNS, Phrase, WordRun

__all__ = ["MOST_WORDS", "Lexicon", "Reading", "read"]

MOST_WORDS = 100
_MOST_TRIES = 2_000

_BLOCK = lazy(r"([^\W\d_]+)[ _#-]?[0-9]{1,6}")
_NUMBERS = {word: str(number) for number, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_JOINS = (",", "and", "then")
_DOING = {"move", "attack", "hold", "support", "recon", "demolish", "stance", "assault", "shut_in"}
_TAKES = {
    **{kind: set(taken) for kind, taken in keys.KEYS.items() if kind != keys.FORCE},
    "reinforce": {*keys.KEYS["reinforce"], "to"},
    keys.FORCE: {*keys.KEYS[keys.FORCE], *keys.SHORT, "via", "at", "from"},
}
_OF_UNITS = (keys.FORCE, "hold", "reinforce")
_EXAMPLE = "`{units: [ID], move: PLACE}`"

Reading = dict[str, Value]
_Found = Iterator[tuple[int, Value]]


def read(text: str, lexicon: Lexicon) -> Reading:
    """The order that a sentence stands for, with its keys."""
    words = WORD.findall(text[: 60 * MOST_WORDS].strip().rstrip(".!"))
    if len(words) > MOST_WORDS or len(text) > 60 * MOST_WORDS:
        raise unknown(f"A sentence has at most {MOST_WORDS} words and commas.", f"Write keys, as in {_EXAMPLE}.")
    if of_staff := spoken.read(text, lexicon.view):
        return of_staff
    sentence = _Sentence(words, lexicon)
    whole = list({as_text(dict(sorted(each.items()))): each for each in sentence.readings()}.values())
    if sentence.tries > _MOST_TRIES:
        raise unknown("This sentence can be read in too many ways.", f"Write keys, as in {_EXAMPLE}.")
    if len(whole) > 1:
        choices = listed((f"`{as_text(each)}`" for each in whole[:4]), "or")
        raise unknown(f"{quoted(text)} has more than one meaning.", f"Write the one that you mean: {choices}.")
    if not whole:
        _Misspelt(words, lexicon).refuse_names()
        raise sentence.fault(text)
    return _at_walls(whole[0], lexicon)


def _at_walls(reading: Reading, lexicon: Lexicon) -> Reading:
    """To assault or besiege a place with no walls is just to attack it."""
    if "attack" in reading and lexicon.find(as_text(reading["attack"])) not in lexicon.view.rules.walls:
        return {key: value for key, value in reading.items() if key != "assault"}
    return reading


def _kind(reading: Reading) -> str:
    return next((key for key in reading if key in _TAKES), keys.FORCE)


def _finished(reading: Reading) -> Reading | None:
    """A reading as an order, if it says who is to do what."""
    if _kind(reading) != keys.FORCE:
        return reading
    order = dict(reading)
    if order.get("support") == THE_GUNS and "at" in [*order][[*order].index("support") :]:
        return None  # That is where the guns are, and not where the force stands.
    if keys.FORCE not in order and "from" in order:
        order[keys.FORCE] = order.pop("from")
    if isinstance(via := order.pop("via", None), list):
        if "move" not in order and "attack" not in order:
            return None
        last = order.get("move", [])
        order["move"] = [*via, *(last if isinstance(last, list) else [last])]
    somebody = keys.FORCE in order or order.get("hold", "yes") != "yes"
    return order if somebody and not _DOING.isdisjoint(order) else None


class _Sentence:
    def __init__(self, words: list[str], lexicon: Lexicon) -> None:
        self._typed, self._lexicon = words, lexicon
        self._words = [SIGNS.get(word, word.casefold()) for word in words]
        self.tries = 0
        self._understood: tuple[int, Reading] = 0, {}
        self._stuck = 0

    def readings(self, at: int = 0, so_far: Reading | None = None) -> Iterator[Reading]:
        so_far, words = so_far or {}, self._words
        while at < len(words) and words[at] in _JOINS:
            at += 1
        if at > self._understood[0]:
            self._understood = at, so_far
        if at == len(words):
            yield from filter(None, [_finished(so_far)])
            return
        for table in (CLAUSES,) if so_far else (OPENINGS, CLAUSES):
            for phrase in (*table.get(words[at], ()), *table[""]):
                yield from self._with(phrase, at, so_far)

    def _with(self, phrase: Phrase, at: int, so_far: Reading) -> Iterator[Reading]:
        for end, values in self._match(phrase.pieces, at):
            self.tries += 1
            if self.tries > _MOST_TRIES:
                return
            more = {**values, **phrase.sets}
            both = {**so_far, **more}
            if all(so_far.get(key, value) == value for key, value in more.items()) and (
                so_far.keys().isdisjoint(values) and both.keys() <= _TAKES[_kind(both)]
            ):
                yield from self.readings(end, both)

    def _match(self, pieces: tuple[WordRun, ...], at: int) -> Iterator[tuple[int, Reading]]:
        if not pieces:
            yield at, {}
            return
        piece, rest = pieces[0], pieces[1:]
        if piece.kind:
            self._stuck = max(self._stuck, at)
            for end, value in self._values(piece.kind, at):
                yield from ((last, {piece.key: value, **more}) for last, more in self._match(rest, end))
            return
        if at < len(self._words) and self._words[at] in piece.words:
            yield from self._match(rest, at + 1)
        if piece.optional:
            yield from self._match(rest, at)

    def _values(self, kind: str, at: int) -> _Found:
        lexicon = self._lexicon
        match kind:
            case "number":
                word = "".join(self._words[at : at + 1])
                number = word if re.fullmatch("[0-9]{1,2}", word) else _NUMBERS.get(word)
                return iter([(at + 1, number)] if number else [])
            case "type":
                return self._names(at, self._type)
            case "side":
                return self._names(at, lambda text: side_named(lexicon.sides, text))
            case "place":
                return self._names(at, self._place)
            case "places":
                return self._list(at, self._place, (*_JOINS, "->"))
            case "route":
                routes = self._list(at, self._place, ("then", "->", "to"))
                return ((end, route[0] if len(route) == 1 else route) for end, route in routes)
            case "blocks":
                return self._list(at, self._block, (",", "and", "with"), spaced=True)
        return self._list(at, self._force, (",", "and"), spaced=True)

    def _names(self, at: int, meaning: Callable[[str], str | None]) -> Iterator[tuple[int, str]]:
        for end in range(at + 1, min(at + self._lexicon.longest, len(self._words)) + 1):
            if not self._may_bound(at) or self._words[end - 1] in self._lexicon.breaks:
                return
            if self._may_bound(end - 1) and (name := meaning(" ".join(self._typed[at:end]))):
                yield end, name

    def _may_bound(self, at: int) -> bool:
        return bool(fold(self._typed[at])) or self._typed[at] in self._lexicon.edges

    def _list(
        self, at: int, meaning: Callable[[str], str | None], joins: tuple[str, ...], *, spaced: bool = False
    ) -> Iterator[tuple[int, list[Value]]]:
        """Where `spaced`, a mere space may stand between two blocks."""
        for end, name in self._names(at, meaning):
            self.tries += 1
            if self.tries > _MOST_TRIES:
                return
            yield end, [name]
            after = end
            while after < len(self._words) and self._words[after] in (",", *joins):
                after += 1
            if any(word in joins for word in self._words[end:after]):
                more = self._list(after, meaning, joins, spaced=spaced)
            elif spaced and self._block(name):
                # The two halves of one name are not two blocks.
                rest = self._list(after, self._block, joins, spaced=spaced)
                more = (each for each in rest if not (self._lexicon.named and each[1][0] == name))
            else:
                continue
            yield from ((last, [name, *names]) for last, names in more)

    def _force(self, text: str) -> str | None:
        return self._block(text) or self._place(text)

    def _place(self, text: str) -> str | None:
        place = self._lexicon.find(text)
        return place and self._lexicon.board.name(place)

    def _block(self, text: str) -> str | None:
        """Whatever looks like an id. The order's own check says whether there is such a block."""
        if named := units_named(self._lexicon.named, text):
            return text if named[1:] else named[0].id
        parts = _BLOCK.fullmatch(text)
        known = (parts and fold(parts[1]) in self._lexicon.codes) or (
            " " not in text and fold(text) in self._lexicon.ids
        )
        return text if known else None

    def _type(self, text: str) -> str | None:
        name, dash, cv = text.rpartition("-")
        if dash and cv.isdigit() and fold(name) in self._lexicon.types:
            return text
        return self._lexicon.types.get(fold(text))

    def fault(self, text: str) -> Refusal:
        at, reading = self._understood
        start, order = f"{quoted(text)} is not an order", _finished(reading)
        if at == len(self._words):
            lacks = "what is to be done" if keys.FORCE in reading else "who is to do it"
            return unknown(f"{start}: it does not say {lacks}.", f"Add that, or write keys, as in {_EXAMPLE}.")
        word = self._typed[min(max(at, self._stuck), len(self._typed) - 1)]
        names = [*self._lexicon.board.names.values(), *OPENINGS, *CLAUSES]
        near = [] if fold(word) in map(fold, names) else nearest(word, filter(fold, names))[:1]
        hint = f"Did you mean {near[0]} for {quoted(word)}? " if near else ""
        problem = f"{start}: {quoted(' '.join(self._typed[at:]))} {'is left over' if order else 'cannot be read'}."
        if order:
            return unknown(problem, f"{hint}The rest reads as `{as_text(order)}`. Write one order to a line.")
        return unknown(problem, f"{hint}Write keys and values, as in {_EXAMPLE}.")


class _Stranger(str):
    """Words that stand where a name should, and name nothing."""

    __slots__ = ()


class _Misspelt(_Sentence):
    """A sentence with no reading, read again with strange words taken for names. It can only ever be refused."""

    def refuse_names(self) -> None:
        """Refuse the names as keys and values would, if nothing else is wrong."""
        view = self._lexicon.view
        draft = Draft.of(view)

        def look_up(pair: tuple[str, str]) -> object:
            key, name = pair
            order = Fields({key: name}, view, draft)
            return order.units(key, by_place=True) if key in _OF_UNITS else order.place(key)

        reading = next(self.readings(), {})
        values = (
            (key, each) for key, value in reading.items() for each in (value if isinstance(value, list) else [value])
        )
        read_each(((key, str(each)) for key, each in values if isinstance(each, _Stranger)), look_up)

    def _names(self, at: int, meaning: Callable[[str], str | None]) -> Iterator[tuple[int, str]]:
        known = list(super()._names(at, meaning))
        yield from known
        if not known and meaning in (self._place, self._force):
            end = next((end for end in range(at, len(self._words)) if not self._strange(end)), len(self._words))
            if end > at:
                yield end, _Stranger(" ".join(self._typed[at:end]))

    def _strange(self, at: int) -> bool:
        word = self._words[at]
        grammar = not fold(word) or word in _JOINS or word in CLAUSES or word in OPENINGS
        return not grammar and not any(super()._names(at, self._force))
