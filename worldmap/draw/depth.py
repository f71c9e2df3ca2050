"""The depth-first search: its tree, its back edges, and `tin` and `low` as they fill in."""

from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..bridges import NO_EDGE, Critical
from ..graph import Graph
from . import marks
from .islands import VERDICT_KEYS, Points, arc, at_sea, curves, draw_islands, island_size, placed
from .layout import Key
from .palette import ANSWER, FAULT, FLOOR, GROUPS, INK, MUTED, PAPER, SEA, SPARE, WORK
from .picture import Picture

ON_STACK = "#FAD98F"  # WORK, thinned so that a number shows on it


@dataclass
class Moment:
    """What a search has written down so far."""

    low: dict[int, int] = field(default_factory=dict)  # of each vertex entered
    stack: list[int] = field(default_factory=list)
    tree: dict[int, int] = field(default_factory=dict)  # each tree edge, and its lower end
    back: dict[int, int] = field(default_factory=dict)  # each back edge, and its lower end
    bridges: list[int] = field(default_factory=list)
    hubs: list[int] = field(default_factory=list)
    edge: int = NO_EDGE  # the one being read
    checks: int = 0


def moment(found: Critical, steps: int | None = None) -> Moment:
    """Replay the first `steps` events of the search's history; by default, all of it."""
    now = Moment()
    for kind, v, edge, low in islice(found.history, steps):
        now.low[v], now.edge = low, edge
        now.checks += kind != "leave" and edge != NO_EDGE
        if kind == "enter" and edge == NO_EDGE:
            now.stack = [v]
        elif kind == "enter":
            now.stack.append(v)
            now.tree[edge] = v
        elif kind == "seen":
            now.back.setdefault(edge, v)
        elif kind == "leave":
            child = now.stack.pop()
            now.bridges += [edge] * (edge in found.bridges)
            first_of_root = len(now.stack) == 1 and found.tin[child] == found.tin[v] + 1
            if found.low[child] >= found.tin[v] and not first_of_root and v not in now.hubs:
                now.hubs.append(v)
    if steps is None:
        now.stack, now.edge = [], NO_EDGE
    return now


def depth_first(
    graph: Graph,
    found: Critical,
    layout: ArrayLike | None = None,
    *,
    show: str = "verdicts",
    below: int | None = None,
    steps: int | None = None,
) -> Picture:
    """The search on the given layout or, without one, unrolled into its tree.

    `show` is "tin", "low" (both numbers) or "verdicts". `below` tints one vertex's subtree.
    """
    whole = moment(found)
    now, judged = whole if steps is None else moment(found, steps), show == "verdicts"
    parent = {v: sum(graph.edges[edge]) - v for edge, v in whole.tree.items()}
    spots = _unrolled(found, parent) if layout is None else placed(graph, layout)
    lines = curves(graph, spots)
    for edge, v in {**whole.tree, **whole.back}.items():
        up = sum(graph.edges[edge]) - v
        if layout is None and up != v:
            lines[edge] = arc(
                spots[up], spots[v], _bend(spots[up], spots[v]) * (edge in whole.back)
            )
        elif graph.edges[edge][1] != v:
            lines[edge] = lines[edge][::-1]  # every line now runs down the tree
    subtree = {below}
    for v in parent:  # in the order entered, so a parent comes before its children
        subtree |= {v} if parent[v] in subtree else set()
    colours = [
        GROUPS[0]
        if v in subtree
        else ON_STACK
        if v in now.stack
        else FLOOR
        if v in now.low
        else SEA
        for v in range(len(spots))
    ]
    written = {v: f"{found.tin[v]}" + f"/{low}" * (show != "tin") for v, low in now.low.items()}
    side = np.where(spots[:, 1] == 0, 1.0, -1.0) if layout is None else _free_side(graph, spots)

    def paint(ax: Axes) -> None:
        if now.edge != NO_EDGE:
            marks.strokes(ax, [lines[now.edge]], WORK, 15)
        unread = [line for n, line in enumerate(lines) if n not in now.tree and n not in now.back]
        marks.strokes(ax, unread, MUTED, 1.5)
        marks.strokes(ax, [lines[n] for n in now.back], SPARE, 3, linestyle=(0, (2.5, 1.2)))
        critical = now.bridges if judged else []
        _heads(ax, [lines[n][::-1] for n in now.back], SPARE, 3)
        for edges, colour, width in ((now.tree, ANSWER, 3), (critical, FAULT, 6)):
            marks.strokes(ax, [lines[n] for n in edges], colour, width)
            _heads(ax, [lines[n] for n in edges], colour, width)
        draw_islands(ax, spots, colours, now.hubs if judged else [])
        size = island_size(ax, len(spots))
        under = (spots + np.outer(side, (0, (0.75 * size + 7) / marks.unit(ax))))[list(written)]
        half = np.outer([3.6 * len(text) - 3 for text in written.values()], (1 / marks.unit(ax), 0))
        marks.strokes(ax, np.stack([under - half, under + half], axis=1), PAPER, 15)
        marks.labels(ax, under, list(written.values()), 13, INK)

    keys = [Key("tree edge", "-", ANSWER), Key("back edge", "--", SPARE), *VERDICT_KEYS * judged]
    keys += [Key(f"subtree of {below}", "o", GROUPS[0])] * (below is not None)
    keys += [Key("on the stack", "o", ON_STACK), Key("being read", "-", WORK)] * (steps is not None)
    title = "beside each island: " + ("tin" if show == "tin" else "tin/low")
    alt = ", ".join(f"island {v} has {text}" for v, text in sorted(written.items())[:20])
    room = np.vstack([spots + np.outer(side, (0, 0.15)), *lines, spots])
    return at_sea(room, title, f"The search: {alt or 'not yet begun'}.", paint, keys)


