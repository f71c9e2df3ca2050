"""Graphs and lattices against NetworkX."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from oracles import legal_steps, multigraph
from strategies import graphs, grids

from worldmap import Graph
from worldmap.graph import lattice


@given(graphs())
def test_adjacency_lists_each_edge_from_both_ends(graph):
    theirs = multigraph(graph.vertex_count, graph.edges)
    for v, entries in enumerate(graph.adjacency):
        assert set(entries) == {(to, index) for _, to, index in theirs.edges(v, keys=True)}
        assert len(entries) == theirs.degree(v)  # a self-loop counts twice


@given(grids(6))
def test_a_maps_graph_has_an_edge_for_each_straight_step(grid):
    width, graph = grid.shape[1], Graph.from_grid(grid)
    ours = sorted((divmod(a, width), divmod(b, width)) for a, b in graph.edges)
    assert ours == sorted((a, b) for a, b in legal_steps(grid, diagonal=False) if a < b)
    assert graph.vertex_count == grid.costs.size


@pytest.mark.parametrize("rows, columns", [(1, 1), (1, 5), (5, 1), (3, 4), (6, 10)])
def test_a_lattice_is_a_grid_graph(rows, columns):
    ours = [(divmod(a, columns), divmod(b, columns)) for a, b in lattice(rows, columns).tolist()]
    assert sorted(ours) == sorted(tuple(sorted(e)) for e in nx.grid_2d_graph(rows, columns).edges)


@pytest.mark.parametrize("form", [list, tuple, iter, np.array], ids=lambda form: form.__name__)
def test_edges_come_in_any_sequence_and_become_plain_ints(form):
    graph = Graph(np.int32(3), form([[0, 1], [np.uint8(2), 1]]))
    assert graph == Graph(3, [(0, 1), (2, 1)])
    assert {type(v) for edge in graph.edges for v in edge} == {int}


def test_a_graph_cannot_be_changed():
    edges = [[0, 1]]
    graph = Graph(2, edges)
    edges[0][1] = 0
    assert graph.edges == ((0, 1),)
    for name in ("edges", "vertex_count", "adjacency"):
        with pytest.raises(AttributeError):
            setattr(graph, name, ())


def test_names_are_for_people_and_change_nothing_else():
    plain, named = Graph(2, [(0, 1)]), Graph(2, [(0, 1)], iter(["Кижи", 7]))
    assert (plain.names, plain.name(1)) == (None, "1")
    assert (named.names, named.name(0)) == (("Кижи", "7"), "Кижи")
    assert named.adjacency == plain.adjacency and named == plain
    with pytest.raises(ValueError, match="from 0 to 1"):
        named.name(-1)


@pytest.mark.parametrize(
    "names, cause",
    [
        (["a"], "all 2 vertices, not 1"),
        (["a", "b", "c"], "more names than the 2"),
        (["a", "a"], "0 and 1 are both named 'a'"),
        (["a", " "], "vertex 1 is blank"),
        (["a", None], "vertex 1 must be a string"),
        ("ab", "a list of strings"),
        ({0: "a", 1: "b"}, "in vertex order"),
    ],
)
def test_bad_names_get_a_reason(names, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Graph(2, [], names)


def test_without_drops_one_of_two_parallel_edges_and_keeps_the_names():
    graph = Graph(3, [(0, 1), (0, 1), (1, 2)], ["a", "b", "c"])
    assert graph.without(1) == Graph(3, [(0, 1), (1, 2)], ["a", "b", "c"])
    with pytest.raises(ValueError, match="from 0 to 2"):
        graph.without(-1)
