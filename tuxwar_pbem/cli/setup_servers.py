"""`setup`'s questions about the mail servers."""

from msgspec.structs import replace

from tuxwar_pbem.campaign.settings import Mail
from tuxwar_pbem.cli.interview import Interview
from tuxwar_pbem.game.words import fold, quoted, whole_number
from tuxwar_pbem.mail.access import Protocol, is_host, uses_starttls
from tuxwar_pbem.mail.servers import Security, Server
from tuxwar_pbem.reading.typed import Wrong
from tuxwar_pbem.umpire.setup.providers import (
    OTHER,
    PROVIDERS,
    Provider,
    domain_of,
    provider_at,
    provider_named,
    provider_of,
    untagged,
)

Servers = dict[Protocol, Server]

NO_LOGIN = "none"
NO_SECRET = dict.fromkeys(("login", "password_env", "password_command", "token_command"))


def ask_servers(interview: Interview, address: str, was: Mail) -> tuple[Provider | None, Servers]:
    """A server keeps its login only if its host, port and user stay the same."""
    old = {Protocol.IMAP: was.imap, Protocol.SMTP: was.smtp}
    same_mailbox = untagged(address).lower() == untagged(was.address or "").lower()
    stays = any(old.values()) and domain_of(address) == domain_of(was.address or "")
    provider = provider_at(was.imap.host) if stays and was.imap else provider_of(address)
    if "--provider" in interview.given or not (provider or stays or "--imap-host" in interview.given):
        question = f"Who keeps the mail of {domain_of(address)} ({', '.join([*PROVIDERS, OTHER])})"
        provider, stays = interview.ask("--provider", question, provider_named, usual=OTHER), False
    known = dict(zip(Protocol, provider.servers(address), strict=True)) if provider else {}
    servers: Servers = {}
    for protocol, before in old.items():
        start = before if stays else known.get(protocol)
        if start and stays and not same_mailbox and start.user:
            start = replace(start, user=untagged(address) if "@" in start.user else start.user)
        named = any(flag.startswith(f"--{protocol.name.lower()}") for flag in interview.given)
        if start is None and stays and not named and not interview.asks_all:
            continue
        published = bool(start and protocol in known and start.host == known[protocol].host)
        asker = Interview(interview.given, asks_all=False) if published else interview
        imap = servers.get(Protocol.IMAP)
        server = _ask_server(asker, protocol, start, (imap and imap.user) or untagged(address))
        if before and _place(protocol, before) != _place(protocol, server):
            server = replace(server, **NO_SECRET)
        servers[protocol] = server
    return provider, servers


def _ask_server(interview: Interview, protocol: Protocol, start: Server | None, user: str) -> Server:
    name, flag = protocol.name, f"--{protocol.name.lower()}"
    purpose = "reading" if protocol is Protocol.IMAP else "sending"
    host = interview.ask(f"{flag}-host", f"{name} server, for {purpose} mail", _host, now=start.host if start else None)
    server = replace(start, host=host or "") if start else Server(host=host or "")
    if interview.given.get(f"{flag}-security") and not start:
        server = replace(server, security=interview.ask(f"{flag}-security", "", _security))
    usual = str(protocol.port_of(server) if start or server.security or protocol is Protocol.IMAP else 587)
    port = interview.ask(f"{flag}-port", f"{name} port", _port, now=usual if start else None, usual=usual)
    if port in protocol.value and port != protocol.port_of(server):
        server = replace(server, security=None)
    server = replace(server, port=port)
    usual = Security.STARTTLS.value if uses_starttls(server) else Security.TLS.value
    question = f"{name} security (tls or starttls)"
    security = interview.ask(f"{flag}-security", question, _security, now=usual if start else None, usual=usual)
    question = f"{name} user" + (f" (or {NO_LOGIN})" if protocol is Protocol.SMTP else "")
    login = interview.ask(f"{flag}-user", question, _line, now=(start.user or NO_LOGIN) if start else None, usual=user)
    server = replace(server, security=security, user=None if (login, name) == (NO_LOGIN, "SMTP") else login)
    if protocol is Protocol.IMAP and "--imap-folder" in interview.given:
        server = replace(server, folder=interview.ask("--imap-folder", "", _line) or server.folder)
    return server


def _place(protocol: Protocol, server: Server) -> tuple[str, int, str]:
    return server.host.lower(), protocol.port_of(server), server.user or ""


def _host(text: str) -> str:
    if not is_host(text) or text.count(":") == 1:
        raise Wrong(f"{quoted(text)} is not a server's name.", "Give the name alone, such as mail.example.org.")
    return text


def _port(text: str) -> int:
    if (port := whole_number(text)) is None or not 0 < port < 65536:
        raise Wrong(f"{quoted(text)} is not a port.", "Give a whole number from 1 to 65535.")
    return port


def _security(text: str) -> Security:
    if fold(text) not in ("tls", "ssl", "ssltls", "starttls"):
        raise Wrong(f"Security cannot be {quoted(text)}.", "Use tls or starttls: nothing is ever sent in clear.")
    return Security.STARTTLS if fold(text) == "starttls" else Security.TLS


def _line(text: str) -> str:
    if not text or not text.isprintable():
        raise Wrong(f"{quoted(text)} will not do.", "Give a name on one line.")
    return text
