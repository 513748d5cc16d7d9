"""Questions that a flag may answer instead, for `setup`."""

import sys
import unicodedata
from collections.abc import Callable, Mapping
from typing import TypeVar

import click

from tuxwar_pbem.cli.console import complain, say
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import printable

T = TypeVar("T")


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


class Interview:
    """With no flag, everything is asked. With any, only what neither a flag nor the settings can say."""

    def __init__(self, given: Mapping[str, str], *, asks_all: bool) -> None:
        self.given = dict(given)
        """The answers, by flag."""
        self.terminal = has_terminal()
        self.asks_all = asks_all and self.terminal
        self.missing: list[str] = []

    def ask(
        self,
        flag: str,
        question: str,
        read: Callable[[str], T],
        *,
        now: str | None = None,
        usual: str | None = None,
        guess: str | None = None,
    ) -> T | None:
        """The answer, or None if it is noted as missing.

        `now` is what the settings say. `usual` stands if nobody can be asked, while a `guess` must be confirmed.
        """
        if flag in self.given:
            try:
                return read(_cleaned(self.given[flag]))
            except Refused as wrong:
                raise Refused(f"{flag.partition(' ')[0]}: {wrong} Nothing was changed.") from None
        if now is not None and not self.asks_all:
            return read(now)
        if not self.terminal:
            if usual is not None:
                return read(usual)
            self.lack(flag, question + (f" (perhaps {guess})" if guess else ""))
            return None
        while True:
            answer = click.prompt(printable(question), default=now or usual or guess)
            try:
                return read(_cleaned(answer))
            except Refused as wrong:
                complain(f"  {wrong}")

    def lack(self, flag: str, question: str) -> None:
        self.missing.append(f"  {flag:<30} {question}")

    def tell(self, text: str) -> None:
        """Words that lead up to a question."""
        if self.terminal:
            say(text)

    def need_all(self) -> None:
        if self.missing:
            lead = "There is no terminal to ask in, so nothing was changed. Give these flags too:"
            raise Refused("\n".join([lead, *self.missing]))


def _cleaned(answer: str) -> str:
    """Without the invisible marks, odd spaces and quotes that come with pasted text."""
    plain = "".join(each for each in unicodedata.normalize("NFKC", answer) if unicodedata.category(each) != "Cf")
    return plain.strip().strip('"“”')
