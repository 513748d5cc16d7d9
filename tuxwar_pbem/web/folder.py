"""The campaign as the server sees it: remembered while its files stand still, and never locked but to change it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tuxwar_pbem.campaign import links
from tuxwar_pbem.campaign.folder import Campaign, changing, looking
from tuxwar_pbem.campaign.secrets import sha256
from tuxwar_pbem.campaign.settings import SETTINGS
from tuxwar_pbem.campaign.store import HEAD, Store
from tuxwar_pbem.errors import TryLater
from tuxwar_pbem.game.seats import Seat
from tuxwar_pbem.umpire.online import Declined

T = TypeVar("T")

_MOST_DRAWINGS = 24


class NoSuchLink(Declined):
    pass


class Doors(NamedTuple):
    """Who may come in, and by what address."""

    holders: dict[str, Seat | None]
    """By the hash of the key, so that the time which a search takes tells nothing of any key."""
    public_url: str | None

    @classmethod
    def of(cls, campaign: Campaign) -> "Doors":
        holders = {sha256(key.encode()): seat for key, seat in links.holders(campaign).items()}
        return cls(holders, campaign.settings.public_url)

    def holder(self, key: str) -> Seat | None:
        """None is the umpire."""
        if (digest := sha256(key.encode())) not in self.holders:
            raise NoSuchLink
        return self.holders[digest]


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._mark: list[bytes] = []
        self._known: dict[Hashable, Any] = {}
        self._drawings: dict[Hashable, Any] = {}

    def _marked(self) -> list[bytes]:
        """Every commit changes the head. The other two may be changed by hand."""
        store, mark = Store(self.root), []
        for name in (HEAD, SETTINGS, links.SECRET):
            with suppress(FileNotFoundError):
                mark.append(store.read(name))
        return mark

    def refresh(self) -> None:
        """Call as a request begins. All that it then reads is of one moment, or else it is told to try again."""
        if (mark := self._marked()) != self._mark:
            self._mark, self._known = mark, {}

    def read(self, make: Callable[[Campaign], T]) -> T:
        try:
            with looking(self.root) as campaign:
                return make(campaign)
        finally:
            if self._marked() != self._mark:
                raise TryLater(f"{self.root} changed while it was read.")

    def recall(self, key: Hashable, make: Callable[[Campaign], T]) -> T:
        """As `read`, but kept until the campaign changes."""
        if key not in self._known:
            self._known[key] = self.read(make)
        value: T = self._known[key]
        return value

    def drawing(self, key: Hashable, make: Callable[[Campaign], T]) -> T:
        """As `read`, for what is slow to make and follows wholly from its key. The latest few are kept."""
        value: T = self._drawings.pop(key) if key in self._drawings else self.read(make)
        self._drawings[key] = value
        if len(self._drawings) > _MOST_DRAWINGS:
            del self._drawings[next(iter(self._drawings))]
        return value

    @property
    def doors(self) -> Doors:
        return self.recall("doors", Doors.of)

    @contextmanager
    def changing(self, key: str) -> Iterator[Campaign]:
        """The link is proved again under the lock, since it may have just been revoked."""
        with changing(self.root, wait=False) as campaign:
            Doors.of(campaign).holder(key)
            yield campaign
