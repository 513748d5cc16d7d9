"""How a workflow tells its caller what it is doing."""

from collections.abc import Callable

Say = Callable[[str], None]
