"""Labelled dice. Each roll depends on the seed and its own label alone, never on other rolls."""

from functools import lru_cache
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from _hashlib import HASH
    from hashlib import sha256
else:
    try:  # On Python 3.11 this takes two thirds as long as OpenSSL's over so few bytes.
        from _sha256 import sha256
    except ImportError:
        from hashlib import sha256


class Dice(Protocol):
    def roll(self, label: str) -> int:
        """One six-sided die."""


class SeededDice:
    """A die is 1 + HMAC-SHA-256(seed, label) mod 6, reading the digest as a big-endian number."""

    def __init__(self, seed: str, reroll: int = 0) -> None:
        self._key = seed.encode()
        self._prefix = f"reroll {reroll}/" if reroll else ""

    def roll(self, label: str) -> int:
        inner, outer = _keyed(self._key)
        inner, outer = inner.copy(), outer.copy()
        inner.update((self._prefix + label).encode())
        outer.update(inner.digest())
        return 1 + int.from_bytes(outer.digest()) % 6


@lru_cache(maxsize=8)
def _keyed(key: bytes) -> tuple["HASH", "HASH"]:
    """HMAC's two hashes as the key leaves them (RFC 2104, section 4). `hmac` takes thrice as long over a die."""
    block = (key if len(key) <= 64 else sha256(key).digest()).ljust(64, b"\0")
    return sha256(bytes(byte ^ 0x36 for byte in block)), sha256(bytes(byte ^ 0x5C for byte in block))
