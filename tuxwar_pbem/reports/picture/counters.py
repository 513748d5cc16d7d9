"""Counters for blocks, cards for sightings, and the labels of places."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from string import ascii_uppercase

from tuxwar_pbem.game.intel import RANK, Sighting
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.symbols import symbol_of
from tuxwar_pbem.game.terms import Arm, Duty, Level
from tuxwar_pbem.game.units import Unit
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.reports import phrases
from tuxwar_pbem.reports.colours import channels, side_colours
from tuxwar_pbem.reports.picture import symbols
from tuxwar_pbem.reports.picture.inks import BLACK, GOLD, GREY, PAPER, WHITE, Ink, Livery, legible_on, lightness, mix
from tuxwar_pbem.reports.picture.pen import (
    Sketch,
    Sprite,
    Weight,
    across,
    copied,
    down,
    fits,
    haloed,
    length,
    put,
    text,
    wrapped,
)
from tuxwar_pbem.reports.picture.silhouettes import silhouette
from tuxwar_pbem.reports.picture.symbols import Gait

WIDTH = 82
"""The widest that anything in a hex may be without touching what is in the next column."""
STRIP = 16
UNKNOWN = Livery(GREY, "")
_MOST_LETTERS = 40
_DISTINCT = 45
"""The difference in lightness at which two colours are told apart without their hues."""


class Size(Enum):
    LARGE = 38, 42
    MEDIUM = 40, 31
    SMALL = 41, STRIP


@lru_cache(maxsize=4)
def liveries(rules: Rules) -> Mapping[str, Livery]:
    colours = {side: channels(colour) for side, colour in side_colours(rules).items()}
    levels = [lightness(ink) for ink in colours.values()]
    if len(levels) <= 2 and max(levels) - min(levels) >= _DISTINCT:
        return {side: Livery(ink, "") for side, ink in colours.items()}
    names = [fold(side.name) for side in rules.sides.values()]
    choices = (
        [name[:1].upper() for name in names],
        [name[:2].title() for name in names],
        [ascii_uppercase[n // 26 - 1] * (n > 25) + ascii_uppercase[n % 26] for n in range(len(names))],
    )
    letters = next(each for each in choices if len(set(each) - {""}) == len(names) and "".join(each).isascii())
    return {side: Livery(ink, mark) for (side, ink), mark in zip(colours.items(), letters, strict=True)}


@lru_cache(maxsize=512)
def _tile(width: int, height: int, fill: Ink, edge: Ink = BLACK, radius: float = 3) -> Sprite:
    sketch = Sketch(width, height)
    sketch.box((-width / 2, -height / 2, width / 2, height / 2), fill, edge, 1, radius)
    return sketch.done()


@lru_cache(maxsize=256)
def _pace(rules: Rules, code: str) -> Gait:
    if code not in rules.troops:
        return Gait.USUAL
    moves = sorted(rules.units[each].move for each in rules.troops)
    usual, move = moves[(len(moves) - 1) // 2], rules.units[code].move
    return Gait.USUAL if move == usual else Gait.FAST if move > usual else Gait.SLOW


@lru_cache(maxsize=512)
def _emblem(rules: Rules, code: str, ink: Ink) -> Sprite:
    kind, symbol = rules.units[code], symbol_of(rules, code)
    return silhouette(symbol, ink) if symbol else symbols.emblem(kind.arm, kind.duty, ink, _pace(rules, code))


def counter(rules: Rules, unit: Unit, ink: Ink, size: Size, *, fresh: bool = False) -> Sprite:
    return _counter(rules, unit.id, unit.type, str(unit.cv), ink, size, fresh=fresh)


@lru_cache(maxsize=1 << 11)
def _counter(rules: Rules, name: str, code: str, cv: str, ink: Ink, size: Size, *, fresh: bool) -> Sprite:
    width, lettering = size.value[0], legible_on(ink)
    sprite = copied(_unnamed(rules, code, cv, ink, size, fresh=fresh))
    if size is Size.SMALL:
        put(sprite, text(name, 12, lettering, Weight.BOLD, 26), 14.5, 8)
    else:
        points, y = (15, 31) if size is Size.LARGE else (13, 23)
        put(sprite, text(name, points, lettering, Weight.BOLD, width - 4), width / 2, y)
    return sprite


@lru_cache(maxsize=1 << 10)
def _unnamed(rules: Rules, code: str, cv: str, ink: Ink, size: Size, *, fresh: bool) -> Sprite:
    width, height = size.value
    sprite = copied(_tile(width, height, ink))
    plate, digits = (BLACK, GOLD) if fresh else (WHITE, BLACK)
    if size is Size.SMALL:
        put(sprite, _tile(13, height, plate), width - 6.5, 8)
        put(sprite, text(cv, 13, digits, Weight.BOLD, 11), width - 6, 8)
        return sprite
    y = 13 if size is Size.LARGE else 9
    put(sprite, _emblem(rules, code, legible_on(ink)), 11, y)
    put(sprite, _tile(15, 2 * y - (8 if size is Size.LARGE else 4), plate, plate, 2), width - 9.5, y)
    put(sprite, text(cv, 16 if size is Size.LARGE else 14, digits, Weight.BOLD, 14), width - 9, y)
    return sprite


@lru_cache(maxsize=512)
def strip(words: str, ink: Ink, size: int = 12, radius: float = 3) -> Sprite:
    lettering = text(words, size, legible_on(ink), Weight.BOLD, WIDTH - 6)
    sprite = copied(_tile(max(lettering.width + 6, size + 4), size + 4, ink, BLACK, radius))
    put(sprite, lettering, sprite.width / 2 + 0.4, sprite.height / 2)
    return sprite


def pennant(words: str) -> Sprite:
    return strip(f"◆ {words}", WHITE, 12, 0)


def paler(ink: Ink) -> Ink:
    """For a teammate's block."""
    return mix(ink, WHITE, 0.6)


