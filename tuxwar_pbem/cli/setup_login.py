"""`setup`'s questions about logging in: a password, or Microsoft's device code."""

import re
import sys
from pathlib import Path

import click
from msgspec.structs import replace

from tuxwar_pbem.campaign.settings import web_address
from tuxwar_pbem.cli.console import complain, say
from tuxwar_pbem.cli.interview import Interview
from tuxwar_pbem.cli.setup_servers import Servers
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import listed, printable, quoted
from tuxwar_pbem.mail import microsoft
from tuxwar_pbem.mail.access import Protocol
from tuxwar_pbem.mail.logins import MicrosoftApp, SavedLogin, as_typed, closed_up, saved_login
from tuxwar_pbem.reading.text import MEGABYTE, decode, read_bytes
from tuxwar_pbem.reading.typed import Wrong
from tuxwar_pbem.umpire.setup.providers import Provider

Logins = dict[Protocol, SavedLogin]

_FLAGS = {"--password-file", "--smtp-password-file", "--client-id", "--authority"}
_ANY_PROVIDER = "If your provider has app passwords, use one. Some also have IMAP off until you switch it on."


def ask_logins(
    interview: Interview, provider: Provider | None, servers: Servers, *, afresh: bool, keep_spaces: bool
) -> Logins:
    """The logins to save. This is the last question, since Microsoft's cannot be left half done."""
    blank = {
        protocol: SavedLogin(host=server.host, port=protocol.port_of(server), user=server.user)
        for protocol, server in servers.items()
        if server.user
    }
    saved = {protocol: found for protocol, at in blank.items() if (found := saved_login(at.host, at.port, at.user))}
    by_hand = {p for p, at in servers.items() if at.password_env or at.password_command or at.token_command}
    standing = {protocol: login for protocol, login in saved.items() if protocol not in by_hand}
    afresh = afresh or any(flag in interview.given for flag in _FLAGS)
    if not blank:
        return {}
    if not afresh and blank.keys() <= saved.keys() | by_hand:
        if not interview.asks_all or click.confirm("Keep the login that is set", default=True):
            return standing
        afresh = True
    renewed = {Protocol.SMTP} if interview.given.keys() & _FLAGS == {"--smtp-password-file"} else blank.keys()
    wanted = {p: login for p, login in blank.items() if (afresh and p in renewed) or p not in saved.keys() | by_hand}
    app = next((login.microsoft for login in saved.values() if login.microsoft), None)
    by_code = "--client-id" in interview.given or (
        "--password-file" not in interview.given and bool(app or (provider and provider.microsoft))
    )
    if not interview.given.keys() & (_FLAGS - {"--authority"}):
        advice = provider.advice if provider else "" if by_code else _ANY_PROVIDER
        if advice and (provider or interview.terminal):
            say(f"\n{advice}")
    return standing | (_sign_in(interview, wanted, app) if by_code else _passwords(interview, wanted, keep_spaces))


def _passwords(interview: Interview, wanted: Logins, keep_spaces: bool) -> Logins:
    logins: Logins = {}
    for protocol, login in wanted.items():
        own = protocol is Protocol.SMTP and "--smtp-password-file" in interview.given
        flag, first = "--smtp-password-file" if own else "--password-file", logins.get(Protocol.IMAP)
        # The hosts are named, since they may have come with somebody else's folder.
        hosts = listed(dict.fromkeys(each.host for each in wanted.values() if each.user == login.user))
        question = f"Password for {login.user} at {hosts}"
        if first and not own and (first.user == login.user or flag in interview.given or not interview.terminal):
            password = first.password
        elif flag in interview.given:
            password = _password(_read(interview.given[flag]), keep_spaces)
        elif interview.terminal:
            password = _prompt(question, keep_spaces)
        else:
            interview.lack(f"{flag} FILE", "A file with the password, or - to read it from a pipe")
            break
        logins[protocol] = replace(login, password=password)
    interview.need_all()
    return logins


def _read(file: str) -> str:
    if file == "-":
        return decode(sys.stdin.buffer.read(MEGABYTE + 1), "The password")
    if not Path(file).exists():
        # The name is not repeated, since it may be the password itself.
        raise Refused("The password's file does not exist. Give a file's name, or - for a pipe; never the password.")
    return decode(read_bytes(Path(file)), file)


def _prompt(question: str, keep_spaces: bool) -> str:
    while True:
        try:
            return _password(click.prompt(f"{printable(question)} (it will not show)", hide_input=True), keep_spaces)
        except Wrong as wrong:
            complain(f"  {wrong}")


def _password(text: str, keep_spaces: bool) -> str:
    password = as_typed(text.strip("\r\n").partition("\n")[0])
    if not keep_spaces and (tidy := closed_up(password.strip())) != password:
        say("Its spaces were left out, as an app password's are. If they are part of it, use --keep-spaces.")
        password = tidy
    if not password.strip() or not password.isprintable():
        raise Wrong("The password is empty, or has a control character in it.", "Give it as one line.")
    return password


def _sign_in(interview: Interview, wanted: Logins, was: MicrosoftApp | None) -> Logins:
    microsoft.library()
    authority = interview.ask("--authority", "", _authority) if "--authority" in interview.given else None
    authority, known = authority or (was.authority if was else microsoft.AUTHORITY), was.client_id if was else None
    while True:
        app = MicrosoftApp(interview.ask("--client-id", "Your client id", _client_id, now=known) or "", authority)
        interview.need_all()
        say(f"The login will be used at {listed(dict.fromkeys(login.host for login in wanted.values()))}.")
        try:
            for user in dict.fromkeys(login.user for login in wanted.values()):
                microsoft.sign_in(app, user, say)
        except Refused as refusal:
            if not interview.terminal:
                raise
            complain(f"  {refusal}")
            interview, known = Interview({}, asks_all=True), app.client_id
        else:
            return {protocol: replace(login, microsoft=app) for protocol, login in wanted.items()}


def _client_id(text: str) -> str:
    if not re.fullmatch(r"[\w-]+", text, re.ASCII):
        raise Wrong(f"{quoted(text)} is not a client id.", "Copy the registration's Application (client) ID.")
    return text


def _authority(text: str) -> str:
    if not re.fullmatch(r"https://[^/]+/.+", web_address(text)):
        raise Wrong(f"{quoted(text)} is not an authority.", f"Write it as {microsoft.AUTHORITY}.")
    return text
