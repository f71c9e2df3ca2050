"""The lecture's figures, written out here a second time and reached through the public names."""

from math import inf
from statistics import median

import networkx as nx
import numpy as np
import pytest
from oracles import cheapest_costs, in_sight, multigraph

import worldmap as wm
from worldmap import lecture


def test_every_figure_in_the_table_agrees():
    table = lecture.figures()
    assert [figure for figure in table if not figure.agrees] == []
    assert {figure.lesson for figure in table} == {"generation", "bridges", "pathfinding", "fog"}
    assert {figure.quoted for figure in table} >= {
        *(104, 59, 232, 654, 311, 378, 30),
        *(359, 258, 41, 46, 52, 337, 169, 83, 728, 36, 374, 84),
    }


@pytest.mark.parametrize(
    "name, other, lessons",
    [
        ("islands", lambda: wm.random_islands(9, seed=0), {"generation"}),
        ("crossings", lambda: wm.random_crossings(12, seed=0, extra=4), {"bridges"}),
        ("world", lambda: wm.Grid.from_costs(np.ones((20, 20))), {"pathfinding", "fog"}),
    ],
)
def test_the_table_is_computed_from_the_inputs(monkeypatch, name, other, lessons):
    monkeypatch.setattr(lecture, name, other)
    assert {figure.lesson for figure in lecture.figures() if not figure.agrees} == lessons


@pytest.mark.parametrize("seed", [0, 1, 2**32 - 1])
def test_the_cave(seed):
    cave = wm.generate_cave(6, 10, seed=seed)
    assert (cave.walls, cave.broken, cave.components) == (104, 59, 1)


@pytest.mark.parametrize(
    "method, length, groups", [("nearest", 232, 2), ("random", 654, 1), ("kruskal", 311, 1)]
)
def test_the_islands(method, length, groups):
    network = wm.connect_islands(lecture.islands(), method=method, seed=lecture.RANDOM_TREE_SEED)
    assert (round(network.length), network.components) == (length, groups)


def test_the_median_random_tree_is_about_680():
    islands = lecture.islands()
    lengths = [wm.connect_islands(islands, method="random", seed=s).length for s in range(2000)]
    assert round(median(lengths), -1) == 680


def test_the_crossings():
    graph = lecture.crossings()
    found, naive = wm.find_critical(graph), wm.find_critical_naively(graph)
    theirs = multigraph(12, graph.edges)
    assert (graph.vertex_count, len(graph.edges), graph.edges.count((0, 1))) == (12, 15, 2)
    assert (naive.checks, found.checks, naive.bridges) == (378, 30, found.bridges)
    critical = [graph.edges[index] for index in found.bridges]
    assert critical == sorted(nx.bridges(theirs)) == [(1, 2), (4, 5), (9, 10), (10, 11)]
    assert found.cut_vertices == sorted(nx.articulation_points(theirs)) == [1, 2, 4, 5, 7, 9, 10]
    assert len(set(lecture.CROSSINGS_LAYOUT)) == 12


@pytest.mark.parametrize("weight, expanded, cost", [(0, 359, 46), (1, 258, 46), (3, 41, 52)])
def test_the_march(weight, expanded, cost):
    search = wm.find_path(lecture.world(), (0, 0), (19, 19), weight=weight)
    assert (search.expanded, search.cost) == (expanded, cost)


def test_scipy_finds_the_same_cheapest_cost_and_the_same_mainland():
    assert cheapest_costs(lecture.world(), (0, 0))[19, 19] == 46
    assert np.isfinite(cheapest_costs(lecture.flooded_world(), (0, 0))).sum() == 337


def test_the_flooded_ford():
    flooded = lecture.flooded_world()
    assert np.argwhere(flooded.costs != lecture.world().costs).tolist() == [[14, 17]]
    for labels, expanded in ((None, 337), (wm.label_components(flooded), 0)):
        search = wm.find_path(flooded, (0, 0), (19, 19), labels=labels)
        assert (search.expanded, search.cost, search.path) == (expanded, inf, [])


@pytest.mark.parametrize("method, visible, unfair", [("one_way", 83, 36), ("symmetric", 84, 0)])
def test_the_fog(method, visible, unfair):
    world = lecture.world()
    view = wm.field_of_view(world, (9, 9), 6, method=method)
    assert (view.cells, view.visible.sum(), view.line_cells) == (169, visible, 728)
    square = [(r, c) for r in range(3, 16) for c in range(3, 16)]
    assert sum(in_sight(world, (9, 9), cell, method == "symmetric") for cell in square) == visible
    pairs = wm.one_way_pairs(world, (9, 9), method=method)
    assert (len(pairs.cells), pairs.pairs) == (unfair, 374)


def test_the_archer():
    assert (5, 8) in wm.one_way_pairs(lecture.world(), (9, 9)).unseen


def test_changing_an_input_does_not_change_the_lecture():
    lecture.islands()[:] = 0
    assert round(wm.connect_islands(lecture.islands()).length) == 311
