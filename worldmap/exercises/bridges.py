"""Lesson 2: exercises on critical bridges and hubs, and `tin` and `low` by hand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from .. import draw, validate
from ..bridges import NO_EDGE, Critical, find_critical, find_critical_naively
from ..draw.geometry import Points, curves
from ..draw.islands import in_words
from ..draw.palette import ANSWER, FAULT, MUTED, WORK
from ..draw.picture import Picture
from ..draw.sea import Sea
from ..generation import generate_cave
from ..graph import Edge, Graph, pairs_of
from ..lessons.bridges import one_pass_bridges, reachable
from ..lessons.pitfalls import joker_bridges
from ..locale import tr, tr_n, tr_noop
from . import cases
from .cases import Random
from .exercise import Arguments, Exercise
from .problem import Move, Option, Problem, TableRow, archipelago
from .values import listed

ISLANDS, ROOT = 8, 0  # in the problem by hand
READY_MADE = (
    *("find_critical", "find_critical_naively", "DepthFirst"),
    *("bridges_and_hubs", "search_on_stack", "naive_bridges"),
)
RETURN_GRAPH = tr_noop("Return a Graph, such as Graph(3, [(0, 1), (1, 2)]).")
RETURN_INDICES = tr_noop("Return a list of edge indices, such as [0, 3].")
ONE_SEARCH = tr_noop("One depth-first search can work out every answer as it steps back.")


def _ring(count: int) -> Graph:
    return Graph(count, [(v, (v + 1) % count) for v in range(count)])


def _indices(answer: Any, graph: Graph) -> list[int]:
    items = answer if isinstance(answer, dict) else listed(answer)
    return sorted(validate.integer("an edge index", n, 0, len(graph.edges) - 1) for n in items)


def _bridges_fault(answer: Any, graph: Graph) -> str:
    yours, right = _indices(answer, graph), find_critical(graph).bridges
    for n in sorted(set(yours) ^ set(right)):
        a, b = graph.edges[n]
        if n in right:
            return tr("Edge {n}, {a}–{b}, splits the graph when removed.", n=n, a=a, b=b)
        return tr("Edge {n}, {a}–{b}, is on a cycle, so it is not critical.", n=n, a=a, b=b)
    return "" if yours == right else tr("An edge is listed twice.")


def _cut_off(graph: Graph) -> dict[int, int]:
    return {
        edge: graph.vertex_count - len(reachable(graph.without(edge), 0))
        for edge in find_critical(graph).bridges
    }


def _cut_off_fault(answer: Any, graph: Graph) -> str:
    if fault := _bridges_fault(validate.instance("the answer", answer, dict), graph):
        return fault
    for edge, count in _cut_off(graph).items():
        if answer[edge] != count:
            return tr_n(
                "Without edge {edge}, {n} island is cut off from island 0.",
                "Without edge {edge}, {n} islands are cut off from island 0.",
                count,
                edge=f"{edge}, {graph.edge_name(edge)}",
            )
    return ""


def _gaps(graph: Graph) -> Iterator[tuple[int, int, int]]:
    """Each tree edge, its upper end v, and how far its lower end's `low` is above `tin[v]`."""
    found = find_critical(graph)
    for edge, to in found.tree.items():
        v = sum(graph.edges[edge]) - to
        yield edge, v, found.low[to] - found.tin[v]


def _pieces(graph: Graph, least_gap: int = 0) -> list[int]:
    """A child comes off as a piece if its `low` is no less than its parent's `tin`."""
    children = Counter(v for _, v, gap in _gaps(graph) if gap >= least_gap)
    return [children[v] + (v != 0) for v in range(graph.vertex_count)]


def _pieces_fault(answer: Any, graph: Graph) -> str:
    if len(listed(answer)) != graph.vertex_count:
        return tr("There must be one number for each island.")
    for v, (yours, right) in enumerate(zip(answer, _pieces(graph), strict=True)):
        if yours != right:
            return tr_n(
                "Without island {v}, {n} piece is left.",
                "Without island {v}, {n} pieces are left.",
                right,
                v=v,
            )
    return ""


