"""Real mail servers for tests, on 127.0.0.1 and over TLS. Each one's `settings` can go into campaign.yaml."""

import asyncio
import base64
import contextlib
import grp
import os
import pwd
import re
import select
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient

from tests.support.post import parsed

HOST, USER, PASSWORD, TOKEN = "127.0.0.1", "umpire", "mailbox-secret-7", "access-token-9"
VARIABLE = "UMPIRE_PASSWORD"
STALL, DROP, CHATTER = "stall", "drop", "chatter"
THROTTLED = "NO Request is throttled. Suggested Backoff Time: 299961 milliseconds"
NOT_CONNECTED = "BAD User is authenticated but not connected."
DAILY_LIMIT = "550 5.4.5 Daily user sending limit exceeded."
SMTP_OFF = "535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled for the Mailbox."
SEND_AS_DENIED = "554 5.2.252 SendAsDenied; umpire not allowed to send as someone else"

_HOME = Path.home()
_mailboxes = []
"""The IMAP servers that are running. Each gets whatever a sender mails to its own address."""


@dataclass
class Authority:
    trust: Path
    pem: Path
    """The servers' key and certificate."""

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.pem)
        return context


@contextlib.contextmanager
def authority(tmp_path, monkeypatch):
    """Make a certificate authority and trust it, and put the mailbox's password in the environment."""
    issuer, ca = trustme.CA(), Authority(tmp_path / "ca.pem", tmp_path / "server.pem")
    issuer.cert_pem.write_to_path(ca.trust)
    issuer.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(ca.pem)
    monkeypatch.setenv("SSL_CERT_FILE", str(ca.trust))
    monkeypatch.setenv(VARIABLE, PASSWORD)
    if Path.home() == _HOME:
        # Campaigns that read a mailbox note that in the user's home.
        monkeypatch.setenv("XDG_CACHE_HOME", os.environ.get("XDG_CACHE_HOME", str(_HOME / ".cache")))
        monkeypatch.setenv("HOME", str(tmp_path))
    yield ca


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def settings_for(port, security="starttls"):
    return {"host": HOST, "port": port, "security": security, "user": USER, "password_env": VARIABLE}


