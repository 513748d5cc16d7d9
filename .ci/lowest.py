"""Print each dependency pinned to the lowest version that pyproject.toml allows, as constraints for pip."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    floor = re.fullmatch(r"([\w.-]+)(?:\[.*\])?\s*>=\s*([\w.]+)[^;]*(;.*)?", requirement)
    if floor is None:
        sys.exit(f"pyproject.toml gives no lowest version for {requirement!r}. Write it as NAME>=VERSION.")
    print(f"{floor[1]}=={floor[2]}{floor[3] or ''}")
