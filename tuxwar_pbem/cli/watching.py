"""The command that ticks in a terminal until it is stopped."""

import re
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from threading import Event

import click

from tuxwar_pbem.campaign.folder import looking, reading
from tuxwar_pbem.campaign.schedule import span
from tuxwar_pbem.cli import report_failure, stored
from tuxwar_pbem.cli.console import complain, say
from tuxwar_pbem.cli.mail import tick_one
from tuxwar_pbem.errors import Refused, TryLater
from tuxwar_pbem.game.words import counted, listed
from tuxwar_pbem.mail.servers import ServerDown
from tuxwar_pbem.umpire.turns.status import Status, status_of

_DAY = 86_400
_NAP_SECONDS = 0.25
_ASLEEP_SECONDS = 60
"""A nap that takes this long was the computer's own sleep."""


def _seconds(_context: click.Context, _option: click.Parameter, text: str) -> float:
    with suppress(Refused):
        found = re.fullmatch(r"([0-9]*\.?[0-9]+) ?(?:s|secs?|seconds?)?", text.strip().lower())
        if 0 < (seconds := float(found[1]) if found else span(text).total_seconds()) <= _DAY:
            return seconds
    raise click.BadParameter("write it as 30s, 5m or 1h, and keep it to a day at most.")


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--interval", metavar="TIME", default="60s", callback=_seconds, help="Between ticks: 30s or 5m, say. Default 60s."
)
def watch(folders: tuple[Path, ...], interval: float) -> None:
    """Run campaigns from this terminal, until you press Ctrl-C.

    It ticks again and again, and says what happens. It is safe beside cron.

    \b
    Examples:
      tuxwar watch spring
      tuxwar watch spring autumn --interval 5m
    """
    campaigns = [reading(folder) for folder in {folder.resolve(): folder for folder in folders}.values()]
    watchers = [Watcher(campaign.root.resolve()) for campaign in campaigns]
    with _stop_signals() as stop:
        say(f"Watching {listed(campaign.name for campaign in campaigns)}, every {interval:g} s. Ctrl-C stops it.")
        for campaign in campaigns:
            if not (campaign.settings.mail.imap or campaign.settings.mail.smtp):
                say(f"Warning: {campaign.name} has no mail servers. To set them: tuxwar setup {campaign.shown}")
        with suppress(KeyboardInterrupt):
            while not stop.is_set():
                for watcher in watchers:
                    if not stop.is_set():
                        watcher.tick()
                wait(interval, stop)
    say("Stopped. Nothing is half done, and players' mail waits in the mailbox.")


class Watcher:
    """One campaign, and what has been said of it, so that nothing is said twice running."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._standing = ""
        self._troubles: set[str] = set()
        self._passing: set[type] = set()
        """The kinds of fault that may pass by themselves. Their words can differ at each try."""

    @property
    def _prefix(self) -> str:
        return f"{datetime.now():%a %H:%M} {self._folder.name}: "

    def tick(self) -> None:
        failures = tick_one(self._folder, None, self._prefix)
        self._tell_of(failures)
        # Whatever keeps it from being read has been told as a failure of the tick, or will be at the next.
        with suppress(Refused, OSError):
            with looking(self._folder) as campaign:
                standing = _in_words(status_of(campaign), campaign.shown)
            if standing != self._standing:
                say(self._prefix + standing)
                self._standing = standing

    def _tell_of(self, failures: list[Exception]) -> None:
        stored.watch(None)
        for failure in failures:
            if isinstance(failure, TryLater):
                if type(failure) not in self._passing:
                    complain(f"{self._prefix}{failure} Every tick tries again, and you will be told when it works.")
                self._passing.add(type(failure))
            elif str(failure) not in self._troubles:
                report_failure(failure, self._prefix)
                self._troubles.add(str(failure))
        if any(isinstance(failure, TryLater) for failure in failures):
            # A step that could not be tried says nothing of whether its earlier fault has gone.
            return
        if ServerDown in self._passing:
            say(f"{self._prefix}The connection is back.")
        elif (self._passing or self._troubles) and not failures:
            say(f"{self._prefix}All is working again.")
        self._passing, self._troubles = set(), set(map(str, failures))


def _in_words(status: Status, folder: str) -> str:
    if status.reports_held:
        return f"The reports are held until you have read the log: tuxwar release {folder}"
    if status.over:
        return "The game is over."
    if status.paused:
        return f"The campaign is paused ({status.paused}). To go on: tuxwar resume {folder}"
    if status.questions:
        return f"Turn {status.turn} waits for {counted(len(status.questions), 'answer')}: tuxwar questions {folder}"
    due = f", due {status.deadline_text}" if status.deadline_text else ""
    if sides := [*status.waiting_for, *(f"{side} (not final)" for side in status.not_final)]:
        return f"Turn {status.turn} waits for orders from {listed(sides)}{due}."
    return f"Turn {status.turn} has all its orders."


def wait(seconds: float, stop: Event) -> None:
    """By the wall clock, which unlike a timer goes on while the computer sleeps."""
    start = last = time.time()
    while not stop.is_set() and start <= last < start + seconds:
        time.sleep(min(_NAP_SECONDS, seconds))
        before, last = last, time.time()
        if last - before > _ASLEEP_SECONDS:
            say(f"The computer was asleep for {counted(round((last - before) / 60), 'minute')}. Catching up.")
            return


@contextmanager
def _stop_signals() -> Iterator[Event]:
    """The first signal lets the tick finish, since a letter cut off as it is accepted goes twice. A second does not."""
    stop = Event()

    def handle(_number: int, _frame: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    earlier = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
