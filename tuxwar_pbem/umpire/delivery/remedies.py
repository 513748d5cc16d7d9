"""Putting the campaign's folder into the remedies of the mail code, which knows of no campaign."""

from collections.abc import Iterator
from contextlib import contextmanager

from tuxwar_pbem.errors import Refused


@contextmanager
def naming_folder(shown: str) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        error.args = (str(error).replace("tuxwar setup DIR", f"tuxwar setup {shown}"),)
        raise
