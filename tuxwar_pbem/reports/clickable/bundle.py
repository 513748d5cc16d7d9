"""The script's modules as one text, since a page that is a single file can import nothing.

They come to share one scope, so no two may have a top-level name in common, and none may rename what it imports.
"""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from tuxwar_pbem.game.patterns import lazy
from tuxwar_pbem.reports.render import own_cache

_FOLDER = Path(__file__).with_name("script")
_IMPORT = lazy(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_UNNEEDED = lazy(r"/\*.*?\*/|^ *//[^\n]*|^export |^ +", re.MULTILINE | re.DOTALL)
_KEPT = r"""^[^\n/`]*+[/`].*\n|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_LOOSE = lazy(rf"({_KEPT})| (?=[=?:{{}}(&|<>*])|(?<=[=,:?{{(&|<>*;])[ \n]", re.MULTILINE)


@cache
def script(entry: str) -> str:
    sources = [Path(__file__), *sorted(_FOLDER.glob("*.js"))]
    checksum = sha256(b"\0".join(map(Path.read_bytes, sources))).hexdigest()
    if (kept := own_cache.load(entry, checksum)) is None:
        own_cache.save(entry, checksum, kept := _joined(entry).encode())
    return kept.decode()


def _joined(entry: str) -> str:
    texts: dict[str, str] = {}
    begun = set()

    def take(name: str) -> None:
        if name not in begun:
            begun.add(name)
            text = (_FOLDER / name).read_text("utf-8")
            for needed in _IMPORT.findall(text):
                take(needed)
            texts[name] = _IMPORT.sub("", text)

    take(entry)
    return _tight(_lean("".join(texts.values())))


@cache
def style() -> str:
    return re.sub(r"(?<=[:,;{}])[ \n]| (?=\{)", "", _lean((_FOLDER / "table.css").read_text("utf-8")))


def _tight(script: str) -> str:
    """Without the spaces and line ends that mean nothing. A line that may hold a pattern or a template is let be."""
    return "".join(filter(None, _LOOSE.split(script)))


def _lean(text: str) -> str:
    return "".join(f"{line}\n" for line in _UNNEEDED.sub("", text).split("\n") if line)
