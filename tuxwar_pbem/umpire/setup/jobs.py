"""What every scheduler shares: the job that it is to run, and talking to its command."""

import hashlib
import os
import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import fold, printable, quoted
from tuxwar_pbem.mail.certificates import VARIABLES

MINUTES = 10
_SECONDS_FOR_A_COMMAND = 60


class Job(NamedTuple):
    """One campaign's tick. Its name follows from the folder, so installing it again replaces it."""

    name: str
    folder: str
    variables: dict[str, str]
    """Those that say which certificates to trust, since a scheduler does not have the shell's."""

    @property
    def command(self) -> list[str]:
        script = Path(sys.executable).with_name("tuxwar")
        return [*([str(script)] if script.exists() else [sys.executable, "-m", "tuxwar_pbem"]), "tick", self.folder]


def job_for(root: Path) -> Job:
    root = root.resolve()
    variables = {name: os.path.abspath(os.environ[name]) for name in VARIABLES if os.environ.get(name)}
    for path in (str(root), sys.executable, *variables.values()):
        if printable(path) != path or set(path) & set("\n\t"):
            raise Refused(f"A scheduler cannot be given {quoted(path)}, which has a control character. Rename it.")
    word = fold(root.name).encode("ascii", "ignore").decode()[:20] or "campaign"
    return Job(f"tuxwar-{word}-{hashlib.sha256(os.fsencode(root)).hexdigest()[:8]}", str(root), variables)


class Scheduler(ABC):
    title: str
    note: str
    """What its user should know, once it is installed."""

    @abstractmethod
    def text(self, job: Job) -> str:
        """What the scheduler needs."""

    @abstractmethod
    def by_hand(self, job: Job) -> str:
        """What to do with that text."""

    @abstractmethod
    def install(self, job: Job) -> None: ...

    @abstractmethod
    def remove(self, job: Job) -> None: ...

    def attempt(self, program: str, *arguments: str, given: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
        if (found := shutil.which(program)) is None:
            raise Refused(
                f"This computer has no `{program}`, so {self.title} cannot be used. "
                "Choose another scheduler with --for, or use `tuxwar watch`."
            )
        try:
            return subprocess.run(
                [found, *arguments],
                input=given,
                capture_output=True,
                timeout=_SECONDS_FOR_A_COMMAND,
                env=os.environ | {"LC_ALL": "C"},
            )
        except subprocess.TimeoutExpired:
            raise Refused(f"`{program}` did not finish. Leave out --install to see how to do it by hand.") from None

    def run(self, program: str, *arguments: str, given: bytes = b"") -> None:
        self.need_success(self.attempt(program, *arguments, given=given))

    def need_success(self, ran: "subprocess.CompletedProcess[bytes]") -> None:
        if ran.returncode:
            said = " ".join((ran.stderr or ran.stdout).decode(errors="replace").split())[:300]
            raise Refused(
                f"`{Path(ran.args[0]).name}` failed ({said or f'status {ran.returncode}'}). "
                "Put that right, choose another scheduler with --for, or use `tuxwar watch`."
            )
