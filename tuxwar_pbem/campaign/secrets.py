"""Passwords, and the hashes that can be shown without giving a secret away."""

import hashlib
import hmac
import re
from collections.abc import Callable, Collection

from tuxwar_pbem.game.words import fold

WITHHELD = "(withheld)"
LINK_PREFIX = "tux-"
LINK_KEY = rf"{LINK_PREFIX}[a-z2-7]{{32}}"
"""The secret part of a seat's link. It is struck out wherever a password is."""

Marker = Callable[[str, str], str]
"""Given a secret and the mark that would replace it, says what does."""

_VOCABULARY = """
acorn alder amber anchor anvil apple arrow aspen badger banner barley basalt beacon birch bison bramble breeze bridge
bronze brook bugle cairn candle canyon castle cedar chalk cherry cinder citadel clover cobalt comet compass copper
coral cove crane crystal cypress delta drum dune eagle elder ember falcon fern field finch fjord flint forest fox
garnet glacier granite grove harbor hawk hazel heather heron holly horizon indigo iris island ivory jasper juniper
kestrel lagoon lantern larch laurel lemon lichen linden lotus lynx maple marble marsh meadow mesa moss nickel north
oak ocean olive onyx orchard osprey otter pebble pine plover poplar prairie quartz raven reed ridge river robin rowan
saddle sage salmon sandal shore silver slate sparrow spruce summit thistle timber topaz tundra valley velvet walnut
willow wren zinc
"""
_WORDS = _VOCABULARY.split()

_PASSWORD = r"(?i)(?:(?:{})[\W_]{{0,3}}){{3}}[0-9]{{4}}".format("|".join(_WORDS))
_ESCAPE = r"(\\(?:x\w{2}|u\w{4}|U\w{8}|\w))"
_ADDRESS = r"(?<![\w.+=%-])\w[\w.+'=%-]{0,63}@[\w-]+(?:\.[\w-]+)*"


def derived(seed: str, purpose: str) -> bytes:
    return hmac.digest(seed.encode(), purpose.encode(), hashlib.sha256)


def password_from(noise: bytes) -> str:
    """Three words and four digits, easy to type on a phone."""
    words = [_WORDS[int.from_bytes(noise[at : at + 4]) % len(_WORDS)] for at in (0, 4, 8)]
    return "-".join([*words, f"{int.from_bytes(noise[12:20]) % 10_000:04}"])


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_password(text: str) -> bool:
    """Whether it has the shape of one."""
    return re.fullmatch(_PASSWORD, text) is not None


def without_password(text: str, mark: str = WITHHELD, issued: Collection[str] | None = None) -> str:
    """Text with each password that was `issued` replaced, however it was spaced, and the key of any link.

    With None, anything in the shape of a password goes, which can take honest words and a hex number with it.
    """
    return _marking_passwords(text, _folded(issued), lambda _, __: mark)


def without_secrets(text: str, issued: Collection[str] | None = None) -> str:
    """Text with every password and mail address struck out. YAML that could be read before still can."""
    return struck_out(text, issued, lambda _, mark: mark)


def struck_out(text: str, issued: Collection[str] | None, marker: Marker) -> str:
    pieces, known = re.split(_ESCAPE, text), _folded(issued)
    pieces[::2] = (
        re.sub(_ADDRESS, lambda found: marker(found[0], _struck(found)), _marking_passwords(piece, known, marker))
        for piece in pieces[::2]
    )
    return "".join(pieces)


def _folded(issued: Collection[str] | None) -> set[str] | None:
    return None if issued is None else set(map(fold, issued))


def _marking_passwords(text: str, known: set[str] | None, marker: Marker) -> str:
    def struck(found: re.Match[str]) -> str:
        return marker(found[0], WITHHELD) if known is None or fold(found[0]) in known else found[0]

    text = re.sub(LINK_KEY, lambda found: marker(found[0], WITHHELD), text)
    # A search for the digits first keeps this quick on long text.
    pieces = re.split(r"(?<=[0-9]{4})", text)
    return "".join(piece[:-40] + re.sub(_PASSWORD, struck, piece[-40:]) for piece in pieces)


def _struck(address: re.Match[str]) -> str:
    """Never longer than what it replaces, which might otherwise take a text past its limit."""
    return "(address)" if len(address[0]) >= len("(address)") else "x" * len(address[0])
