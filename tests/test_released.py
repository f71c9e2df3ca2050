"""The two promises, for each release in released/: programs keep working, and files keep opening.

released/record.py wrote those folders. Never edit them.
"""

import json
from math import inf
from pathlib import Path
from pkgutil import resolve_name

import nbformat
import pytest
from nbclient import NotebookClient
from released import record

import worldmap as wm
from worldmap import explore, lecture

RELEASED = Path(__file__).parent / "released"
RELEASES = ["11b1488", "cad0e94"]
NOTEBOOKS = sorted(path.relative_to(RELEASED).as_posix() for path in RELEASED.rglob("*.ipynb"))
each_release = pytest.mark.parametrize("release", RELEASES)


def pinned(release, part):
    return json.loads((RELEASED / release / f"{part}.json").read_bytes())


def breaks(old, new):
    """Why some call that the old parameters took would fail, or change, under the new ones."""
    in_place = [name for name, kind, _ in old if kind.startswith("POSITIONAL")]
    if [name for name, kind, _ in new if kind.startswith("POSITIONAL")][
        : len(in_place)
    ] != in_place:
        yield "the order has changed"
    now = {name: (kind, default) for name, kind, default in new}
    for name, kind, default in old:
        if name not in now:
            yield f"{name} is gone"
        elif now[name][0] not in (kind, "POSITIONAL_OR_KEYWORD"):
            yield f"{name} must be passed in another way"
        elif default is not None and now[name][1] != default:
            yield f"{name} has another default"
    for name, kind, default in new:
        if default is None and not kind.startswith("VAR") and name not in [one[0] for one in old]:
            yield f"{name} is new and has no default"


@pytest.mark.parametrize(
    "changed",
    [
        lambda b, a=1, *, c=2: 0,
        lambda a, b=1: 0,
        lambda a, b=5, *, c=2: 0,
        lambda a, b, *, c=2: 0,
        lambda a, /, b=1, *, c=2: 0,
        lambda a, b=1, *, c=2, d: 0,
    ],
)
def test_a_changed_signature_is_noticed(changed):
    old = record.parameters(lambda a, b=1, *, c=2: 0)
    assert list(breaks(old, record.parameters(changed)))
    assert not list(breaks(old, record.parameters(lambda a, b=1, c=2, d=3: 0)))


@each_release
def test_every_name_imports_and_takes_every_call_that_it_took(release):
    broken = {}
    for path, old in pinned(release, "names").items():
        value = resolve_name(path)
        if old is not None and (why := list(breaks(old, record.parameters(value)))):
            broken[path] = why
    if release == "11b1488":  # `name` takes a name in place and by keyword, as the next test shows
        broken.pop("worldmap.exercises:check")
    assert broken == {}


def test_check_takes_the_name_of_an_exercise_in_both_of_the_first_ways():
    def walls(rows, columns):
        return (rows - 1) * (columns - 1)

    check = resolve_name("worldmap.exercises:check")
    assert check(walls, "walls_left").passed and check(function=walls, name="walls_left").passed


@each_release
def test_a_star_import_still_brings_every_name(release):
    missing = []
    for path in pinned(release, "names"):
        module, name = path.split(":")
        exec(f"from {module} import *", names := {})
        if name.partition(".")[0] not in names:
            missing.append(path)
    assert missing == []


@each_release
def test_every_result_has_the_attributes_that_it_had(release):
    today = record.results()
    for kind, names in pinned(release, "attributes").items():
        assert [name for name in names if not hasattr(today[kind], name)] == [], kind


@each_release
def test_every_command_has_the_flags_that_it_had(release):
    today = record.flags()
    for command, flags in pinned(release, "flags").items():
        assert set(flags) <= set(today[command])


@each_release
def test_its_maps_and_sweeps_open(release):
    saved = RELEASED / release / "saved"
    assert wm.read_map(saved / "world.txt").to_text() == lecture.world().to_text()
    assert wm.read_map(saved / "costs.csv").costs.tolist() == [[1, 2.5], [inf, 0.125]]
    assert wm.read_map(saved / "painting.txt") == lecture.detour()
    sweep = wm.read_sweep(saved / "sweep.csv")
    assert repr(sweep.rows) == repr(wm.sweep(record.measure, {"side": [2, 3]}, [0, 7]))
    assert (sweep.parameters, sweep.seeds, sweep.complete) == ({"side": [2, 3]}, [0, 7], True)


def test_a_painting_opens_with_its_markers_and_settings():
    sandbox = explore.Sandbox(lecture.world())
    sandbox.file.value = str(RELEASED / "cad0e94" / "saved" / "painting.txt")
    controls = [each for row in sandbox.children for each in getattr(row, "children", [])]
    [load] = [each for each in controls if getattr(each, "description", "") == "load"]
    load.click()
    assert sandbox.markers == {"start": (5, 1), "goal": (5, 12), "observer": (1, 2)}
    assert (sandbox.grid, sandbox.controls["weight"].value) == (lecture.detour(), 2)


def test_the_results_keep_their_logs():
    events = wm.find_critical(wm.Graph(4, [(0, 1), (1, 2), (2, 0)]), root=1).history
    assert events == [
        ("enter", 1, -1, 0),
        ("enter", 0, 0, 1),
        ("skip", 0, 0, 1),
        ("enter", 2, 2, 2),
        ("seen", 2, 1, 0),
        ("skip", 2, 2, 0),
        ("leave", 0, 2, 0),
        ("leave", 1, 0, 0),
        ("seen", 1, 1, 0),
        ("enter", 3, -1, 3),
    ]
    found = wm.find_path(wm.Grid.from_text("..."), (0, 1), (0, 2))
    assert [entry[2] for entry in found.pushed] == [1, 0, 2]
    assert [entry[2] for entry in found.popped] == [1, 2]


# `a_star` reopens a cell that is reached more cheaply, so the joker's guess misleads it less often.
CORRECTED = {"is_cheapest: FAILS on 28 of 50 seeds\n": "is_cheapest: FAILS on 18 of 50 seeds\n"}


def printed(cell):
    return "".join(output.text for output in cell.outputs if output.output_type == "stream")


def test_the_notebooks_are_all_there():
    assert [sum(name.startswith(r) for name in NOTEBOOKS) for r in RELEASES] == [12, 14]


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_prints_the_same_and_its_right_answers_pass(name, tmp_path):
    before, after = (nbformat.read(RELEASED / name, 4) for _ in range(2))
    NotebookClient(after).execute(cwd=str(tmp_path))
    for old, new in zip(before.cells, after.cells, strict=True):
        if old.cell_type != "code":
            continue
        verdicts = ["correct on all", "not yet", "верно на", "пока неверно"]
        if verdict := next((words for words in verdicts if words in printed(old)), None):
            assert verdict in printed(new), old.source
        else:
            assert printed(new) == CORRECTED.get(printed(old), printed(old)), old.source
