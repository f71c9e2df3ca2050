"""Searches, controls and checks, timed against the last release: python -m benchmarks.released

It takes that release from this clone's git history, and runs both in one process.
"""

import importlib
import subprocess
import sys
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import nbformat

import worldmap
from worldmap.explore.explorer import values_of

from .inputs import broken_lattice, random_pairs, rough_map
from .timing import agree, duration, print_machine, print_table, race, rounds_asked, verdict

COMMIT = "cad0e94"
TARGET = 1.1
ROOT = Path(__file__).parents[1]
CHECKED = "finish_network", "cut_off", "within_reach", "round_view"
EXPLORERS = (
    *("caves", "networks", "sabotage", "roots", "rockfalls", "weights", "ford", "views"),
    *("trap_chance", "trap_nearest", "trap_parent", "trap_typical", "trap_cut_off", "trap_one_way"),
)


def work(wm: Any) -> dict[str, Callable[[], Any]]:
    """Each piece of work in one version of the package. It returns what must not change."""
    big, middle, small = (wm.Grid(rough_map(side).costs) for side in (1024, 256, 40))
    lattice = broken_lattice(300)
    graph, few = wm.Graph(300 * 300, lattice.edges), wm.random_crossings(200, seed=0, extra=60)
    pairs, islands = random_pairs(rough_map(256), 10), wm.random_islands(400, seed=0)
    near, router = random_pairs(rough_map(40), 3000), wm.Router(middle)

    def views(method: str) -> list[int]:
        return [wm.field_of_view(small, a, 6, method=method).line_cells for a, _ in near[:500]]

    return {
        "`generate_cave`, 300²": lambda: wm.generate_cave(300, 300, seed=0).opened.tobytes(),
        "`connect_islands`, 400": lambda: wm.connect_islands(islands).edges,
        "`find_critical`, 300²": lambda: wm.find_critical(graph).low,
        "`find_critical_naively`, 200": lambda: wm.find_critical_naively(few).checks,
        "`find_path`, 256²": lambda: [wm.find_path(middle, *pair).expanded for pair in pairs],
        "`Router`, 256²": lambda: [router.find_path(*pair).path for pair in pairs * 10],
        "`label_components`, 1024²": lambda: wm.label_components(big).tobytes(),
        "`line`": lambda: [wm.line(*pair) for pair in near],
        "`sees`": lambda: [wm.sees(small, *pair) for pair in near],
        "`field_of_view`, lines": lambda: views("symmetric"),
        "`field_of_view`, shadows": lambda: views("shadowcast"),
        "`one_way_pairs`, 40²": lambda: wm.one_way_pairs(small, (20, 20)).cells,
    }


def classroom(wm: Any) -> dict[str, Callable[[], Any]]:
    """What a student waits for: a stepper to open and to step, a control to move, a check."""
    explore, lecture, exercises = (
        importlib.import_module(f"{wm.__name__}.{name}")
        for name in ("explore", "lecture", "exercises")
    )
    query = lecture.world(), lecture.START, lecture.GOAL

    def stepped(opening: Callable[..., Any], *arguments: Any) -> Callable[[], None]:
        def run() -> None:
            stepper = opening(*arguments)
            for _ in range(8):
                stepper.forward.click()
            stepper.close()

        return run

    def moved(explorer: Any, name: str) -> Callable[[], None]:
        """The control goes to the next value down, or else up, and back, twice."""
        control = explorer.controls[name]
        values = values_of(control)
        at = values.index(control.value)

        def run() -> None:
            for value in [values[at - 1 if at else 1], values[at]] * 2:
                control.value = value

        return run

    def painted(sandbox: Any) -> Callable[[], None]:
        def run() -> None:
            for symbol in "^.^.":
                sandbox.grid = sandbox.grid.painted([(4, 4)], symbol)
                sandbox.refresh()

        return run

    def checked(name: str) -> Callable[[], bool]:
        function = solution(name)
        return lambda: exercises.check(function).passed

    return {
        "Kruskal stepper": stepped(explore.kruskal_steps, wm.generate_cave(4, 6, seed=1)),
        "depth-first stepper": stepped(explore.depth_first_steps, lecture.crossings()),
        "race": stepped(explore.race, *query),
        "line stepper": stepped(explore.line_steps, (0, 0), (3, 8)),
        "`watch` on A*": stepped(explore.watch, wm.pathfinding.a_star, *query),
        "sandbox, opening": lambda: explore.Sandbox(query[0]).close(),
        "sandbox, a stroke at 100²": painted(explore.Sandbox(wm.random_world(100, 100, seed=4))),
        **{
            f"`{name}`, {control}": moved(getattr(explore, name)(), control)
            for name in EXPLORERS
            for control in getattr(explore, name)().controls
        },
        **{f"`check({name})`": checked(name) for name in CHECKED},
    }


def solution(name: str) -> Any:
    """The worked solution, from its notebook."""
    space: dict[str, Any] = {}
    for path in (ROOT / "notebooks" / "solutions").glob("*.ipynb"):
        cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        for code in cells:
            if code.endswith(f"check({name})"):
                exec(cells[1] + "\n" + code.removesuffix(f"check({name})"), space)
    return space[name]


def rows(released: Any, rounds: int) -> Iterator[list[str]]:
    ours, theirs = (work(version) | classroom(version) for version in (worldmap, released))
    for name, then in theirs.items():
        now = ours[name]
        agree(name, now() == then())
        times = race({"now": now, "then": then}, rounds)
        ratio = times["now"] / times["then"]
        yield [
            name,
            duration(times["now"]),
            f"{ratio:.2f}",
            verdict(f"≤ {TARGET}", ratio <= TARGET),
        ]


def main() -> None:
    rounds = rounds_asked(__doc__)
    print_machine(["numpy", "numba"])
    command = ["git", "archive", "--format=zip", "--prefix=released/", f"{COMMIT}:worldmap"]
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(command, cwd=ROOT)
        ZipFile(BytesIO(archive)).extractall(folder)
        sys.path.append(folder)
        released = importlib.import_module("released")
        print_table(
            ["work", "time", f"as a multiple of {COMMIT}", "target"], rows(released, rounds)
        )


if __name__ == "__main__":
    main()
