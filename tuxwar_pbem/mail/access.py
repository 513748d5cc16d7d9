"""What IMAP and SMTP share: where to connect, with which secret, and how to word a failure."""

import base64
import contextlib
import os
import signal
import ssl
import subprocess
from enum import Enum

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import counted, printable, quoted
from tuxwar_pbem.mail.servers import BadSetting, Security, Server, ServerDown

_STARTTLS_PORTS = (25, 143, 587, 2525)


class Protocol(Enum):
    """Each with its usual ports, for TLS and for STARTTLS."""

    IMAP = (993, 143)
    SMTP = (465, 587)


class Access:
    def __init__(self, server: Server, protocol: Protocol) -> None:
        self.server = server
        self.starttls = server.security == Security.STARTTLS if server.security else server.port in _STARTTLS_PORTS
        self.port: int = server.port or protocol.value[self.starttls]
        self.name = f"{protocol.name} server {printable(server.host)}:{self.port}"
        self.secret = ""
        if not server.host or not server.host.isprintable() or set(server.host) & set(" /@"):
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

    def wrong_login(self, answer: object) -> BadSetting:
        remedy = "Check `user` and the password. Gmail needs an app password, and Outlook.com a `token_command`."
        if self.server.token_command:
            remedy = "Check `user`, and that `token_command` prints a fresh access token."
        return self.bad(f"refused the login ({self.said(answer)})", remedy)

    def failure(self, error: BaseException) -> Refused:
        """Word a fault of the connection, whichever library's error it is wrapped in."""
        cause: BaseException | None = error
        while cause is not None:
            if isinstance(cause, ssl.SSLCertVerificationError):
                remedy = "Check `host`. For a private authority, set SSL_CERT_FILE to its certificate."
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
        text = str(answer)
        if self.secret:
            user, secret = self.server.user, self.secret
            sent = (f"\0{user}\0{secret}", f"user={user}\1auth=Bearer {secret}\1\1", secret)
            encoded = [base64.b64encode(each.encode()).decode() for each in sent]
            for form in (*encoded, secret.replace("\\", "\\\\").replace('"', '\\"'), secret):
                text = text.replace(form, "***")
        return " ".join(printable(text).split())[:300] or type(answer).__name__

    def _secret(self) -> str:
        server = self.server
        if server.token_command:
            secret = self._run("token_command", server.token_command)
        elif server.password_command:
            secret = self._run("password_command", server.password_command)
        elif server.password_env:
            secret = os.environ.get(server.password_env, "").rstrip("\r\n")
            if not secret:
                remedy = "Set it; cron does not inherit your shell's variables."
                raise self.bad(f"needs the variable {quoted(server.password_env)}, which is not set", remedy)
        else:
            raise self.bad("needs a password", "Set `password_env`, `password_command` or `token_command`.")
        if not secret.isprintable():
            raise self.bad("was to get a secret with a control character in it", "Give it as one line of UTF-8.")
        return secret

    def _run(self, key: str, command: str) -> str:
        """The first line printed. Neither the command nor its output is ever shown: either may hold the secret."""
        remedy = "Run it by hand: it must print the secret, and ask nothing."
        pipe, null = subprocess.PIPE, subprocess.DEVNULL
        try:
            process = subprocess.Popen(
                command, shell=True, stdin=null, stdout=pipe, stderr=null, start_new_session=True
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
