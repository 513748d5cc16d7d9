"""Knowing what stands under a letter by its place and its shape, where its words are in no list."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from tuxwar_pbem.mail.quotes import MailLine
from tuxwar_pbem.mail.quoting.sign_offs import is_closing, is_rule, sign_off_start, speaks_of_mail

_MOST_PARAGRAPHS = 4
"""Of a footer."""
_LONG = 70
"""Bytes of UTF-8, which are about a dozen words in any script."""
_MOST_COMPARED = 2_000
_WORD = re.compile(r"[^\W\d_]++")
_ENGLISH = re.compile(
    "the|and|you|your|we|our|us|they|their|my|shall|would|this|that|with|from|are|not|what|if|it|or|be|have|now|let"
)


def letter_end(lines: Sequence[MailLine]) -> int:
    """The first line that is no longer the letter. The very first is always the letter's."""
    end = max(1, sign_off_start([".", *(line.text for line in lines[1:])]))
    filled = [at for at in range(min(end, len(lines))) if lines[at].text]
    starts = [at for at in filled[1:] if not lines[at - 1].text or is_rule(lines[at].text.strip())]
    for at in starts[-_MOST_PARAGRAPHS:]:
        if _is_footer(lines[:at], lines[at:end]):
            above = filled[filled.index(at) - 1]
            end = above if above in starts and _signs(lines[above]) else at
            return max(1, sign_off_start([".", *(line.text for line in lines[1:end])]))
    return end


def _is_footer(above: Sequence[MailLine], foot: Sequence[MailLine]) -> bool:
    letter, below = ([line for line in lines if line.text] for lines in (above, foot))
    if all(line.seen and not line.harmless for line in below):
        return not all(line.seen for line in letter)
    last = letter[-1].text.strip()
    is_letter = any(line.of_game for line in below) or all(line.harmless for line in below)
    if is_letter or not _is_long(_text_of(below)) or last.endswith((",", ":")):
        return False
    # A rule straight under a word or two underlines a heading.
    if is_rule(below[0].text.strip()) and (not above[-1].text or last[-1] in ".?!"):
        return True
    if letter[1:] and _signs(letter[-1]):
        return True
    paragraph = _text_of(takewhile(lambda line: line.text, foot))
    return _is_long(paragraph) and all(_is_foreign(text, _text_of(letter)) for text in (paragraph, _text_of(below)))


def _signs(line: MailLine) -> bool:
    """A name, or a sign-off that is no sentence."""
    return is_closing(line.text) and not line.of_game and line.text[-1] not in ".!"


def _text_of(lines: Iterable[MailLine]) -> str:
    return " ".join(line.text for line in lines)[:_MOST_COMPARED]


def _is_long(text: str) -> bool:
    return len(text.encode(errors="replace")) >= _LONG


def _is_foreign(text: str, letter: str) -> bool:
    """Whether `text` is in another script than the letter, or just one of the two is in English."""
    words, own = _WORD.findall(text.casefold()), _WORD.findall(letter.casefold())
    if not words or not own:
        return False
    if _script(words) != _script(own):
        return True
    if _english(own) >= 0.15:
        return _english(words) < 0.05 and not any(_ENGLISH.fullmatch(word) for word in set(words) & set(own))
    return len(own) > 1 and not _english(own) and _english(words) >= 0.15 and speaks_of_mail(text)


def _english(words: list[str]) -> float:
    """The share of words that are among the commonest in English and rare in other languages."""
    return sum(bool(_ENGLISH.fullmatch(word)) for word in words) / len(words)


def _script(words: list[str]) -> str:
    scripts = (unicodedata.name(letter, "").partition(" ")[0] for word in words for letter in word)
    return Counter("CJK" if each.endswith(("GANA", "KANA")) else each for each in scripts).most_common(1)[0][0]
