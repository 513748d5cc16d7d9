"""Keeping Arabic, Hebrew and other right-to-left writing in order among English words.

Left alone, a name draws the numbers and stops beside it into its own direction, and a sentence that holds one English
word has its halves exchanged. Finished text is mended here, so that no template or phrase has to think of it.
"""

import re
from collections.abc import Callable

from tuxwar_pbem.game.patterns import lazy

_SCRIPTS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_LETTER = lazy(f"[{_SCRIPTS}]")
_WORD = f"[{_SCRIPTS}][{_SCRIPTS}\u200c\u200d\u200f]*+"
_ENTITY = r"&#?\w+;"
_OTHER_WORD = lazy(rf"{_ENTITY}|([^\W\d_{_SCRIPTS}]+)")
_HEX = lazy(r"\(\d{4,6}\)")
_NUMBER = rf"(?: \d{{1,3}}(?= {_HEX.pattern}))?"
"""A number after a name is taken for ours, such as a city's pp, unless the name's hex follows it."""
_PART = rf"(?:{_WORD}|\({_WORD}(?: {_WORD})*\))"
_NAME = lazy(rf"{_WORD}(?:(?: \d{{1,3}} | ?- ?|(?:['\"’]|&#3[49];) ?| ){_PART})*{_NUMBER}")
_GAP = r"(?:&(?:#39|#34|amp);|[A-Z]++\d++|[\d .,;:!?'\"’“”«»/%–—…-]){1,24}?"
_STRETCH = lazy(rf"{_WORD}(?:{_GAP}{_PART})*{_NUMBER}")
_LONGEST_NAME = 4
"""In words. With more than this between its stops, a stretch is prose and not a list of names."""
_QUOTATION = lazy(rf"(?<!\w)(&#39;|&#34;|['\"])((?=[{_SCRIPTS}]).{{1,300}}?)\1(?!\w)")

_PIECE = lazy(
    r"(?P<kept><(?P<name>style|script|textarea)\b.*?</(?P=name)>|<!--.*?-->)"
    r"|<title>(?P<title>[^<]*)"
    r'|(?P<tag><[^<>]*? dir=)"auto"(?P<rest>[^<>]*>)(?P<own>(?>(?:[^<]|<br>)*))'
    r"|<[^<>]*>|(?P<text>[^<]+)",
    re.DOTALL,
)
_LINE = lazy(r"<br>|([^<\n]+)")
_MARGIN = lazy(r"( *(?:[-*|] |-> )?)(.*)")
_LEFT_MARK, _RIGHT_MARK, _EMBED, _POP = "\u200e", "\u200f", "\u202b", "\u202c"


def directed(template: str, filled: str) -> str:
    """What a template gave. Sheets, settings and texts with words to be copied are left without invisible marks."""
    if template.endswith(".html"):
        return directed_page(filled)
    return directed_text(filled) if template in ("report.txt", "umpire.txt", "briefing.txt") else filled


def has_backward(text: str) -> bool:
    """Whether any letter runs from right to left. The pattern is slow to compile, and most texts can do without."""
    return any("\u0590" <= char <= "\u08ff" or char >= "\ufb1d" for char in text) and bool(_LETTER.search(text))


def directed_page(page: str) -> str:
    """A template gives `dir="auto"` to an element that holds only a user's words. The rest is taken for English."""
    return _PIECE.sub(_directed_piece, page) if _LETTER.search(page) else page


def directed_text(text: str) -> str:
    """The same for plain text, with Unicode's invisible marks."""
    return "\n".join(map(_directed_line, text.split("\n"))) if _LETTER.search(text) else text


def marked(sentence: str) -> str:
    """An English sentence, with each right-to-left name closed off by a mark."""
    if sentence.isascii() or not has_backward(sentence):
        return sentence
    return _LEFT_MARK + _names_apart(
        sentence, lambda name: name + _RIGHT_MARK * (not _LETTER.match(name[-1])) + _LEFT_MARK
    )


def _directed_line(line: str) -> str:
    found = _MARGIN.fullmatch(line)
    assert found
    margin, words = found.groups()
    if _mostly_backwards(words) if "|" in margin else _is_prose(words):
        # The marks do what they can alone where the embedding is dropped, as it is for a terminal.
        return f"{margin}{_EMBED}{_RIGHT_MARK}{words}{_RIGHT_MARK}{_POP}"
    return margin + (words if "|" in margin else marked(words))


def _directed_piece(found: re.Match[str]) -> str:
    if found["kept"] or not _LETTER.search(found[0]):
        return found[0]
    if found["title"]:
        return f"<title>{marked(found['title'])}"
    if found["own"]:
        way = _way(found["own"].replace("<br>", ""))
        lines = _LINE.sub(lambda line: _own_line(line[1], way) if line[1] else line[0], found["own"])
        return f'{found["tag"]}"{way}"{found["rest"]}{lines}'
    if found["text"]:
        return _span(found[0]) if _is_prose(found[0].strip()) else _names_apart(found[0], _span)
    return found[0]


def _own_line(line: str, around: str) -> str:
    way = _way(line) if any(_counts(line)) else around
    if way == "ltr":
        line = _STRETCH.sub(lambda found: _span(found[0]), line)
    return line if way == around else _span(line, way)


def _span(words: str, way: str = "rtl") -> str:
    return f'<span dir="{way}">{words}</span>'


def _names_apart(sentence: str, isolate: Callable[[str], str]) -> str:
    def names(found: re.Match[str]) -> str:
        parts = _NAME.findall(found[0])
        if len(parts) == 1 or any(_counts(part)[0] > _LONGEST_NAME for part in parts):
            return isolate(found[0])
        return _NAME.sub(lambda name: isolate(name[0]), found[0])

    pieces = _QUOTATION.split(sentence)
    done = _STRETCH.sub(names, pieces[0])
    for mark, quotation, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        done += mark + isolate(quotation) + mark + _STRETCH.sub(names, after)
    return done


def _counts(words: str) -> tuple[int, int]:
    """How many words run from right to left, and how many from left to right. A block's id does neither."""
    return len(re.findall(_WORD, words)), sum(bool(word) and not word.isupper() for word in _OTHER_WORD.findall(words))


def _mostly_backwards(words: str) -> bool:
    backwards, forwards = _counts(words)
    return backwards > forwards or (backwards == forwards and bool(_LETTER.match(words.lstrip())))


def _way(words: str) -> str:
    return "rtl" if _mostly_backwards(words) else "ltr"


def _is_prose(words: str) -> bool:
    """Whether text of unknown authorship is a user's sentence, and not one of ours that holds names."""
    backwards, forwards = _counts(words)
    opening = next((word for word in words.split() if any(_counts(word))), "")
    enough = backwards > 2 or words.endswith(("!", "?", "\u061f"))
    return enough and backwards > 3 * forwards and bool(_LETTER.search(opening)) and not _HEX.search(words)
