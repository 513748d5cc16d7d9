"""Running templates that somebody else may have written.

Jinja's sandbox decides what a template can reach. It cannot bound time or memory, since one operator or filter can
spend any amount of either, so the work is done in a child process under the system's limits.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.sandbox import ImmutableSandboxedEnvironment, SandboxedEnvironment

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.reading.text import MEGABYTE

MOST_SECONDS = 5
"""Of processor time, so that a busy machine refuses nothing."""
MOST_MEMORY = 256 * MEGABYTE
MOST_CHARACTERS = 32_000_000

_MOST_WAIT_SECONDS = 120
_DATA = ("builtins", "collections", "datetime", "fractions", "itertools", "markupsafe", "jinja2", "tuxwar_pbem")
_NOT_DATA = tuple(f"tuxwar_pbem.{name}" for name in ("campaign", "mail", "cli", "reports.render"))
_SETTINGS = tuple(f"tuxwar_pbem.{name}" for name in ("campaign.head", "campaign.schedule", "campaign.settings"))
_TEXT, _REFUSAL = b"T", b"R"


class _OwnList(list[object]):
    """One that the template wrote itself, and so may change."""


class _OwnDict(dict[object, object]):
    """Likewise."""


class _Generator(CodeGenerator):
    def visit_List(self, node: nodes.List, frame: Frame) -> None:
        self.write("environment.own_list(")
        super().visit_List(node, frame)
        self.write(")")

    def visit_Dict(self, node: nodes.Dict, frame: Frame) -> None:
        self.write("environment.own_dict(")
        super().visit_Dict(node, frame)
        self.write(")")


class Sandbox(ImmutableSandboxedEnvironment):
    """Only data can be looked into: not a path, a file, a campaign or a mail server, should one ever be given."""

    code_generator_class = _Generator
    own_list, own_dict = _OwnList, _OwnDict

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if isinstance(obj, _OwnList | _OwnDict):
            return SandboxedEnvironment.is_safe_attribute(self, obj, attr, value)
        module = type(obj).__module__
        data = module.partition(".")[0] in _DATA and not module.startswith(_NOT_DATA)
        return (data or module in _SETTINGS) and super().is_safe_attribute(obj, attr, value)


def joined(pieces: Iterable[str]) -> str:
    kept, length = [], 0
    for piece in pieces:
        if (length := length + len(piece)) > MOST_CHARACTERS:
            raise OverflowError(f"it writes more than the limit of {MOST_CHARACTERS:,} characters")
        kept.append(piece)
    return "".join(kept)


def within_limits(work: Callable[[], str]) -> str:
    """What `work` returns or refuses; TimeoutError if it is stopped. No other thread should be at work meanwhile."""
    if sys.platform == "win32":
        return work()
    source, sink = os.pipe()
    with open(source, "rb") as answers:
        with open(sink, "wb") as answer:
            if (child := os.fork()) == 0:
                try:
                    answers.close()
                    _set_limits()
                    answer.write(_outcome(work))
                    answer.flush()
                finally:
                    os._exit(0)
        try:
            said = answers.read()
        except BaseException:
            os.kill(child, signal.SIGKILL)
            raise
        finally:
            stopped = os.waitpid(child, 0)[1]
    if stopped or not said:
        raise TimeoutError
    text = said[1:].decode(errors="surrogatepass")
    if said.startswith(_REFUSAL):
        raise Refused(text)
    return text


def _outcome(work: Callable[[], str]) -> bytes:
    try:
        kind, text = _TEXT, work()
    except Refused as refusal:
        kind, text = _REFUSAL, str(refusal)
    return kind + text.encode(errors="surrogatepass")


def _set_limits() -> None:
    import resource

    for timer, alarm, seconds in (
        (signal.ITIMER_PROF, signal.SIGPROF, MOST_SECONDS),
        (signal.ITIMER_REAL, signal.SIGALRM, _MOST_WAIT_SECONDS),
    ):
        signal.signal(alarm, signal.SIG_DFL)
        signal.setitimer(timer, seconds)
    # Only Linux says how much is in use already, and holds a process to this limit.
    with suppress(OSError, ValueError):
        most = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + MOST_MEMORY
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
