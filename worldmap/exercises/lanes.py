"""Lesson 3 on a graph with costs: an exercise on sea lanes, and Dijkstra by hand."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from .. import draw
from ..draw.geometry import Points
from ..draw.islands import in_words
from ..draw.palette import ANSWER, MUTED, WORK
from ..draw.picture import Picture
from ..draw.sea import Sea
from ..graph import Graph
from ..locale import number, tr, tr_noop
from . import cases
from .cases import Random, between
from .exercise import Arguments, Exercise
from .problem import Move, Option, Problem, TableRow, archipelago

ISLANDS, LANES = 6, 9  # in the problem by hand


class State(NamedTuple):
    """Dijkstra's algorithm, just after it has taken an island or read one lane of it."""

    g: dict[int, float]
    done: list[int]
    lane: int | None = None


def _states(graph: Graph, start: int) -> Iterator[State]:
    g, done = {start: 0.0}, list[int]()
    while waiting := [v for v in g if v not in done]:
        done = [*done, min(waiting, key=g.__getitem__)]
        yield State(g, done)
        for to, lane in graph.adjacency[done[-1]]:
            if to not in done:
                g = g | {to: min(g.get(to, inf), g[done[-1]] + graph.costs[lane])}
                yield State(g, done, lane)


def _free_lane(graph: Graph, start: int, goal: int) -> float:
    there, back = ([*_states(graph, end)][-1].g for end in (start, goal))
    pairs = [(start, start), *graph.edges, *(edge[::-1] for edge in graph.edges)]
    return min(there.get(a, inf) + back.get(b, inf) for a, b in pairs)


def _voyage(random: Random) -> Arguments:
    graph = cases.any_graph(random)
    costs = [cases.pick(random, [0.5, 1, 2, 3, 5, 20]) for _ in graph.edges]
    start, goal = (between(random, 0, graph.vertex_count - 1) for _ in range(2))
    return Graph(graph.vertex_count, graph.edges, costs=costs), start, goal


EXERCISES = [
    Exercise(
        "free_lane",
        _voyage,
        _free_lane,
        examples=[
            (Graph(3, [(0, 1), (1, 2)], costs=[2, 3]), 0, 2),
            (Graph(3, [(0, 1), (1, 2), (0, 2)], costs=[2, 3, 9]), 0, 2),
            (Graph(2, []), 0, 1),
            (Graph(1, []), 0, 0),
        ],
        tries=200,
        smaller=lambda graph, *ends: ((graph.without(n), *ends) for n in range(len(graph.edges))),
        show=lambda cost, graph, *_: draw.crossings(graph).titled(str(cost)),
        count=tr_noop("Any one lane may be free, in either direction. Or none need be sailed."),
    )
]


def dijkstra_by_hand(random: Random) -> Problem:
    """Six islands and nine lanes. No two distances are ever equal, and two of them improve."""
    while True:
        spots, edges = archipelago(random, 2, ISLANDS // 2, LANES)
        graph = Graph(ISLANDS, edges, costs=[between(random, 1, 9) for _ in edges])
        states = list(_states(graph, 0))
        known = {item for state in states for item in state.g.items()}
        if len(known) == len({g for _, g in known}) == ISLANDS + 2 == len(states[-1].g) + 2:
            break
    last = states[-1]
    ever = [sorted((g for v, g in known if v == island), reverse=True) for island in last.done]
    return Problem(
        title=tr("Sea lanes by Dijkstra"),
        rules=tr(
            "Start at island 0, with g = 0. Each lane shows its cost, the same both ways. Expand "
            "the island of least g that is not expanded yet: for each of its neighbours that is "
            "not expanded, from the smallest number up, keep the cheaper of the old and the new g."
        ),
        moves=[_move(graph, spots * (24, 27), *step) for step in pairwise(states)],
        picture=partial(_picture, graph, spots * (24, 27), states),
        task=tr("List the islands in the order of their expansion, with every g that each had."),
        table=[
            TableRow(tr("island"), last.done),
            TableRow("g", [" → ".join(map(number, values)) for values in ever]),
        ],
        given=(graph.edges, graph.costs),
    )


def _move(graph: Graph, spots: Points, before: State, after: State) -> Move:
    here = after.done[-1]
    if after.lane is None:
        options = [
            Option(str(v), v == here, _why_next(before, v, here), spots[v].tolist())
            for v in range(ISLANDS)
        ]
        return Move(tr("Which island is expanded next?"), options)
    to, cost = sum(graph.edges[after.lane]) - here, graph.costs[after.lane]
    old, new = before.g.get(to, inf), before.g[here] + cost
    facts: dict[str, Any] = {"v": here, "to": to, "g": before.g[here], "cost": cost, "new": new}
    way = tr("The way through {v} costs {g:g} + {cost:g} = {new:g}.", **facts)
    if old == inf:
        why = tr("It is the first way to {to}.", to=to)
    elif new < old:
        why = tr("That beats {old:g}, so g improves.", old=old)
    else:
        why = tr("That does not beat {old:g}, so g stays.", old=old)
    values = sorted({old, new, cost, new + 1, old + cost} - {inf})
    options = [Option(number(g), g == after.g[to], f"{way} {why}") for g in values]
    return Move(tr("Island {v} has a lane to {to}. What is the g of {to} now?", **facts), options)


def _why_next(state: State, v: int, best: int) -> str:
    if v in state.done:
        return tr("Island {v} is expanded already.", v=v)
    if v not in state.g:
        return tr("No way to island {v} is known yet.", v=v)
    if v == best:
        return tr("Its g = {g:g} is the least in the frontier, so it is final.", g=state.g[v])
    return tr("Its g is {g:g}, and another island waits with less.", g=state.g[v])


def _picture(graph: Graph, spots: Points, states: list[State], done: int | None) -> Picture:
    sea = Sea(graph, spots, frame=[(-5, -7), (53, 34)])
    sea.bridges(sea.edges, MUTED, 2)
    lanes = in_words(f"{graph.edge_name(n)} ({graph.costs[n]:g})" for n in sea.edges)
    alt = tr("Lanes and their costs: {lanes}.", lanes=lanes)
    if done is None:
        sea.islands()
        return sea.picture("", alt)
    sea.bridges([s.lane for s in states[done + 1 : done + 2] if s.lane is not None], ANSWER, 5)
    notes = {v: f"g = {g:g}" for v, g in states[done].g.items()}
    sea.key(tr("expanded"), "o", WORK)
    sea.islands(dict.fromkeys(states[done].done, WORK), notes=notes)
    return sea.picture("", f"{alt} {in_words(f'{v}: {note}' for v, note in notes.items())}")
