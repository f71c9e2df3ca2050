"""run.py, the README's way in. `.ci/lab` and `.ci/test` run it for real, with the network."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """run.py in a clone of its own, where pip is only noted down and ends with `run.status`."""
    for name in ("run.py", "pyproject.toml"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    spec.loader.exec_module(run := importlib.util.module_from_spec(spec))
    run.installs, run.status, run.real_pip_command = [], 0, run.pip_command
    monkeypatch.setattr(run, "pip_command", lambda: ["pip"])
    monkeypatch.setattr(subprocess, "call", lambda words: run.installs.append(words) or run.status)
    return run


def test_it_installs_once_and_again_when_the_requirements_change(run):
    for for_tests in (False, False, True, True, False):
        run.install(for_tests)
    assert run.PYTHON.exists()
    assert ["pytest>=8" in words for words in run.installs] == [False, True]
    with open(run.ROOT / "pyproject.toml", "a") as project:
        project.write("# changed\n")
    run.install(False)
    assert len(run.installs) == 3


def test_a_failed_install_is_tried_again(run):
    run.status = 1
    with pytest.raises(SystemExit, match="installation failed"):
        run.install(False)
    run.status = 0
    run.install(False)
    assert len(run.installs) == 2


def test_an_environment_whose_python_was_removed_is_made_again(run):
    run.install(False)
    run.PYTHON.unlink()
    run.install(False)
    assert run.PYTHON.exists() and len(run.installs) == 2


def test_a_python_without_pip_names_the_package_to_install(run, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda words, **_: subprocess.CompletedProcess(words, 1))
    monkeypatch.setattr(run, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="sudo apt install python3-venv"):
        run.real_pip_command()


def test_an_old_python_is_told_so(run, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 or later"):
        patch.setattr(sys, "version_info", (3, 9, 6))
        run.main(["lab"])


def test_the_clone_is_linked_by_a_path_that_any_code_page_reads(run):
    """`.ci/lab` does this for real, under code page 1251."""
    run.install(False)
    [packages] = run.VENV.glob("[Ll]ib/**/site-packages")
    (run.ROOT / "in_the_clone.py").write_text("print('new code')")
    (packages / "_worldmap_course.pth").write_bytes("C:/Иван/worldmap".encode())
    run.install(False)
    assert (packages / "_worldmap_course.pth").read_bytes().isascii()
    command = [run.PYTHON, "-I", "-c", "import in_the_clone"]
    assert subprocess.check_output(command, text=True) == "new code\n"


@pytest.mark.parametrize("words, is_quick", [(["-x"], True), (["--all", "-x"], False)])
def test_the_slow_tests_run_only_when_all_are_asked_for(run, monkeypatch, words, is_quick):
    monkeypatch.setattr(run, "install", lambda for_tests: None)
    monkeypatch.setattr(run.os, "execv", lambda python, command: None)
    monkeypatch.setattr(run.signal, "signal", lambda *_: None)
    monkeypatch.setenv("PATH", "")
    monkeypatch.chdir(ROOT)
    run.main(["test", *words])
    [command] = run.installs
    assert ("not slow" in command, "--all" in command, command[-1]) == (is_quick, False, "-x")
