"""environment.yml, the tested versions and pyproject.toml describe the same course."""

import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
CONDA = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
LINUX = {"sys_platform": "linux", "platform_machine": "x86_64", "python_version": "3.11"}
WANTED = [
    Requirement(text)
    for text in PROJECT["project"]["dependencies"]
    + PROJECT["project"]["optional-dependencies"]["fast"]
    + PROJECT["dependency-groups"]["dev"]
]
HERE = [each for each in WANTED if not each.marker or each.marker.evaluate(LINUX)]
CONDA_NAMES = {
    "matplotlib": "matplotlib-base",  # without Qt
    "nbconvert": "nbconvert-core",  # without pandoc
    "playwright": "playwright-python",
}


def test_conda_asks_for_what_pip_asks_for():
    *from_conda, from_pip = CONDA["dependencies"]
    wanted = {f"{CONDA_NAMES.get(each.name, each.name)}{each.specifier}" for each in HERE}
    wanted |= {"python" + PROJECT["project"]["requires-python"], "pip"}
    assert {*from_conda, *from_pip["pip"]} == {*wanted, "."}


def test_the_tested_versions_cover_every_requirement_and_hold_no_address():
    text = (ROOT / ".ci" / "constraints.txt").read_text(encoding="utf-8")
    pins = [Requirement(row) for row in text.splitlines() if not row.startswith("#")]
    tested = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    assert [each for each in HERE if tested[each.name] not in each.specifier] == []
    assert "://" not in text
