"""Terrain, and the paths and searches over it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from math import inf

import numpy as np

from ..grid import Cell, Grid
from ..lessons.pathfinding import manhattan
from ..locale import tr
from ..observe.counts import frontiers
from ..pathfinding import Search, label_components
from .cells import TERRAIN_NAMES, MapSketch, xy
from .palette import ANSWER, FAULT, GROUPS, INK, PAPER
from .picture import Picture
from .sketch import units

COMPONENT_TINTS = (*GROUPS[2:], *GROUPS[1::-1])  # the blue one comes last: it looks like water


def terrain(grid: Grid, start: Cell | None = None, goal: Cell | None = None) -> Picture:
    """The map, with a start and a goal if given."""
    sketch = MapSketch(grid)
    sketch.ends(start, goal)
    names = [tr(name) for symbol, name in TERRAIN_NAMES.items() if symbol in grid.symbols]
    kinds, (rows, columns) = ", ".join(names) or tr("costs in shades of grey"), grid.shape
    alt = tr("A map of {rows} × {columns} cells: {kinds}.", rows=rows, columns=columns, kinds=kinds)
    return sketch.picture("", alt)


def route(
    grid: Grid, path: Sequence[Cell], start: Cell, goal: Cell, wrong: bool = False
) -> Picture:
    """A path alone; a wrong one is red."""
    sketch = MapSketch(grid)
    if path:
        label = tr("costlier path") if wrong else tr("cheapest path")
        sketch.way(path, label, FAULT if wrong else ANSWER)
    sketch.ends(start, goal)
    facts = {"start": start, "goal": goal, "n": len(path)}
    alt = tr("The map with a path from {start} to {goal}. Cells on it: {n}.", **facts)
    return sketch.picture("", alt)


def numbers(
    grid: Grid,
    values: Mapping[Cell, float],
    title: str,
    marked: Iterable[Cell] = (),
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
) -> Picture:
    """A number on each of some cells. The `marked` ones are shaded as expanded."""
    sketch = MapSketch(grid)
    sketch.shade(values, PAPER, 0.45)
    if marked := list(marked):
        sketch.worked(marked, tr("expanded"))
    sketch.numbers(values)
    sketch.ends(start, goal, aside=True)
    least, most = min(values.values()), max(values.values())
    alt = tr("The map with numbers from {least:g} to {most:g} on it.", least=least, most=most)
    return sketch.picture(title, alt)


def components(
    grid: Grid, start: Cell, goal: Cell, label: Mapping[Cell, int] | None = None
) -> Picture:
    """Each component in a tint of its own, under its number. `label` is your own labelling."""
    table = label_components(grid) if label is None else np.full(grid.shape, -1, dtype=np.int32)
    for cell, component in (label or {}).items():
        table[grid.check_cell(cell)] = component
    sketch = MapSketch(grid)
    sketch.keys = [key for key in sketch.keys if key.colour in "~^#"]  # tints cover the rest
    for n, tint in enumerate(COMPONENT_TINTS):
        sketch.shade((table >= 0) & (table % len(GROUPS) == n), tint)
    found, sizes = np.unique(table[table >= 0], return_counts=True)
    for component in found[np.argsort(-sizes, kind="stable")[:30]]:
        cells = np.argwhere(table == component)
        middle = xy([cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()]])
        sketch.dots(middle, PAPER, units(len(cells) ** 0.5 / 2, 14, 34), edge=INK)
        sketch.labels(middle, [component], units(len(cells) ** 0.5 / 3, 10, 24))
    sketch.ends(start, goal)
    title = tr("labels: {a} at the start, {b} at the goal", a=table[start], b=table[goal])
    alt = tr("The map with a tint for each component, {n} in all.", n=len(found))
    return sketch.picture(title, alt)


def chokepoints(grid: Grid, cells: Sequence[Cell]) -> Picture:
    """The cells whose loss would split their component."""
    sketch = MapSketch(grid)
    sketch.dots(xy(cells), FAULT, units(0.9), "h", tr("chokepoint"))
    return sketch.picture(tr("chokepoints: {n}", n=len(cells)), tr("The map with each one marked."))


def search(grid: Grid, found: Search, start: Cell, goal: Cell, name: str = "") -> Picture:
    """The cells that a search expanded, and the path that it found."""
    return _searched(MapSketch(grid), found, start, goal, name)


def landmarks(grid: Grid, found: Search, start: Cell, goal: Cell, cells: Sequence[Cell]) -> Picture:
    """A search, and the landmarks that guided it."""
    sketch = MapSketch(grid)
    sketch.dots(xy(cells), PAPER, 14, "^", tr("landmark"), edge=INK)
    more = tr("Triangles mark the landmarks: {n}.", n=len(cells))
    return _searched(sketch, found, start, goal, tr("landmarks"), more)


def _searched(
    sketch: MapSketch, found: Search, start: Cell, goal: Cell, name: str, more: str = ""
) -> Picture:
    if found.order is None:
        raise ValueError("a Router keeps no list of the cells that it expanded; use draw.route")
    sketch.worked(found.order, tr("expanded"))
    sketch.way(found.path, tr("path") if found.path else "")
    sketch.ends(start, goal)
    title = tr("{n} expanded, {cost}", n=found.expanded, cost=cost_text(found.cost))
    ends = {"start": start, "goal": goal}
    alt = tr("The map from {start} to {goal}, with the expanded cells in amber.", **ends)
    if found.path:
        alt = tr(
            "The map from {start} to {goal}, with the expanded cells in amber "
            "and the path in blue.",
            **ends,
        )
    return sketch.picture(f"{name}: {title}" if name else title, f"{alt} {more}".strip())


def waiting(grid: Grid, found: Search, done: int) -> Picture:
    """For the proof of A*: after `done` expansions, each f in the frontier and a cheapest path."""
    expanded, path = found.order[:done], found.path
    first = next((n for n, cell in enumerate(path) if cell not in expanded), 0)
    if first == 0:
        raise ValueError(f"done must be from 1 to {found.expanded - 1}, on a search with a path")
    u, w = path[first - 1], path[first]
    g = next(islice(frontiers(grid, path[:1], found.order), len(expanded), None))
    f = {cell: g[cell] + manhattan(grid, cell, path[-1]) for cell in g}
    sketch = MapSketch(grid)
    sketch.worked(expanded, tr("expanded"))
    sketch.way(path, tr("cheapest path"))
    sketch.ends(path[0], path[-1])
    sketch.frontier(f, tr("frontier, with f"))
    sketch.numbers(f, 0.36)
    sketch.labels(xy([u, w]) - (0.3, 0.35), "UW", units(0.26), PAPER, plate=INK)
    alt = tr("A cheapest path leaves the expanded cells from U, {u}, to W, {w}.", u=u, w=w)
    return sketch.picture(tr("U is expanded, and W waits with f = {f:g}", f=f[w]), alt)


def cost_text(cost: float) -> str:
    return tr("cost {cost:.6g}", cost=cost) if cost < inf else tr("no path")
