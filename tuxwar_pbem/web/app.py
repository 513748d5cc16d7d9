"""The way of a request: past the guard, to the routes of whoever holds its link, and back with any error in words."""

import asyncio
import os
import re
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from tuxwar_pbem.campaign.secrets import LINK_KEY, without_password
from tuxwar_pbem.campaign.store import commits
from tuxwar_pbem.errors import Refused, TryLater
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.reading.text import MEGABYTE
from tuxwar_pbem.reports.served import wording
from tuxwar_pbem.reports.served.pages import message_page
from tuxwar_pbem.umpire.online import Declined, Outdated
from tuxwar_pbem.web import guard, seat, umpire
from tuxwar_pbem.web.calls import Call, NoSuchPage, as_json
from tuxwar_pbem.web.folder import Folder, NoSuchLink

MOST_BODY = MEGABYTE
BODY_SECONDS = 30
LOCK_SECONDS = 45
"""A tick holds the lock while it talks to the mail servers. Proxies commonly give up after a minute."""
_RETRY_SECONDS = 0.2

_FROM_KEY = re.compile(rf"/{LINK_KEY}(?:/.*)?$", re.DOTALL)


class WebApp:
    """An ASGI application. With `player` it is a game against bots, and only that seat's link works."""

    def __init__(self, root: Path, listening: str, complain: Callable[[str], None], player: Seat | None = None) -> None:
        self._folder, self._listening, self._complain, self._player = Folder(root), listening, complain, player
        self._last_complaint = ""
        self._seats = seat.HANDLERS if player is None else seat.PRACTICE
        routes = [
            Route(f"/{{key}}/{path}", partial(self._answer, (method, path)), methods=[method])
            for method, path in {**self._seats, **umpire.HANDLERS}
        ]
        bare = Route("/{key}", partial(self._answer, None))
        self._app = Starlette(routes=[*routes, bare], exception_handlers={HTTPException: self._unrouted})
        self._app.router.redirect_slashes = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A proxy may or may not take off the public address's own path.
        found = _FROM_KEY.search(scope["path"])
        await self._app({**scope, "path": found[0] if found else "/"}, receive, send)

    async def _unrouted(self, request: Request, _: Exception) -> Response:
        return await self._answer(("", ""), request)

    async def _answer(self, route: tuple[str, str] | None, request: Request) -> Response:
        try:
            response = await self._patiently(route, request)
        except HTTPException as error:
            response = _failure(request, error.status_code, error.detail)
        except NoSuchLink:
            response = _failure(request, 404, wording.NO_SUCH_LINK)
        except NoSuchPage:
            response = _failure(request, 404, wording.NO_SUCH_PAGE)
        except Declined as error:
            response = _failure(request, 409 if isinstance(error, Outdated) else 400, str(error))
        except TryLater:
            response = _failure(request, 503, wording.BUSY)
        except Exception as error:
            self._note(error)
            response = _failure(request, 500, wording.FAILED)
        response.headers.update(guard.headers())
        return response

    async def _patiently(self, route: tuple[str, str] | None, request: Request) -> Response:
        """Try again for as long as another command has the campaign."""
        body = None if request.method == "POST" else b""
        for _ in range(round(LOCK_SECONDS / _RETRY_SECONDS)):
            before, owner = commits(), False
            try:
                key, holder = self._admit(request)
                # The umpire, or the one player of a game against bots, may read any refusal.
                owner = holder == self._player
                if route is None:
                    return RedirectResponse(f"{key}/")
                if (handler := (umpire.HANDLERS if holder is None else self._seats).get(route)) is None:
                    raise NoSuchPage
                if body is None:
                    body = await _body_of(request)
                    continue
                return handler(Call(self._folder, key, holder, self._player is not None, request.path_params, body))
            except TryLater:
                if commits() != before:
                    raise
                await asyncio.sleep(_RETRY_SECONDS)
            except Refused as error:
                if isinstance(error, Declined) or not owner:
                    raise
                raise Declined(str(error)) from None
        raise TryLater

    def _admit(self, request: Request) -> tuple[str, Seat | None]:
        self._folder.refresh()
        doors, key = self._folder.doors, request.scope["path"].split("/")[1]
        if not guard.is_ours(request, self._listening, doors.public_url):
            raise HTTPException(403, wording.FOREIGN_HOST)
        if not guard.is_from_here(request, doors.public_url):
            raise HTTPException(403, wording.FOREIGN_SITE)
        holder = doors.holder(key)
        if self._player not in (None, holder):
            raise NoSuchLink
        return key, holder

    def _note(self, error: Exception) -> None:
        """Tell the umpire's terminal, but not of the same thing over and over."""
        text = str(error) if isinstance(error, Refused | OSError) else f"tuxwar met an error of its own ({error!r})."
        if os.environ.get("TUXWAR_DEBUG"):
            text = "".join(traceback.format_exception(error))
        if text != self._last_complaint:
            self._last_complaint = text
            self._complain(without_password(text))


async def _body_of(request: Request) -> bytes:
    too_large, body = HTTPException(413, wording.too_large(MOST_BODY)), bytearray()
    if int(request.headers.get("content-length", 0)) > MOST_BODY:
        raise too_large
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for piece in request.stream():
                body += piece
                if len(body) > MOST_BODY:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, wording.TOO_SLOW) from None
    return bytes(body)


def _failure(request: Request, status: int, text: str) -> Response:
    if request.method == "GET" and request.headers.get("accept") != "application/json":
        return HTMLResponse(message_page(text), status)
    return as_json({"error": text}, status)
