"""Timing things in turn, and starting Python as an installed copy would."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

TUXWAR = ("-c", "import sys; from tuxwar_pbem.cli import main; sys.exit(main())")
"""What the installed script does."""


@dataclass(frozen=True, slots=True)
class Figure:
    work: str
    measured: str
    value: float
    target: float
    unit: str = "x"
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.value >= self.target if self.at_least else self.value <= self.target


@dataclass(frozen=True, slots=True)
class Bench:
    folder: Path
    """For scratch files."""
    rounds: int

    def medians(self, samplers: Sequence[Callable[[], float]]) -> list[float]:
        """Sample each in turn, so that a busy spell slows all alike. The first round only compiles bytecode."""
        taken = [[sample() for sample in samplers] for _ in range(self.rounds + 1)]
        return [median(column) for column in zip(*taken[1:], strict=True)]

    def python(self, *args: str | Path) -> str:
        """What a new process prints. Bytecode goes to the scratch folder, since the package's may not be writable."""
        environment = os.environ | {"PYTHONPYCACHEPREFIX": str(self.folder / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
        root = Path(__file__).parents[1]
        ran = subprocess.run([sys.executable, *args], env=environment, cwd=root, stdout=subprocess.PIPE, check=True)
        return ran.stdout.decode(errors="replace")

    def seconds(self, *args: str | Path) -> float:
        """The time by the clock that a whole process takes."""
        began = perf_counter()
        self.python(*args)
        return perf_counter() - began

    def yardstick(self) -> float:
        return self.seconds("-c", "import click, yaml, jinja2")


def time_ratio(work: str, seconds: float, against: float, target: float) -> Figure:
    return Figure(work, f"{1000 * seconds:,.0f} ms against {1000 * against:,.0f} ms", seconds / against, target)
