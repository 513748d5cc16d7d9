"""Handing stored messages to an SMTP server."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence
from enum import StrEnum

from aiosmtplib import SMTP, SMTPException, SMTPNotSupported, SMTPResponseException
from aiosmtplib import SMTPSenderRefused as SenderRefused
from msgspec import Struct

from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.mail import servers
from tuxwar_pbem.mail.access import Access, Protocol
from tuxwar_pbem.mail.certificates import tls_context
from tuxwar_pbem.mail.fields import is_address, message_ids
from tuxwar_pbem.mail.refusals import About, about
from tuxwar_pbem.mail.servers import Server

_LOGIN_CODES = (530, 534, 535, 538)


class SendStatus(StrEnum):
    SENT = "sent"
    RETRY = "retry"
    REJECTED = "rejected"


class Delivery(Struct, frozen=True):
    outcome: SendStatus
    reason: str = ""
    message_id: str | None = None
    """The one that the server named as it took the letter, which may be its own in place of ours."""


def deliver(
    server: Server, sender: str, messages: Sequence[tuple[str, bytes]], done: Callable[[int, Delivery], None]
) -> None:
    """Try each (recipient, bytes) once, and call `done` with its index straight after."""
    if messages:
        asyncio.run(_deliver(Access(server, Protocol.SMTP), sender, messages, done))


def probe(server: Server) -> None:
    """Connect and log in, and send nothing."""
    asyncio.run(_probe(Access(server, Protocol.SMTP)))


async def _probe(access: Access) -> None:
    await _leave(await _connect(access))


async def _deliver(
    access: Access, sender: str, messages: Sequence[tuple[str, bytes]], done: Callable[[int, Delivery], None]
) -> None:
    stop_at = time.monotonic() + access.server.timeout * servers.EXCHANGE_TIMEOUTS
    client = await _connect(access)
    try:
        for index, (recipient, data) in enumerate(messages):
            # The limit falls between letters, since one that is cut off as it is accepted would go twice.
            if index and time.monotonic() > stop_at:
                done(index, Delivery(SendStatus.RETRY, f"The {access.name} was too slow to take them all."))
                continue
            if not client.is_connected:
                client = await _connect(access)
            delivery = await _send(client, access, sender, recipient, data)
            done(index, delivery)
            if delivery.outcome is not SendStatus.SENT:
                # Neither a late answer nor a half-made envelope must be taken for the next message's.
                client.close()
        await _leave(client)
    finally:
        client.close()


async def _send(client: SMTP, access: Access, sender: str, recipient: str, data: bytes) -> Delivery:
    if not is_address(recipient):
        return Delivery(SendStatus.REJECTED, f"{quoted(recipient)} is not a mail address.")
    encoding = "ascii" if (sender + recipient).isascii() else "utf-8"
    options = [f"SIZE={len(data)}"] if client.supports_extension("size") else []
    try:
        if encoding != "ascii":
            if not client.supports_extension("smtputf8"):
                raise SMTPNotSupported("it has no SMTPUTF8")
            options.append("SMTPUTF8")
        await client.mail(sender, options=options, encoding=encoding)
        await client.rcpt(recipient, encoding=encoding)
        accepted = await client.data(data, timeout=access.server.timeout * servers.FINAL_DOT_TIMEOUTS)
    except SMTPResponseException as error:
        return _refusal(access, sender, error)
    except (SMTPNotSupported, ValueError) as error:
        return Delivery(SendStatus.REJECTED, f"The {access.name} cannot take this address ({access.said(error)}).")
    except (SMTPException, OSError) as error:
        return Delivery(SendStatus.RETRY, str(access.failure(error)))
    return Delivery(SendStatus.SENT, message_id=next(iter(message_ids(accepted.message)), None))


def _refusal(access: Access, sender: str, error: SMTPResponseException) -> Delivery:
    answer = _answer(access, error)
    cause = about(error.code, error.message, at_sender=isinstance(error, SenderRefused))
    if error.code in _LOGIN_CODES and cause is not About.NOW:
        raise access.bad(f"wants a valid login ({answer})", "Check `user` and the password.") from None
    if cause is About.SENDER:
        remedy = "Use an address that this login may send from."
        raise access.bad(f"refused the sender {quoted(sender)} ({answer})", remedy) from None
    return Delivery(
        SendStatus.REJECTED if cause is About.LETTER else SendStatus.RETRY, f"The {access.name} answered: {answer}"
    )


def _answer(access: Access, error: SMTPResponseException) -> str:
    return access.said(f"{error.code} {error.message}")


async def _connect(access: Access) -> SMTP:
    client = SMTP(
        hostname=access.server.host,
        port=access.port,
        timeout=access.server.timeout,
        use_tls=not access.starttls,
        start_tls=False,
        tls_context=tls_context(),
    )
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(client.close)
        try:
            await client.connect()
            await client.ehlo()
            if access.starttls:
                if not client.supports_extension("starttls"):
                    raise access.no_starttls()
                await client.starttls()
                await client.ehlo()
            if access.server.user is not None:
                await _log_in(client, access, access.server.user)
        except (SMTPException, OSError, ValueError) as error:
            raise access.failure(error) from None
        on_failure.pop_all()
    return client


async def _log_in(client: SMTP, access: Access, user: str) -> None:
    token = access.by_token
    if not {*client.server_auth_methods} & ({"xoauth2"} if token else {"plain", "login", "cram-md5"}):
        remedy = "Use a password." if token else "Use `token_command`, or leave out `user` if it needs no login."
        raise access.bad(f"offers no login by {'token' if token else 'password'}", remedy)
    try:
        await (client.auth_xoauth2(user, access.secret) if token else client.login(user, access.secret))
    except SMTPResponseException as error:
        if about(error.code, error.message, at_sender=False) is About.NOW:
            raise access.down(f"cannot take a login now ({_answer(access, error)})") from None
        raise access.wrong_login(_answer(access, error)) from None
    access.logged_in()


async def _leave(client: SMTP) -> None:
    with contextlib.suppress(SMTPException, OSError):
        await client.quit()
    client.close()
