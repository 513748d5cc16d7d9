"""What differs between versions of Python and of the libraries makes no difference here."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.conftest import FAST
from tests.support.playing import ROOT
from tuxwar_pbem.mail.fields import addresses


@pytest.mark.parametrize(
    "header",
    [
        "king@example.org (Smith, John)",
        "Smith, John <king@example.org>",
        "(Smith, John) king@example.org",
        "John (home <king@example.org>) <king@example.org>",
        "John :-) <king@example.org>",
        "John [HQ] <king@example.org>",
        "<king@example.org>;",
        "king@example.org,",
        "king@example.org (John",
        "king@example.org <king@example.org>",
    ],
)
def test_an_untidy_header_gives_its_address(header):
    assert set(addresses(header)) == {"king@example.org"}


def test_every_dependency_has_a_lowest_version():
    pins = subprocess.run([sys.executable, ROOT / ".ci" / "lowest.py"], capture_output=True, text=True, check=True)
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    assert len(re.findall(r"^[\w.-]+==\d", pins.stdout, re.MULTILINE)) == len(wanted)


def test_every_name_among_the_fast_tests_is_a_test_or_a_file():
    files = list((ROOT / "tests").rglob("test_*.py"))
    tests = {name for file in files for name in re.findall(r"^def (\w+)", file.read_text("utf-8"), re.MULTILINE)}
    assert FAST - tests - {file.stem for file in files} == set()


def test_every_library_that_is_imported_is_a_dependency():
    def plain(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = set(map(plain, project["dependencies"] + project["optional-dependencies"]["microsoft"]))
    provided = {module for module, names in packages_distributions().items() if declared & set(map(plain, names))}
    nodes = [node for file in (ROOT / "tuxwar_pbem").rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    assert {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - provided == {"tuxwar_pbem"}
