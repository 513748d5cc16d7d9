"""Cron, systemd, launchd and Task Scheduler: what each needs in order to tick a campaign, and installing that."""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.umpire.setup.jobs import MINUTES, Job, Scheduler

_ENV = "/usr/bin/env"


class Cron(Scheduler):
    title = "cron"
    note = "After sleep, the next tick catches up."

    def text(self, job: Job) -> str:
        variables = [f"{name}={value}" for name, value in job.variables.items()]
        words = [_ENV, *variables, *job.command] if variables else job.command
        # To cron a bare % is a line end, and some crons read two backslashes as one, so '' is put between.
        command = shlex.join(words).replace("\\", "\\''").replace("%", r"\%")
        return f"*/{MINUTES} * * * * {command} # {job.name}"

    def by_hand(self, job: Job) -> str:
        return "Add this line with `crontab -e`:"

    def install(self, job: Job) -> None:
        self._rewrite(job, [os.fsencode(self.text(job))])

    def remove(self, job: Job) -> None:
        self._rewrite(job, [])

    def _rewrite(self, job: Job, lines: list[bytes]) -> None:
        listing = self.attempt("crontab", "-l")
        # After any other failure, to write would be to wipe entries that could not be read.
        if not re.search(rb"no crontab|No such file", listing.stderr):
            self.need_success(listing)
        unnamed = self.text(job._replace(variables={})).removesuffix(f" # {job.name}")
        old = listing.stdout.removesuffix(b"\n").split(b"\n") if listing.stdout else []
        mark = f"# {job.name}".encode()
        kept = [line for line in old if not line.rstrip().endswith(mark) and line != os.fsencode(unnamed)]
        if kept + lines != old:
            self.run("crontab", "-", given=b"".join(line + b"\n" for line in kept + lines))


class Systemd(Scheduler):
    title = "a systemd timer"
    note = "To keep it going when you are logged out: loginctl enable-linger\nIts output: journalctl --user -t tuxwar"

    def _files(self, job: Job) -> dict[Path, str]:
        folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd" / "user"
        # systemd refuses these characters in a program's own path, though not in an argument.
        command = [_ENV] * bool(set(job.command[0]) & set("\"'\\$")) + job.command
        service = [
            f"[Unit]\nDescription={job.name}\n\n[Service]\nType=oneshot\nSyslogIdentifier=tuxwar",
            *(f"Environment={self._quoted(f'{name}={value}')}" for name, value in job.variables.items()),
            "ExecStart=" + " ".join(self._quoted(word.replace("$", "$$")) for word in command),
        ]
        timer = (
            f"[Unit]\nDescription={job.name}\n\n[Timer]\nOnCalendar=*:0/{MINUTES}\nPersistent=true\n\n"
            "[Install]\nWantedBy=timers.target\n"
        )
        return {folder / f"{job.name}.service": "\n".join(service) + "\n", folder / f"{job.name}.timer": timer}

    @staticmethod
    def _quoted(word: str) -> str:
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'

    def text(self, job: Job) -> str:
        return "\n".join(f"# {file}\n{text}" for file, text in self._files(job).items()).rstrip()

    def by_hand(self, job: Job) -> str:
        return f"Save these two files, then run: systemctl --user enable --now {job.name}.timer"

    def install(self, job: Job) -> None:
        self.run("systemctl", "--user", "daemon-reload")  # With no systemd to answer, no file is left behind.
        for file, text in self._files(job).items():
            _save(file, text)
        self.run("systemctl", "--user", "daemon-reload")
        self.run("systemctl", "--user", "enable", "--now", f"{job.name}.timer")

    def remove(self, job: Job) -> None:
        if files := [file for file in self._files(job) if file.exists()]:
            self.run("systemctl", "--user", "disable", "--now", f"{job.name}.timer")
            for file in files:
                file.unlink()
            self.run("systemctl", "--user", "daemon-reload")


