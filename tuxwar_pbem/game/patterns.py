"""Regular expressions that cost a command nothing unless it uses them."""

import re
from typing import cast


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        setattr(self, name, found := getattr(re.compile(self.pattern, self._flags), name))
        return found


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Compiled when one of its methods is first called. A wide class of characters takes a millisecond to compile."""
    return cast(re.Pattern[str], _Uncompiled(pattern, flags))