def _hubs_picture(answer: Any, graph: Graph) -> Picture:
    hubs = [v for v, pieces in enumerate(answer) if pieces > 1]
    return draw.crossings(graph, hubs=hubs).titled(str(answer))


def _verdicts(graph: Graph) -> Picture:
    found = find_critical(graph)
    counts = {"bridges": len(found.bridges), "hubs": len(found.hubs)}
    title = tr("critical bridges: {bridges}, hubs: {hubs}", **counts)
    return draw.crossings(graph, bridges=found.bridges, hubs=found.hubs).titled(title)


def _hubs_fault(answer: Any, hubs: int) -> str:
    found = find_critical(answer)
    if not cases.is_connected(answer):
        return tr("The graph must be in one piece.")
    for edge in found.bridges:
        a, b = answer.edges[edge]
        return tr("{a}–{b} is a critical bridge.", a=a, b=b)
    if len(found.hubs) != hubs:
        return tr("Its hubs: {hubs}.", hubs=in_words(found.hubs))
    return ""


def _smaller_connected(graph: Graph) -> Iterator[Arguments]:
    return ((smaller,) for smaller in cases.smaller_graphs(graph) if cases.is_connected(smaller))


def _large(random: Random) -> list[tuple[Arguments, int]]:
    """Half of its edges are on cycles and half are critical, so neither kind can be walked for."""
    count = cases.between(random, 280, 320)
    edges = [(cases.between(random, max(v - 6, 0), v - 1), v) for v in range(1, count)]
    edges += [(v - 2, v) for v in range(2, count // 3)]
    return [((Graph(count, edges),), 70 * (count + len(edges)))]


def _bridges_picture(answer: Any, graph: Graph) -> Picture:
    return draw.crossings(graph, bridges=_indices(answer, graph))


def _corridor(random: Random) -> list[tuple[Arguments, int]]:
    """Too long for recursion, with a cycle here and there."""
    count = cases.between(random, 3100, 3200)
    edges = [(v - 1, v) for v in range(1, count)] + [(v - 9, v) for v in range(9, count, 20)]
    return [((Graph(count, edges),), 70 * (count + len(edges)))]


def _cave(rows: int, columns: int, seed: int) -> Arguments:
    cave = generate_cave(rows, columns, seed=seed)
    return cave.to_graph(), sorted(pairs_of(cave.tried[~cave.opened]))


def _critical_after(cave: Graph, wall: Edge) -> int:
    return len(find_critical(Graph(cave.vertex_count, [*cave.edges, wall])).bridges)


def _best_wall(cave: Graph, walls: list[Edge]) -> Edge:
    return min(walls, key=partial(_critical_after, cave))


def _wall_fault(answer: Any, cave: Graph, walls: list[Edge]) -> str:
    a, b = sorted(validate.pair("the wall", answer, "(a, b)"))
    if (a, b) not in walls:
        return tr("No wall stands between rooms {a} and {b}.", a=a, b=b)
    left, least = (_critical_after(cave, wall) for wall in ((a, b), _best_wall(cave, walls)))
    if left == least:
        return ""
    return tr("Critical passages left: {left}; {least} is possible.", left=left, least=least)


BRIDGE_SLIPS = {
    tr_noop("it skips the island that it came from. Skip only the edge."): (
        lambda answer, graph: set(answer) == set(joker_bridges(graph))
    ),
    tr_noop("`>=` stands for `>` in the test of a bridge."): (
        lambda answer, graph: set(answer) == {edge for edge, _, gap in _gaps(graph) if gap >= 0}
    ),
}
ON_GRAPHS: dict[str, Any] = {
    "examples": [
        (Graph(3, [(0, 1), (1, 2)]),),
        (Graph(1, []),),
        (Graph(2, [(0, 1), (0, 1)]),),
        (Graph(2, [(0, 0), (0, 1), (1, 1)]),),
        (Graph(3, [(0, 1), (0, 2)]),),
        (Graph(5, [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 2)]),),  # `low[to]` hides its hub
    ],
    "tries": 200,
    "forbidden": READY_MADE,
}
ON_CONNECTED_GRAPHS: dict[str, Any] = ON_GRAPHS | {
    "case": lambda random: (cases.connected_graph(random),),
    "smaller": _smaller_connected,
    "too_slow": ONE_SEARCH,
}

EXERCISES = [
    Exercise(
        "checks_on_ring",
        **cases.numbers(3, 60),
        right=lambda count: find_critical_naively(_ring(count)).checks,
        show=lambda answer, n: draw.crossings(_ring(n)).titled(tr("{n:g} checks", n=answer)),
        forbidden=READY_MADE,
        count=tr_noop(
            "Remove one bridge, and count the entries that are left. Then try each in turn."
        ),
        slips={
            tr_noop("an edge is read twice, once from each end."): lambda a, n: a == n * (n - 1),
            tr_noop("the removed edge is not read."): lambda answer, n: answer == 2 * n * n,
        },
    ),
    Exercise(
        "hubs_without_bridges",
        **cases.numbers(1, 60),
        fault=_hubs_fault,
        show=lambda graph, _: _verdicts(graph),
        returns=RETURN_GRAPH,
    ),
    Exercise(
        "cut_off",
        **ON_CONNECTED_GRAPHS,
        large=_large,
        right=_cut_off,
        fault=_cut_off_fault,
        show=lambda answer, graph: _bridges_picture(answer, graph).titled(str(answer)),
        returns=tr_noop(
            "Return a dictionary from edge indices to numbers, such as {{0: 2, 1: 1}}."
        ),
        slips={
            **BRIDGE_SLIPS,
            tr_noop("it counts the islands that stay with the capital."): lambda answer, graph: (
                answer == {edge: graph.vertex_count - n for edge, n in _cut_off(graph).items()}
            ),
        },
    ),
    Exercise(
        "pieces_without",
        **ON_CONNECTED_GRAPHS,
        large=_large,
        right=_pieces,
        fault=_pieces_fault,
        show=_hubs_picture,
        returns=tr_noop("Return a list with one number for each island."),
        slips={
            tr_noop("the root has nothing above it, so it has one piece fewer."): (
                lambda answer, graph: answer == [_pieces(graph)[0] + 1, *_pieces(graph)[1:]]
            ),
            tr_noop("`>` stands for `>=`. A child is cut off when `low[to] >= tin[v]`."): (
                lambda answer, graph: answer == _pieces(graph, least_gap=1)
            ),
        },
    ),
    Exercise(
        "bridges_by_stack",
        **ON_CONNECTED_GRAPHS,
        large=_corridor,
        right=lambda graph: find_critical(graph).bridges,
        fault=_bridges_fault,
        show=_bridges_picture,
        returns=RETURN_INDICES,
        slips=BRIDGE_SLIPS,
    ),
    Exercise(
        "best_wall",
        lambda random: _cave(*(cases.between(random, 2, most) for most in (5, 6, 9999))),
        _best_wall,
        fault=_wall_fault,
        examples=[_cave(2, columns, seed) for columns in (2, 3, 4) for seed in range(8)],
        smaller=lambda cave, walls: ((cave, rest) for rest in cases.fewer(walls) if rest),
        show=lambda wall, cave, _: _verdicts(Graph(cave.vertex_count, [*cave.edges, wall])),
        forbidden=[*READY_MADE, "one_pass_bridges"],
        returns=tr_noop("Return one of the walls, such as (0, 1)."),
    ),
    Exercise(
        "critical_bridges",
        lambda random: (cases.any_graph(random),),
        lambda graph: find_critical(graph).bridges,
        **ON_GRAPHS,
        fault=_bridges_fault,
        smaller=lambda graph: ((smaller,) for smaller in cases.smaller_graphs(graph)),
        show=_bridges_picture,
        returns=RETURN_INDICES,
        slips={
            **BRIDGE_SLIPS,
            tr_noop("it searches only the piece of island 0."): (
                lambda answer, graph: set(answer) == set(one_pass_bridges(graph))
            ),
        },
    ),
]


def search_by_hand(random: Random) -> Problem:
    """Eight islands and ten bridges, one of them doubled; two are critical; three hubs."""
    while True:
        spots, edges = archipelago(random, 2, ISLANDS // 2, 9)
        single = find_critical(Graph(ISLANDS, edges))
        if single.came_by.count(NO_EDGE) > 1 or len(single.bridges) != 3:
            continue
        doubled = edges[single.bridges[random.randint(3)]]  # its twin is all that saves it
        graph = Graph(ISLANDS, sorted([*edges, doubled]))  # so neighbours are in rising order
        found = find_critical(graph, root=ROOT)
        on_critical = {v for edge in found.bridges for v in graph.edges[edge]}
        if len(found.hubs) == 3 and set(found.hubs) - on_critical:
            break
    board = _Board(graph, found, spots * (2.2, 2.6))
    moves = [board.entering(v) if enters else board.leaving(v) for enters, v in board.events()]
    return Problem(
        title=tr("Critical bridges and hubs"),
        rules=tr(
            "Search depth first from island 0, whose tin is 0. Take neighbours from the smallest "
            "number up. low[v] is the least of tin[v], the low of each child, and the tin at the "
            "far end of each back edge. The bridge that you came by is not a back edge."
        ),
        moves=[*moves, board.naming_bridges(), board.naming_hubs()],
        picture=board.picture,
        task=tr("Fill in tin and low. Then name the critical bridges and the hubs."),
        table=[
            TableRow(tr("island"), range(ISLANDS), given=True),
            TableRow("tin", found.tin),
            TableRow("low", found.low),
            TableRow(tr("critical bridges"), [in_words(map(graph.edge_name, found.bridges))]),
            TableRow(tr("hubs"), [in_words(found.hubs)]),
        ],
        given=graph.edges,
    )


@dataclass(frozen=True)
class _Board:
    """A finished search, from which the questions and their explanations are read."""

    graph: Graph
    found: Critical
    spots: Points

    def children(self, v: int) -> list[int]:
        return [to for to, edge in self.graph.adjacency[v] if self.found.came_by[to] == edge]

    def parent(self, v: int) -> int:
        return sum(self.graph.edges[self.found.came_by[v]]) - v

    def events(self, v: int = ROOT) -> list[tuple[bool, int]]:
        """(True, v) where the search enters an island, and (False, v) where it leaves one."""
        events = []
        for child in self.children(v):
            events += [(True, child), *self.events(child)]
        return [*events, (False, v)]

    def entering(self, v: int) -> Move:
        tin, here, options = self.found.tin, self.parent(v), []
        for to in range(ISLANDS):
            if to == v:
                why = tr("Of the new neighbours of {v}, island {to} comes first.", v=here, to=to)
            elif tin[to] < tin[v]:
                why = tr("Island {to} is entered already: its tin is {tin}.", to=to, tin=tin[to])
            elif to in dict(self.graph.adjacency[here]):
                why = tr("Island {v} has a new neighbour with a smaller number.", v=here)
            else:
                why = tr("The search is at island {v}, which has no bridge to {to}.", v=here, to=to)
            options.append(Option(str(to), to == v, why, self.spots[to].tolist()))
        question = tr(
            "The search is at island {v}. Which island gets tin {tin}?", v=here, tin=tin[v]
        )
        return Move(question, options)

    def leaving(self, v: int) -> Move:
        tin, low, came_by = self.found.tin, self.found.low, self.found.came_by
        offers = {f"tin[{v}]": tin[v]}
        for to, edge in self.graph.adjacency[v]:
            if came_by[to] == edge:
                offers[f"low[{to}]"] = low[to]
            elif came_by[v] != edge and tin[to] < tin[v]:
                offers[f"tin[{to}]"] = tin[to]
        sums = in_words(f"{name} = {value}" for name, value in offers.items())
        why = tr("low[{v}] is the least of these: {values}.", v=v, values=sums)
        replies = [f"{self._slip(v, value)} {why}".strip() for value in range(ISLANDS)]
        options = [Option(str(n), n == low[v], reply) for n, reply in enumerate(replies)]
        return Move(tr("Island {v} has no new neighbour left. What is low[{v}]?", v=v), options)

    def _slip(self, v: int, value: int) -> str:
        """The usual reason for this `low`, if it is wrong and there is one."""
        if v == ROOT:
            return ""
        parent, tin, low = self.parent(v), self.found.tin, self.found.low
        doubled = [to for to, _ in self.graph.adjacency[v]].count(parent) > 1
        if doubled and value > low[v]:
            return tr("Two bridges lead to {to}, and the second is a back edge.", to=parent)
        if value == tin[parent] < low[v]:
            return tr("You came by the bridge from {to}, so it does not count.", to=parent)
        return ""

    def naming_bridges(self) -> Move:
        options = []
        for edge, line in enumerate(curves(self.graph, self.spots)):
            name, critical = self.graph.edge_name(edge), edge in self.found.bridges
            if (to := self.found.tree.get(edge)) is None:
                why = tr("This bridge {bridge} is a back edge, so it lies on a cycle.", bridge=name)
            elif critical:
                why = self._compared(to, tr_noop("there is no other way back from {to}."))
            else:
                why = self._compared(to, tr_noop("there is another way back from {to}."))
            options.append(Option(name, critical, why, line[8].tolist()))
        return Move(tr("Pick every critical bridge."), options)

    def naming_hubs(self) -> Move:
        options = [
            Option(str(v), v in self.found.hubs, self._hub_reply(v), self.spots[v].tolist())
            for v in range(ISLANDS)
        ]
        return Move(tr("Pick every hub."), options)

    def _hub_reply(self, v: int) -> str:
        children = self.children(v)
        if v == ROOT:
            return tr(
                "The root is a hub if it has two children or more. It has {n}.", n=len(children)
            )
        if not children:
            return tr("Island {v} has no children, so its loss cuts nothing off.", v=v)
        weakest = max(children, key=self.found.low.__getitem__)
        if v in self.found.hubs:
            return self._compared(weakest, tr_noop("without {v}, {to} is cut off."))
        return self._compared(weakest, tr_noop("every child has a way round {v}."))

    def _compared(self, to: int, conclusion: str) -> str:
        v = self.parent(to)
        low, tin = self.found.low[to], self.found.tin[v]
        sign = "<" if low < tin else "=" if low == tin else ">"
        return f"low[{to}] = {low} {sign} tin[{v}] = {tin}: {tr(conclusion, v=v, to=to)}"

    def picture(self, done: int | None) -> Picture:
        found, events, notes, colours = self.found, self.events(), {}, {}
        sea = Sea(self.graph, self.spots, frame=[(0, -0.5), (6.6, 3.1)])
        sea.bridges(sea.edges, MUTED, 2.5)
        alt = tr("Bridges: {bridges}.", bridges=in_words(map(self.graph.edge_name, sea.edges)))
        if done is None:
            sea.islands()
            return sea.picture("", alt)
        for enters, v in [(True, ROOT), *events[:done]]:
            notes[v] = f"{found.tin[v]}/?" if enters else f"{found.tin[v]}/{found.low[v]}"
        for enters, v in events[done : done + 1]:
            colours[self.parent(v) if enters else v] = WORK
            sea.key(tr("you are here"), "o", WORK)
        sea.bridges([found.came_by[v] for v in notes if v != ROOT], ANSWER, 4.5, tr("tree edge"))
        sea.bridges(found.bridges if done > len(events) else [], FAULT, 7, tr("critical bridge"))
        sea.islands(colours, found.hubs if done > len(events) + 1 else [], notes)
        stamps = "; ".join(f"{v}: {note}" for v, note in sorted(notes.items()))
        return sea.picture(tr("beside each island: {names}", names="tin/low"), f"{alt} {stamps}")
