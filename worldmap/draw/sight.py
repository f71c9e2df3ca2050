"""Lines of sight, and fog."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from ..fog import OneWay, View
from ..fog import line as line_between
from ..grid import Cell, Grid
from . import maps, marks
from .layout import Key
from .palette import ANSWER, FAULT, INK, PAPER, WORK
from .picture import Picture

OBSERVER_KEY = Key("observer", "D", ANSWER)
START_KEY = Key("start", "D", ANSWER)
FOG_KEY = Key("fog", "area", "#6E717A")
LINE_KEYS = (Key("cell of the line", "area", WORK), Key("true line", "-", ANSWER))
BLOCKED_KEY = Key("blocks it", "X", FAULT)

on_map = partial(maps.on_map, priced=False)  # what a cell costs has no bearing on sight


def line(grid: Grid, cells: Sequence[Cell], errors: Sequence[int] | None = None) -> Picture:
    """A line of cells under the true line. With `errors`, only as far as those go."""
    a, b, drawn = cells[0], cells[-1], cells if errors is None else cells[: len(errors)]
    blocked, steep = _blockers(grid, cells), abs(b[0] - a[0]) > abs(b[1] - a[1])

    def paint(ax: Axes) -> None:
        marks.shade(ax, marks.mask_of(grid.shape, drawn), WORK, 0.6)
        _trace(ax, a, b, blocked)
        marks.dots(ax, marks.xy(set(drawn[1:]) - set(blocked)), INK, 5)
        if errors is not None:  # each on the side of its cell that the true line leaves free
            aside = np.sign(marks.xy([b]) - marks.xy([a])) * ((1, 0) if steep else (0, 1))
            corners = marks.xy(drawn) + aside * [[0.29 if e < 0 else -0.29] for e in errors]
            marks.labels(ax, corners, errors, min(0.38 * marks.unit(ax), 15))

    title = f"{a} to {b}" + (": blocked" if blocked else ": clear") * bool(grid.opaque.any())
    alt = f"The true line, and the cells {', '.join(map(str, drawn))}."
    keys = [*LINE_KEYS, START_KEY] + [BLOCKED_KEY] * bool(grid.opaque.any())
    return on_map(grid, title, alt, paint, keys, near=cells)


def cells_of_line(
    grid: Grid, a: Cell, b: Cell, cells: Sequence[Cell], back: Sequence[Cell] = ()
) -> Picture:
    """Any cells offered as the line from a to b and, as dots, those of the way back."""
    offered = marks.mask_of(grid.shape, map(grid.check_cell, cells))

    def paint(ax: Axes) -> None:
        marks.shade(ax, offered, WORK, 0.6)
        _trace(ax, a, b, [])
        marks.dots(ax, marks.xy(back[1:-1]), PAPER, 14, edge=INK)

    keys = [*LINE_KEYS, START_KEY] + [Key("the way back", "o", PAPER)] * bool(back)
    return on_map(grid, "", f"The cells {', '.join(map(str, cells))}.", paint, keys)


def fog(
    grid: Grid, view: View, origin: Cell, radius: int, traced: Sequence[Cell] | None = None
) -> Picture:
    """The map under fog, the square that was examined and, if given, one line traced."""
    rows, columns = np.ogrid[: grid.shape[0], : grid.shape[1]]
    square = np.maximum(abs(rows - origin[0]), abs(columns - origin[1])) <= radius

    def paint(ax: Axes) -> None:
        marks.shade(ax, ~view.visible, INK, 0.58)
        marks.outline(ax, square, PAPER, 1.8)
        if traced:
            marks.shade(ax, marks.mask_of(grid.shape, traced), WORK, 0.7)
            _trace(ax, traced[0], traced[-1], _blockers(grid, traced))
        _observer(ax, origin)

    keys = [FOG_KEY, OBSERVER_KEY] + [*LINE_KEYS, BLOCKED_KEY] * (traced is not None)
    title = f"R = {radius}: {view.visible.sum()} of {view.cells} cells visible"
    return on_map(grid, title, f"The map under fog, lit around {origin}.", paint, keys)


def one_way(grid: Grid, pairs: OneWay, origin: Cell) -> Picture:
    """The cells that are in sight of the observer in one direction only."""

    def paint(ax: Axes) -> None:
        marks.dots(ax, marks.xy(pairs.unseen), FAULT, 0.9 * marks.unit(ax), "v")
        marks.dots(ax, marks.xy(pairs.blind), PAPER, 0.65 * marks.unit(ax), edge=INK)
        _observer(ax, origin)

    unfair = [Key("sees, unseen", "v", FAULT), Key("seen, sees not", "o", PAPER)]
    keys = [OBSERVER_KEY, *unfair * bool(pairs.cells)]
    alt = (
        f"The map around {origin}: {len(pairs.unseen)} cells see the observer unseen, "
        f"and {len(pairs.blind)} are seen without seeing."
    )
    return on_map(grid, f"{len(pairs.cells)} of {pairs.pairs} pairs one-way", alt, paint, keys)


def traffic(radius: int) -> Picture:
    """How many of a view's lines pass through each cell of an open plain."""
    side, centre = 2 * radius + 1, (radius, radius)
    plain = Grid.from_costs(np.ones((side, side)))
    cells = [(r, c) for r in range(side) for c in range(side)]
    count = Counter(cell for end in cells for cell in line_between(centre, end)[1:])
    most = max(count.values(), default=1)

    def paint(ax: Axes) -> None:
        for level in set(count.values()):
            here = marks.mask_of(plain.shape, [cell for cell in count if count[cell] == level])
            marks.shade(ax, here, WORK, 0.12 + 0.88 * (level / most) ** 0.7)
        marks.labels(ax, marks.xy(count), list(count.values()), min(0.56 * marks.unit(ax), 16))
        _observer(ax, centre)

    alt = f"A square with the number of lines on each cell: 1 at the rim, {most} near the centre."
    title = f"lines through each cell: {count.total()} in all"
    return on_map(plain, title, alt, paint, [OBSERVER_KEY])


