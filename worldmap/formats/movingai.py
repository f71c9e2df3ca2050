"""The Moving AI benchmarks' maps (.map) and scenarios (.scen)."""

import re
from itertools import islice
from math import inf, isclose
from typing import NamedTuple

from .. import validate
from ..files import StrPath, check_version
from ..grid import Cell, Grid
from ._legend import WATER, Legend, Meanings
from ._table import HEAD, Row, Table, is_number

MAX_SCENARIOS = 1_000_000
_TERRAIN = {".": 1.0, "g": 1.0, "s": 1.0, "@": inf, "o": inf, "t": inf, "w": WATER}
_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y, length"


class Scenario(NamedTuple):
    """One query with its published answer. Cells are (row, column); `length` is inf if cut off."""

    bucket: int
    map_name: str
    shape: tuple[int, int]
    start: Cell
    goal: Cell
    length: float

    def agrees(self, cost: float) -> bool:
        """Is `cost` the published length, as far as the files' rounding can tell?"""
        return isclose(cost, self.length, rel_tol=1e-5, abs_tol=0.0051)


def is_movingai(table: Table) -> bool:
    """Does the file begin with a Moving AI map's header?"""
    head = "\n".join(line[:100] for _, line in islice(table.lines(), HEAD))
    return bool(re.search(r"(?im)^\s*type\s+\S+\s*\n\s*(height|width)\s", head))


def read_movingai(table: Table, legend: Legend) -> Grid:
    """The map in a file that `is_movingai`."""
    lines = ((number, line) for number, line in table.lines() if line.strip())
    size: dict[str, int] = {}
    for number, line in islice(lines, HEAD):
        word, _, value = " ".join(line.lower().split()).partition(" ")
        if word == "type" and value != "octile":
            problem = f"the Moving AI type {validate.brief(value)} is not supported"
            raise table.error(f"{problem}; only 'octile' is", number)
        if word in ("height", "width"):
            size[word] = _whole(table, value, word, number, 2)
        if word == "map" and size:
            break
    if len(size) < 2 or word != "map":
        raise table.error("the header needs both 'height H' and 'width W', then 'map'", number)
    height, width = size["height"], size["width"]
    table.check_size(height, width, number)
    if (found := table.count_filled(number)) != height:
        problem = f"the header says {height} rows, but {found} follow"
        raise table.error(f"{problem}; fetch the file again, or correct the height", number)
    rows = ((Row(number, line, []), "".join(line.split())) for number, line in lines)
    return Meanings(table, legend, _TERRAIN).to_grid(rows, width, "the header says")


def read_scenarios(
    path: StrPath, *, encoding: str | None = None, delimiter: str | None = None
) -> list[Scenario]:
    """The queries of a Moving AI .scen file, in its order."""
    table, scenarios, begun = Table(path, encoding, delimiter), list[Scenario](), False
    if table.count_filled() > MAX_SCENARIOS + 1:
        raise table.error(f"the scenarios run past the limit of {MAX_SCENARIOS:,}; split the file")
    for number, _, row in table.rows():
        fields = " ".join(row).split() or [""]
        if fields[0].lower() == "version" and len(fields) == 2:
            check_version(table.path, re.sub(r"[.,]0*$", "", fields[1])[:20], number)
            begun = True
        elif begun or scenarios or is_number(fields[0]) or len(fields) >= 9:  # else it is a title
            scenarios.append(_scenario(table, number, fields))
    if not scenarios:
        raise table.error(f"there are no scenarios here; each is a line of {_FIELDS}")
    return scenarios


def _scenario(table: Table, line: int, fields: list[str]) -> Scenario:
    if len(fields) < 9 or (len(fields) > 9 and is_number(fields[-8])):
        problem = f"this line has {len(fields)} fields; a scenario has these 9: {_FIELDS}"
        raise table.error(problem, line, min(len(fields), 9) + 1)
    fields[1:-7] = [" ".join(fields[1:-7])]  # a map's path may have spaces
    names = _FIELDS.split(", ")
    bucket, width, height, *ends = (
        _whole(table, fields[at], names[at], line, at + 1) for at in (0, 2, 3, 4, 5, 6, 7)
    )
    table.check_size(height, width, line)
    for at, value, side in zip(range(4, 8), ends, (width, height) * 2, strict=True):
        if value >= side:
            problem = f"the {names[at]}, {value}, is off the map; it must be from 0 to {side - 1}"
            raise table.error(problem, line, at + 1)
    if not re.fullmatch(r"[0-9]{1,30}([.,][0-9]*)?([eE][-+]?[0-9]{1,2})?", fields[8]):
        problem = f"the length must be a number, 0 or more, not {validate.brief(fields[8])}"
        raise table.error(problem, line, 9)
    start, goal, length = (ends[1], ends[0]), (ends[3], ends[2]), float(fields[8].replace(",", "."))
    length = inf if length == 0 and start != goal else length
    return Scenario(bucket, re.split(r"[/\\]", fields[1])[-1], (height, width), start, goal, length)


def _whole(table: Table, text: str, name: str, line: int, column: int) -> int:
    if not re.fullmatch(r"[0-9]{1,30}", text):
        problem = f"the {name} must be a whole number, 0 or more, not {validate.brief(text)}"
        raise table.error(problem, line, column)
    return int(text)