class Launchd(Scheduler):
    title = "launchd"
    note = (
        "It runs while you are logged in, and its output is in ~/Library/Logs.\n"
        "macOS may keep it out of Desktop, Documents and Downloads, so keep the campaign elsewhere."
    )

    def _file(self, job: Job) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{job.name}.plist"

    def text(self, job: Job) -> str:
        log = str(Path.home() / "Library" / "Logs" / f"{job.name}.log")
        agent = {
            "Label": job.name,
            "ProgramArguments": job.command,
            # Unlike StartInterval, this runs on waking if a time was missed.
            "StartCalendarInterval": [{"Minute": minute} for minute in range(0, 60, MINUTES)],
            "RunAtLoad": True,
            "StandardOutPath": log,
            "StandardErrorPath": log,
        } | ({"EnvironmentVariables": job.variables} if job.variables else {})
        return _ascii_xml(plistlib.dumps(agent, sort_keys=False).decode().rstrip())

    def by_hand(self, job: Job) -> str:
        file = shlex.quote(str(self._file(job)))
        return f"Save this as {file}, then run: launchctl bootstrap gui/$(id -u) {file}"

    def install(self, job: Job) -> None:
        self.remove(job)
        _save(self._file(job), self.text(job) + "\n")
        self.run("launchctl", "bootstrap", f"gui/{os.getuid()}", str(self._file(job)))

    def remove(self, job: Job) -> None:
        # This fails if the job is not loaded, which is as good.
        self.attempt("launchctl", "bootout", f"gui/{os.getuid()}/{job.name}")
        self._file(job).unlink(missing_ok=True)


_TASK = """\
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <TimeTrigger>
      <Repetition><Interval>PT{minutes}M</Interval></Repetition>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="Author"><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <ExecutionTimeLimit>PT1H</ExecutionTimeLimit>
  </Settings>
  <Actions Context="Author">
    <Exec>
      <Command>"{program}"</Command>
      <Arguments>{arguments}</Arguments>
    </Exec>
  </Actions>
</Task>"""


class TaskScheduler(Scheduler):
    title = "Task Scheduler"
    note = "It runs while you are logged in, on batteries too, and shows no window."

    def text(self, job: Job) -> str:
        arguments = ["-m", "tuxwar_pbem", "tick", job.folder]
        if job.variables or set(job.folder) & set("%$["):
            # A task has no variables of its own, and no way to keep %NAME% in an argument from being expanded.
            code = (
                f"import os, sys; os.environ.update({job.variables!a}); "
                f"from tuxwar_pbem.cli import main; sys.exit(main(['tick', {job.folder!a}]))"
            )
            arguments = ["-c", code.replace("%", r"\x25").replace("$", r"\x24")]
        # pythonw.exe is the Python that opens no window.
        program, line = str(Path(sys.executable).with_name("pythonw.exe")), subprocess.list2cmdline(arguments)
        return _ascii_xml(_TASK.format(minutes=MINUTES, program=escape(program), arguments=escape(line)))

    def by_hand(self, job: Job) -> str:
        return f"Save this as task.xml, then run: schtasks /Create /F /TN {job.name} /XML task.xml"

    def install(self, job: Job) -> None:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "task.xml"
            file.write_text(f'<?xml version="1.0" encoding="UTF-16"?>\n{self.text(job)}\n', "utf-16")
            self.run("schtasks", "/Create", "/F", "/TN", job.name, "/XML", str(file))

    def remove(self, job: Job) -> None:
        if not self.attempt("schtasks", "/Query", "/TN", job.name).returncode:
            self.run("schtasks", "/Delete", "/F", "/TN", job.name)


SCHEDULERS = {"cron": Cron(), "systemd": Systemd(), "launchd": Launchd(), "windows": TaskScheduler()}


def _save(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")


def _ascii_xml(text: str) -> str:
    """So that it is right in whatever encoding a terminal or an editor gives it."""
    return text.encode("ascii", "xmlcharrefreplace").decode()


def own_scheduler() -> str:
    """Cron comes before systemd, since it runs when its user is logged out."""
    if kind := {"win32": "windows", "darwin": "launchd"}.get(sys.platform):
        return kind
    return "systemd" if not shutil.which("crontab") and Path("/run/systemd/system").is_dir() else "cron"


def login_warning(campaign: Campaign, scheduler: Scheduler) -> str | None:
    """If the campaign's login leans on something that only the shell has."""
    servers = list(filter(None, (campaign.settings.mail.imap, campaign.settings.mail.smtp)))
    lead = f"Warning: {scheduler.title} does not inherit your shell's variables, or its PATH."
    if names := sorted({server.password_env for server in servers if server.password_env}):
        return f"{lead} Set {listed(names)} for it, or save the password: tuxwar setup {campaign.shown} --new-login"
    if any(server.password_command or server.token_command for server in servers):
        return f"{lead} Give any command in the settings its full path."
    return None


def running_advice(campaign: Campaign) -> str:
    """How to keep a campaign going on this system."""
    return (
        f"To run the campaign in this terminal: tuxwar watch {campaign.shown}\n"
        f"To have {SCHEDULERS[own_scheduler()].title} run it: tuxwar schedule {campaign.shown} --install"
    )
