"""A line in any script: ordered by Unicode's bidirectional algorithm, then joined and drawn by HarfBuzz.

Pillow does this only where it finds FriBiDi on the computer, and only in one font at a time.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

import uharfbuzz as hb  # type: ignore[import-untyped]
from bidi import algorithm  # type: ignore[import-untyped]
from PIL import Image

_FINE = 64
"""HarfBuzz measures in whole numbers, so it is given this many to a pixel."""
_JOINERS = "\u200c\u200d"


class Glyph(NamedTuple):
    font: hb.Font
    number: int
    x: float
    y: float


@cache
def opened(file: Path) -> hb.Font | None:
    """None unless the file is a font of outlines."""
    try:
        face = hb.Face(hb.Blob.from_file_path(str(file)))
    except (hb.HarfBuzzError, UnicodeError):
        return None
    outlined = {"glyf", "CFF ", "CFF2"} & set(face.table_tags)
    return hb.Font(face) if outlined and not (face.has_color_png or face.has_color_paint) else None


def shaped(words: str, fonts: Mapping[str, Path], usual: Path, size: int, weight: float) -> tuple[list[Glyph], float]:
    """The glyphs, and their whole length. Those not of the usual font are thickened by `weight`, in ems."""
    glyphs, x = [], 0.0
    for run, file, backwards in _runs(words, fonts, usual):
        font, buffer = _sized(file, size, 0 if file == usual else weight), hb.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if backwards else "ltr"
        buffer.language = "und"  # Or the computer's own language would choose among a letter's forms.
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(font, info.codepoint, x + at.x_offset / _FINE, at.y_offset / _FINE))
            x += at.x_advance / _FINE
    return glyphs, x


def inked(glyphs: list[Glyph], width: int, height: int, baseline: int) -> Image.Image:
    """The glyphs as a mask. It is made taller, about its middle, if they rise or hang beyond it."""
    spare, raster = height // 2, hb.RasterDraw()
    size = width, height + 2 * spare
    raster.extents = hb.RasterExtents(0, 0, *size, width)
    for font, number, x, y in glyphs:
        raster.transform = (1 / _FINE, 0, 0, -1 / _FINE, x, spare + baseline - y)
        raster.draw_glyph(font, number)
    image = raster.render()
    cover = Image.frombytes("L", size, image.buffer, "raw", "L", image.extents.stride)
    _, top, _, bottom = cover.getbbox() or (0, spare, 0, 0)
    trim = min(spare, top, cover.height - bottom)
    return cover.crop((0, trim, width, cover.height - trim))


@cache
def _sized(file: Path, size: int, weight: float) -> hb.Font:
    whole = opened(file)
    assert whole
    font = hb.Font(whole.face)
    font.scale = size * _FINE, size * _FINE
    font.set_variations({"wght": 400})
    font.synthetic_bold = weight
    return font


def _runs(words: str, fonts: Mapping[str, Path], usual: Path) -> Iterator[tuple[str, Path, bool]]:
    """Stretches of one font and one direction, from left to right. Each is in the order that it was typed."""
    line = algorithm.get_empty_storage()
    line["base_level"] = level = algorithm.get_base_level(words)
    line["base_dir"] = "LR"[level]
    algorithm.get_embedding_levels(words, line)
    font = usual
    for each in line["chars"]:
        char = each["ch"]
        if char in _JOINERS or not each["type"]:
            each["type"] = each["orig"] = "NSM"  # The algorithm would drop the one, and stop at the other.
        font = each["font"] = fonts.get(char, font if category(char) in ("Mn", "Cf") else usual)
    algorithm.explicit_embed_and_overrides(line, False)
    algorithm.resolve_weak_types(line, False)
    algorithm.resolve_neutral_types(line, False)
    algorithm.resolve_implicit_levels(line, False)
    algorithm.reorder_resolved_levels(line, False)
    for (font, level), chars in groupby(line["chars"], lambda each: (each["font"], each["level"])):
        run = "".join(each["ch"] for each in chars)
        yield (run[::-1], font, True) if level % 2 else (run, font, False)
