"""A mail server's settings, and the two ways in which using it can fail."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from tuxwar_pbem.errors import Refused, TryLater

EXCHANGE_TIMEOUTS: float = 10
"""The limit on a whole exchange with a server, as a multiple of its `timeout`."""
FINAL_DOT_TIMEOUTS: float = 20
"""The wait for a letter to be accepted, likewise. By default it is the ten minutes that RFC 5321 allows."""


class ServerDown(TryLater):
    """A fault that may pass by itself."""


class BadSetting(Refused):
    """A fault that stays until the umpire changes something."""


class Security(StrEnum):
    TLS = "tls"
    STARTTLS = "starttls"


class Login(StrEnum):
    SAVED = "saved"


class Server(Struct, frozen=True, kw_only=True):
    host: str
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    security: Security | None = None
    user: str | None = None
    """None means no login, which only SMTP allows."""
    login: Login | None = None
    """The password or Microsoft login that `tuxwar setup` saved for this host, port and user."""
    password_env: str | None = None
    password_command: str | None = None
    token_command: str | None = None
    """Prints an OAuth access token. It is preferred to a password, as a password command is to a variable."""
    folder: str = "INBOX"
    timeout: Annotated[int, Meta(ge=1, le=600)] = 30
    """Seconds, for each answer from the server and for a command."""
