"""Writing a message. The same arguments always give the same bytes."""

import base64
import hashlib
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from email import policy
from email.message import MIMEPart
from email.utils import format_datetime
from pathlib import PurePosixPath

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import quoted
from tuxwar_pbem.mail.fields import MARK, is_address, message_ids, one_line, thread

_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")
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
    # Written here, since the email package encodes long ids and decodes text that looks like an encoded word.
    headers = {
        "From": f"{_words(sender_name, phrase=True)} <{_address(sender)}>".lstrip(),
        "To": _address(to),
        "Subject": _words(subject),
        "Date": format_datetime(date),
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
    return "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value).encode() + body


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


def _text(text: str, subtype: str) -> bytes:
    part = MIMEPart(_POLICY)
    part.set_content(re.sub("[\ud800-\udfff]", "\ufffd", text), subtype=subtype, cte="quoted-printable")
    return part.as_bytes()


def _file_name(name: str) -> str:
    return re.sub(r'[/\\"]|=\?', "_", one_line(name, 120)) or "file"


def _file(name: str, data: bytes) -> bytes:
    kind, subtype = _TYPES.get(PurePosixPath(name).suffix.lower(), "application/octet-stream").split("/")
    part, params = MIMEPart(_POLICY), {"charset": "utf-8"} if kind == "text" else {}
    part.set_content(b"", kind, subtype, disposition="attachment", filename=_file_name(name), params=params)
    return part.as_bytes() + _base64(data)


def _picture(cid: str, data: bytes) -> bytes:
    # On one line whatever its length, since a folded id would be encoded.
    part, safe = MIMEPart(_POLICY), re.sub(r"[^\w.@+-]", "_", cid[:200], flags=re.ASCII)
    name = safe.partition("@")[0].removesuffix(".png") + ".png"
    part.set_content(b"", "image", "png", disposition="inline", filename=name)
    part.set_raw("Content-ID", f"<{safe}>")
    return part.as_bytes() + _base64(data)


def _base64(data: bytes) -> bytes:
    """The email package takes several times as long, since it copies a body line by line."""
    return base64.encodebytes(data).replace(b"\n", b"\r\n")


def _multipart(subtype: str, parts: list[bytes], parameters: str = "") -> bytes:
    boundary = "=_" + hashlib.sha256(b"".join(parts)).hexdigest()[:24]
    head = _POLICY.fold_binary(
        *_POLICY.header_store_parse("Content-Type", f'multipart/{subtype}; boundary="{boundary}"{parameters}')
    )
    rule = f"\r\n--{boundary}".encode()
    return head + b"".join(rule + b"\r\n" + part for part in parts) + rule + b"--\r\n"
