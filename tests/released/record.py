"""Pin a release: `python tests/released/record.py COMMIT` writes the folder of that name here.

It holds the release's notebooks with only what they printed, its public names and flags, and
files that it saved. Never edit such a folder by hand.
"""

import argparse
import importlib
import inspect
import json
import re
import subprocess
import sys
import tomllib
from contextlib import redirect_stdout, suppress
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import nbformat

HERE = Path(__file__).parent
EXPORTING = ["", ".draw", ".exercises", ".explore", ".formats", ".lecture", ".observe"]
BY_TOPIC = [".generation", ".bridges", ".pathfinding", ".fog", ".pitfalls", ".router"]
NAMED = {
    ".course": ["copy_course", "notebooks_folder"],
    ".export": ["export_course"],
    ".locale": ["tr", "tr_n", "later", "number"],
    ".publish.worksheet": ["write_worksheets"],
}
# The package makes these; a program only reads them. See `results`.
RESULTS = {"Search", "Searched", "Route", "Critical", "Moment", "Recording"}
UNDOCUMENTED = {"log", "of", "stack", "edge"}
RUSSIAN = ["ru/02_bridges.ipynb", "ru/solutions/02_bridges.ipynb"]  # the rest differs only in words


def parameters(function):
    """Each parameter as its name, its kind and its default, which is None if it has none."""

    def default(value):
        if value is inspect.Parameter.empty:
            return None
        return getattr(value, "__name__", repr(value))

    listed = inspect.signature(function).parameters.values()
    return [[one.name, one.kind.name, default(one.default)] for one in listed]


def public_names():
    """Each public name with its parameters; None for one that is not called."""
    found = {}
    for suffix in [*EXPORTING, *BY_TOPIC, *NAMED]:
        try:
            module = importlib.import_module(f"worldmap{suffix}")
        except ModuleNotFoundError:
            continue
        names = NAMED.get(suffix) or getattr(module, "__all__", None) or topic_names(module)
        for name in names:
            value, path = getattr(module, name), f"{module.__name__}:{name}"
            found[path] = None
            if callable(value) and name not in RESULTS:
                with suppress(ValueError):  # an exception's class has no signature
                    found[path] = parameters(value)
            if inspect.isclass(value) and name not in RESULTS:
                for member in filter(re.compile("[a-z]").match, vars(value)):
                    method = getattr(value, member)
                    if inspect.isfunction(method) or inspect.ismethod(method):
                        found[f"{path}.{member}"] = parameters(method)
    return found


def topic_names(module):
    """What the module defines, or passes on with `import name as name`."""
    source = inspect.getsource(module)
    patterns = r"^(?:def|class) ([a-zA-Z]\w*)", r"import (\w+) as \1$", r"^([A-Z_]+) = "
    return [name for pattern in patterns for name in re.findall(pattern, source, re.MULTILINE)]


def results():
    """One result of each kind."""
    import worldmap as wm

    grid, graph = wm.Grid.from_text("..\n.."), wm.Graph(2, [(0, 1)])
    found = {
        "grid": grid,
        "graph": graph,
        "find_path": wm.find_path(grid, (0, 0), (1, 1)),
        "Router.find_path": wm.Router(grid).find_path((0, 0), (1, 1)),
        "find_critical": wm.find_critical(graph),
        "find_critical_naively": wm.find_critical_naively(graph),
        "DepthFirst": wm.bridges.DepthFirst(graph),
        "generate_cave": wm.generate_cave(2, 2, seed=0),
        "connect_islands": wm.connect_islands([(0, 0), (1, 1)]),
        "field_of_view": wm.field_of_view(grid, (0, 0), 1),
        "one_way_pairs": wm.one_way_pairs(grid, (0, 0)),
    }
    with suppress(ImportError):
        from worldmap import observe

        found["observe.search"] = observe.search(wm.pathfinding.a_star, grid, (0, 0), (1, 1))
        found["observe.depth_first"] = observe.depth_first(wm.bridges.bridges_and_hubs, graph)
    return found


def flags():
    """Each command with the flags in its help."""
    from worldmap.cli import main

    def help_of(*words):
        with redirect_stdout(StringIO()) as text, suppress(SystemExit):
            main([*words, "--help"])
        return text.getvalue()

    commands = ["", *re.findall(r"^    (\w+)", help_of(), re.MULTILINE)]
    return {c: sorted(set(re.findall(r"--[a-z-]+", help_of(*c.split())))) for c in commands}


def save_files(folder):
    import worldmap as wm
    from worldmap import explore, lecture

    folder.mkdir(exist_ok=True)
    wm.write_map(lecture.world(), folder / "world.txt", overwrite=True)
    wm.write_map(wm.Grid([[1, 2.5], [float("inf"), 0.125]]), folder / "costs.csv", overwrite=True)
    wm.sweep(measure, {"side": [2, 3]}, [0, 7], save=folder / "sweep.csv", overwrite=True)
    sandbox = explore.Sandbox(lecture.detour(), start=(5, 1), goal=(5, 12), observer=(1, 2))
    sandbox.controls["weight"].value = 2
    sandbox.file.value, sandbox.replace.value = str(folder / "painting.txt"), True
    controls = [each for row in sandbox.children for each in getattr(row, "children", [])]
    [save] = [each for each in controls if getattr(each, "description", "") == "save"]
    save.click()


def measure(seed, side):
    return {"cells": side * side + seed, "share": 1 / side, "name": "=остров", "ends": (0, side)}


def save_notebooks(source, folder):
    for path in source.rglob("*.ipynb"):
        name = path.relative_to(source).as_posix()
        if name.startswith("ru/") and name not in RUSSIAN:
            continue
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = [out for out in cell.outputs if out.output_type == "stream"]
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, folder / name)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    folder = HERE / parser.parse_args().commit
    with TemporaryDirectory() as release:
        archive = subprocess.check_output(["git", "archive", "--format=zip", folder.name])
        ZipFile(BytesIO(archive)).extractall(release)
        sys.path.insert(0, release)
        project = tomllib.loads(Path(release, "pyproject.toml").read_text("utf-8"))["project"]
        about = Path(release, "worldmap_course.dist-info")  # a sweep records the version
        about.mkdir()
        (about / "METADATA").write_text(f"Name: worldmap-course\nVersion: {project['version']}\n")
        save_notebooks(Path(release, "notebooks"), folder)
        save_files(folder / "saved")
        attributes = {
            kind: [name for name in dir(result) if name[0] != "_" and name not in UNDOCUMENTED]
            for kind, result in results().items()
        }
        parts = {"names": public_names(), "attributes": attributes, "flags": flags()}
    for part, entries in parts.items():
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(entries[key])}" for key in entries)
        (folder / f"{part}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
