"""PyYAML's loader in C, and for where that is missing, its loader in Python made to read as the other does."""

from collections.abc import Callable
from typing import Any, TypeVar

import yaml
from yaml.scanner import ScannerError

from tuxwar_pbem.game.patterns import lazy

T = TypeVar("T")

_SURROGATE = lazy("[\ud800-\udfff]")


class PureLoader(yaml.BaseLoader):
    """libyaml lets a plain value hold `?`, takes a tab for a space within a line, and skips a byte-order mark at the
    start of one. It refuses half a character, and a directive that it does not know.
    """

    _seen_as: dict[str, str] = {}

    def peek(self, index: int = 0) -> str:
        char: str = self.buffer[self.pointer + index]
        return self._seen_as.get(char, char)

    def _seeing(self, seen_as: dict[str, str], scan: Callable[..., T], *args: Any) -> T:
        """Scan while some characters pass for others. The text that is kept is still the text as written."""
        self._seen_as = seen_as
        try:
            return scan(*args)
        finally:
            self._seen_as = {}

    def _error(self, problem: str) -> ScannerError:
        return ScannerError(None, None, problem, self.get_mark())

    def scan_to_next_token(self) -> None:
        while True:
            super().scan_to_next_token()
            if self.peek() == "\ufeff" and self.column == 0:
                self.column += 1
            elif self.peek() != "\t" or (self.allow_simple_key and not self.flow_level):
                return
            self.forward()

    def scan_plain(self) -> Any:
        token = self._seeing({"?": "x", "\t": " "}, super().scan_plain)
        if self.flow_level and (":?" in token.value or (self.peek() == ":" and self.peek(1) in ",[]{}")):
            raise self._error("found unexpected ':'")
        return token

    def scan_directive(self) -> Any:
        token = self._seeing({"\t": " "}, super().scan_directive)
        if token.name not in ("YAML", "TAG") or (token.name == "YAML" and token.value not in ((1, 1), (1, 2))):
            raise ScannerError(None, None, "found unknown directive", token.start_mark)
        return token

    def scan_flow_scalar(self, style: str) -> Any:
        try:
            token = super().scan_flow_scalar(style)
        except (ValueError, OverflowError):
            raise self._error("found invalid Unicode character escape code") from None
        if _SURROGATE.search(token.value):
            raise self._error("found invalid Unicode character escape code")
        return token

    def scan_block_scalar_indicators(self, start_mark: yaml.Mark) -> Any:
        return self._seeing({"\t": " ", "#": " "}, super().scan_block_scalar_indicators, start_mark)

    def scan_block_scalar_ignored_line(self, start_mark: yaml.Mark) -> Any:
        return self._seeing({"\t": " "}, super().scan_block_scalar_ignored_line, start_mark)


LOADER = getattr(yaml, "CBaseLoader", PureLoader)
