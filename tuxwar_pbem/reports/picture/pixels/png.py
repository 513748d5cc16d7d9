"""A palette picture as a PNG file. libdeflate packs it as tightly as Pillow would, in half the time."""

import struct

import deflate
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def png_of(picture: Image.Image, effort: int) -> bytes:
    """`effort` is from 1 to 12."""
    # Each row starts with the number of its filter, and 0 is none.
    rows = picture.crop((-1, 0, *picture.size)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">2I2B3x", *picture.size, _BITS, _INDEXED),
        b"PLTE": bytes(picture.getpalette() or ()),
        b"IDAT": bytes(deflate.zlib_compress(rows, effort)),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", deflate.crc32(data, deflate.crc32(kind)))
        for kind, data in chunks.items()
    )
