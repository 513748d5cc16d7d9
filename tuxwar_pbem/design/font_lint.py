"""The names in a scenario that this computer has no font to draw."""

import unicodedata
from collections.abc import Iterator

from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.words import listed, quoted
from tuxwar_pbem.reports.picture import fonts
from tuxwar_pbem.reports.picture.pen import lettered

_MOST_NAMES = 12
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "HALFWIDTH", "FULLWIDTH")


def lint_fonts(rules: Rules) -> Iterator[str]:
    for place in fonts.named():
        if not fonts.holds_a_font(place):
            yield f"{fonts.VARIABLE} names {place}, where there is no font. Name a font file, or a folder of them."
    board, sides = rules.map, [side.name for side in rules.sides.values()]
    wanting: dict[str, list[str]] = {}
    for name in dict.fromkeys(
        [rules.title, *sides, *board.names.values(), *board.rivers, *board.canals, *board.boards]
    ):
        line = lettered(name)
        letters = [char for char in line.lacking if char.isalpha()] or line.lacking
        for font in sorted(set(map(_font_for, letters))):
            wanting.setdefault(font, []).append(f"{quoted(name)} as {quoted(line.words)}")
    for font, names in wanting.items():
        more = [f"{len(names) - _MOST_NAMES} more"] if len(names) > _MOST_NAMES else []
        yield (
            f"No font here has all their letters, so maps will spell {listed(names[:_MOST_NAMES] + more)}. "
            f"Install {font}, or set {fonts.VARIABLE} to the path of one."
        )


def _font_for(char: str) -> str:
    script = unicodedata.name(char, "?").replace("-", " ").split()[0]
    if script in _EAST_ASIAN:
        return "a Chinese, Japanese or Korean font, such as Noto Sans CJK (fonts-noto-cjk on Debian)"
    if char.isalpha():
        return f"a font for {script.title()}, such as Noto Sans {script.title()} (fonts-noto-core on Debian)"
    return f"a black-and-white font that has U+{ord(char):04X}"
