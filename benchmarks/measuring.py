"""Timing things in turn, and starting Python as an installed copy would."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

TUXWAR = ("-c", "import sys; from tuxwar_pbem.cli import main; sys.exit(main())")
"""What the installed script does."""

_STOPWATCH = """
import os, sys, time
began = time.perf_counter()
_, status, used = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print("", time.perf_counter() - began, used.ru_utime + used.ru_stime, peak / 1e6)
sys.exit(os.waitstatus_to_exitcode(status))
"""
"""A process of its own, and a small one, because a child's peak memory is never less than its parent's size."""


class Cost(NamedTuple):
    seconds: float
    """By the clock, unless the bench counts only CPU time."""
    cpu: float
    megabytes: float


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
    """For the campaigns and other scratch files."""
    rounds: int
    cpu_only: bool

    def medians(self, samplers: Sequence[Callable[[], Cost]]) -> list[Cost]:
        """Sample each in turn, so that a busy spell slows all alike. The first round only compiles bytecode."""
        taken = [[sample() for sample in samplers] for _ in range(self.rounds + 1)]
        return [Cost(*map(median, zip(*column, strict=True))) for column in zip(*taken[1:], strict=True)]

    @property
    def environment(self) -> dict[str, str]:
        """Bytecode goes to the scratch folder, since the package's may not be writable."""
        own = {"PYTHONPYCACHEPREFIX": str(self.folder / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
        return os.environ | own | {"PYTHONPATH": str(Path(__file__).parents[1])}

    def python(self, *args: str | Path) -> str:
        """What a new process prints."""
        ran = subprocess.run([sys.executable, *args], env=self.environment, cwd=self.folder, capture_output=True)
        assert ran.returncode == 0, (ran.stdout + ran.stderr).decode(errors="replace")[-2000:]
        return ran.stdout.decode(errors="replace")

    def cost(self, *args: str | Path) -> Cost:
        """What a whole process takes."""
        return self.counted(*map(float, self.python("-Sc", _STOPWATCH, *args).split()[-3:]))

    def counted(self, clock: float, cpu: float, megabytes: float = 0) -> Cost:
        return Cost(cpu if self.cpu_only else clock, cpu, megabytes)

    def imports(self) -> Cost:
        return self.cost("-c", "import click, yaml, jinja2")


def time_ratio(work: str, seconds: float, against: float, target: float) -> Figure:
    return Figure(work, f"{1000 * seconds:,.0f} ms against {1000 * against:,.0f} ms", seconds / against, target)


def memory(cost: Cost, target: float) -> Figure:
    return Figure("Its memory", "the peak", cost.megabytes, target, "MB")
