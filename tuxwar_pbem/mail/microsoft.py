"""Microsoft's login: a device code once, and from then on tokens that are refreshed with nobody there."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tuxwar_pbem.game.words import printable
from tuxwar_pbem.mail.logins import SET_UP_AGAIN, MicrosoftApp, private_file, write_private
from tuxwar_pbem.mail.servers import BadSetting, ServerDown

AUTHORITY = "https://login.microsoftonline.com/common"
SCOPES = ["https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send"]

_PASSING = ("temporarily_unavailable", "server_error")
_NOT_FINISHED = ("authorization_pending", "slow_down", "expired_token")
_CHECK_APP = "Check the client id, and that its registration allows public client flows and your kind of account."


def library() -> Any:
    try:
        import msal
    except ImportError:
        raise BadSetting(
            'Microsoft\'s login needs an extra. In your clone of tuxwar, run: pip install ".[microsoft]"'
        ) from None
    return msal


def sign_in(app: MicrosoftApp, user: str, show: Callable[[str], None], timeout: int = 30) -> None:
    """Show a code, and wait until it has been entered in a browser. An earlier grant stands unless this succeeds."""
    cache = library().SerializableTokenCache()
    with _client(app, cache, timeout) as client:
        flow = client.initiate_device_flow(SCOPES)
        if "user_code" not in flow:
            raise BadSetting(f"Microsoft would not start a login ({_said(flow)}). {_CHECK_APP}")
        page, code = flow["verification_uri"], flow["user_code"]
        show(f"Open {page} in any browser, enter the code {code} and sign in as {user}. Waiting...")
        answer = client.acquire_token_by_device_flow(flow)
    if answer.get("error") in _NOT_FINISHED:
        raise BadSetting("The code ran out before the login was finished. Run the command again for a new one.")
    if "access_token" not in answer:
        remedy = "Run the command again, and accept what it asks for." if "declined" in answer["error"] else _CHECK_APP
        raise BadSetting(f"Microsoft refused the login ({_said(answer)}). {remedy}")
    write_private(_cache_file(app, user), cache.serialize().encode())


def access_token(app: MicrosoftApp, user: str, timeout: int) -> str:
    """This never asks anything."""
    cache, file = library().SerializableTokenCache(), _cache_file(app, user)
    with suppress(FileNotFoundError, ValueError):
        cache.deserialize(file.read_text("utf-8"))
    with _client(app, cache, timeout) as client:
        # The cache is this user's alone, and the account in it may go by another of the mailbox's names.
        accounts = client.get_accounts()
        answer = (client.acquire_token_silent_with_error(SCOPES, accounts[0]) if accounts else None) or {}
    if cache.has_state_changed:
        write_private(file, cache.serialize().encode())
    if "access_token" in answer:
        return str(answer["access_token"])
    if answer.get("error") in _PASSING:
        raise ServerDown(f"Microsoft cannot renew the login now ({_said(answer)}). Try later.")
    why = f" ({_said(answer)})" if answer else ""
    raise BadSetting(f"Microsoft's login for {printable(user)} has lapsed{why}. Sign in again: {SET_UP_AGAIN}")


def _cache_file(app: MicrosoftApp, user: str) -> Path:
    return private_file("microsoft", app.authority, app.client_id, user)


@contextmanager
def _client(app: MicrosoftApp, cache: Any, timeout: int) -> Iterator[Any]:
    msal = library()
    try:
        yield msal.PublicClientApplication(
            app.client_id,
            authority=app.authority,
            token_cache=cache,
            # Or else it would ask Microsoft's central host about any other authority.
            instance_discovery=False,
            verify=os.environ.get("SSL_CERT_FILE") or True,
            timeout=timeout,
        )
    except (OSError, RuntimeError, ValueError, KeyError, msal.exceptions.MsalError) as error:
        # The middle three are how the library meets an answer that is not a login server's, such as a hotel's page.
        raise ServerDown(
            f"Microsoft's login at {printable(app.authority)} gave no usable answer ({type(error).__name__}). "
            "Try later; if it lasts, check the network and that address."
        ) from None


def _said(answer: dict[str, Any]) -> str:
    """The first line, since the rest are trace numbers that differ each time."""
    text = str(answer.get("error_description") or answer.get("error"))
    return printable(text.splitlines()[0].partition(" Trace ID")[0])[:200]