def fresh_cv() -> Sprite:
    sprite = copied(_tile(15, 18, BLACK))
    put(sprite, text("2", 16, GOLD, Weight.BOLD), 8, 9)
    return sprite


def remark(words: str, width: int = WIDTH) -> Sprite:
    lines = down([text(line, 12, BLACK, Weight.MEDIUM, width - 6) for line in wrapped(words, 12, width - 6)], -3)
    sprite = copied(_tile(lines.width + 6, lines.height, GOLD))
    put(sprite, lines, sprite.width / 2, sprite.height / 2)
    return sprite


@lru_cache(maxsize=32)
def bars(level: Level, ink: Ink) -> Sprite:
    """One bar for each level of intelligence, over a dot for each that is lacking."""
    sketch = Sketch(12, 12)
    for step in range(4):
        sketch.box((3 * step - 6, 1 - 2 * step if step < RANK[level] else 4, 3 * step - 4, 5), ink)
    return sketch.done()


def details(seen: Sighting) -> list[str]:
    """What a card says beneath its heading."""
    lines = [seen.command or "ally"] if seen.ally else []
    if seen.blocks:
        lines.append(phrases.blocks(seen.blocks).replace(",", ""))
    elif seen.types:
        lines.append(" ".join(f"{n}×{code}" if n > 1 else code for code, n in Counter(seen.types).items()))
    elif seen.arm:
        lines.append(f"mainly {seen.arm}")
    if seen.survivors:
        lines.append("survivors " + phrases.blocks(seen.survivors).replace(",", ""))
    if earlier := seen.earlier:
        known = phrases.blocks(earlier.survivors or earlier.blocks).replace(",", "") or f"CV {_strength(earlier)}"
        lines.append(f"{_age(earlier)}: {known}")
    return [*lines, "now gone"] if seen.gone else lines


def _strength(seen: Sighting) -> str:
    return "–".join(map(str, dict.fromkeys(seen.cv))) if seen.cv else "?"


@lru_cache(maxsize=256)
def _card(width: int, height: int, ink: Ink, *, stale: bool) -> Sprite:
    """Cut corners tell a report from a counter; a pale heading tells an old report from a new one."""
    sketch, x, y, cut = Sketch(width, height), width / 2 - 0.8, height / 2 - 0.8, 4
    upper = [(-x, cut - y), (cut - x, -y), (x - cut, -y), (x, cut - y)]
    outline = [*upper, *((-a, -b) for a, b in upper)]
    band = outline if height <= STRIP else [*upper, (x, STRIP - 1 - y), (-x, STRIP - 1 - y)]
    sketch.shape(outline, PAPER if stale else WHITE)
    if not stale:
        sketch.shape(band, ink)
    sketch.shape(outline, None, mix(ink, BLACK, 0.25) if stale else BLACK, 1.6 if stale else 1)
    return sketch.done()


