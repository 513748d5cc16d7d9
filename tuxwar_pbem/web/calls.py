"""A request that has been let in, as its handler sees it."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import msgspec
from starlette.responses import Response

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.reports.served import wording
from tuxwar_pbem.umpire.online import Declined
from tuxwar_pbem.web.folder import Folder

T = TypeVar("T")


class NoSuchPage(Declined):
    pass


@dataclass(frozen=True, slots=True)
class Call:
    folder: Folder
    key: str
    holder: Seat | None
    """None is the umpire."""
    practice: bool
    path: Mapping[str, Any]
    body: bytes

    @property
    def seat(self) -> Seat:
        assert self.holder is not None
        return self.holder

    def form(self, kind: type[T]) -> T:
        """The body, which is JSON. A form gives its numbers as text."""
        try:
            return msgspec.json.decode(self.body, type=kind, strict=False)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise Declined(wording.NOT_UNDERSTOOD) from None

    def changing(self) -> AbstractContextManager[Campaign]:
        return self.folder.changing(self.key)


Handler: TypeAlias = Callable[[Call], Response]
Handlers: TypeAlias = Mapping[tuple[str, str], Handler]
"""By method, and path after the link."""


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def said(*paragraphs: str) -> Response:
    """The answer to a form. The page loads itself again, and shows this."""
    return as_json({"said": paragraphs})
