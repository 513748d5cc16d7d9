"""The `tuxwar` command. Each subcommand's module is imported only when it is run."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from tuxwar_pbem.cli.bar import progress_shown
from tuxwar_pbem.cli.console import complain
from tuxwar_pbem.cli.stored import already_stored, watch
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.version import __version__

COMMANDS = {
    "Playing": dict.fromkeys(("demo", "new", "check", "submit", "run", "status"), "play"),
    "In a browser": dict.fromkeys(("play", "serve"), "serving"),
    "Setting up mail": {"setup": "setup", "watch": "watching", "schedule": "schedule"},
    "Mail and cron": dict.fromkeys(("tick", "fetch", "send", "inbox", "doctor"), "mail"),
    "Keeping a campaign going": dict.fromkeys(("extend", "pause", "resume", "resend", "announce", "replace"), "manage")
    | {"seat": "seat"},
    "Judging": {"desk": "desk", "amend": "amend", "riders": "riders"}
    | dict.fromkeys(("explain", "rollback", "release", "finish", "verify"), "judge"),
    "A paused turn": dict.fromkeys(("questions", "answer", "result"), "club"),
    "For the club": {"publish": "publish"},
    "Scenarios": {"scenario": "scenario", "revise": "revise", "rules": "rules", "simulate": "simulate"},
}
"""Each command's module, under the heading that the help gives it."""

_MODULES = {name: module for section in COMMANDS.values() for name, module in section.items()}
_DRAWING = "tuxwar_pbem.reports.picture.hexes"
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            from tuxwar_pbem.game.words import quoted, suggest

            ctx.fail(f"There is no command {quoted(cmd_name)}. {suggest(cmd_name, _MODULES)}")
        command: click.Command = getattr(import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # Someone waits for these, so their maps get a second core. A process that has drawn has warm caches.
        if args[0] in ("run", "amend") and _DRAWING not in sys.modules:
            from tuxwar_pbem.umpire import second_core

            ctx.with_resource(second_core.engaged(lambda: import_module(_DRAWING)))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            with progress_shown():
                return super().invoke(ctx)
        except BrokenPipeError as error:
            # click would end the process in silence, which is right only if nothing was stored.
            if already_stored():
                return report_failure(error)
            raise

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in COMMANDS.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(heading):
                formatter.write_dl([(name, command.get_short_help_str(66)) for name, command in commands if command])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tuxwar")
def tuxwar() -> None:
    """A play-by-email umpire for wargames.

    \b
    Examples:
      tuxwar play                       play against the bots, in your browser
      tuxwar demo                       play sample turns, and see the reports
      tuxwar new spring                 start a campaign in the folder spring
      tuxwar setup spring               set it up for play by mail
      tuxwar submit spring orders.yaml  take a side's orders
      tuxwar run spring                 adjudicate the turn
    """


def main(args: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Set TUXWAR_DEBUG=1 to see where an unforeseen error arose."""
    if args is not None:
        return _status_of(args)
    # The command is the whole process. It makes few cycles, so searching for them often, or at exit, is time lost.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = _status_of(None)
    _drop_unwritten()
    gc.freeze()
    return status


def _drop_unwritten() -> None:
    """Python would try failed output once more as it exits, and end with a complaint and a status of its own."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _status_of(args: Sequence[str] | None) -> int:
    watch(None)
    try:
        return int(tuxwar.main(args, prog_name="tuxwar", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        undone = "Nothing is half done: the next command carries on from the last whole change."
        complain(f"Stopped. {already_stored() or undone}")
        return 130
    except Exception as error:
        return report_failure(error)


def report_failure(error: Exception, prefix: str = "") -> int:
    """Say why a command failed, and what it had stored by then. Return its exit status."""
    stored = already_stored()
    if isinstance(error, Refused):
        complain(
            f"{prefix}{error}".replace(" Nothing was changed.", "") + f"\n{stored}" if stored else f"{prefix}{error}"
        )
        return error.status
    if isinstance(error, OSError):
        where = f"{error.filename}: " if error.filename else ""
        advice = stored or "Nothing stored is lost. Put that right, and run the command again."
        complain(f"{prefix}{where}{error.strerror or error}. {advice}")
        return 1
    if os.environ.get("TUXWAR_DEBUG"):
        if stored:
            error.add_note(stored)
        raise error
    advice = stored or "Nothing stored is lost. To report it, run the command again with TUXWAR_DEBUG=1 set."
    complain(f"{prefix}tuxwar met an error of its own ({type(error).__name__}: {error}). {advice}")
    return 1
