"""Every package that is imported is declared, and not left to arrive with another."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
AT_RUN_TIME = PROJECT["project"]["dependencies"]
IN_DEVELOPMENT = [
    each
    for group in (AT_RUN_TIME, *PROJECT["dependency-groups"].values())
    for each in group
    if isinstance(each, str)
]
OUR_OWN = {"scorekeeper", "tests", "benchmarks", "scripts"}
OUR_OWN |= {script.stem for script in (ROOT / "scripts").glob("*.py")}


def project_name(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_in(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folders", "requirements"),
    [(["scorekeeper"], AT_RUN_TIME), (["tests", "benchmarks", "scripts"], IN_DEVELOPMENT)],
    ids=["the package", "the rest"],
)
def test_every_imported_package_is_declared(folders, requirements):
    declared, providers = set(map(project_name, requirements)), packages_distributions()
    modules = {module for folder in folders for module in imported_in(folder)}
    undeclared = {
        module
        for module in modules - OUR_OWN - sys.stdlib_module_names
        if not declared & set(map(project_name, providers.get(module, [module])))
    }
    assert undeclared == set()
