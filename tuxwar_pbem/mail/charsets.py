"""From a part's bytes to the text that was typed. Labels mean what they do to a browser (the WHATWG's list)."""

import codecs
import re

import webencodings

_NOT_CHARSETS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape", "ascii", "utf-8")
# Python's codecs of these names lack characters that mail so labelled has, such as half-width kana.
_WIDER = {"gbk": "gb18030", "gb2312": "gb18030", "iso2022_jp": "iso2022_jp_ext", "iso8859-1": "cp1252"}
_FALLBACKS = {"euc_jp": "euc_jis_2004", "iso2022_jp_ext": "iso2022_jp_2004", "big5hkscs": "cp950"}
_META = re.compile(rb"""<meta\b[^<>]{0,200}?charset\s*+=\s*+["']?([\w.:-]{1,40})""", re.IGNORECASE)
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]++")
_SHIFTED_KANA = re.compile(rb"\x0e([\x21-\x5f]*+)\x0f")


def characters(data: bytes, charset: str) -> str | None:
    """The text by its declared charset. None if that is unknown or wrong, or if the bytes are plainly UTF-8."""
    codec = _codec(charset)
    if codec is None or (_is_utf8(data) and not data.isascii() and 0 not in data):
        return None
    if codec == "iso2022_jp_ext":
        # Windows writes half-width kana with their high bit set, or between shift codes.
        data = _SHIFTED_KANA.sub(b"\x1b(I\\1\x1b(B", data)
        data = _BEYOND_ASCII.sub(lambda run: b"\x1b(I%b\x1b(B" % bytes(byte & 0x7F for byte in run[0]), data)
    if codec == "cp1252" and any(not line.isascii() and _is_utf8(line) for line in data.split(b"\n")):
        return None
    for each in (codec, _FALLBACKS.get(codec, codec)):
        try:
            return data.decode(each)
        except (LookupError, ValueError):
            continue
    return _with_foreign_lines(data, codec)


def text_in(data: bytes, charset: str = "") -> str:
    """The likeliest text, whatever the bytes."""
    text = characters(data, charset)
    if text is None and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    if text is None:
        # A server may add a Latin-1 footer to UTF-8.
        text = re.sub("[\udc80-\udcff]++", _as_windows, data.decode(errors="surrogateescape"))
    return text.encode(errors="replace").decode()


def page_in(data: bytes, charset: str) -> str:
    """An HTML part, which may give its charset only in a <meta> tag."""
    meta = _META.search(data[:8192])
    if meta and _codec(charset) is None and not meta[1].lower().startswith(b"utf-16"):
        charset = meta[1].decode()
    return text_in(data, charset)


def _codec(charset: str) -> str | None:
    """None where the label says no more than the bytes do."""
    label = charset.strip("\"' ").lower()
    if label in ("us-ascii", "ascii") or not label.isascii():
        return None
    web = webencodings.lookup(label)
    # The WHATWG's `utf-16` ignores the byte order mark, and it declines to read some charsets that Python can.
    usable = web and web.name not in ("replacement", "x-user-defined") and label != "utf-16"
    try:
        name = web.codec_info.name if web and usable else codecs.lookup(label.removeprefix("x-")).name
    except (LookupError, ValueError):
        return None
    return None if name in _NOT_CHARSETS else _WIDER.get(name, name)


def _with_foreign_lines(data: bytes, codec: str) -> str | None:
    """Text that is in its charset but for a few characters, as in a footer."""
    try:
        text = data.decode(codec, errors="replace")
    except (LookupError, ValueError):
        return None
    lines = [line for line in text.split("\n") if not line.isascii()]
    return text if any("\ufffd" not in line for line in lines) else None


def _as_windows(run: re.Match[str]) -> str:
    return run[0].encode(errors="surrogateescape").decode("cp1252", errors="replace")


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
