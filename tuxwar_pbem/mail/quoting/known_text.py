"""Knowing text that has been seen before, however a client has since wrapped, indented or marked it.

Only words count, and only hashes of them are held. Text belongs to the source that had it first, so a player's words
stay his when a receipt repeats them, and a report stays ours when he quotes it.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from string import digits

from msgspec import Struct

from tuxwar_pbem.mail.lines import MOST_LINES, PASSWORD_LINE, PRESS, top_key, unmarked

_SHINGLE = 5
"""How many words running are hashed together."""
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]++")
_JOINING = ("and", "or", "the")
_OPENS, _CLOSES = re.compile(r'["“„«]\W{0,3}$'), re.compile(r'[^"“”„«»\w]{0,3}["”“»]')


class Known(Struct):
    sources: list[tuple[str, bool]] = []
    """Each one's name, and whether we wrote it."""
    first: dict[int, int] = {}
    """The source that each hash was first seen in."""
    judging: str = ""
    """A source that counts as unseen, since a mail that is judged again is no quotation of itself."""
    press: set[int] = set()
    """The hashes of what the player has written for other seats to read."""
    names: set[str] = set()
    """The words in the names of places, sides and types of unit."""

    def learn_names(self, names: Iterable[str]) -> None:
        self.names |= {word for name in names for word in _words(name)}.difference(_JOINING)

    def learn_press(self, texts: Iterable[str]) -> None:
        self.press.update(each for text in texts for each in self._hashes(text, but_echoes=False))

    def learn(self, name: str, texts: Sequence[str], sheets: Sequence[str] = (), *, ours: bool) -> None:
        hashes = [each for text in (*texts, *sheets) for each in self._hashes(text, but_echoes=ours)]
        for beginnings in map(_digests_of, sheets):
            hashes += [_hash("part", digest) for digest in beginnings]
            hashes += [_hash("whole", digest) for digest in beginnings[-1:]]
        self.first |= {each: len(self.sources) for each in hashes if each not in self.first}
        self.sources.append((name, ours))

    def _hashes(self, text: str, *, but_echoes: bool) -> list[int]:
        """An echo is the player's press as we repeat it, on whatever lines it then falls."""
        rows = [row for line in text.split("\n") if (row := _words(line))]
        words = [word for row in rows for word in row]
        shingles = _shingles(words)
        echoed = _covered(len(words), (but_echoes and self._is_press(each) for each in shingles))
        ends = accumulate(map(len, rows))
        lines = [row for row, end in zip(rows, ends, strict=True) if not all(echoed[end - len(row) : end])]
        fresh = [each for at, each in enumerate(shingles) if not all(echoed[at : at + _SHINGLE])]
        return fresh + [_hash("line", *row) for row in lines]

    def quotations(self, lines: Sequence[str], *, ours: bool, but_press: bool = False) -> dict[int, int]:
        """The lines that repeat known text, or only our own, each with the column at which that starts."""

        def has(digest: int) -> bool:
            return self._has(digest, ours=ours) and not (but_press and self._is_press(digest))

        rows = [_words(line) for line in lines]
        words = [word for row in rows for word in row]
        line_of = [at for at, row in enumerate(rows) for _ in row]
        starts = [0, *accumulate(map(len, rows))]
        covered = _covered(len(words), map(has, _shingles(words)))
        found = {
            at: 0
            for at, row in enumerate(rows)
            if len(row) >= (3 if _figures(row) else 6) and has(_hash("line", *row)) and not self._are_names(row)
        }
        for is_covered, group in groupby(range(len(words)), covered.__getitem__):
            run = list(group)
            if not is_covered:
                continue
            shares = {at: len(list(each)) for at, each in groupby(run, line_of.__getitem__)}
            whole = [word for at, share in shares.items() if share == len(rows[at]) for word in rows[at]]
            if self._are_names(matched := words[run[0] : run[-1] + 1]) or not _is_telling(matched, whole):
                continue
            first, last = line_of[run[0]], line_of[run[-1]]
            begin = _spans(lines[first])[run[0] - starts[first]][0]
            if not _is_cited(lines[first : last + 1], begin, _spans(lines[last])[run[-1] - starts[last]][1]):
                for at, share in shares.items():
                    if share * 2 >= len(rows[at]) or share >= _SHINGLE:
                        found.setdefault(at, begin if at == first and run[0] > starts[at] else 0)
        return found

    def has_line(self, line: str, *, ours: bool = False) -> bool:
        """Whether these words, however few, have stood as a line by themselves."""
        return self._has(_hash("line", *_words(line)), ours=ours)

    def is_harmless(self, line: str) -> bool:
        """Whether a line is only names, or one that the player has sent as press."""
        return self._are_names(words := _words(line)) or self._is_press(_hash("line", *words))

    def has_name(self, line: str) -> bool:
        return not self.names.isdisjoint(_words(line))

    def _are_names(self, words: list[str]) -> bool:
        # A unit goes by its type and a number.
        return bool(words) and all(
            word in self.names or word.rstrip(digits) in self.names or word in _JOINING for word in words
        )

    def _is_press(self, digest: int) -> bool:
        return digest in self.press and not self._has(digest, ours=True)

    def sheet_at(self, lines: Sequence[str], start: int) -> tuple[int, bool] | None:
        """Where the beginning of a known sheet that starts here ends, and whether that is all of the sheet."""
        found, whole = None, False
        for end, digest in _beginnings(lines, start):
            if self._has(_hash("part", digest), ours=False):
                found, whole = end, self._has(_hash("whole", digest), ours=False)
        return None if found is None else (found, whole)

    def _has(self, digest: int, *, ours: bool) -> bool:
        if (source := self.first.get(digest)) is None:
            return False
        name, we_wrote = self.sources[source]
        return name != self.judging and (we_wrote or not ours)


