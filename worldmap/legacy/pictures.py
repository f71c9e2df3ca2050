"""The pictures of the first release that no lesson draws any more."""

import inspect
import textwrap
from dataclasses import dataclass, replace
from typing import Any

from ..bridges import Critical, find_critical
from ..draw.caves import groups, half_dug, parents
from ..draw.depth import SearchSketch
from ..draw.picture import Picture
from ..generation import Cave, UnionFind
from ..graph import pairs_of


def digging(cave: Cave, done: int, trying: int | None = None) -> Picture:
    """Kruskal after `done` walls, rooms tinted by group, and wall `trying` (-1: none) marked."""
    tried = list(pairs_of(cave.tried))
    broken = [wall for wall, joined in zip(tried[:done], cave.joined, strict=False) if joined]
    if trying is None:
        return groups(cave.rows, cave.columns, broken)
    return half_dug(cave, tried[:done], broken, tried[trying] if trying >= 0 else None)


def forest(cave: Cave, done: int) -> Picture:
    """The parent links of union-find after `done` of a cave's walls."""
    sets = UnionFind(cave.rows * cave.columns)
    broken = [(a, b) for a, b in cave.tried[:done].tolist() if sets.union(a, b)]
    return parents(sets.parent, broken)


@dataclass(frozen=True, repr=False)
class Listing:
    code: str

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}\n```"

    def __repr__(self) -> str:
        return self.code


def source(*things: Any) -> Listing:
    """The source of these functions or classes, read from the package as it runs."""
    return Listing("\n\n".join(textwrap.dedent(inspect.getsource(t)).rstrip() for t in things))


def search_after(sketch: SearchSketch, steps: int) -> tuple[Critical, dict[int, str]]:
    """Draw the edges after so many events. Give what is found by then, and the islands' colours."""
    whole = find_critical(sketch.graph, root=sketch.found.entered[0])
    events = whole.history[:steps]
    low = {v: value for _, v, _, value in events}
    left = {whole.tree[edge]: v for kind, v, edge, _ in events if kind == "leave"}  # child: parent
    bridges = [edge for edge in whole.bridges if whole.tree[edge] in left]
    hubs = [v for to, v in left.items() if v in whole.hubs and whole.low[to] >= whole.tin[v]]
    tin = {v: whole.tin[v] for v in low}
    now = replace(
        whole, bridges=bridges, cut_vertices=hubs, tin=tin, tables={"tin": tin, "low": low}
    )
    sketch.searched({event[2] for event in events} - {-1}, [e[2] for e in events[-1:] if e[2] >= 0])
    return now, sketch.stages(low, low.keys() - left.keys())
