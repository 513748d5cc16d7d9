"""Faults in a file, each with its line and a remedy."""

from collections.abc import Iterable
from typing import NamedTuple

from tuxwar_pbem.errors import Refused


class Fault(NamedTuple):
    file: str
    line: int
    problem: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.problem} {self.remedy}"


class Unreadable(Refused):
    """A file that cannot be used, with everything found wrong in it."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        super().__init__("\n".join(map(str, self.faults)))


def unreadable(file: str, line: int, problem: str, remedy: str) -> Unreadable:
    return Unreadable([Fault(file, line, problem, remedy)])
