"""A function on a graph: any walk, and the depth-first search with its two tables."""

from collections.abc import Mapping
from typing import Any

from ...bridges import Critical, find_critical
from ...draw.depth import SearchSketch, notes_from
from ...draw.islands import in_words
from ...draw.palette import FAULT
from ...draw.picture import Picture
from ...draw.sketch import table
from ...graph import Graph
from ...locale import tr, tr_n, tr_noop
from ...observe import Recording
from ...observe.answers import NotReturned, Verdicts, place_name, verdicts_in
from ...observe.depth import DOWN, START, UP, Event, Walk
from ...observe.inputs import ENTRY, REMOVAL
from .scene import Scene, joined

CRITICAL, HUBS = tr_noop("Critical: {names}."), tr_noop("Hubs: {names}.")
FALSE_BRIDGES, FALSE_HUBS = tr_noop("Not critical: {names}."), tr_noop("No hub: {names}.")
MISSED_BRIDGES = tr_noop("Critical bridges that it misses: {names}.")
MISSED_HUBS = tr_noop("Hubs that it misses: {names}.")
IS_CRITICAL = tr_noop("{numbers}, so {bridge} is critical.")
IS_SAFE = tr_noop("{numbers}, so {bridge} is safe: there is a way round it.")


class GraphScene(Scene):
    """A move is one adjacency entry read, or one return to a parent."""

    def __init__(self, run: Recording, graph: Graph, layout: Any, judged: bool = False) -> None:
        super().__init__(run, judged)
        self.graph, self.layout, self.walk = graph, layout, Walk(graph, run)
        self.found, self.truth = self.walk.found(), find_critical(graph)
        self.events: list[Event] = self.walk.events
        if len({read.step for read in self.walk.reads}) > 1:
            self.moves = [*self.walk.steps_of_events(), run.last]
        else:  # it copies its input at once, so only its tables show what it does
            changes = {step for one in self.walk.tables for step, *_ in one.values[-1].changes}
            self.events, self.moves = [], sorted({0, *changes, run.last}) if changes else self.moves
        if not self.found.entered:
            self.unseen = tr("Only the entries that it reads are drawn.")
        self.seconds = 2.5 if self.walk.pair else 0.6
        self.said = verdicts_in(run.answer, graph)
        if self.said and not judged and not (self.said.are_right and self.said.bridges):
            self.said = None  # nothing shows that these numbers are meant as bridges
        self.builders = [run.builder_of(part) for part in self.said.parts] if self.said else []

    @property
    def highlight(self) -> int:
        returns = {event.edge: n for n, event in enumerate(self.events) if event.kind == UP}
        verdicts = [n for edge, n in returns.items() if edge in self.truth.bridges]
        return verdicts[len(verdicts) // 2] if verdicts and self.said else super().highlight

    def key(self, key: Any) -> str:
        return place_name(key, self.graph)

    def judge(self) -> list[str] | None:
        if not self.said:  # a table, such as that of `entry_times`, says nothing of bridges
            return [] if isinstance(self.run.answer, Mapping) and self.run.answer else None
        return verdict_faults(self.graph, self.said)

    def picture(self, move: int, step: int) -> Picture:
        sketch, done = SearchSketch(self.graph, self.found, self.layout), self.events[: move + 1]
        removed = [read for read in self.run.reads.get(REMOVAL, []) if read.step < step][-1:]
        since = len(self.run.read_before(ENTRY, removed[0].step)) if removed else 0
        fresh = [event for event in done if event.kind == START or event.checks > since]
        read = {event.edge for event in fresh if event.kind != START}
        now = done[-1:] if move < self.last else []
        sketch.searched(read, [event.edge for event in now if event.kind not in (START, UP)])
        if removed:
            sketch.dots(sketch.middles([removed[0].what]), FAULT, 18, "X", tr("removed"))
        reached = {v for event in fresh for v in (event.v, event.to)}
        colours = sketch.stages(reached, self._stack(move)) if self.events else {}
        tables = self._tables(step)
        notes, (bridges, hubs) = notes_from(tables.values()), self._claimed(step)
        if self.said:
            sketch.critical(bridges)
        sketch.islands(colours, hubs if self.builders[1:] else None, notes)
        if self.judged:
            sketch.false_alarms(bridges, hubs)
        picture = sketch.noted(tables, notes)
        return picture if tables or not done else picture.titled(self._checks(move))

    def board(self, move: int, rows: int) -> list[str]:
        lines, stack = [self._checks(move)], self._stack(move)[::-1]
        if not self.found.entered:
            return lines
        tables = self._tables(self.moves[move])
        stacked = [
            [self.graph.name(v)[:8], *(str(t.get(v, "")) for t in tables.values())] for v in stack
        ]
        more = [tr("and {n} more", n=len(stacked) - 6)] if stacked[6:] else []
        return [*lines, tr("stack, top first"), *table([["v ", *tables], *stacked[:6]]), *more]

    def result(self) -> str:
        checks, said = self.found.checks, self.said
        over = tr_n("It is over, after {n} check.", "It is over, after {n} checks.", checks)
        answer = in_a_sentence(self.graph, said) if said else super().result()
        return joined(over if checks else "", answer)

    def describe(self, move: int) -> str:
        changes = self.changes(move, self.walk.tables)
        if not self.events:
            return changes or self.next_line(self.moves[move])
        kind, v, to, edge, _ = self.events[move]
        names = {"v": self.graph.name(v), "to": self.graph.name(to)}
        if kind == START:
            start = tr("The search starts at island {v}, a root.", **names)
            return joined(start, self._stamp(move, v) or changes)
        names["bridge"] = self.graph.edge_name(edge)
        if kind == UP:
            back = tr("Island {to} is finished, so we step back to {v}.", **names)
            return joined(back, changes, self._verdict(move, v, to, names), self._alarms(move))
        if kind == DOWN:
            read = tr_noop("{bridge} leads to a new island, so it is a tree edge, and down we go.")
            changes = self._stamp(move, to) or changes
        elif self.found.came_by[v] == edge:
            read = tr_noop("At {v}, this {bridge} is the bridge we came by. It is no second way.")
        elif edge not in self.found.back or to not in self.found.entered:
            read = tr_noop("At {v}, read the entry for {bridge}.")
        elif self.found.back[edge] == v:
            read = tr_noop("At {v}, {bridge} is a back edge to island {to}.")
        else:
            read = tr_noop("At {v}, {bridge} is a back edge already read from its lower end.")
        return joined(tr(read, **names), changes)

    def _checks(self, move: int) -> str:
        done = self.events[: move + 1]
        return tr("checks: {n}", n=done[-1].checks) if done else ""

    def _tables(self, step: int) -> dict[str, dict[int, Any]]:
        return {one.name: self.walk.written(one, step) for one in self.walk.tables[:2]}

    def _stamp(self, move: int, v: int) -> str:
        values = [self.walk.written(one, self.moves[move]).get(v) for one in self.walk.pair]
        if not values or None in values or values[0] != values[1]:
            return ""
        tin, low = (f"{one.name}[{self.key(v)}]" for one in self.walk.pair)
        return f"{tin} = {low} = {values[0]}."

    def _verdict(self, move: int, v: int, to: int, names: dict[str, str]) -> str:
        """What the function's two numbers prove, if they are the true ones at this step."""
        if not self.walk.pair:
            return ""
        tin, low = (self.walk.table(one, self.moves[move]) for one in self.walk.pair)
        highest = self.walk.reach[to]
        if v not in tin or highest not in tin or low.get(to) != tin[highest]:
            return ""
        sign = "<" if low[to] < tin[v] else "=" if low[to] == tin[v] else ">"
        first, second = (one.name for one in self.walk.pair)
        numbers = f"{second}[{names['to']}] = {low[to]} {sign} {first}[{names['v']}] = {tin[v]}"
        said = [IS_CRITICAL if sign == ">" else IS_SAFE]
        children = sum(event.kind == UP and event.v == v for event in self.events[: move + 1])
        if self.found.came_by[v] < 0 and children == 1:
            said.append(tr_noop("Island {v} is the root, with one child so far: no hub yet."))
        elif sign != "<":
            said.append(tr_noop("Nothing below {to} gets past {v}, so {v} is a hub."))
        return joined(*(tr(sentence, numbers=numbers, **names) for sentence in said))

    def _alarms(self, move: int) -> str:
        """The false bridges that this move added to the answer."""
        new = set(self._claimed(self.moves[move])[0]) - set(self._claimed(self.moves[move - 1])[0])
        false = map(self.graph.edge_name, sorted(new - set(self.truth.bridges)))
        alarm = tr_noop("The code calls {bridge} critical, but it is not.")
        return joined(*(tr(alarm, bridge=name) for name in false))

    def _claimed(self, step: int) -> tuple[list[int], list[int]]:
        """The bridges and hubs of the answer that the function has collected by this step."""
        if not self.said:
            return [], []
        so_far = self.said
        if step < self.run.last:
            parts = [(one.at(step) if one else None) or [] for one in self.builders]
            so_far = verdicts_in((*parts, [])[:2], self.graph) or Verdicts(self.graph, [])
        bridges = [edge for edge in so_far.bridges if edge in self.said.bridges]
        return bridges, [v for v in so_far.hubs if v in self.said.hubs]

    def _stack(self, move: int) -> list[int]:
        if not self.found.entered or (move == self.last and not self.run.error):
            return []
        kind, v, to, *_ = self.events[min(move, len(self.events) - 1)]
        stack = [to if kind == DOWN else v]
        while (edge := self.found.came_by[stack[-1]]) >= 0:
            stack.append(sum(self.graph.edges[edge]) - stack[-1])
        return stack[::-1]


def in_a_sentence(graph: Graph, said: Verdicts | Critical) -> str:
    """The whole answer, in the picture's terms."""
    parts = (CRITICAL, said.bridges, graph.edge_name), (HUBS, said.hubs, graph.name)
    sentences = []
    for sentence, some, name in parts:
        if not isinstance(some, NotReturned):
            sentences.append(tr(sentence, names=", ".join(map(name, some)) or tr("none")))
    return joined(*sentences)


def verdict_faults(graph: Graph, said: Verdicts | Critical) -> list[str]:
    truth, faults = find_critical(graph), []
    for yours, right, name, false, missed in (
        (said.bridges, truth.bridges, graph.edge_name, FALSE_BRIDGES, MISSED_BRIDGES),
        (said.hubs, truth.hubs, graph.name, FALSE_HUBS, MISSED_HUBS),
    ):
        for sentence, some in (false, set(yours) - set(right)), (missed, set(right) - set(yours)):
            if some and not isinstance(yours, NotReturned):
                faults.append(tr(sentence, names=in_words(map(name, sorted(some)))))
    return [joined(*faults)]
