"""Writing a message. The same arguments always give the same bytes.

The email package is not used: it encodes long ids, decodes text that looks like an encoded word, and is slow to load.
"""

import base64
import binascii
import hashlib
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import PurePosixPath
from urllib.parse import quote

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.mail.fields import MARK, is_address, message_ids, one_line, thread

_DAYS, _MONTHS = "MonTueWedThuFriSatSun", "JanFebMarAprMayJunJulAugSepOctNovDec"
# Not the `mimetypes` module, whose answers differ between machines.
_TYPES = {
    ".txt": "text/plain",
    ".md": "text/plain",
    ".yaml": "text/plain",
    ".yml": "text/plain",
    ".html": "text/html",
    ".csv": "text/csv",
    ".json": "application/json",
    ".zip": "application/zip",
    ".gz": "application/gzip",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_QUOTABLE = "text/html", "application/json"


def compose(
    *,
    sender: str,
    sender_name: str,
    to: str,
    subject: str,
    text: str,
    message_id: str,
    date: datetime,
    html: str | None = None,
    inline: Mapping[str, bytes] = {},
    attachments: Mapping[str, bytes] = {},
    in_reply_to: str | None = None,
    references: Sequence[str] = (),
) -> bytes:
    """`inline` holds the PNG pictures that `html` shows, by content id; `attachments` holds files by name."""
    own, parent = _ids(message_id), _ids(in_reply_to or "")[:1]
    if not own:
        raise Refused(f"{quoted(message_id)} cannot be a message's id. Use ASCII without spaces.")
    earlier = [each for reference in references for each in _ids(reference) if each not in parent]
    headers = {
        "From": f"{_words(sender_name, phrase=True)} <{_address(sender)}>".lstrip(),
        "To": _address(to),
        "Subject": _words(subject),
        "Date": _date(date),
        "Message-ID": own[0],
        "In-Reply-To": "".join(parent),
        "References": "\r\n ".join(thread(earlier + parent)),
        "Auto-Submitted": "auto-replied" if in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
        MARK: "umpire",
        "MIME-Version": "1.0",
    }
    body = _text(text, "plain")
    if html is not None:
        page = _text(html, "html")
        if inline:
            pictures = (_picture(cid, data) for cid, data in inline.items())
            page = _multipart("related", [page, *pictures], '; type="text/html"')
        body = _multipart("alternative", [body, page])
    if attachments:
        body = _multipart("mixed", [body, *(_file(name, data) for name, data in attachments.items())])
    return _headers(headers) + body


def _headers(headers: Mapping[str, str]) -> bytes:
    return "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value).encode()


def _date(date: datetime) -> str:
    """In English, whatever the machine's language."""
    day, month = _DAYS[3 * date.weekday() :][:3], _MONTHS[3 * date.month - 3 :][:3]
    return f"{day}, {date.day:02} {month} {date.year:04} {date:%H:%M:%S} {date.strftime('%z')[:5] or '-0000'}"


def _ids(text: str) -> list[str]:
    return message_ids(text if "<" in text else f"<{text}>")


def _address(address: str) -> str:
    if not is_address(address):
        raise Refused(f"{quoted(address)} is not a mail address. Write it as name@example.org.")
    return address


def _words(text: str, *, phrase: bool = False) -> str:
    text = one_line(text, 100 if phrase else 400)
    if text.isascii() and "=?" not in text:
        return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"' if phrase and text else text
    # An encoded word holds whole characters. Readers differ on how to join those of a name, so a name gets only one.
    pieces = [""]
    for char in text:
        if not phrase and len((pieces[-1] + char).encode()) > 39:
            pieces.append("")
        pieces[-1] += char
    return "\r\n ".join(f"=?utf-8?b?{base64.b64encode(piece.encode()).decode()}?=" for piece in pieces)


def _part(kind: str, encoding: str, body: bytes, more: Mapping[str, str] = {}) -> bytes:
    charset = '; charset="utf-8"' if kind.startswith("text/") else ""
    headers = _headers({"Content-Type": kind + charset, "Content-Transfer-Encoding": encoding, **more})
    return b"".join((headers, b"\r\n", body.replace(b"\n", b"\r\n")))


def _text(text: str, subtype: str) -> bytes:
    lines = re.sub("[\ud800-\udfff]", "\ufffd", text).encode().splitlines()
    return _part(f"text/{subtype}", "quoted-printable", binascii.b2a_qp(b"\n".join(lines) + b"\n"))


def _disposition(kind: str, name: str) -> dict[str, str]:
    name = re.sub(r'[/\\"]|=\?', "_", one_line(name, 120)) or "file"
    if name.isascii():
        return {"Content-Disposition": f'{kind};\r\n filename="{name}"'}
    pieces = [quote(name[at : at + 5], safe="") for at in range(0, len(name), 5)]
    pieces[0] = f"utf-8''{pieces[0]}"
    return {"Content-Disposition": kind + "".join(f";\r\n filename*{n}*={piece}" for n, piece in enumerate(pieces))}


def _file(name: str, data: bytes) -> bytes:
    kind = _TYPES.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")
    named = _disposition("attachment", name)
    # Where this is lighter than base64, the file's own line ends are encoded too, so it arrives byte for byte.
    if kind in _QUOTABLE and len(quotable := binascii.b2a_qp(data, istext=False)) < len(data) * 4 // 3:
        return _part(kind, "quoted-printable", quotable.replace(b"=\r\n", b"=\n") + b"=\n", named)
    return _part(kind, "base64", _base64(data), named)


def _picture(cid: str, data: bytes) -> bytes:
    safe = re.sub(r"[^\w.@+-]", "_", cid[:200], flags=re.ASCII)
    named = _disposition("inline", safe.partition("@")[0].removesuffix(".png") + ".png")
    return _part("image/png", "base64", _base64(data), {**named, "Content-ID": f"<{safe}>"})


def _base64(data: bytes) -> bytes:
    whole = base64.b64encode(data)
    return b"\n".join([*(whole[at : at + 76] for at in range(0, len(whole), 76)), b""])


def _multipart(subtype: str, parts: list[bytes], parameters: str = "") -> bytes:
    # Neither encoding can give "=_".
    boundary = "=_" + hashlib.sha256(b"".join(parts)).hexdigest()[:24]
    head = _headers({"Content-Type": f'multipart/{subtype};\r\n boundary="{boundary}"{parameters}'})
    rule = f"\r\n--{boundary}".encode()
    return b"".join((head, *(each for part in parts for each in (rule, b"\r\n", part)), rule, b"--\r\n"))
