"""Filling in templates. Users' text is only ever a value here, never template source."""

import json
import re
import textwrap
import traceback
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    StrictUndefined,
    TemplateError,
    select_autoescape,
)
from jinja2.loaders import split_template_path

from tuxwar_pbem.errors import Refused
from tuxwar_pbem.game.words import counted, listed, printable
from tuxwar_pbem.reading.shipped import shipped
from tuxwar_pbem.reading.text import MEGABYTE, read_bytes
from tuxwar_pbem.reports.render.compiled import Compiled
from tuxwar_pbem.reports.render.direction import directed

WIDTH = 78

_REMEDY = "Mend the template, or delete it."


Finder = Callable[[str], Path]
"""Where the template of a name would be. It may refuse the name."""


class Templates:
    """The shipped templates, and any that replace them in an umpire's own folder, which run in a sandbox."""

    def __init__(self, overrides: Path | None = None, compiled: bytes = b"", find: Finder | None = None) -> None:
        """`compiled` is ignored: code is only ever taken from the user's own cache."""
        self._overrides = overrides if overrides and overrides.is_dir() and any(overrides.iterdir()) else None
        self._find = find

    @property
    def overridden(self) -> bool:
        return self._overrides is not None

    def compiled(self) -> bytes:
        """Nothing, since no code is for storing with a campaign."""
        return b""

    def render(self, template: str, /, **values: object) -> str:
        if self._overrides is None:
            return _render(_shipped_environment(), template, values, "".join)

        from tuxwar_pbem.reports.render import sandbox

        loader = ChoiceLoader([FunctionLoader(self._override), FileSystemLoader(_groups())])
        environment = _environment(sandbox.Sandbox, loader)
        try:
            return sandbox.within_limits(lambda: _render(environment, template, values, sandbox.joined))
        except TimeoutError:
            raise Refused(
                f"{self._overrides}: {template}, or a template that it uses, was stopped at the limit of "
                f"{sandbox.MOST_SECONDS} seconds and {sandbox.MOST_MEMORY // MEGABYTE} MB of memory. {_REMEDY}"
            ) from None

    def _override(self, name: str) -> tuple[str, str, None] | None:
        assert self._overrides
        name = "/".join(split_template_path(name))
        # An override goes by its bare name, or stands in its group's folder as the shipped one does.
        paths = [name, *(f"{group.name}/{name}" for group in _groups() if (group / name).is_file())]
        files = (self._find(path) if self._find else self._overrides / path for path in paths)
        if (file := next(filter(Path.is_file, files), None)) is None:
            return None
        if len(data := read_bytes(file, MEGABYTE)) > MEGABYTE:
            raise Refused(f"{file} is over the limit of 1 MB for a template. {_REMEDY}")
        try:
            return data.decode("utf-8-sig"), str(file), None
        except UnicodeDecodeError:
            raise Refused(f"{file} is not UTF-8 text. Save it as UTF-8, or delete it.") from None


@cache
def _groups() -> list[Path]:
    """The folders of shipped templates. A template's name is the same whichever holds it."""
    return sorted(filter(Path.is_dir, shipped("templates").iterdir()))


def _render(
    environment: Environment, name: str, values: dict[str, object], join: Callable[[Iterable[str]], str]
) -> str:
    try:
        return directed(name, printable(join(environment.get_template(name).generate(values))))
    except Refused:
        raise
    except Exception as error:
        if not isinstance(error, TemplateError) and not environment.sandboxed:
            raise
        # Jinja puts the lines of templates into the traceback.
        frames = [each for each in traceback.extract_tb(error.__traceback__) if not each.filename.endswith(".py")]
        where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else name
        raise Refused(printable(f"{where}: {_problem(error)}. {_REMEDY}")) from error


def _problem(error: Exception) -> str:
    if isinstance(error, MemoryError):
        from tuxwar_pbem.reports.render.sandbox import MOST_MEMORY

        return f"it needs more than the limit of {MOST_MEMORY // MEGABYTE} MB of memory"
    return (
        "it includes itself" if isinstance(error, RecursionError) else str(error)[:500].partition("\n")[0].rstrip(".")
    )


@cache
def _shipped_environment() -> Environment:
    return _environment(Environment, FileSystemLoader(_groups()))


def _environment(kind: type[Environment], loader: BaseLoader) -> Environment:
    environment = kind(
        loader=loader,
        bytecode_cache=Compiled(),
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
