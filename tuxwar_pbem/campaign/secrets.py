"""Passwords, and the hashes that can be shown without giving a secret away."""

import hashlib
import hmac
import re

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

_PASSWORD_KEY = re.compile(r"""(?i)(\bpass ?words?["'”’]?[ \t]*:[ \t]*)[^,}\n]*""")
_PASSWORD = re.compile(r"(?i)\b(?:{0})[^\w\n](?:{0})[^\w\n](?:{0})[^\w\n][0-9]{{4}}\b".format("|".join(_WORDS)))
_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")


def derived(seed: str, purpose: str) -> bytes:
    return hmac.digest(seed.encode(), purpose.encode(), hashlib.sha256)


def password_from(noise: bytes) -> str:
    """Three words and four digits, easy to type on a phone."""
    words = [_WORDS[int.from_bytes(noise[at : at + 4]) % len(_WORDS)] for at in (0, 4, 8)]
    return "-".join([*words, f"{int.from_bytes(noise[12:20]) % 10_000:04}"])


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def without_secrets(text: str) -> str:
    """Text with every password and mail address struck out."""
    return _ADDRESS.sub("(address)", _PASSWORD.sub("(withheld)", text))


def public_sheet(text: str) -> bytes:
    """A sheet as the archive holds it. This is what a receipt's hash is of, so that any player can check it."""
    return without_secrets(_PASSWORD_KEY.sub(r"\1(withheld)", text)).encode()