@lru_cache(maxsize=2)
def lozenge(*, stale: bool) -> Sprite:
    """A bare contact, where there is room to make it stand out."""
    sketch, corners = Sketch(34, 34), [(0, -15), (15, 0), (0, 15), (-15, 0)]
    sketch.shape(corners, None, WHITE, 3)
    sketch.shape(corners, PAPER if stale else BLACK, BLACK, 1.3)
    sprite = sketch.done()
    put(sprite, text("?", 20, BLACK if stale else WHITE, Weight.BOLD), 17.5, 17)
    return sprite


def contact(seen: Sighting, now: int) -> Sprite:
    stale = seen.turn < now
    return across([lozenge(stale=stale), *([haloed(text(_age(seen), 13, BLACK, Weight.BOLD))] if stale else [])])


def _age(seen: Sighting) -> str:
    return f"T{max(seen.turn, 0)}"


def card(seen: Sighting, now: int, sides: Sequence[Livery], width: int = WIDTH, *, brief: bool = False) -> Sprite:
    ink, stale = (sides[0] if sides else UNKNOWN).ink, seen.turn < now or seen.gone
    age = _age(seen) if seen.turn < now else ""
    words = " ".join(filter(None, ["/".join(side.letters for side in sides if side.letters), _strength(seen)]))
    if seen.cv and not age and not any(side.letters for side in sides):
        words = f"CV {words}"
    said = () if brief else tuple(details(seen))
    return _written_card(words, age, said, seen.level, ink, width, stale=stale, gone=seen.gone)


@lru_cache(maxsize=1 << 10)
def _written_card(
    words: str, when: str, said: tuple[str, ...], level: Level, ink: Ink, width: int, *, stale: bool, gone: bool
) -> Sprite:
    lettering = BLACK if stale else legible_on(ink)
    age = [text(when, 11, lettering)] if when else []
    title = text(words, 13, lettering, Weight.BOLD, width - 25 - sum(each.width + 3 for each in age))
    if gone:
        title = copied(title)
        put(title, _tile(title.width, 1, lettering, lettering, 0), title.width / 2, title.height // 2 + 0.5)
    heading = across([bars(level, lettering), title, *age], 3)
    lines = [line for each in said for line in wrapped(each, 11, width - 6)]
    body = [text(line, 11, BLACK, Weight.MEDIUM, width - 6) for line in lines]
    widest = max([heading.width + 10, *(line.width + 6 for line in body)])
    sprite = copied(_card(widest, STRIP + (11 * len(body) + 3 if body else 0), ink, stale=stale))
    put(sprite, heading, widest / 2, STRIP / 2)
    for number, line in enumerate(body):
        put(sprite, line, widest / 2, STRIP + 6 + 11 * number)
    return sprite


def short_name(rules: Rules, seat: str) -> str:
    """A seat's key, spelt as its commander's name has it: `Blücher` for `blucher`."""
    return next((word for word in rules.seat_name(seat).split() if fold(word) == fold(seat)), seat.title())


def badge(words: str, owner: Livery | None, *, own: bool) -> Sprite:
    """A place's worth, in its owner's colour: square if it is the reader's, round if not."""
    ink, letters = owner or (WHITE, "")
    return strip(f"{letters} {words}".strip(), ink, 13, 1 if own else 8)


@lru_cache(maxsize=1 << 10)
def place_name(name: str, room: int, *, city: bool) -> tuple[Sprite, bool]:
    """A place's name, and whether all of it is there."""
    weight = Weight.BOLD if city else Weight.MEDIUM
    size = 15 if city and length(name, 14, weight) <= room else 13
    return haloed(text(name, size, BLACK, weight, room)), fits(name, size, weight, room)


def class_emblems(rules: Rules) -> Iterator[tuple[Sprite, str]]:
    """Each emblem in use. A chosen symbol goes by the names of its types that some side has, if those are few."""
    chosen = {code: symbol_of(rules, code) for code in rules.units}
    usual = ((kind.arm, kind.duty, _pace(rules, code)) for code, kind in rules.units.items() if not chosen[code])
    for arm, duty, pace in dict.fromkeys(usual):
        words = duty.title() if duty is not Duty.COMBAT else pace.value if arm is Arm.GROUND else arm.title()
        yield symbols.emblem(arm, duty, BLACK, pace), words
    chosen = {code: chosen[code] for code in chosen if any(side.mix.get(code) for side in rules.sides.values())}
    for symbol in dict.fromkeys(filter(None, chosen.values())):
        names = ", ".join(dict.fromkeys(rules.units[code].name for code in chosen if chosen[code] is symbol))
        words = names if len(names) <= _MOST_LETTERS else symbol
        yield silhouette(symbol, BLACK), words[:1].upper() + words[1:]