def same_sheet(one: str, other: str) -> bool:
    """Whether two sheets differ only in layout."""
    digests = [_digests_of(sheet)[-1:] for sheet in (one, other)]
    return bool(digests[0]) and digests[0] == digests[1]


def _digests_of(sheet: str) -> list[str]:
    lines = sheet.split("\n")
    start = next((at for at, line in enumerate(lines) if top_key(line)), len(lines))
    return [digest for _, digest in _beginnings(lines, start)]


def _covered(count: int, matches: Iterable[bool]) -> list[bool]:
    """Which of so many words are in a shingle that matches."""
    covered = [False] * count
    for at, match in enumerate(matches):
        if match:
            covered[at : at + _SHINGLE] = [True] * _SHINGLE
    return covered


@lru_cache(maxsize=MOST_LINES)
def _spans(line: str) -> list[tuple[int, int]]:
    """Where a line's words are. A password and `press to` are in any mail, and so tell nothing."""
    if PASSWORD_LINE.match(text := unmarked(line)):
        return []
    press = PRESS.match(text)
    return [found.span() for found in _WORD.finditer(line, len(line) - len(text) + (press.end() if press else 0))]


@lru_cache(maxsize=MOST_LINES)
def _words(line: str) -> list[str]:
    return [unicodedata.normalize("NFKC", line[start:end]).casefold() for start, end in _spans(line)]


def _hash(*words: str) -> int:
    return int.from_bytes(hashlib.blake2b(" ".join(words).encode(errors="replace"), digest_size=7).digest())


def _shingles(words: list[str]) -> list[int]:
    return [_hash(*words[at : at + _SHINGLE]) for at in range(len(words) - _SHINGLE + 1)]


def _beginnings(lines: Sequence[str], start: int) -> Iterator[tuple[int, str]]:
    """From `orders` on, the end of each line of a sheet and a hash of the sheet so far. A # counts as a word here."""
    digest, keys = hashlib.blake2b(), set[str]()
    for at in range(start, len(lines)):
        if key := top_key(lines[at]):
            if key in keys:
                return
            keys.add(key)
        if text := re.sub(r"[^\w#]", "", unicodedata.normalize("NFKC", lines[at]).casefold()):
            digest.update(text.encode(errors="replace"))
            if "orders" in keys:
                yield at + 1, digest.hexdigest()


def _figures(words: list[str]) -> int:
    return sum(word[-1].isdigit() for word in words)


def _is_telling(run: list[str], whole_lines: list[str]) -> bool:
    """Whether a match is past chance. Units, hexes and strengths, which are the secrets, all end in a figure."""
    if len(whole_lines) >= (_SHINGLE if _figures(whole_lines) else 8):
        return True
    return len(run) >= 12 or _figures(run) > (1 if len(run) >= 8 else 2)


def _is_cited(lines: Sequence[str], begin: int, end: int) -> bool:
    """Whether words stand between quotation marks, which a person puts there and no client does."""
    text = "\n".join([*lines[:-1], lines[-1][:end]])
    enclosed = _OPENS.search(text[max(0, begin - 4) : begin]) and _CLOSES.match(lines[-1], end)
    return bool(enclosed) and '"' not in text[begin:]
