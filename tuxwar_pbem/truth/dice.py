"""Labelled dice. Each roll depends on the seed and its own label alone, never on other rolls."""

import hashlib
import hmac
from typing import Protocol


class Dice(Protocol):
    def roll(self, label: str) -> int:
        """One six-sided die."""


class SeededDice:
    """A die is 1 + HMAC-SHA-256(seed, label) mod 6, reading the digest as a big-endian number."""

    def __init__(self, seed: str, reroll: int = 0) -> None:
        self._key = seed.encode()
        self._prefix = f"reroll {reroll}/" if reroll else ""

    def roll(self, label: str) -> int:
        digest = hmac.digest(self._key, (self._prefix + label).encode(), hashlib.sha256)
        return 1 + int.from_bytes(digest) % 6
