"""A walk over a graph, told from the entries that it read and the tables that it kept."""

import re
import sys
from bisect import bisect_right
from functools import cached_property
from itertools import permutations
from typing import Any, NamedTuple

from .. import validate
from ..bridges import NO_EDGE, Critical
from ..graph import Graph
from .answers import NotReturned, is_whole, verdicts_in
from .inputs import ENTRY
from .recording import WATCHING, Recording, record
from .source import lines_of
from .tracer import Function, Limit
from .variables import Container, Timeline

START, DOWN, READ, UP = "start", "down", "read", "up"


class Event(NamedTuple):
    """At v: the search starts, goes down an edge, only reads it, or comes up it from `to`."""

    kind: str
    v: int
    to: int
    edge: int
    checks: int  # the entries read by then


def record_search(
    function: Function, graph: Graph, root: int, limit: Limit = WATCHING
) -> Recording:
    """Record a search that may recurse as deep as the graph is long."""
    root = validate.integer("root", root, 0, graph.vertex_count - 1)
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(usual + graph.vertex_count)
    try:
        return record(function, graph, root, limit=limit)
    finally:
        sys.setrecursionlimit(usual)


class Walk:
    """`entered` is empty, and every event a plain read, unless the reads show a depth-first search.

    `pair` holds the function's own `tin` and `low`, under any names, if two tables behave so.
    """

    def __init__(self, graph: Graph, run: Recording) -> None:
        self.graph, self.run, self.reads = graph, run, run.reads.get(ENTRY, [])
        self.tables = [one for one in run.timelines if self._is_table(one)]
        self.entered: dict[int, int] = {}  # each vertex, with the step of its first read
        self.came_by = [NO_EDGE] * graph.vertex_count
        events = self._search_events()
        if events is None or not self._marks_its_way():
            self.entered, self.came_by = {}, [NO_EDGE] * graph.vertex_count
            events = [Event._make((READ, *one.what, n)) for n, one in enumerate(self.reads, 1)]
        self.events: list[Event] = events
        self.pair = self._tin_and_low()
        stamps = [one for one in self.tables if self._rises_with_depth(one)]
        first = self.pair or (stamps if self.entered else [])
        self.tables = list(dict.fromkeys([*first, *self.tables]))

    def table(self, variable: Timeline, step: int) -> dict[int, Any]:
        """What the variable holds for each vertex."""
        value = variable.at(step)
        if isinstance(value, list):
            return dict(enumerate(value[: self.graph.vertex_count]))
        return value if isinstance(value, dict) else {}

    def written(self, variable: Timeline, step: int) -> dict[int, Any]:
        """The same, without what a list was filled with for a vertex that is not entered yet."""
        table = self.table(variable, step)
        if step == self.run.last and not self.run.error and not self.entered:
            return table
        blank = self.table(variable, variable.steps[0])
        return {
            v: value
            for v, value in table.items()
            if self.entered.get(v, step + 1) <= step or value != blank.get(v) or len(blank) < 2
        }

    def found(self) -> Critical:
        """The search as it ended, with the bridges and hubs that the function returned."""
        tables = {one.name: self.written(one, self.run.last) for one in self.tables}
        tin, low = tables.get("tin", {}), tables.get("low", {})
        if self.pair:
            tin, low = (tables[one.name] for one in self.pair)
        elif self.entered and self.tables and self._rises_with_depth(self.tables[0]):
            tin = tables[self.tables[0].name]
        said = verdicts_in(self.run.answer, self.graph)
        bridges, hubs = (said.bridges, said.hubs) if said else (NotReturned(), NotReturned())
        search = self.came_by, list(self.entered), self.graph, tables
        return Critical(bridges, hubs, len(self.reads), tin, low, *search)

    @cached_property
    def reach(self) -> dict[int, int]:
        """For each vertex, the highest one that its subtree reaches by at most one back edge."""
        reach, time = {v: v for v in self.entered}, {v: n for n, v in enumerate(self.entered)}
        for kind, v, to, edge, _ in self.events:
            if to in time and (kind == UP or (kind == READ and edge != self.came_by[v])):
                reach[v] = min(reach[v], reach[to] if kind == UP else to, key=time.__getitem__)
        return reach

    def steps_of_events(self) -> list[int]:
        """For each event the step at which it is over: a turn of the loop round the read."""
        steps, last, tops = self.run.steps, self.run.last, set()
        for code, line in {(steps[r.step].call.code, steps[r.step].line) for r in self.reads}:
            around = [a for _, other, a, b in self.run.loops if other is code and a <= line <= b]
            tops.add((code, max(around, default=line)))
        turns = [n for n, (call, line) in enumerate(steps[:-1]) if (call.code, line) in tops]
        turns.append(last)
        read_at, found = [*(read.step for read in self.reads), last], [0]
        for event in self.events:
            coming = read_at[event.checks]  # the step of the next read
            if event.kind == START:
                found.append(coming)
                continue
            after = found[-1] if event.kind == UP else read_at[event.checks - 1]
            turn = turns[min(bisect_right(turns, after), len(turns) - 1)]
            found.append(min(turn, max(coming, after + 1), last))
        return found[1:]

    def _search_events(self) -> list[Event] | None:
        """An entry that leads to a new vertex is a tree edge if that vertex's entries come next."""
        events: list[Event] = []
        stack: list[int] = []
        unread = [set(row) for row in self.graph.adjacency]

        def step_back_to(v: int | None, checks: int) -> bool:
            while stack and stack[-1] != v and not unread[stack[-1]]:
                child = stack.pop()
                if stack:
                    events.append(Event(UP, stack[-1], child, self.came_by[child], checks))
            return not stack or stack[-1] == v

        for n, ((v, to, edge), step) in enumerate(self.reads):
            if not step_back_to(v, n) or (not stack and v in self.entered):
                return None
            if not stack:
                stack.append(v)
                events.append(Event(START, v, v, NO_EDGE, n))
            self.entered.setdefault(v, step)
            unread[v].discard((to, edge))
            is_last = n + 1 == len(self.reads)
            goes_down = to not in self.entered and not is_last and self.reads[n + 1].what[0] == to
            if goes_down:
                stack.append(to)
                self.came_by[to] = edge
            elif to not in self.entered and not (is_last and self.run.error):
                return None
            events.append(Event(DOWN if goes_down else READ, v, to, edge, n + 1))
        return events if self.run.error or step_back_to(None, len(self.reads)) else None

    def _marks_its_way(self) -> bool:
        """On a chain, copying the lists reads them as a search does. But a copy marks nothing."""
        if not self.entered:
            return False
        first, *_, last = [*self.entered.values()] * 2
        if first == last or self.run.steps[first].call.depth != self.run.steps[last].call.depth:
            return len(self.entered) == 1 or first != last
        return any(self.table(one, first) != self.table(one, last) for one in self.tables)

    def _is_table(self, variable: Timeline) -> bool:
        """Does it hold a number or a flag for each vertex, and change as the function runs?"""
        container, count = variable.values[-1], self.graph.vertex_count
        if not isinstance(container, Container) or not container.changes:
            return False
        value = container.at(self.run.last)
        if isinstance(value, dict):
            fits = all(is_whole(v) and 0 <= v < count for v in value)
        else:
            first = container.changes[0][1]  # a list that grows is a stack or a result
            fits = isinstance(value, list) and len(first) == len(value) >= count
            fits = fits and (len(value) == count or len(value) != len(self.graph.edges))
        items = self.table(variable, self.run.last).values()
        return fits and all(item is None or isinstance(item, int | float) for item in items)

    def _at_entry(self, variable: Timeline) -> dict[int, Any]:
        return {v: self.table(variable, step).get(v) for v, step in self.entered.items()}

    def _rises_with_depth(self, variable: Timeline) -> bool:
        """Is each vertex stamped for good as it is entered, and higher than its parent?"""
        stamp, final = self._at_entry(variable), self.table(variable, self.run.last)
        if not all(is_whole(value) and final.get(v) == value for v, value in stamp.items()):
            return False
        down = (event for event in self.events if event.kind == DOWN)
        return all(stamp[event.v] < stamp[event.to] for event in down)

    def _tin_and_low(self) -> list[Timeline]:
        """Two tables that are equal on entry. If neither changes later, `low` is assigned more."""
        codes = {call.code for call, _ in self.run.steps}
        source = "\n".join(line for code in codes for line in lines_of(code.co_filename, code))

        def assignments(variable: Timeline) -> int:
            return len(re.findall(rf"\b{variable.name}\[[^=]*\] *=[^=]", source))

        entry = {one: self._at_entry(one) for one in self.tables if self.entered}
        for tin, low in permutations(sorted(entry, key=assignments), 2):
            if entry[tin] == entry[low] and self._rises_with_depth(tin):
                return [tin, low]
        return []
