"""A sheet as others may see it: the text whose hash a receipt gives, and that the archive holds."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import pairwise

from tuxwar_pbem.campaign.secrets import WITHHELD, Marker, is_password, sha256, struck_out, without_secrets
from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.game.rules import Rules
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.orders.sheet import Sheet
from tuxwar_pbem.orders.spelling.old_names import in_new_names
from tuxwar_pbem.reading.faults import Unreadable
from tuxwar_pbem.reading.sheets import read_sheet
from tuxwar_pbem.reading.text import MEGABYTE, decode

MOST_SHEET_BYTES = 8 * MEGABYTE
"""The most that a legal sheet can grow to, as UTF-8 with its secrets struck out."""

_MOST_TRIES = 60
_KEY = r"""["'“‘]?pass[ _-]?words?["'”’]?[ \t]*+:[ \t]*+"""
_BELOW = r"(?:(?:[|>][-+]?)?[ \t]*+(?:\#.{0,200}+)?\n[ \t]++(?![^\n]*:))?"
_PASSWORD_LINE = lazy(
    rf"""(?:(?P<margin>^)|^[ \t\#>]++|[{{,][ \t]*+) {_KEY} {_BELOW} (?P<quote>["'“‘„])?
    (?P<value>(?(quote) (?>(?:(?!["'”’“][ \t]*+(?:[,}}\#]|$))[^\n])+)
      | (?!\#) (?(margin) [^\s,}}]++(?>(?:[ \t,}}]++[^\s\#,}}][^\s,}}]*+)*)
                        | [^\s,}}"]++(?>(?:[ \t]++[^\s\#,}}"]++)*) )))""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def _text(data: bytes) -> str:
    return decode(data, "the sheet", most=len(data))


def passwords_on(data: bytes) -> set[str]:
    """What a sheet gives as its password, if that could ever have been one."""
    return _passwords_in(_text(data))


def _passwords_in(text: str) -> set[str]:
    return {found["value"] for found in _PASSWORD_LINE.finditer(text) if is_password(found["value"])}


def _struck(text: str, issued: Collection[str], rules: Rules | None, choose: Marker = lambda _, mark: mark) -> str:
    @cache
    def names() -> str:
        assert rules
        named = [each.name for each in rules.sides.values()] + [each.name for each in rules.units.values()]
        return " ".join(map(fold, [*named, *rules.map.names.values()]))

    def marked(secret: str, mark: str) -> str:
        """A name in the scenario is no secret, whatever it looks like."""
        return secret if rules and "@" in secret and fold(secret) in names() else choose(secret, mark)

    def line(found: re.Match[str]) -> str:
        return found[0][: found.start("value") - found.start()] + choose(found["value"], WITHHELD)

    return struck_out(_PASSWORD_LINE.sub(line, text), {*issued, *_passwords_in(text)}, marked)


def public_sheet(data: bytes, issued: Collection[str] | None = None, rules: Rules | None = None) -> bytes:
    """UTF-8, with Unix line ends, and with no address, `issued` password or value on a `password` line.

    With None it is as format 1 had it: whatever has the shape of a password or an address goes, and nothing else.
    """
    text = _text(data)
    return (without_secrets(text) if issued is None else _struck(text, issued, rules)).encode()


def sheet_hash(data: bytes, issued: Collection[str] | None = None, rules: Rules | None = None) -> str:
    return sha256(public_sheet(data, issued, rules))


def matches(data: bytes, digest: str, issued: Collection[str] = (), rules: Rules | None = None) -> bool:
    """Whether this is the sheet with that hash, as it came or as an archive of any format holds it."""
    try:
        return (
            sha256(data.replace(b"\r\n", b"\n")) == digest
            or sheet_hash(data, issued, rules) == digest
            or sheet_hash(data) == digest
        )
    except Unreadable:
        return False


def read_received(data: bytes, file: str, rules: Rules, turn: int, side: Seat) -> Sheet:
    """A sheet that met the limit on size as it came. Its public form may be longer."""
    return read_sheet(data, file, rules, turn, side, most=MOST_SHEET_BYTES)


def read_as_played(data: bytes, file: str, since: Sequence[Rules], turn: int, seat: Seat) -> Sheet:
    """`since` has the rules that the sheet was written under, and then each revision of them."""
    sheet = read_received(data, file, since[0], turn, seat)
    for old, new in pairwise(since):
        sheet = in_new_names(sheet, old, new)
    return sheet


def archived_sheet(
    data: bytes, digest: str, issued: Collection[str], rules: Rules, plays_the_same: Callable[[bytes], bool]
) -> bytes:
    """The sheet with all struck out that can be without changing its orders; if possible, the very text of its hash."""
    text = _text(data)
    public = _struck(text, issued, rules).encode()
    if sha256(public) != digest and sha256(by_shape := public_sheet(data)) == digest:
        clean = public_sheet(by_shape, issued, rules) == by_shape
        if clean and plays_the_same(by_shape):
            return by_shape
    return public if plays_the_same(public) else _sparing(text, issued, rules, plays_the_same)


def _sparing(text: str, issued: Collection[str], rules: Rules, plays_the_same: Callable[[bytes], bool]) -> bytes:
    """Some of what looks like a secret is part of an order. Find it by halves, and strike the rest."""
    found: dict[str, str] = {}
    _struck(text, issued, rules, found.setdefault)

    def with_marks(marks: dict[str, str]) -> bytes:
        return _struck(text, issued, rules, lambda secret, _: marks.get(secret, secret)).encode()

    chosen: dict[str, str] = {}
    waiting = [[each for each in found.items() if (each[1] == WITHHELD) == first] for first in (True, False)]
    for attempt in range(_MOST_TRIES):
        if not waiting:
            break
        batch = waiting.pop(0)
        if plays_the_same(with_marks(chosen | dict(batch))):
            chosen |= batch
        elif len(batch) > 1:
            waiting += batch[: len(batch) // 2], batch[len(batch) // 2 :]
        elif batch and not batch[0][1].startswith("x-"):
            # The usual mark may itself be a name on the map, or make two keys the same.
            waiting.append([(batch[0][0], f"x-{attempt}")])
    return with_marks(chosen)
