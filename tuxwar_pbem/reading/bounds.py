"""The limits on a JSON file, checked before it is decoded, since a value costs far more memory than its text."""

import re
from itertools import islice

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.reading.text import MEGABYTE

MOST_JSON_BYTES = 128 * MEGABYTE
MOST_JSON_VALUES = 3_000_000

_MARKS = b",[{"
_TEXT_OR_MARK = rb'(?:[^",\[{]++|"(?:[^"\\]++|\\.)*+"?)*+([,\[{]|\Z)'


def too_large(file: object, most: int) -> Refused:
    return Refused(f"{file} is over the limit of {most // MEGABYTE:,} MB for such a file. Nothing was changed.")


def need_bounded(data: bytes, file: object) -> None:
    if len(data) > MOST_JSON_BYTES:
        raise too_large(file, MOST_JSON_BYTES)
    # The quick count takes in the commas in people's text too.
    if sum(map(data.count, _MARKS)) > MOST_JSON_VALUES and any(
        islice(re.finditer(_TEXT_OR_MARK, data, re.DOTALL), MOST_JSON_VALUES, None)
    ):
        raise Refused(f"{file} is over the limit of {MOST_JSON_VALUES:,} values for such a file. Nothing was changed.")
