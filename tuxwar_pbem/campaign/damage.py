"""Decoding a stored file, and saying what to do if it is damaged."""

from pathlib import Path
from typing import TypeVar, cast

import msgspec

from tuxwar_pbem.campaign.head import Head, decode_head
from tuxwar_pbem.campaign.secrets import sha256
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.formats import FORMAT
from tuxwar_pbem.reading.bounds import need_bounded
from tuxwar_pbem.reading.stamps import NewerFormat, format_of

T = TypeVar("T")

RESTORE = (
    "Restore that one file from a backup made since it last changed. If there is none, restore a whole backup into a "
    "new folder, and keep this one."
)


class Damaged(Refused):
    def __init__(self, file: Path, problem: object, remedy: str = RESTORE) -> None:
        super().__init__(f"{file} is damaged: {problem}. Nothing was changed. {remedy}")
        self.problem = problem


def decode_stored(data: bytes, kind: type[T], file: Path, remedy: str = RESTORE) -> T:
    need_bounded(data, file)
    try:
        if (found := format_of(data)) is None:
            raise Damaged(file, "Object missing required field `format`", remedy)
        if found > FORMAT:
            raise NewerFormat(
                f"{file} has format {found}, and this tuxwar reads up to format {FORMAT}. "
                "Nothing was changed. Upgrade tuxwar to open this campaign."
            )
        return cast(T, decode_head(data)) if kind is Head else msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(file, error, remedy) from error


def is_as_written(data: bytes, digest: str) -> bool:
    """Git may have given the file Windows line ends."""
    return sha256(data.replace(b"\r\n", b"\n")) == digest
