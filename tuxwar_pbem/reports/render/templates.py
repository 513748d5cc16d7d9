"""Filling in templates. Users' text is only ever a value here, never template source."""

from collections.abc import Callable
from pathlib import Path

Finder = Callable[[str], Path]
"""Where the template of a name would be. It may refuse the name."""


class Templates:
    """The shipped templates, and any that replace them in an umpire's own folder, which run in a sandbox."""

    def __init__(self, overrides: Path | None = None, compiled: bytes = b"", find: Finder | None = None) -> None:
        """`compiled` is ignored: code is only ever taken from the user's own cache."""
        self._overrides = overrides if overrides and overrides.is_dir() and any(overrides.iterdir()) else None
        self._find = find

    @property
    def overridden(self) -> bool:
        return self._overrides is not None

    def compiled(self) -> bytes:
        """Nothing, since no code is for storing with a campaign."""
        return b""

    def render(self, template: str, /, **values: object) -> str:
        from tuxwar_pbem.reports.render import filling  # Jinja is slow to load, and many commands fill in nothing.

        if self._overrides is None:
            return filling.from_shipped(template, values)
        return filling.from_overrides(self._overrides, self._find, template, values)
