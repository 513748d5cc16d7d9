"""What IMAP and SMTP share: where to connect, with which secret, and how to word a failure."""

import ast
import base64
import contextlib
import os
import re
import signal
import ssl
import subprocess
from enum import Enum
from pathlib import Path

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import counted, printable, quoted
from tuxwar_pbem.mail import certificates
from tuxwar_pbem.mail.logins import SET_UP_AGAIN, as_typed, private_file, saved_login, write_private
from tuxwar_pbem.mail.servers import BadSetting, Security, Server, ServerDown

_STARTTLS_PORTS = (25, 143, 587, 2525)
_HIDDEN: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""Or else, under Windows' scheduler, a command would flash a window."""
_BYTES = re.compile(r"""(\[)?\b(b'(?>(?:[^'\\]|\\.)*)'|b"(?>(?:[^"\\]|\\.)*)")(?(1)\])""")
"""A server's words as the IMAP library quotes them: in Python's notation for bytes, perhaps in a list."""


class Protocol(Enum):
    """Each with its usual ports, for TLS and for STARTTLS."""

    IMAP = (993, 143)
    SMTP = (465, 587)

    def port_of(self, server: Server) -> int:
        port: int = server.port or self.value[uses_starttls(server)]
        return port


def uses_starttls(server: Server) -> bool:
    return server.security == Security.STARTTLS if server.security else server.port in _STARTTLS_PORTS


def is_host(text: str) -> bool:
    return bool(text) and text.isprintable() and not set(text) & set(" /@")


def refusal_mark(server: Server, protocol: Protocol) -> Path:
    """An empty file that is there from when a server refuses a login until it takes one, or a new one is saved."""
    return private_file("refused", server.host.lower(), protocol.port_of(server), server.user)


def _unquoted(found: re.Match[str]) -> str:
    with contextlib.suppress(SyntaxError, ValueError):
        return bytes(ast.literal_eval(found[2])).decode(errors="replace")
    return found[0]


