"""Numbers as people type them, with any decimal mark."""

import re
import unicodedata

_NUMBER = re.compile(r"[$€£~]?([-+]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:e[-+]?[0-9]{1,2})?)([^\W\d]{0,12}\.?|[$€£%])")
_ANGLE = re.compile(r"([nsew]?) ?([-+]?[0-9.]+)(?:[°d: ]+(?:([0-9.]+)['′’m: ]*(?:([0-9.]+)[\"″”'′’ ]*)?)?)?([nsew]?)")
_MULTIPLES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6}


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:40].replace("º", "°"))
    return text.lower().replace("−", "-").replace("–", "-").lstrip("'").strip()


def amounts(texts: list[str], *, counts: bool) -> tuple[list[float | None], str]:
    """A column's numbers, and the mark that groups their digits. `counts` are of people, and so have no decimals."""
    matches = [_NUMBER.fullmatch(re.sub("[ '’_]", "", _plain(text))) for text in texts]
    mark = _thousands([match[1] for match in matches if match], counts=counts)
    return [match and _number(match, mark, _MULTIPLES if counts else {}) for match in matches], mark


def angle(text: str) -> float | None:
    """Degrees, as `-4.35`, `4,35 W` or `4°21'W`."""
    found = _ANGLE.fullmatch(text := _plain(text).replace(",", "."))
    try:
        if not found:
            return float(text) if re.fullmatch(r"[-+0-9.]+e[-+]?[0-9]{1,2}", text) else None
        size = sum(abs(float(part or 0)) / 60**power for power, part in enumerate(found.groups()[1:4]))
    except ValueError:
        return None
    return -size if found[2].startswith("-") or found[1] + found[5] in ("s", "w") else size


def _thousands(texts: list[str], *, counts: bool) -> str:
    """The mark, if any, that groups digits in a column. One such as 1.234 is settled by those round it."""
    for mark, other in (",.", ".,"):
        marked = [text for text in texts if mark in text]
        grouped = rf"[-+]?[1-9][0-9]{{0,2}}(\{mark}[0-9]{{2,3}})*\{mark}[0-9]{{3}}(\{other}[0-9]*)?"
        if marked and all(re.fullmatch(grouped, text) for text in marked):
            plain = [text for text in texts if mark not in text]
            sure = any(text.count(mark) > 1 or other in text for text in texts)
            if counts or sure or (any(len(text.lstrip("-+")) == 3 for text in plain) and len(plain) * 4 > len(marked)):
                return mark
    return ""


def _number(match: re.Match[str], thousands: str, multiples: dict[str, float]) -> float | None:
    try:
        value = float(match[1].replace(thousands, "").replace(",", ".")) * multiples.get(match[2], 1)
    except ValueError:
        return None
    return value if abs(value) < 1e18 else None
