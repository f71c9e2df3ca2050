"""A function that picks edges: the walls of a cave to break, or the bridges to build."""

from bisect import bisect_right
from itertools import groupby
from typing import Any, NamedTuple

from ...draw.caves import being_dug, cave
from ...draw.linking import being_linked
from ...draw.picture import Picture
from ...draw.text import table
from ...fast.depth import leaders_of
from ...generation import Cave
from ...graph import Edge, Graph
from ...locale import later, tr
from ...observe import Recording
from ...observe.inputs import EDGE
from .scene import Scene, pairs_in

# For a cave, then for islands. A verdict goes by: were the ends apart, and is the edge taken?
START = (
    later("Every wall stands, so each room is a group of its own: {n} in all."),
    later("Nothing is built, so each island is a group of its own: {n} in all."),
)
QUESTION = (
    later("Next comes the wall between rooms {a} and {b}. Are they joined already?"),
    later("Next comes the bridge between islands {a} and {b}. Are they joined already?"),
)
VERDICT = {
    (True, True): (
        later(
            "Rooms {a} and {b} were in different groups, "
            "so the wall is broken and two groups become one."
        ),
        later(
            "Islands {a} and {b} were in different groups, "
            "so the bridge is built and two groups become one."
        ),
    ),
    (False, False): (
        later(
            "Rooms {a} and {b} are in one group already. "
            "Breaking the wall would only make a cycle, so it is kept."
        ),
        later(
            "Islands {a} and {b} are in one group already. "
            "The bridge would only make a cycle, so it is left out."
        ),
    ),
    (True, False): (
        later("Rooms {a} and {b} are in different groups, and yet the code keeps the wall."),
        later(
            "Islands {a} and {b} are in different groups, and yet the code leaves the bridge out."
        ),
    ),
    (False, True): (
        later("Rooms {a} and {b} were in one group, and yet the code breaks the wall: a cycle."),
        later(
            "Islands {a} and {b} were in one group, and yet the code builds the bridge: a cycle."
        ),
    ),
}
FINISHED = (
    later("The cave is finished. Walls broken: {taken}. Groups: {groups}. Cycles: {cycles}."),
    later("The network is finished. Bridges built: {taken}. Groups: {groups}. Cycles: {cycles}."),
)


class Turn(NamedTuple):
    """One edge of the list: the step at which it is in hand, and that at which its turn is over."""

    edge: Edge
    begins: int
    ends: int


class EdgeScene(Scene):
    """Two moves for each edge read: a question for the class, and the verdict."""

    seconds = 0.9

    def __init__(self, run: Recording, offered: Graph, on: Any) -> None:
        super().__init__(run)
        self.offered, self.on = offered, on
        self._words = 0 if isinstance(on, Cave) else 1
        reads: list[tuple[int, int]] = []
        for step, group in groupby(run.of_kind(EDGE), lambda read: read.step):
            places = {read.what for read in group}
            if len(places) == 1 and (not reads or reads[-1][1] not in places):  # no sort, no repeat
                reads.append((step, places.pop()))
        ends = (
            [step for step, _ in reads[1:]] + [max(run.last - 1, reads[-1][0] + 1)] if reads else []
        )
        self.turns = [
            Turn(offered.edges[place], min(step + 1, end, run.last), min(end, run.last))
            for (step, place), end in zip(reads, ends, strict=True)
        ]
        if reads:
            self.moves = [
                reads[0][0],
                *(step for turn in self.turns for step in turn[1:]),
                run.last,
            ]

    @property
    def poster(self) -> int:
        taken = set(map(frozenset, self._taken(self.run.last)))
        left_out = (n for n, turn in enumerate(self.turns) if frozenset(turn.edge) not in taken)
        return min(2 * next(left_out, len(self.turns)) + 2, len(self.moves) - 1)

    def picture(self, step: int) -> Picture:
        taken = self._taken(step)
        tried = [turn.edge for turn in self.turns if turn.ends <= step]
        latest = self._latest(step)
        edge = latest.edge if latest else None
        if latest and latest.ends > step and latest.edge in taken:
            tried.append(latest.edge)
        if not isinstance(self.on, Cave):
            return being_linked(self.offered, self.on, tried, taken, edge)
        if step == self.run.last and not self.run.error:
            return cave(Cave.from_broken(self.on.rows, self.on.columns, taken), passages=True)
        return being_dug(self.on, tried, taken, edge)

    def sentence(self, move: int) -> str:
        step, count = self.moves[move], self.offered.vertex_count
        if move == len(self.moves) - 1:
            taken = self._taken(step)
            if not isinstance(self.run.result, list) or len(taken) != len(self.run.result):
                return self.ending()
            groups = len(set(self._groups(step)))
            cycles = len(taken) - (count - groups)
            return tr(FINISHED[self._words], taken=len(taken), groups=groups, cycles=cycles)
        if not self.turns:
            return super().sentence(move)
        if move == 0:
            return tr(START[self._words], n=count)
        turn = self.turns[(move - 1) // 2]
        a, b = turn.edge
        if move % 2:
            return tr(QUESTION[self._words], a=a, b=b)
        group = self._groups(turn.begins - 1)
        taken_now = len(self._taken(step)) > len(self._taken(turn.begins - 1))
        return tr(VERDICT[group[a] != group[b], taken_now][self._words], a=a, b=b)

    def board(self, step: int) -> list[str]:
        taken, tried = len(self._taken(step)), sum(turn.ends <= step for turn in self.turns)
        yes, no = (tr("built"), tr("left out")) if self._words else (tr("broken"), tr("kept"))
        counts = [
            [yes, str(taken)],
            [no, str(tried - taken)],
            [tr("groups"), str(len(set(self._groups(step))))],
        ]
        lines, turn = table(counts), self._latest(step)
        if turn:
            lines += ["", tr("edge {a}–{b}", a=turn.edge[0], b=turn.edge[1])]
        if turn and turn.ends <= step:
            parent, group = (self.run.value(name, turn.begins) for name in ("parent", "group"))
            if isinstance(parent, list):
                lines += [tr("root of {v}: {root}", v=v, root=_root(parent, v)) for v in turn.edge]
            elif isinstance(group, list) and len(group) > max(turn.edge):
                lines += [f"group[{v}] = {group[v]}"[:20] for v in turn.edge]
        return lines

    def _latest(self, step: int) -> Turn | None:
        index = bisect_right(self.turns, step, key=lambda turn: turn.begins)
        if index == 0 or (step == self.run.last and not self.run.error):
            return None
        return self.turns[index - 1]

    def _taken(self, step: int) -> list[Edge]:
        """The list that is returned, as it stood; if none is, the one named `tree`."""
        run = self.run
        so_far = run.value("tree", step) if run.result is None else run.so_far(run.result, step)
        if so_far is None:  # it was made at the end, or is too long to follow
            answer = set(map(frozenset, pairs_in(run.result)))
            over = bisect_right(self.turns, step, key=lambda turn: turn.ends)
            so_far = [turn.edge for turn in self.turns[:over] if frozenset(turn.edge) in answer]
        count = self.offered.vertex_count
        return [(a, b) for a, b in pairs_in(so_far) if 0 <= a < count and 0 <= b < count]

    def _groups(self, step: int) -> list[int]:
        graph = Graph(self.offered.vertex_count, self._taken(step))
        return leaders_of(graph)


def _root(parent: list[int], v: int) -> int:
    """Where the recorded links lead from v, even if they run in a circle."""
    for _ in parent:
        if v in range(len(parent)):
            v = parent[v]
    return v
