"""Drawn ground as bytes, to be kept from one turn to the next."""

from hashlib import sha256

import deflate
import msgspec
import PIL
from PIL import Image

from tuxwar_pbem.version import __version__


def stamp(*sources: object) -> bytes:
    """It changes with whatever the ground was drawn from, and with the release."""
    return sha256(msgspec.json.encode((__version__, PIL.__version__, sources))).digest()


def packed(mark: bytes, ground: Image.Image) -> bytes:
    return mark + deflate.zlib_compress(ground.tobytes(), 4)


def unpacked(mark: bytes, size: tuple[int, int], data: bytes) -> Image.Image | None:
    """None if it is damaged, or has another stamp."""
    if not data.startswith(mark):
        return None
    try:
        # It may come from anyone, so no more is unpacked than the map has pixels.
        return Image.frombytes("P", size, deflate.zlib_decompress(data[len(mark) :], size[0] * size[1]))
    except (deflate.DeflateError, ValueError):
        return None
