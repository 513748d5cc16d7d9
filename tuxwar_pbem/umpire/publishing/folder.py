"""The folder that a site is written into. Only what an earlier `publish` wrote there is ever replaced or deleted."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tuxwar_pbem.campaign.paths import inside
from tuxwar_pbem.errors import Refused
from tuxwar_pbem.reading.text import MEGABYTE, read_bytes

LIST = "tuxwar-site.json"
"""Names the site's files. Those that the next site lacks must go: after a rollback they could be secrets again."""

_MOST_LIST_BYTES = 16 * MEGABYTE


def need_apart(out: Path, campaign: Path) -> None:
    if campaign.resolve().is_relative_to(out.resolve()):
        raise Refused(
            f"{out} holds the campaign itself, so its secrets would go on the web with the site. "
            "Give a folder of the site's own."
        )
    if out.exists() and not out.is_dir():
        raise Refused(f"{out} is a file, and the site needs a folder. Give another name.")


def write_site(out: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Nothing is written until the whole site is made and has room."""
    site, earlier = dict(files), _earlier(out)
    paths = {name: inside(out, name) for name in (*site, *earlier)}
    if taken := next((paths[name] for name in site if name not in earlier and paths[name].exists()), None):
        raise Refused(f"{taken} is in the way, and tuxwar did not write it. Move it, or give another folder.")
    out.mkdir(parents=True, exist_ok=True)
    # Should this be cut short, the list names every file that may be there.
    _keep_list(out, paths)
    for name in earlier.difference(site):
        paths[name].unlink(missing_ok=True)
        with suppress(OSError):
            paths[name].parent.rmdir()
    for name, data in site.items():
        # A file that is the same keeps its date, so that an upload can skip it.
        if not paths[name].is_file() or read_bytes(paths[name], len(data)) != data:
            paths[name].parent.mkdir(parents=True, exist_ok=True)
            paths[name].write_bytes(data)
    _keep_list(out, site)


def _earlier(out: Path) -> set[str]:
    if not (path := inside(out, LIST)).exists():
        return set()
    with suppress(ValueError, RecursionError):
        names = json.loads(read_bytes(path, _MOST_LIST_BYTES))
        if isinstance(names, list) and all(isinstance(name, str) for name in names):
            return set(names)
    raise Refused(f"{path} is damaged, so the old site's files are not known. Delete the old site, and publish again.")


def _keep_list(out: Path, names: Iterable[str]) -> None:
    (out / LIST).write_text(json.dumps(sorted(names), indent=0) + "\n", encoding="utf-8")
