"""Jobs that another process does while this one goes on. They are done here instead if there is none, or if it fails.

So a job must change nothing, and give the same wherever it is done. It goes there as a pickle.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, BinaryIO, TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_THREADS = 2
"""Of the other process, so that it packs one picture while it draws the next, if this one leaves a core free."""
_ROOM = 2**20
"""For jobs that wait, in bytes. To send more is to wait until the other process is free."""


class _Helper:
    def __init__(self, first: Callable[[], object]) -> None:
        (their_jobs, jobs), (results, their_results) = os.pipe(), os.pipe()
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(jobs, fcntl.F_SETPIPE_SZ, _ROOM)
        self._jobs, self._results = open(jobs, "wb"), open(results, "rb")  # noqa: SIM115
        with open(their_jobs, "rb") as source, open(their_results, "wb") as sink:
            self._process = os.fork()
            if not self._process:
                try:
                    self._close()
                    _serve(first, source, sink)
                finally:
                    os._exit(0)
        # A pickler sends nothing twice, so the other process has one copy of the rules, which its caches know.
        self._pickler = pickle.Pickler(self._jobs, pickle.HIGHEST_PROTOCOL)
        self._sent, self._dismissed = 0, False
        self._arrived: dict[int, Any] = {}

    def start(self, job: Callable[[], T]) -> Callable[[], T]:
        try:
            self._pickler.dump(job)
            self._jobs.flush()
        except (OSError, pickle.PicklingError, TypeError, AttributeError, RecursionError):
            self.dismiss()
        self._sent += 1
        return partial(self._result, self._sent, job)

    def _result(self, number: int, job: Callable[[], T]) -> T:
        with suppress(EOFError, pickle.UnpicklingError):
            while number not in self._arrived:
                self._arrived.update([pickle.load(self._results)])
        return self._arrived.pop(number) if number in self._arrived else job()

    def _close(self) -> None:
        for pipe in (self._results, self._jobs):
            with suppress(OSError):
                pipe.close()

    def dismiss(self) -> None:
        if not self._dismissed:
            self._dismissed = True
            with suppress(ProcessLookupError):
                os.kill(self._process, signal.SIGKILL)

    def end(self) -> None:
        self.dismiss()
        self._close()
        with suppress(ChildProcessError):
            os.waitpid(self._process, 0)


def _serve(first: Callable[[], object], source: BinaryIO, sink: BinaryIO) -> None:
    """Until there are no more jobs, or one fails. Work goes on while a result waits to be read."""
    waiting, done = SimpleQueue[tuple[int, Callable[[], object]]](), SimpleQueue[bytes]()

    def work() -> None:
        number, job = waiting.get()
        done.put(pickle.dumps((number, job()), pickle.HIGHEST_PROTOCOL))

    def deliver() -> None:
        sink.write(done.get())
        sink.flush()

    first()
    for step in (*[work] * _THREADS, deliver):
        threading.Thread(target=_for_ever, args=[step]).start()
    for numbered in enumerate(iter(pickle.Unpickler(source).load, None), 1):
        waiting.put(numbered)


def _for_ever(step: Callable[[], None]) -> None:
    try:
        while True:
            step()
    finally:
        os._exit(0)


_helpers: list[_Helper] = []


@contextmanager
def engaged(first: Callable[[], object]) -> Iterator[None]:
    """Start the other process, which begins with `first`. It shares what is open now, so take no lock before."""
    if sys.platform != "win32" and threading.active_count() == 1 and free_cores():
        with suppress(OSError):
            _helpers.append(_Helper(first))
    try:
        yield
    finally:
        if _helpers:
            _helpers.pop().end()


def free_cores() -> int:
    """Besides this process's own. With none, a second process would only add its own start to the work."""
    every = os.cpu_count() or 1
    if sys.platform != "linux":
        return every - 1
    running = 1
    with suppress(OSError, ValueError, IndexError), open("/proc/loadavg", encoding="ascii") as load:
        running = int(load.read().split()[3].partition("/")[0])
    return max(0, min(len(os.sched_getaffinity(0)) - 1, every - running))


def dismiss() -> None:
    """There are no more jobs, so the other process may as well end while this one finishes."""
    for helper in _helpers:
        helper.dismiss()


def meanwhile(work: Callable[[*Ts], T], *args: *Ts) -> Callable[[], T]:
    """What gives the result of `work(*args)`."""
    job = partial(work, *args)
    return cache(_helpers[0].start(job) if _helpers else job)
