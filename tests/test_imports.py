"""Rules on imports that import-linter's contracts cannot state."""

import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
PACKAGES = PROJECT["tool"]["importlinter"]["root_packages"]
DATA_ONLY = {"pycountry", "tzdata"}


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph(*PACKAGES, include_external_packages=True, cache_dir=None)


def test_no_files_form_a_cycle(graph):
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_the_dependencies_are_what_the_product_imports(graph):
    providers = packages_distributions()
    imported = {
        providers[name][0].lower().replace("_", "-")
        for name in graph.modules
        if name.partition(".")[0] not in {*PACKAGES, *sys.stdlib_module_names}
        if not all(by.endswith(".train") for by in graph.find_modules_that_directly_import(name))
    }
    declared = {re.match(r"[\w-]+", each)[0] for each in PROJECT["project"]["dependencies"]}
    assert imported | DATA_ONLY == declared
