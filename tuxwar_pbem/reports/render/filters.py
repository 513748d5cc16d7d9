"""Laying out text, in templates and out of them."""

import json
import re
import textwrap

WIDTH = 78


def wrap(text: object, first: str = "", rest: str | None = None) -> str:
    """Fill text to the page. `first` starts its first line, and `rest`, or as many spaces, every other."""
    rest = " " * len(first) if rest is None else rest
    lines: list[str] = []
    for paragraph in str(text).split("\n"):
        lead = rest if lines else first
        if len(lead) + len(paragraph) <= WIDTH:
            lines.append((lead + paragraph).rstrip())
        else:
            lines += textwrap.wrap(
                paragraph,
                WIDTH,
                initial_indent=lead,
                subsequent_indent=rest,
                break_long_words=False,
                break_on_hyphens=False,
            )
    return "\n".join(lines)


def scalar(text: object) -> str:
    """A value as YAML that any tool reads back as the same text."""
    text = str(text)
    plain = re.fullmatch(r"[^\W\d][\w.@+-]*( [\w.-]+)*", text)
    special = text.lower() in ("y", "n", "yes", "no", "on", "off", "true", "false", "null")
    return text if plain and not special else json.dumps(text, ensure_ascii=False)