def shadows(grid: Grid, view: View, origin: Cell) -> Picture:
    """The quarter below the observer: each mountain's shadow, and the cells found lit."""
    eye, reach = marks.xy([origin])[0], grid.shape[0]
    quarter = np.array(
        [c for c in np.ndindex(grid.shape) if abs(c[1] - origin[1]) <= c[0] - origin[0]]
    )
    lit, opaque = view.visible[tuple(quarter.T)], grid.opaque[tuple(quarter.T)]

    def paint(ax: Axes) -> None:
        for side in (-1, 1):
            corner = eye + reach * np.array(
                [(0, 0), (side, 1), (9 * side, 1), (9 * side, -1), (0, -1)]
            )
            ax.add_artist(Polygon(corner, fc=PAPER, alpha=0.7, linewidth=0))
        for centre in quarter[opaque][:, ::-1]:
            left, right = centre - (0.5, 0), centre + (0.5, 0)
            wedge = [left, right, eye + reach * (right - eye), eye + reach * (left - eye)]
            ax.add_artist(Polygon(wedge, fc=INK, alpha=0.45, linewidth=0))
            marks.strokes(ax, [[eye, left], [eye, right]], ANSWER, 1.5)
        marks.dots(ax, quarter[lit & ~opaque][:, ::-1], PAPER, 9, edge=INK)
        marks.dots(ax, quarter[~lit][:, ::-1], INK, 9)
        _observer(ax, origin)

    keys = [OBSERVER_KEY, Key("shadow", "area", FOG_KEY.colour)]
    keys += [Key("centre lit", "o", PAPER), Key("centre dark", "o", INK)]
    alt = f"A wedge of shadow behind each mountain hides {(~lit).sum()} of {len(lit)} cells."
    return on_map(grid, "one quarter of a view", alt, paint, keys)


def _blockers(grid: Grid, cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells[1:-1] if grid.opaque[cell]]


def _trace(ax: Axes, a: Cell, b: Cell, blocked: Sequence[Cell]) -> None:
    marks.strokes(ax, [marks.xy([a, b])], PAPER, 4)
    marks.strokes(ax, [marks.xy([a, b])], ANSWER, 2.2)
    marks.dots(ax, marks.xy(blocked), FAULT, min(0.95 * marks.unit(ax), 24), "X")
    marks.dots(ax, marks.xy([b]), ANSWER, 8)
    _observer(ax, a)


def _observer(ax: Axes, cell: Cell) -> None:
    marks.dots(ax, marks.xy([cell]), ANSWER, min(max(0.3 * marks.unit(ax), 11), 14), "D")