def _unrolled(found: Critical, parent: dict[int, int]) -> Points:
    """Depth from left to right. A new branch goes under all that is in its columns already."""
    depth, lowest = [0] * len(found.tin), [-1] * (len(found.tin) + 1)
    branches: list[list[int]] = []
    for v in np.argsort(found.tin).tolist():
        depth[v] = depth[parent[v]] + 1 if v in parent else 0
        if not branches or parent.get(v) != branches[-1][-1]:
            branches.append([])
        branches[-1].append(v)
    spots, pitch = np.zeros((len(depth), 2)), min(max(10 / max(*depth, 1), 1.3), 2.2)
    for branch in branches:
        columns = range(max(depth[branch[0]] - 1, 0), depth[branch[-1]] + 1)  # its parent's too
        row = max(lowest[column] for column in columns) + 1
        for v in branch:
            spots[v], lowest[depth[v]] = (pitch * depth[v], -1.3 * row), row
    return spots


def _free_side(graph: Graph, spots: Points) -> Points:
    """For each island, 1 if its bridges lead down, so that there is room above it; else -1."""
    rise = [
        sum(spots[to, 1] - spots[v, 1] for to, _ in row) for v, row in enumerate(graph.adjacency)
    ]
    return np.where(np.array(rise) < -1, 1.0, -1.0)


def _bend(up: Points, down: Points) -> float:
    """A back edge within a row bows away from that row's numbers; any other sags a little."""
    length = float(np.linalg.norm(up - down))
    if up[1] != down[1]:
        return -0.15 / length
    return min(0.25 + 0.1 * length, 0.8) / length * (-1 if up[1] == 0 else 1)


def _heads(ax: Axes, lines: list[Points], colour: str, width: float) -> None:
    """An arrowhead halfway along each line."""
    heads = []
    for line in lines:
        ahead = (line[9] - line[7]) / max(float(np.linalg.norm(line[9] - line[7])), 1e-9)
        ahead *= (3 + width / 2) / marks.unit(ax)
        aside = ahead[::-1] * (-1, 1)
        heads.append([line[8] - ahead / 2 + aside, line[8] + ahead, line[8] - ahead / 2 - aside])
    marks.strokes(ax, heads, colour, 3)
