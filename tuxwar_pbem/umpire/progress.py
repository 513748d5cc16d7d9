"""How a workflow tells its caller what it is doing."""

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Say = Callable[[str], None]

WATCHER = ContextVar[Callable[[str, int, int], None] | None]("watcher", default=None)
"""Whoever is to be told of long work: what it is, how much is done, and how much there is."""


def tracked(items: Collection[T], work: str) -> Iterator[T]:
    """Each item in turn. It counts as done when the next is asked for."""
    watcher = WATCHER.get()
    for done, item in enumerate(items):
        if watcher:
            watcher(work, done, len(items))
        yield item
    if watcher:
        watcher(work, len(items), len(items))
