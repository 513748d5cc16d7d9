"""Labelled dice. Each roll depends on the seed and its own label alone, never on other rolls."""

from hashlib import sha256
from typing import Protocol

_as_number = int.from_bytes


class Dice(Protocol):
    def roll(self, label: str) -> int:
        """One six-sided die."""


class SeededDice:
    """A die is 1 + HMAC-SHA-256(seed, label) mod 6, reading the digest as a big-endian number."""

    def __init__(self, seed: str, reroll: int = 0) -> None:
        self._made_from, key = (seed, reroll), seed.encode()
        # HMAC's two hashes as the key leaves them (RFC 2104, section 4). `hmac` takes thrice as long over a die.
        block = (key if len(key) <= 64 else sha256(key).digest()).ljust(64, b"\0")
        self._inner, self._outer = (sha256(bytes([byte ^ pad for byte in block])) for pad in (0x36, 0x5C))
        if reroll:
            self._inner.update(f"reroll {reroll}/".encode())

    def __reduce__(self) -> tuple[type["SeededDice"], tuple[str, int]]:
        """A hash cannot be pickled."""
        return type(self), self._made_from

    def roll(self, label: str) -> int:
        inner, outer = self._inner.copy(), self._outer.copy()
        inner.update(label.encode())
        outer.update(inner.digest())
        return 1 + _as_number(outer.digest()) % 6