class SmtpServer:
    """`received` lists (recipient, bytes). `security` is "starttls", "tls", or None for a server with neither."""

    def __init__(self, ca, security):
        self.port, self.received, self.logins = free_port(), [], []
        self.settings = settings_for(self.port, security or "starttls")
        self.refuse = {}
        """A lasting answer for a recipient, such as "550 No such user"."""
        self.always = {}
        """A lasting answer at a step, such as DAILY_LIMIT."""
        self.dot_seconds = 0
        """How long it takes over the final dot, with the letter already delivered."""
        self.replaces_ids = False
        self.own_mail_to = ["INBOX", ImapServer.FOLDER]
        """The folders that get mail to the sender's own address."""
        self._ca, self._security, self._controller = ca, security, None
        self._script = {"AUTH": [], "MAIL": [], "RCPT": [], "DATA": [], "KEPT": []}

    def script(self, *answers, at="DATA"):
        """Set the next answers at a step: each a line such as "451 Busy", STALL, DROP, or None for the usual one.

        The steps are AUTH (lines only), MAIL, RCPT, DATA, and KEPT, which is DATA after the message is received.
        """
        self._script[at] += answers

    def recipients(self):
        return sorted(to for to, _ in self.received)

    def letters_to(self, address):
        return [parsed(data) for to, data in self.received if to == address]

    def start(self):
        starttls = self._security == "starttls"
        self._controller = Controller(
            self,
            hostname=HOST,
            port=self.port,
            server_hostname="smtp.test",
            ready_timeout=30,
            ssl_context=self._ca.server_context() if self._security == "tls" else None,
            tls_context=self._ca.server_context() if starttls else None,
            require_starttls=starttls,
            auth_require_tls=starttls,
            authenticator=self._authenticate,
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    def _authenticate(self, server, session, envelope, mechanism, data):
        self.logins.append(mechanism)
        if answer := self._next("AUTH"):
            return AuthResult(success=False, handled=False, message=answer)
        return AuthResult(success=(data.login, data.password) == (USER.encode(), PASSWORD.encode()), handled=False)

    async def auth_XOAUTH2(self, server, args):
        self.logins.append("XOAUTH2")
        expected = f"user={USER}\1auth=Bearer {TOKEN}\1\1".encode()
        return AuthResult(success=base64.b64decode(args[1]) == expected, handled=False)

    def _next(self, step):
        return self._script[step].pop(0) if self._script[step] else self.always.get(step)

    async def _scripted(self, server, step):
        answer = self._next(step)
        if answer == DROP:
            server.transport.abort()
        if answer in (STALL, DROP):
            await asyncio.Event().wait()
        return answer

    async def handle_MAIL(self, server, session, envelope, address, options):
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        if answer := await self._scripted(server, "MAIL"):
            return answer
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if answer := self.refuse.get(address) or await self._scripted(server, "RCPT"):
            return answer
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if answer := await self._scripted(server, "DATA"):
            return answer
        data, accepted = envelope.original_content, "250 OK"
        if self.replaces_ids:
            new = f"<{len(self.received)}@prod.outlook.test>"
            data = re.sub(rb"(?m)^Message-ID: \S+", f"Message-ID: {new}".encode(), data, count=1)
            accepted = f"250 2.0.0 OK {new} [Hostname=prod.outlook.test]"
        self.received += [(recipient, data) for recipient in envelope.rcpt_tos]
        for mailbox in _mailboxes if envelope.mail_from in envelope.rcpt_tos else ():
            for folder in self.own_mail_to:
                mailbox.add(data, folder=folder)
        await asyncio.sleep(self.dot_seconds)
        return await self._scripted(server, "KEPT") or accepted


@contextlib.contextmanager
def smtp_server(ca, security="starttls"):
    server = SmtpServer(ca, security)
    server.start()
    try:
        yield server
    finally:
        server.stop()


_DOVECOT = """
protocols = imap
listen = {host}
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
ssl = required
ssl_cert = <{pem}
ssl_key = <{pem}
auth_failure_delay = 0
auth_mechanisms = plain xoauth2
mail_location = maildir:{home}/mail/box
mail_fsync = never
namespace inbox {{
  inbox = yes
  mailbox Unwanted {{
    special_use = \\Junk
    auto = create
  }}
}}
passdb {{
  driver = passwd-file
  mechanisms = plain
  args = {home}/passwords
}}
passdb {{
  driver = passwd-file
  mechanisms = xoauth2
  args = {home}/tokens
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
"""


class ImapServer:
    """Dovecot also has `tls_port`, takes TOKEN, and keeps its mail over `stop` and `start`; pymap forgets it."""

    FOLDER = "Orders"
    JUNK = "Unwanted"
    """Dovecot's alone, and known only by its flag."""

    def __init__(self, kind, ca, home):
        self.kind, self.port, self.tls_port = kind, free_port(), free_port()
        self.settings = settings_for(self.port) | {"folder": self.FOLDER}
        self._ca, self._home, self._process = ca, home, None
        self._command = {"pymap": self._pymap, "dovecot": self._dovecot}[kind]()

    def _pymap(self):
        services = [word for name in ("admin", "managesieve") for word in ("--no-service", name)]
        options = ["--host", HOST, "--port", self.port, "--cert", self._ca.pem, "--key", self._ca.pem, *services]
        login = ["--demo-user", USER, "--demo-password", PASSWORD]
        return [sys.executable, "-c", "from pymap.main import main; main()", *options, "dict", *login]

    def _dovecot(self):
        program = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")
        if not program:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Dovecot is not installed")
        # Dovecot will not keep mail as root.
        owner, home = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody"), self._home
        home.chmod(0o755)
        (home / "mail").mkdir()
        os.chown(home / "mail", owner.pw_uid, owner.pw_gid)
        for name, secret in (("passwords", PASSWORD), ("tokens", TOKEN)):
            (home / name).write_text(f"{USER}:{{PLAIN}}{secret}\n")
            (home / name).chmod(0o644)
        names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
        ports = {"port": self.port, "tls_port": self.tls_port}
        (home / "conf").write_text(_DOVECOT.format(host=HOST, home=home, pem=self._ca.pem, **names, **ports))
        return [program, "-F", "-c", home / "conf"]

    def start(self):
        output = self._home / "output"
        with output.open("wb") as file:
            self._process = subprocess.Popen(list(map(str, self._command)), stdout=file, stderr=file)
        give_up = time.monotonic() + 60
        while True:
            with contextlib.suppress(ConnectionRefusedError), self.client() as client:
                if not client.folder_exists(self.FOLDER):
                    client.create_folder(self.FOLDER)
                _mailboxes.append(self)
                return
            assert self._process.poll() is None and time.monotonic() < give_up, output.read_text()
            time.sleep(0.05)

    def stop(self):
        if self in _mailboxes:
            _mailboxes.remove(self)
        if self._process:
            self._process.terminate()
            self._process.wait(30)
        self._process = None

    @contextlib.contextmanager
    def client(self):
        """A logged-in client, as the umpire's own mail program would be."""
        with IMAPClient(HOST, self.port, ssl=False, timeout=30) as client:
            client.normalise_times = False
            client.starttls(ssl.create_default_context(cafile=self._ca.trust))
            client.login(USER, PASSWORD)
            yield client

    def add(self, data, received=None, folder=FOLDER):
        """Deliver a message; `received` is an aware datetime, and now if left out. Dovecot takes no future time."""
        with self.client() as client:
            client.append(folder, data, msg_time=received)

    def reset_uids(self):
        """Rebuild the folder: the same mail and times of arrival, under a new UIDVALIDITY."""
        with self.client() as client:
            before = client.select_folder(self.FOLDER, readonly=True)[b"UIDVALIDITY"]
            mail = client.fetch(client.search(), ["BODY.PEEK[]", "INTERNALDATE"])
        with self.client() as client:
            while client.folder_status(self.FOLDER, ["UIDVALIDITY"])[b"UIDVALIDITY"] == before:
                client.delete_folder(self.FOLDER)
                client.create_folder(self.FOLDER)
            for _, facts in sorted(mail.items()):
                client.append(self.FOLDER, facts[b"BODY[]"], msg_time=facts[b"INTERNALDATE"])


@contextlib.contextmanager
def imap_server(kind, ca):
    # Not under tmp_path, which is too long for Dovecot's sockets and closed to its user.
    with tempfile.TemporaryDirectory(prefix="imap", ignore_cleanup_errors=True) as home:
        server = ImapServer(kind, ca, Path(home))
        try:
            server.start()
            yield server
        finally:
            server.stop()


class ImapHabits:
    """Stands before Dovecot. `answers` maps a pattern for commands to the answer that they get, or to CHATTER."""

    def __init__(self, ca, imap, listener):
        self.answers, self.commands = {}, []
        self.settings = imap.settings | {"port": listener.getsockname()[1], "security": "tls"}
        self._ca, self._imap, self._listener = ca, imap, listener

    def serve(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._relay, args=[self._listener.accept()[0]], daemon=True).start()

    def _relay(self, plain):
        trusting = ssl.create_default_context(cafile=self._ca.trust)
        with (
            contextlib.suppress(OSError),
            self._ca.server_context().wrap_socket(plain, server_side=True) as client,
            trusting.wrap_socket(socket.create_connection((HOST, self._imap.tls_port)), server_hostname=HOST) as server,
        ):
            # TLS has records of its own, which wake `select` and hold no data.
            client.settimeout(0.05)
            server.settimeout(0.05)
            while True:
                for ready in select.select([client, server], [], [])[0]:
                    with contextlib.suppress(TimeoutError):
                        if not (data := ready.recv(1 << 16)):
                            return
                        client.sendall(data) if ready is server else self._command(data, client, server)

    def _command(self, data, client, server):
        tag, _, command = data.decode().partition(" ")
        self.commands.append(command.strip())
        answer = next((answer for pattern, answer in self.answers.items() if re.search(pattern, command)), None)
        while answer == CHATTER:
            client.sendall(b"* OK Still here\r\n")
            time.sleep(0.02)
        client.sendall(f"{tag} {answer}\r\n".encode()) if answer else server.sendall(data)


@contextlib.contextmanager
def imap_habits(ca, imap):
    with socket.create_server((HOST, 0)) as listener:
        habits = ImapHabits(ca, imap, listener)
        threading.Thread(target=habits.serve, daemon=True).start()
        yield habits
        with contextlib.suppress(OSError):
            listener.shutdown(socket.SHUT_RDWR)


@dataclass
class StallingServer:
    settings: dict


@contextlib.contextmanager
def stalling_server(security="starttls"):
    """Takes connections and never says a word. Its settings wait for one second."""
    with socket.create_server((HOST, 0)) as listener:
        yield StallingServer(settings_for(listener.getsockname()[1], security) | {"timeout": 1})
