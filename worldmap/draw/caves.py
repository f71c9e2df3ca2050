"""Caves, finished or half dug, and the union-find forest behind them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ..bridges import components_of, find_critical
from ..generation import Cave, UnionFind
from . import marks
from .layout import BARE, Key
from .maps import cell_axes
from .palette import ANSWER, FAULT, FLOOR, GROUPS, INK, MUTED, PAPER, SPARE, WORK
from .picture import Picture

Mask = NDArray[np.bool_]
SEALED = "#E9A49F"  # FAULT, thinned so that walls show on it


def cave(cave: Cave, *, passages: bool = False) -> Picture:
    """The walls left standing; with `passages`, also the graph of the broken ones."""

    def paint(ax: Axes) -> None:
        _walls(ax, cave, ~cave.opened, INK, 0.6 if passages else 1)
        if passages:
            _passages(ax, cave, cave.joined, ANSWER)
            marks.dots(ax, _centres(cave), ANSWER, 0.3 * marks.unit(ax))
        _passages(ax, cave, cave.opened & ~cave.joined, SPARE, 1.4)

    keys = [Key("wall", "-", INK)]
    keys += [Key("passage of the tree", "-", ANSWER)] * passages
    keys += [Key("extra passage: a loop", "-", SPARE)] * (cave.broken > int(cave.joined.sum()))
    return _in_cave(cave, f"{cave.broken} of {cave.walls} walls broken", paint, keys)


def digging(cave: Cave, done: int, trying: int | None = None) -> Picture:
    """Kruskal after `done` walls, rooms tinted by group, and wall `trying` (-1: none) marked."""
    tried, tints = np.arange(cave.walls) < done, _replay(cave, done)[1]

    def paint(ax: Axes) -> None:
        for tint in set(tints) - {FLOOR}:
            marks.shade(ax, np.equal(tints, tint).reshape(cave.rows, cave.columns), tint)
        _walls(ax, cave, ~tried, *((INK, 1) if trying is None else (MUTED, 0.6)))
        _walls(ax, cave, tried & ~cave.joined, INK)
        if trying is not None and trying >= 0:
            gone = trying < done and cave.joined[trying]
            this = np.arange(cave.walls) == trying
            if gone:
                _passages(ax, cave, this, ANSWER, 1.6, reach=0.2)
            else:
                _walls(ax, cave, this, INK, 2.6)
                _walls(ax, cave, this, WORK, 1.9)
        _numbers(ax, cave)

    keys = [Key("wall not yet tried", "-", MUTED), Key("kept", "-", INK)]
    keys += [Key("being tried", "-", WORK), Key("broken", "-", ANSWER)]
    groups = cave.rows * cave.columns - int(cave.joined[:done].sum())
    title = f"{done} of {cave.walls} walls tried: {groups} group{'s' * (groups > 1)}"
    if trying is None:  # a still picture, which a reader may meet before the algorithm
        keys = [Key("wall", "-", INK)]
        title = f"{cave.joined[:done].sum()} walls broken: {groups} group{'s' * (groups > 1)}"
    return _in_cave(cave, title, paint, keys)


def groups_after(cave: Cave, done: int) -> UnionFind:
    """The groups of rooms once `done` walls have been tried."""
    return _replay(cave, done)[0]


def forest(cave: Cave, done: int) -> Picture:
    """The parent links of union-find after `done` walls, each root on top of its tree."""
    groups, tints = _replay(cave, done)
    place: dict[int, tuple[float, int]] = {}
    leaves = iter(range(len(tints)))

    def hang(v: int, depth: int) -> float:
        below = [hang(u, depth + 1) for u, up in enumerate(groups.parent) if up == v != u]
        place[v] = (sum(below) / len(below) if below else next(leaves)), depth
        return place[v][0]

    roots = [v for v, up in enumerate(groups.parent) if v == up]
    for root in roots:
        hang(root, 0)
    right, bottom = np.max(list(place.values()), axis=0).tolist()

    def paint(ax: Axes) -> None:
        size = min(0.85 * marks.unit(ax), 32)
        for v, up in enumerate(groups.parent):
            if v != up:
                arrow = {"arrowstyle": "-|>", "color": INK, "shrinkB": size / 2, "lw": 1.5}
                ax.annotate("", place[up], place[v], arrowprops=arrow)
        for v, point in place.items():
            marks.dots(ax, point, tints[v], size, "s" if v in roots else "o", INK)
        marks.labels(ax, list(place.values()), list(place), 0.5 * size)

    def frame(ax: Axes) -> None:
        ax.set(xlim=(-0.6, right + 0.6), ylim=(bottom + 0.5, -0.5))
        ax.set_axis_off()

    keys = (Key("root: the group's name", "s", PAPER),)
    alt = f"Trees of parent links, with roots {', '.join(map(str, roots))}."
    return Picture.of(
        "each room points to its parent", alt, partial(frame), paint, keys, 1.45, BARE
    )


def sealed_rooms(cave: Cave) -> Picture:
    """The rooms that cannot be reached from the largest group."""
    cut_off = np.ones(cave.rows * cave.columns, bool)
    cut_off[max(components_of(cave.to_graph()), key=len)] = False

    def paint(ax: Axes) -> None:
        marks.shade(ax, cut_off.reshape(cave.rows, cave.columns), SEALED)
        _walls(ax, cave, ~cave.opened, INK)

    title = f"{cave.broken} walls broken, rooms cut off: {cut_off.sum()}"
    return _in_cave(cave, title, paint, [Key("wall", "-", INK), Key("cut off", "area", SEALED)])


def mended(cave: Cave, walls: Sequence[tuple[int, int]]) -> Picture:
    """The cave with these further walls broken, each given as (smaller room, larger room)."""
    extra = np.array([(a, b) in walls for a, b in cave.tried.tolist()], dtype=bool)

    def paint(ax: Axes) -> None:
        _walls(ax, cave, ~cave.opened & ~extra, INK)
        _passages(ax, cave, extra, ANSWER, 1.6, reach=0.2)
        _numbers(ax, cave)

    keys = [Key("wall", "-", INK), Key("newly broken", "-", ANSWER)]
    return _in_cave(cave, f"{extra.sum()} more broken", paint, keys)


def critical_passages(cave: Cave) -> Picture:
    """The passages that one rockfall would turn into a dead end for good."""
    critical = np.zeros(cave.walls, bool)
    critical[np.flatnonzero(cave.opened)[find_critical(cave.to_graph()).bridges]] = True

    def paint(ax: Axes) -> None:
        _walls(ax, cave, ~cave.opened, MUTED, 0.6)
        _passages(ax, cave, cave.opened & ~critical, SPARE, 0.8)
        _passages(ax, cave, critical, FAULT, 1.5)

    keys = [Key("critical passage", "-", FAULT), Key("passage on a loop", "-", SPARE)]
    return _in_cave(cave, f"{critical.sum()} of {cave.broken} passages critical", paint, keys)


def _replay(cave: Cave, done: int) -> tuple[UnionFind, list[str]]:
    """Repeat the recorded unions. A new group takes the tint least in use; a lone room none."""
    rooms = cave.rows * cave.columns
    groups = UnionFind(rooms)
    tint: dict[int, str] = {}
    for a, b in cave.tried[:done].tolist():
        before = {root: tint.pop(root, None) for root in (groups.find(a), groups.find(b))}
        groups.union(a, b)
        root = next(root for root in before if groups.parent[root] == root)
        tint[root] = before[root] or min(GROUPS, key=Counter(tint.values()).__getitem__)
    links = groups.parent[:]  # looking up the roots would shorten them
    tints = [tint.get(groups.find(room), FLOOR) for room in range(rooms)]
    groups.parent = links
    return groups, tints


def _in_cave(cave: Cave, title: str, paint: Callable[[Axes], None], keys: Sequence[Key]) -> Picture:
    def overlay(ax: Axes) -> None:
        paint(ax)
        whole = np.ones((cave.rows, cave.columns), bool)
        marks.outline(ax, whole, INK, _width(ax), clip_on=False)

    alt = f"A cave of {cave.rows} × {cave.columns} rooms, seen from above."
    floor = partial(_floor, cave.rows, cave.columns)
    return Picture.of(
        title, alt, floor, overlay, tuple(keys), min(max(cave.columns / cave.rows, 1), 4)
    )


def _floor(rows: int, columns: int, ax: Axes) -> None:
    cell_axes(ax, rows, columns)
    ax.set_facecolor(FLOOR)


def _width(ax: Axes) -> float:
    return min(max(marks.unit(ax) / 9, 1), 4)


def _centres(cave: Cave) -> NDArray[np.float64]:
    return marks.xy(divmod(room, cave.columns) for room in range(cave.rows * cave.columns))


def _numbers(ax: Axes, cave: Cave) -> None:
    if marks.unit(ax) > 20:
        size = min(0.36 * marks.unit(ax), 16)
        marks.labels(ax, _centres(cave), range(cave.rows * cave.columns), size)


def _walls(ax: Axes, cave: Cave, which: Mask, colour: str, scale: float = 1) -> None:
    a, b = _centres(cave)[cave.tried[which].T]
    middle, half = (a + b) / 2, (b - a)[:, ::-1] / 2
    marks.strokes(ax, np.stack([middle - half, middle + half], 1), colour, scale * _width(ax))


def _passages(
    ax: Axes, cave: Cave, which: Mask, colour: str, scale: float = 1, reach: float = 0.5
) -> None:
    a, b = _centres(cave)[cave.tried[which].T]
    middle, half = (a + b) / 2, (b - a) * reach
    marks.strokes(ax, np.stack([middle - half, middle + half], 1), colour, scale * _width(ax))
