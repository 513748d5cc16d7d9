"""Reading a player's own report.json, to check a sheet against."""

from pathlib import Path

import msgspec

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.view import VIEW_FORMAT, View
from tuxwar_pbem.reading.bounds import need_bounded
from tuxwar_pbem.reading.stamps import NewerFormat, format_of
from tuxwar_pbem.reading.text import MEGABYTE, decode, read_bytes

_MOST_BYTES = 64 * MEGABYTE


def read_view(path: Path) -> View:
    text = decode(read_bytes(path, _MOST_BYTES), str(path), _MOST_BYTES)
    need_bounded(text.encode(), path)
    try:
        if (format_of(text) or 0) > VIEW_FORMAT:
            raise NewerFormat(f"{path}: this report comes from a newer tuxwar. Upgrade yours to read it.")
        return msgspec.json.decode(text, type=View)
    except (msgspec.DecodeError, RecursionError) as error:
        remedy = "Give the campaign folder, or the report.json of your latest report as it came, then the sheet."
        raise Refused(f"{path}: this is not a report that tuxwar wrote ({error}). {remedy}") from error
