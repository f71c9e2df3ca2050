"""Lines of sight, and fog."""

from collections import Counter
from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray

from ..fog import OneWay, View
from ..fog import line as line_between
from ..grid import Cell, Grid
from ..locale import tr
from .cells import MapSketch, mask_of, xy
from .palette import ANSWER, FAULT, INK, PAPER, WORK
from .picture import Picture
from .sketch import units

FOG = "#6E717A"


class SightSketch(MapSketch):
    """A map without its costs, which have no bearing on sight."""

    priced = False

    def observer(self, cell: Cell, label: str) -> None:
        self.dots(xy([cell]), ANSWER, units(0.3, 11, 14), "D", label)

    def there(self, cells: Sequence[Cell], label: str) -> None:
        """The cells of a line. A mountain is framed, since a wash would hide it."""
        mask = mask_of(self.shape, cells)
        self.shade(mask & ~self.grid.opaque, WORK, 0.6, label)
        self.outline(mask & self.grid.opaque, WORK, units(1 / 8, 1.5))

    def back(self, cells: Sequence[Cell], label: str) -> None:
        """The cells of the line back, each with a dot in a corner that a mountain leaves free."""
        self.dots(xy(cells) + (0.28, -0.28), PAPER, units(0.32, 7), label=label, edge=INK)

    def sight_line(self, a: Cell, b: Cell, cells: Sequence[Cell]) -> list[Cell]:
        """Some cells under the true line from a to b. Gives those of them that block it."""
        blocked = [cell for cell in cells if cell not in (a, b) and self.grid.opaque[cell]]
        self.there(cells, tr("cell of the line"))
        self.lines([xy([a, b])], PAPER, 4)
        self.lines([xy([a, b])], ANSWER, 2.2, tr("true line"))
        self.dots(xy([b]), ANSWER, 8)
        if self.grid.opaque.any():
            self.dots(xy(blocked), FAULT, units(0.5, 10, 20), "X", tr("blocks it"))
        return blocked

    def seen(self, view: View | Set[Cell]) -> NDArray[np.bool_]:
        if isinstance(view, View):
            return view.visible
        return mask_of(self.shape, map(self.grid.check_cell, view))


def line(
    grid: Grid,
    cells: Sequence[Cell],
    errors: Sequence[float] | None = None,
    *,
    ends: tuple[Cell, Cell] | None = None,
) -> Picture:
    """A line of cells under the true line. With `errors`, only as far as those go.

    `ends` are those of the true line, if they are not the first cell and the last.
    """
    a, b = ends or (cells[0], cells[-1])
    cells = cells if errors is None else cells[: len(errors)]
    sketch = SightSketch(grid, near=[a, b, *cells])
    blocked = sketch.sight_line(a, b, cells)
    sketch.observer(a, tr("start"))
    sketch.dots(xy(set(cells) - {a, *blocked}), INK, 5)
    if errors:  # each on the side of its cell that the true line leaves free
        steep = abs(b[0] - a[0]) > abs(b[1] - a[1])
        aside = np.sign(xy([b]) - xy([a])) * ((1, 0) if steep else (0, 1))
        corners = xy(cells) + aside * [[0.33 if error < 0 else -0.33] for error in errors]
        sketch.labels(corners, [f"{error:g}" for error in errors], units(0.36, most=15))
    title = tr("{a} to {b}", a=a, b=b)
    if blocked:
        title = tr("{a} to {b}: blocked", a=a, b=b)
    elif grid.opaque.any():
        title = tr("{a} to {b}: clear", a=a, b=b)
    alt = tr("The true line, and the cells {cells}.", cells=", ".join(map(str, cells)))
    return sketch.picture(title, alt)


def both_lines(grid: Grid, a: Cell, b: Cell) -> Picture:
    """The line from a to b and, as dots, that of the way back."""
    sketch, there = SightSketch(grid), line_between(a, b)
    sketch.sight_line(a, b, there)
    sketch.observer(a, tr("start"))
    sketch.back(line_between(b, a)[1:-1], tr("the way back"))
    return sketch.picture("", tr("The cells {cells}.", cells=", ".join(map(str, there))))


