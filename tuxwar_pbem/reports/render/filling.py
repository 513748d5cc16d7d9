"""Finding a template, and having Jinja fill it in."""

import traceback
from collections.abc import Callable, Iterable
from functools import cache, partial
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
from tuxwar_pbem.reports.render.direction import directed, has_backward
from tuxwar_pbem.reports.render.filters import scalar, wrap
from tuxwar_pbem.reports.render.templates import Finder

_PLAIN = b"\t\n" + bytes(range(0x20, 0x7F))
_REMEDY = "Mend the template, or delete it."


def from_shipped(template: str, values: dict[str, object]) -> str:
    return _render(_shipped_environment(), template, values, "".join)


def from_overrides(folder: Path, find: Finder | None, template: str, values: dict[str, object]) -> str:
    from tuxwar_pbem.reports.render import sandbox

    loader = ChoiceLoader([FunctionLoader(partial(_override, folder, find)), FileSystemLoader(_groups())])
    environment = _environment(sandbox.Sandbox, loader)
    try:
        return sandbox.within_limits(lambda: _render(environment, template, values, sandbox.joined))
    except TimeoutError:
        raise Refused(
            f"{folder}: {template}, or a template that it uses, was stopped at the limit of "
            f"{sandbox.MOST_SECONDS} seconds and {sandbox.MOST_MEMORY // MEGABYTE} MB of memory. {_REMEDY}"
        ) from None


def _override(folder: Path, find: Finder | None, name: str) -> tuple[str, str, None] | None:
    name = "/".join(split_template_path(name))
    # An override goes by its bare name, or stands in its group's folder as the shipped one does.
    paths = [name, *(f"{group.name}/{name}" for group in _groups() if (group / name).is_file())]
    files = (find(path) if find else folder / path for path in paths)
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
        return _finished(name, join(environment.get_template(name).generate(values)))
    except Refused:
        raise
    except Exception as error:
        if not isinstance(error, TemplateError) and not environment.sandboxed:
            raise
        # Jinja puts the lines of templates into the traceback.
        frames = [each for each in traceback.extract_tb(error.__traceback__) if not each.filename.endswith(".py")]
        where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else name
        raise Refused(printable(f"{where}: {_problem(error)}. {_REMEDY}")) from error


def _finished(name: str, text: str) -> str:
    """Printable, and with any right-to-left writing in order. A page is long, so only its rarer characters are read."""
    rare = "".join(set(text.encode(errors="surrogatepass").translate(None, _PLAIN).decode(errors="surrogatepass")))
    text = text if printable(rare) == rare else printable(text)
    return directed(name, text) if has_backward(rare) else text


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
