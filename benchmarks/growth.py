"""Measure how time and memory grow with the map, for docs/performance.md."""

import re
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from worldmap import (
    Grid,
    Router,
    connect_islands,
    field_of_view,
    find_critical,
    find_critical_naively,
    find_path,
    generate_cave,
    label_components,
)

from .inputs import broken_lattice, random_pairs, rough_map
from .timing import duration, figure, print_machine, print_table, race, rounds_asked, verdict

ABOUT_TENFOLD = 15  # leaves room for a logarithm and for caches; cells ** 1.5 would give 32
STATUS = Path("/proc/self/status")
Work = Callable[[], Any]
Row = list[str]


class Case(NamedTuple):
    name: str
    build: Callable[[int], Work]  # from a side's length to the work, its input made beforehand
    side: int
    naive: bool = False


def cave(side: int) -> Work:
    return partial(generate_cave, side, side, seed=0)


def islands(count: int) -> Work:
    return partial(connect_islands, np.random.RandomState(0).random_sample((count, 2)))


def critical(find: Callable[..., Any], side: int) -> Work:
    return partial(find, broken_lattice(side))


def search(weight: float, side: int) -> Work:
    grid = rough_map(side)
    cells = sorted((cell for pair in random_pairs(grid, 5000) for cell in pair), key=sum)
    return partial(find_path, grid, cells[0], cells[-1], weight=weight)


def labels(side: int) -> Work:
    return partial(label_components, rough_map(side))


def preparation(side: int) -> Work:
    return partial(Router, rough_map(side))


def queries(side: int) -> Work:
    grid = rough_map(side)
    router, pairs = Router(grid), random_pairs(grid, 200)
    return lambda: sum(router.find_path(*pair).cost for pair in pairs)


def view(method: str, side: int) -> Work:
    grid = rough_map(side, walls=0)  # nothing stops the light, so every cell is looked at
    return partial(field_of_view, grid, (side // 2, side // 2), side, method=method)


CASES = [
    Case("`generate_cave`", cave, 160),
    Case("`connect_islands`, by pairs of islands", islands, 320),
    Case("`find_critical`", partial(critical, find_critical), 160),
    Case("Dijkstra, corner to corner", partial(search, 0), 160),
    Case("A*, corner to corner", partial(search, 1), 160),
    Case("`label_components`", labels, 324),
    Case("`Router`, preparation", preparation, 324),
    Case("`Router`, 200 random queries", queries, 324),
    Case("view by shadowcasting", partial(view, "shadowcast"), 160),
    Case("view by a line to every cell", partial(view, "symmetric"), 128, naive=True),
    Case("`find_critical_naively`", partial(critical, find_critical_naively), 12, naive=True),
]


def repeat(work: Work, count: int) -> None:
    for _ in range(count):
        work()


def peak_bytes(work: Work) -> int:
    """The most that Python and NumPy hold at once during the work, its input aside."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def size(count: float) -> str:
    return f"{figure(count / 1e6)} MB" if count >= 1e6 else f"{figure(count / 1e3)} kB"


def growth_row(case: Case, rounds: int) -> Row:
    sides = case.side, round(case.side * 10**0.5)
    small, large = map(case.build, sides)
    small(), large()  # whatever is worked out once, such as adjacency lists, counts as input
    # Ten small runs make one reading, as long as a large one and as exposed to noise.
    times = race({"small": partial(repeat, small, 10), "large": large}, rounds)
    memory = peak_bytes(large)
    slower, bigger = 10 * times["large"] / times["small"], memory / peak_bytes(small)
    met = max(slower, bigger) <= ABOUT_TENFOLD
    return [
        case.name,
        "{}² → {}²".format(*sides),
        duration(times["large"]),
        f"{figure(slower)}×",
        size(memory),
        f"{figure(bigger)}×",
        "naive" if case.naive else verdict(f"{ABOUT_TENFOLD}×", met),
    ]


def resident_bytes(diagonal: bool) -> int:
    """In a new process: how far a map of 1024², its Router and 50 queries lift resident memory."""

    def read(field: str) -> int:
        return 1024 * int(re.findall(rf"{field}:\s*(\d+) kB", STATUS.read_text())[0])

    after_imports = read("VmRSS")
    grid = rough_map(1024)
    router = Router(grid, diagonal=diagonal)
    for pair in random_pairs(grid, 50):
        router.find_path(*pair)
    return read("VmHWM") - after_imports


def resident_rows() -> Iterator[Row]:
    for name, diagonal in (("four ways", False), ("eight ways", True)):
        if not STATUS.exists():
            yield [name, "", "not run: needs Linux"]
            continue
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            used = pool.submit(resident_bytes, diagonal).result()
        yield [name, size(used), verdict("300 MB", used < 300e6)]


def short_query_rows(rounds: int) -> Iterator[Row]:
    """The same query in the same surroundings, in the corner of a small map and of a huge one."""
    repeats, ends, tile = 500, ((20, 20), (26, 27)), rough_map(64, walls=0).costs
    grids = {f"{64 * n}²": Grid.from_costs(np.tile(tile, (n, n))) for n in (1, 32)}
    finders: dict[str, Callable[[Grid], Work]] = {
        "`find_path`": lambda grid: partial(find_path, grid, *ends),
        "`Router`": lambda grid: partial(Router(grid).find_path, *ends),
    }

    for name, build in finders.items():
        query = {side: build(grid) for side, grid in grids.items()}
        times = race({side: partial(repeat, query[side], repeats) for side in grids}, rounds)
        for side, ask in query.items():
            cost = duration(times[side] / repeats), size(peak_bytes(ask))
            yield [name, side, str(ask().expanded), *cost]


def main() -> None:
    rounds = rounds_asked(__doc__)
    print_machine(["numpy", "numba"])
    header = ["work", "size", "time, larger", "growth", "memory, larger", "growth", "at most"]
    print_table(header, (growth_row(case, rounds) for case in CASES))
    print_table(["`Router` on 1024²", "peak beyond the imports", "under"], resident_rows())
    print_table(["short query", "map", "expanded", "time", "memory"], short_query_rows(rounds))


if __name__ == "__main__":
    main()
