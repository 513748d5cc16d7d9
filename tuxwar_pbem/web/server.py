"""Listening on a port."""

import errno
import socket
from contextlib import suppress

import uvicorn

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.web.app import WebApp
from tuxwar_pbem.web.guard import EVERYWHERE

_MOST_CONNECTIONS = 500


def listen(host: str, port: int) -> socket.socket:
    """Requests queue from now on, so links can be given out before the server runs."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refused(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from None
        why = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise Refused(f"Cannot listen on {host}, port {port}: {why}. Check --host and --port.") from None


def address_of(host: str, listener: socket.socket) -> str:
    name = socket.gethostname() if host in EVERYWHERE else f"[{host}]" if ":" in host else host
    return f"http://{name}:{listener.getsockname()[1]}"


def run(site: WebApp, listener: socket.socket) -> None:
    """Until the process is interrupted."""
    # Where a socket is not made by asyncio, it does not switch off the wait between a head and a body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with suppress(KeyboardInterrupt):
        server_of(site).run([listener])


def server_of(site: WebApp) -> uvicorn.Server:
    """It logs nothing, since a request's path is a secret."""
    config = uvicorn.Config(
        site,
        interface="asgi3",
        loop="asyncio",
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="critical",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