def fog(
    grid: Grid,
    view: View | Set[Cell],
    origin: Cell,
    radius: int,
    traced: Sequence[Cell] | None = None,
    *,
    target: Cell | None = None,
) -> Picture:
    """The map under fog and the square examined; if given, a line traced and a target marked."""
    sketch, square = SightSketch(grid), grid.square(origin, radius)
    visible = sketch.seen(view)
    sketch.shade(~visible, INK, 0.58)
    sketch.key(tr("fog"), "area", FOG)
    sketch.outline(square, PAPER, 1.8)
    if traced:
        sketch.sight_line(traced[0], traced[-1], traced)
    if target is not None:
        sketch.dots(xy([target]), ANSWER, 19, "*", tr("target"))
    sketch.observer(origin, tr("observer"))
    counts = {"radius": radius, "seen": visible.sum(), "cells": len(square)}
    title = tr("R = {radius}: {seen} of {cells} cells visible", **counts)
    return sketch.picture(title, tr("The map under fog, lit around {cell}.", cell=origin))


def one_way(grid: Grid, pairs: OneWay, origin: Cell) -> Picture:
    """The cells that are in sight of the observer in one direction only."""
    sketch = SightSketch(grid)
    sketch.observer(origin, tr("observer"))
    if pairs.cells:
        sketch.dots(xy(pairs.unseen), FAULT, units(0.9), "v", tr("sees, unseen"))
        sketch.dots(xy(pairs.blind), PAPER, units(0.65), label=tr("seen, cannot see"), edge=INK)
    alt = tr(
        "The map around {cell}. Cells that see the observer unseen: {unseen}. "
        "Cells that are seen without seeing: {blind}.",
        cell=origin,
        unseen=len(pairs.unseen),
        blind=len(pairs.blind),
    )
    title = tr("{n} of {pairs} pairs one-way", n=len(pairs.cells), pairs=pairs.pairs)
    return sketch.picture(title, alt)


def traffic(radius: int) -> Picture:
    """How many of a view's lines pass through each cell of an open plain."""
    side, centre = 2 * radius + 1, (radius, radius)
    plain = Grid.from_costs(np.ones((side, side)))
    count = Counter(cell for end in plain.cells() for cell in line_between(centre, end)[1:])
    sketch, most = SightSketch(plain), max(count.values(), default=1)
    for level in set(count.values()):
        here = [cell for cell in count if count[cell] == level]
        sketch.shade(here, WORK, 0.12 + 0.88 * (level / most) ** 0.7)
    sketch.labels(xy(count), count.values(), units(0.56, most=16))
    sketch.observer(centre, tr("observer"))
    alt = tr(
        "A square with the number of lines on each cell: 1 at the rim, {n} near the centre.", n=most
    )
    return sketch.picture(tr("lines through each cell: {n} in all", n=count.total()), alt)


def shadows(
    grid: Grid, view: View | Set[Cell], origin: Cell, target: Cell | None = None
) -> Picture:
    """The quarter below the observer: each mountain's shadow, and the cells found lit."""
    sketch, eye, reach = SightSketch(grid), xy([origin])[0], grid.shape[0]
    quarter = [cell for cell in grid.cells() if abs(cell[1] - origin[1]) <= cell[0] - origin[0]]
    seen, mountains = sketch.seen(view), [cell for cell in quarter if grid.opaque[cell]]
    dark = [cell for cell in quarter if not seen[cell]]
    outside = np.array([(0, 0), (1, 1), (9, 1), (9, -1), (0, -1)]) * reach
    sketch.area([eye + outside, eye + outside * (-1, 1)], PAPER, 0.7)
    screens = xy(mountains)[:, None] + [(-0.5, 0), (0.5, 0)]
    for left, right in screens:
        wedge = [left, right, eye + reach * (right - eye), eye + reach * (left - eye)]
        sketch.area([wedge], INK, 0.45)
        sketch.lines([[left, eye, right]], ANSWER, 1.5)
    sketch.lines(screens, WORK, 5, tr("screen"), solid_capstyle="butt")
    sketch.key(tr("shadow"), "area", FOG)
    if target is not None:
        sketch.lines([xy([origin, target])], FAULT, 3, tr("ray to the target"))
    sketch.dots(xy(set(quarter) - {*dark, *mountains}), PAPER, 9, label=tr("centre lit"), edge=INK)
    sketch.dots(xy(dark), INK, 9, label=tr("centre dark"))
    sketch.observer(origin, tr("observer"))
    counts = {"n": len(dark), "cells": len(quarter)}
    alt = tr("A wedge of shadow behind each mountain hides {n} of {cells} cells.", **counts)
    return sketch.picture(tr("one quarter of a view"), alt)
