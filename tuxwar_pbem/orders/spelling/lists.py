"""Cutting a list into its items, where a place's name may itself hold a comma or an `and`."""

import re
from collections.abc import Callable, Container, Sequence

from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.patterns import lazy

_SEPARATOR = lazy(r"\s*(?:[,;&+\n→]|-*>|\s(?:and|then)\s)\s*", re.IGNORECASE)
_PIECES = lazy(f"({_SEPARATOR.pattern})", re.IGNORECASE)
_MOST_PIECES = 8
"""In one name."""


def split(written: Sequence[str], board: Map, ids: Container[str]) -> list[str]:
    """The items that some were written as."""

    if board.hexed:
        cut = ([each] if each in ids or board.find(each) else _SEPARATOR.split(each.strip()) for each in written)
        return [item for items in cut for item in items if item]

    def known(text: str) -> bool:
        return text in ids or board.find(text) is not None

    def one_name(pieces: Sequence[str]) -> bool:
        return bool(_SEPARATOR.search(board.name(board.find("".join(pieces)) or "")))

    def cut_by_brackets(pieces: Sequence[str]) -> bool:
        return one_name(pieces) and not all(map(known, pieces[::2]))

    found: list[str] = []
    for item in written:
        pieces = _PIECES.split(item.strip())
        # `Ash, Wood` is two places even where a third is called Ash Wood.
        whole = item in board.ground or (known(item) and not all(map(known, pieces[::2])))
        found += [item] if whole else filter(None, _joined(pieces, one_name))
    return _joined([piece for item in found for piece in (item, ", ")][:-1], cut_by_brackets)


def _joined(pieces: Sequence[str], belong: Callable[[Sequence[str]], bool]) -> list[str]:
    """`pieces` has a separator between each two. Each longest run of them that belongs together is one item."""
    items, at = [], 0
    while at < len(pieces):
        ends = range(min(len(pieces), at + 2 * _MOST_PIECES - 1), at + 1, -2)
        end = next((end for end in ends if belong(pieces[at:end])), at + 1)
        items.append("".join(pieces[at:end]))
        at = end + 1
    return items
