"""The logins that `tuxwar setup` saves, in private files under the user's home.

A campaign names no file. A login is found by its host, port and user, so settings that differ in any of them find none.
"""

import hashlib
import json
import os
import re
import tempfile
import unicodedata
from pathlib import Path

import msgspec
from msgspec import Struct

from tuxwar_pbem.mail.servers import BadSetting

SET_UP_AGAIN = "tuxwar setup DIR --new-login"

_APP_PASSWORD = re.compile(r" *[a-z0-9]{4}(?: *[a-z0-9]{4}){3} *")


class MicrosoftApp(Struct, frozen=True):
    client_id: str
    authority: str


class SavedLogin(Struct, frozen=True, kw_only=True, omit_defaults=True):
    host: str
    port: int
    user: str
    password: str = ""
    microsoft: MicrosoftApp | None = None


def logins_folder() -> Path:
    """It depends on no variable such as XDG_CONFIG_HOME, since a scheduler would not have the shell's."""
    return Path.home() / ".tuxwar" / "logins"


def private_file(kind: str, *key: object) -> Path:
    return logins_folder() / f"{kind}-{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:32]}.json"


def write_private(file: Path, data: bytes) -> None:
    """All at once, and for the owner's eyes alone."""
    for folder in (file.parent.parent, file.parent):
        folder.mkdir(mode=0o700, exist_ok=True)
    file.parent.chmod(0o700)
    handle, draft = tempfile.mkstemp(dir=file.parent)
    try:
        with open(handle, "wb") as opened:
            opened.write(data)
            opened.flush()
            os.fsync(handle)
        os.replace(draft, file)
    finally:
        Path(draft).unlink(missing_ok=True)


def save_login(login: SavedLogin) -> None:
    write_private(_file(login.host, login.port, login.user), msgspec.json.encode(login))


def saved_login(host: str, port: int, user: str) -> SavedLogin | None:
    file = _file(host, port, user)
    try:
        return msgspec.json.decode(file.read_bytes(), type=SavedLogin)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        return None
    except OSError as error:
        raise BadSetting(f"{file} cannot be read ({error.strerror}). Make it yours to read.") from None


def _file(host: str, port: int, user: str) -> Path:
    return private_file("login", host.lower(), port, user)


def as_typed(password: str) -> str:
    """A password without what copying it from a web page adds. One with only ordinary spaces is left as it is."""
    kept = (each for each in password if unicodedata.category(each) != "Cf")
    plain = "".join(" " if unicodedata.category(each) == "Zs" else each for each in kept)
    return password if plain == password else closed_up(plain).strip(" ")


def closed_up(password: str) -> str:
    """An app password is shown in four groups of four, and the spaces are no part of it."""
    return password.replace(" ", "") if _APP_PASSWORD.fullmatch(password) else password