class Access:
    def __init__(self, server: Server, protocol: Protocol) -> None:
        self.server, self._protocol = server, protocol
        self.starttls, self.port = uses_starttls(server), protocol.port_of(server)
        self.name = f"{protocol.name} server {printable(server.host)}:{self.port}"
        self.secret = ""
        self.by_token = bool(server.token_command)
        if not is_host(server.host):
            raise self.bad("has no usable name", "Give `host` the server's name alone, such as mail.example.org.")
        if server.user is not None:
            if not server.user.isprintable():
                raise self.bad("has a `user` with a control character in it", "Write it on one line.")
            self.secret = self._secret()
        elif protocol is Protocol.IMAP:
            raise self.bad("needs a login", "Set `user`.")

    def bad(self, problem: str, remedy: str) -> BadSetting:
        return BadSetting(f"The {self.name} {problem}. {remedy}")

    def down(self, problem: str) -> ServerDown:
        return ServerDown(f"The {self.name} {problem}. Try later; if it lasts, check `host`, `port` and `security`.")

    def no_starttls(self) -> BadSetting:
        return self.bad("offers no STARTTLS, and nothing is sent in clear", "Use its TLS port, with `security: tls`.")

    def logged_in(self) -> None:
        with contextlib.suppress(OSError, RuntimeError):
            refusal_mark(self.server, self._protocol).unlink()

    def wrong_login(self, answer: object) -> BadSetting:
        """Note the refusal for `setup`, and word it."""
        with contextlib.suppress(OSError, RuntimeError):
            write_private(refusal_mark(self.server, self._protocol), b"")
        remedy = "Check `user` and the password. Gmail needs an app password, and Outlook.com `tuxwar setup DIR`."
        if "5.7.139" in str(answer) and self.by_token:
            remedy = (
                "Microsoft has SMTP switched off for this mailbox. Have Authenticated SMTP allowed, or use another."
            )
        elif self.server.login and self.by_token:
            remedy = f"Check that IMAP is switched on, and sign in as {quoted(self.server.user or '')}: {SET_UP_AGAIN}"
        elif self.server.login:
            remedy = f"Most providers need an app password, which may have been revoked. Give a new one: {SET_UP_AGAIN}"
        elif self.by_token:
            remedy = "Check `user`, and that `token_command` prints a fresh access token."
        return self.bad(f"refused the login ({self.said(answer)})", remedy)

    def failure(self, error: BaseException) -> Refused:
        """Word a fault of the connection, whichever library's error it is wrapped in."""
        cause: BaseException | None = error
        while cause is not None:
            if isinstance(cause, ssl.SSLCertVerificationError):
                remedy = certificates.remedy_for(cause)
                return self.bad(f"has a certificate that cannot be verified ({cause.verify_message})", remedy)
            if isinstance(cause, ssl.SSLError) and getattr(cause, "reason", "") == "WRONG_VERSION_NUMBER":
                return self.bad("does not speak TLS on that port", "Try `security: starttls`, or another `port`.")
            if isinstance(cause, TimeoutError):
                return self.down(f"gave no answer in {counted(self.server.timeout, 'second')}")
            if isinstance(cause, ConnectionRefusedError):
                return self.down("refused the connection")
            if isinstance(cause, UnicodeError):
                return self.bad("cannot be used as it is named", "Check the spelling of `host` and `user`.")
            cause = cause.__cause__ or cause.__context__
        return self.down(f"failed ({self.said(error)})")

    def said(self, answer: object) -> str:
        """A server's words on one short line, without the secret, which some servers repeat."""
        text = self._without_secret(_BYTES.sub(_unquoted, self._without_secret(str(answer))))
        return " ".join(printable(text).split())[:300] or type(answer).__name__

    def _without_secret(self, text: str) -> str:
        if self.secret:
            user, secret = self.server.user, self.secret
            sent = (f"\0{user}\0{secret}", f"user={user}\1auth=Bearer {secret}\1\1", secret)
            encoded = [base64.b64encode(each.encode()).decode() for each in sent]
            for form in (*encoded, secret.replace("\\", "\\\\").replace('"', '\\"'), secret):
                text = text.replace(form, "***")
        return text

    def _secret(self) -> str:
        server = self.server
        if server.login:
            secret = self._saved()
        elif server.token_command:
            secret = self._run("token_command", server.token_command)
        elif server.password_command:
            secret = self._run("password_command", server.password_command)
        elif server.password_env:
            secret = os.environ.get(server.password_env, "").rstrip("\r\n")
            if not secret:
                remedy = "Set it; cron does not inherit your shell's variables."
                raise self.bad(f"needs the variable {quoted(server.password_env)}, which is not set", remedy)
        else:
            raise self.bad("needs a password", "Run `tuxwar setup DIR`, or set `password_env` or `password_command`.")
        secret = as_typed(secret)
        if not secret.isprintable():
            raise self.bad("was to get a secret with a control character in it", "Give it as one line of UTF-8.")
        return secret

    def _saved(self) -> str:
        user = self.server.user or ""
        if (login := saved_login(self.server.host, self.port, user)) is None:
            remedy = "If that is your server, give its login: tuxwar setup DIR"
            raise self.bad(f"has no login saved for {quoted(user)} by this user of this computer", remedy)
        if login.microsoft is None:
            return login.password
        from tuxwar_pbem.mail.microsoft import access_token

        self.by_token = True
        return access_token(login.microsoft, user, self.server.timeout)

    def _run(self, key: str, command: str) -> str:
        """The first line printed. Neither the command nor its output is ever shown: either may hold the secret."""
        remedy = "Run it by hand: it must print the secret, and ask nothing."
        pipe, null = subprocess.PIPE, subprocess.DEVNULL
        try:
            process = subprocess.Popen(
                command, shell=True, stdin=null, stdout=pipe, stderr=null, start_new_session=True, creationflags=_HIDDEN
            )
        except (OSError, ValueError):
            raise self.bad(f"has a `{key}` that cannot be started", remedy) from None
        with process:
            try:
                output, _ = process.communicate(timeout=self.server.timeout)
            except subprocess.TimeoutExpired:
                # The whole group, where there are groups: killing the shell alone would leave its children waiting.
                with contextlib.suppress(OSError, AttributeError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.kill()
                limit = counted(self.server.timeout, "second")
                raise self.bad(f"has a `{key}` that did not finish in {limit}", remedy) from None
        if process.returncode:
            raise self.bad(f"has a `{key}` that failed with status {process.returncode}", remedy)
        secret = output.decode(errors="surrogateescape").partition("\n")[0].rstrip("\r")
        if not secret.strip():
            raise self.bad(f"has a `{key}` that printed nothing", remedy)
        return secret
