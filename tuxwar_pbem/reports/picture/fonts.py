"""Finding a font on this computer for letters that the shipped one lacks."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

import font_source_sans_pro

from tuxwar_pbem.game.patterns import lazy

VARIABLE = "TUXWAR_FONTS"
_SURELY_SHIPPED = lazy("[ -~¡-¬®-ÿ–…→◆]*")
_INVISIBLE = lazy("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_PLAIN = lazy("sans|gothic|segoeui|arial|tahoma|msyh|yugoth|malgun|nirmala|pingfang")
_STYLED = lazy("bold|italic|oblique|light|thin|black|condensed|mono|display|math|nastaliq|unifont")


class Lettering(NamedTuple):
    """A line of text as it can be drawn."""

    words: str
    """A word that no font has is spelt in Latin letters."""
    fonts: dict[str, Path]
    """The font for each character that the shipped one lacks."""
    lacking: str = ""
    """The characters that no font has."""


def shipped(weight: str = "Regular") -> Path:
    return Path(font_source_sans_pro.font_directory, f"SourceSansPro-{weight}.otf")


def _is_invisible(char: str) -> bool:
    return category(char) == "Cf" or bool(_INVISIBLE.match(char))


def lettering(words: str) -> Lettering:
    if _SURELY_SHIPPED.fullmatch(words):
        return Lettering(words, {})
    wanted = "".join(sorted({char for char in words if not _is_invisible(char) and not _has(shipped(), char)}))
    # One font for all of them is best, since letters join only within a font.
    whole = _font_with(wanted) if wanted else None
    fonts = {char: font for char in wanted if (font := whole or _font_with(char))}
    if lacking := "".join(char for char in wanted if char not in fonts):
        from anyascii import anyascii

        spelt = [(anyascii(word) or "?") if set(word) & set(lacking) else word for word in words.split(" ")]
        return lettering(" ".join(spelt))._replace(lacking=lacking)
    return Lettering(words if fonts else "".join(char for char in words if not _is_invisible(char)), fonts)


def named() -> list[Path]:
    """The files and folders that the umpire has named."""
    entries = (entry.strip().strip('"') for entry in os.environ.get(VARIABLE, "").split(os.pathsep))
    return [Path(os.path.expanduser(entry)) for entry in entries if entry]


def holds_a_font(place: Path) -> bool:
    from tuxwar_pbem.reports.picture.shaping import opened

    return any(map(opened, _files_in(place)))


def _system_folders() -> Iterator[Path]:
    home = Path(os.path.expanduser("~"))
    if sys.platform == "win32":
        yield Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
        yield Path(os.environ.get("LOCALAPPDATA", home), "Microsoft/Windows/Fonts")
    elif sys.platform == "darwin":
        yield from (root / "Library/Fonts" for root in (home, Path("/"), Path("/System")))
    else:
        yield home / ".fonts"
        yield Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share", "fonts")
        shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
        yield from (Path(folder, "fonts") for folder in shared.split(":") if folder)


def _files_in(place: Path) -> list[Path]:
    with suppress(OSError):
        found = [place] if place.is_file() else [f for f in place.rglob("*") if f.suffix.lower() in _SUFFIXES]
        # The Mac's last resort has every character, as a box.
        return sorted((file for file in found if "lastresort" not in file.name.lower()), key=_plainest)
    return []


def _plainest(file: Path) -> tuple[bool, bool, bool, Path]:
    name = file.name.lower()
    return bool(_STYLED.search(name)), not _PLAIN.search(name), not name.startswith("noto"), file


@cache
def _files() -> list[Path]:
    system = sorted((file for folder in _system_folders() for file in _files_in(folder)), key=_plainest)
    return [*(file for place in named() for file in _files_in(place)), *system]


@cache
def _font_with(chars: str) -> Path | None:
    return next((file for file in _files() if _has(file, chars)), None)


def _has(file: Path, chars: str) -> bool:
    from tuxwar_pbem.reports.picture.shaping import opened

    font = opened(file)
    return font is not None and all(font.get_nominal_glyph(ord(char)) for char in chars)
