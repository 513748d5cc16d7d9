"""`setup`'s second try at a login that a server has refused."""

import click
from msgspec.structs import replace

from tuxwar_pbem.cli.interview import Interview
from tuxwar_pbem.cli.setup_login import Logins, ask_logins
from tuxwar_pbem.cli.setup_servers import NO_SECRET, Servers
from tuxwar_pbem.game.words import listed
from tuxwar_pbem.mail.access import refusal_mark
from tuxwar_pbem.mail.logins import save_login, saved_login
from tuxwar_pbem.mail.servers import Login
from tuxwar_pbem.umpire.setup.providers import Provider


def refused_of(servers: Servers) -> Servers:
    """Those that have a login, and refused it when it was last tried."""
    return {
        protocol: server
        for protocol, server in servers.items()
        if any(getattr(server, key) for key in NO_SECRET) and refusal_mark(server, protocol).exists()
    }


def ask_again(provider: Provider | None, refused: Servers, *, keep_spaces: bool) -> Logins:
    question = f"\nThe login for {listed(each.name for each in refused)} was refused when last tried. Give it again"
    if not refused or not click.confirm(question, default=True):
        return {}
    return ask_logins(Interview({}, asks_all=False), provider, refused, afresh=True, keep_spaces=keep_spaces)


def store_logins(servers: Servers, logins: Logins) -> None:
    """Save them, and change `servers` to use them."""
    for protocol, login in logins.items():
        if login != saved_login(login.host, login.port, login.user):
            refusal_mark(servers[protocol], protocol).unlink(missing_ok=True)
        save_login(login)
        servers[protocol] = replace(servers[protocol], **NO_SECRET | {"login": Login.SAVED})
