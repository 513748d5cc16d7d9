"""The campaign's copy of the picture that lies under its map. Players get it in the archive."""

import hashlib
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from tuxwar_pbem.campaign.folder import Campaign
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.map import Map
from tuxwar_pbem.game.scenario import Scenario
from tuxwar_pbem.game.words import fold
from tuxwar_pbem.reading.scenario_parts.pictures import open_picture
from tuxwar_pbem.reading.text import MEGABYTE

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURE_FILES = PNG, JPEG = "picture.png", "picture.jpg"
MOST_KEPT_BYTES = 3 * MEGABYTE

_PNG_END, _JPEG_END = b"IEND\xaeB`\x82", b"\xff\xd9"
_HARMLESS = {"dpi", "aspect", "gamma", "srgb", "chromaticity", "interlace", "transparency"}


class PictureSource(Protocol):
    def read(self, path: str, most: int, /) -> bytes: ...
    def exists(self, path: str, /) -> bool: ...


def keep_picture(campaign: Campaign, scenario: Scenario, picture: bytes | None, *, revised: bool = False) -> Scenario:
    """Store a copy that is fit to mail, and give the scenario with that copy's hash in place of the original's."""
    board = scenario.rules.map
    if board.picture is None or picture is None:
        return scenario
    copy = _for_players(picture)
    board = replace(board, picture=replace(board.picture, sha256=hashlib.sha256(copy).hexdigest()))
    if not kept_picture(campaign.store, board):
        campaign.store.write(file_name(copy, revised=revised), copy)
    return replace(scenario, rules=replace(scenario.rules, map=board))


def file_name(picture: bytes, *, revised: bool = False) -> str:
    name = PNG if picture.endswith(_PNG_END) else JPEG
    return _revised(name, hashlib.sha256(picture).hexdigest()) if revised else name


def _revised(name: str, digest: str) -> str:
    """Earlier turns keep their own picture, so one that a revision brings goes by its hash."""
    return f"revisions/{fold(digest)[:16]}-{name}"


def picture_files(board: Map) -> list[str]:
    """Where a map's picture may be kept."""
    return [*PICTURE_FILES, *(_revised(name, board.picture.sha256) for name in PICTURE_FILES)] if board.picture else []


def kept_picture(files: PictureSource, board: Map) -> bytes | None:
    """None if the map has none, or if it is missing, unreadable or changed."""
    for name in picture_files(board):
        with suppress(OSError, Refused):
            data = files.read(name, MOST_KEPT_BYTES) if files.exists(name) else b""
            if board.picture and hashlib.sha256(data).hexdigest() == board.picture.sha256:
                return data
    return None


def picture_warning(campaign: Campaign) -> str | None:
    if campaign.rules.map.picture is None or kept_picture(campaign.store, campaign.rules.map):
        return None
    return (
        f"Warning: the map's picture is missing or changed, so maps are drawn without it. "
        f"Put {PNG} or {JPEG} back in {campaign.root} from a backup."
    )


def _for_players(data: bytes) -> bytes:
    """The file itself if it is small and holds only pixels; if not, a JPEG that is made from its pixels alone."""
    from tuxwar_pbem.reports.picture.underlay import LONGEST, plain

    picture, longest = open_picture(data), LONGEST
    if len(data) <= MOST_KEPT_BYTES and max(picture.size) <= LONGEST and _is_bare(picture, data):
        return data
    while True:
        picture, file = plain(picture, longest), BytesIO()
        picture.save(file, "JPEG", quality=85, subsampling=0)
        if file.tell() <= MOST_KEPT_BYTES:
            return file.getvalue()
        longest = max(picture.size) * 4 // 5


def _is_bare(picture: "Image", data: bytes) -> bool:
    """Whether a file has no camera's notes, position, comment or thumbnail, and nothing after its end."""
    if picture.format == "PNG":
        return (
            picture.info.keys() <= _HARMLESS and not getattr(picture, "private_chunks", ()) and data.endswith(_PNG_END)
        )
    segments = {name for name, _ in getattr(picture, "applist", ())}
    return picture.format == "JPEG" and segments <= {"APP0"} and data.find(_JPEG_END) == len(data) - 2
