"""What a cell of a map file means, and the Grid that rows of such cells make."""

import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from math import inf
from numbers import Real
from typing import Any

import numpy as np

from .. import validate
from ..grid import TERRAIN, UNNAMED, Grid
from ._lines import IF_TITLE
from ._table import Row, Table, is_number

# A cell's meaning is one float: its cost, inf for a wall, or one of these two.
WATER, MOUNTAIN = -1.0, -2.0
SYMBOLS = {symbol: kind.cost for symbol, kind in TERRAIN.items()} | {"~": WATER, "^": MOUNTAIN}
WORDS = SYMBOLS | {kind.name: SYMBOLS[symbol] for symbol, kind in TERRAIN.items()}
WORDS |= dict.fromkeys(["inf", "+inf", "infinity", "∞"], inf)

Legend = Mapping[Any, str | float]


class Meanings(dict[str, float]):
    """Cell text to meaning, worked out on first sight; a ValueError says why there is none."""

    def __init__(self, table: Table, legend: Legend, words: dict[str, float] = WORDS) -> None:
        self.table, self.words, self.numbers = table, dict(words), dict[float, float]()
        self._has_costs = words is WORDS
        for key, value in legend.items():
            name = f"legend[{validate.brief(key)}]"
            meaning = _meaning(name, value)
            if isinstance(key, str) and not is_number(key):
                self[key] = self.words[key.lower()] = meaning
                continue
            key = table.number(key) if isinstance(key, str) else key
            key = validate.number(f"the key of {name}", key, -validate.MAX_NUMBER)
            if self.numbers.setdefault(key, meaning) != meaning:
                raise ValueError(f"the legend gives {key:g} two meanings; keep one")
        # {0: "#"} leaves other numbers as costs; any other number in a legend makes them all ids.
        self._has_ids = any(key > 0 or 0 < cost < inf for key, cost in self.numbers.items())

    def __missing__(self, cell: str) -> float:
        meaning = self.words.get(cell.lower()) or self._of_number(cell)
        if len(self) < 10_000:  # a table of costs may have millions of different cells
            self[cell] = meaning
        return meaning

    def _of_number(self, cell: str) -> float:
        number = self.table.number(cell)
        if number in self.numbers:
            return self.numbers[number]
        if 0 < number <= validate.MAX_NUMBER and self._has_costs and not self._has_ids:
            return number
        shown = validate.brief(cell)
        if not cell:
            raise ValueError("the cell is empty; fill it in, or pass, say, legend={'': 'plain'}")
        if not is_number(cell) or not self._has_costs:
            known = " ".join(word for word in self.words if len(word) == 1 and word != "∞")
            problem = f"unknown symbol {shown}; use one of {known}, or pass, say,"
            raise ValueError(f"{problem} legend={{{shown}: 'wall'}}{self.table.advice_on(cell)}")
        if self._has_ids:
            raise ValueError(f"the legend has other numbers but not {shown}; add it to the legend")
        if number == 0:
            advice = "say which, with legend={0: 'plain', 1: 'wall'} or legend={0: 'wall'}"
            raise ValueError(f"{shown} could be a free cell or a wall; {advice}")
        problem = f"{shown} is no cost: costs are above 0 and at most {validate.MAX_NUMBER:g}"
        raise ValueError(f"{problem}; write inf for a wall, or pass legend={{{shown}: 'wall'}}")

    def to_grid(self, rows: Iterable[tuple[Row, Sequence[str]]], width: int, whose: str) -> Grid:
        """The map in these rows and their cells. `whose` tells the reader what set the width."""
        meanings = array("d")
        for row, cells in rows:
            done = len(meanings)
            self.table.check_size(done // width + 1, width, row.line)
            try:
                meanings.extend(map(self.__getitem__, cells[: width + 1]))
                if len(cells) != width:
                    problem = f"this row has {len(cells):,} cells, but {whose} {width:,}"
                    advice = "give every row the same number"
                    if done == width and self._has_costs:
                        advice += ", or pass header=True if the first line is a title"
                    if isinstance(cells, str):
                        advice += "; if a space is a cell, pass legend={' ': 'plain'}"
                    raise ValueError(f"{problem}; {advice}")
            except ValueError as error:
                hint = f"; {IF_TITLE}" if done == 0 and self._has_costs else ""
                at = min(len(meanings) - done, width)
                if isinstance(cells, str) and cells != row.text:  # count the spaces too
                    places = (symbol.start() for symbol in re.finditer(r'[^\s"]', row.text))
                    at = next(islice(places, at, None), len(row.text.rstrip()))
                raise self.table.error(f"{error}{hint}", row.line, at + 1) from None
        costs = np.frombuffer(meanings).reshape(-1, width)
        water, mountains = costs == WATER, costs == MOUNTAIN
        costs[water | mountains] = inf
        grid = Grid.from_costs(costs, opaque=(costs == inf) & ~water)
        if not mountains.any():
            return grid
        if UNNAMED in grid.symbols:
            return grid.painted(map(tuple, np.argwhere(mountains)), "^")
        return Grid.from_symbols(np.where(mountains, "^", grid.symbols))


def _meaning(name: str, value: Any) -> float:
    if isinstance(value, str) and value.lower() in WORDS:
        return WORDS[value.lower()]
    is_real = isinstance(value, Real) and not isinstance(value, bool)
    if is_real and (0 < value <= validate.MAX_NUMBER or value == inf):
        return float(value)
    kind = ValueError if isinstance(value, (str, Real)) else TypeError
    allowed = f"a cost above 0, inf, or a terrain ({' '.join(TERRAIN)}, or a name such as 'forest')"
    raise kind(f"{name} must be {allowed}, not {validate.brief(value)}")
