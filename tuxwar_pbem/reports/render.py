"""Filling in templates. Users' text is only ever a value here, never template source."""

import json
import re
import textwrap
import traceback
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError, select_autoescape

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import counted, listed, printable
from tuxwar_pbem.reading.shipped import shipped
from tuxwar_pbem.reports.compiled import Compiled

WIDTH = 78

_COMPILED = Compiled()


class Templates:
    """The shipped templates, and any that replace them in an umpire's own folder."""

    def __init__(self, overrides: Path | None = None, compiled: bytes = b"") -> None:
        """`compiled` is what an earlier `compiled()` gave. It saves time, and changes no text."""
        self._overridden = overrides is not None and overrides.is_dir()
        self._environment = _environment(overrides if self._overridden else None)
        _COMPILED.restore(compiled)

    def compiled(self) -> bytes:
        """Every template's code, to be stored. One that is broken is left out, and is refused only when used."""
        environment, sources = self._environment, []
        assert environment.loader
        for name in sorted(file.name for file in shipped("templates").iterdir()):
            with suppress(TemplateError, OSError, UnicodeError):
                source, _, _ = environment.loader.get_source(environment, name)
                if not _COMPILED.has(name, source):
                    environment.loader.load(environment, name)
                sources.append((name, source))
        return _COMPILED.stored(sources)

    def render(self, template: str, /, **values: object) -> str:
        try:
            return printable(self._environment.get_template(template).render(values))
        except Exception as error:
            # Jinja puts the lines of templates into the traceback.
            frames = [each for each in traceback.extract_tb(error.__traceback__) if not each.filename.endswith(".py")]
            if not isinstance(error, TemplateError) and not self._overridden:
                raise
            where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else template
            problem = "it includes itself" if isinstance(error, RecursionError) else str(error).partition("\n")[0]
            raise Refused(f"{where}: {problem}. Mend the template, or delete it.") from error


@lru_cache(maxsize=16)
def _environment(overrides: Path | None) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([*filter(None, [overrides]), shipped("templates")]),
        bytecode_cache=_COMPILED,
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(wrap=wrap, scalar=scalar, listed=listed, counted=counted)
    return environment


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
