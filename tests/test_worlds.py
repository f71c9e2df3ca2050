"""Seeded worlds, islands and crossings are what their names say, in any size."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import multigraph
from scipy import ndimage
from strategies import queries, seeds

from worldmap import far_corners, random_crossings, random_islands, random_world, scattered_world


@settings(max_examples=60)
@given(st.integers(1, 40), st.integers(1, 40), seeds)
def test_a_world_comes_in_any_size_and_roads_only_pave_its_land(rows, columns, seed):
    wild, paved = (random_world(rows, columns, seed=seed, roads=roads) for roads in (False, True))
    assert wild.shape == paved.shape == (rows, columns)
    assert "=" not in wild.symbols
    assert set(paved.symbols[paved.symbols != wild.symbols]) <= {"="}
    assert np.array_equal(wild.passable, paved.passable)


@pytest.mark.parametrize("seed", range(4))
def test_a_world_has_every_terrain_and_in_patches(seed):
    symbols = random_world(96, 96, seed=seed).symbols
    assert set(symbols.ravel()) == set(".fs=~^")
    for symbol in "f~^":
        here = symbols == symbol
        assert here.sum() / ndimage.label(here, np.ones((3, 3)))[1] > 20  # scattered, about 2


@pytest.mark.parametrize("walls", [0, 0.2, 0.7, 1])
def test_scattered_walls_take_their_share(walls):
    share = scattered_world(100, 100, seed=0, walls=walls).opaque.mean()
    assert abs(share - walls) <= 4 * (walls * (1 - walls) / 100**2) ** 0.5


@given(st.integers(1, 30), seeds)
def test_islands_lie_in_the_sea(count, seed):
    islands = random_islands(count, seed=seed)
    assert islands.shape == (count, 2)
    assert ((islands >= 0) & (islands < (180, 100))).all()


@given(st.integers(2, 15), seeds, st.integers(0, 10))
def test_crossings_are_a_tree_and_the_extra_bridges(count, seed, extra):
    graph = random_crossings(count, seed=seed, extra=extra)
    assert nx.is_tree(multigraph(count, graph.edges[: count - 1]))
    assert len(graph.edges) == count - 1 + extra
    assert all(a != b for a, b in graph.edges)


def test_one_island_has_no_crossing():
    graph = random_crossings(1, seed=0)
    assert (graph.vertex_count, graph.edges) == (1, ())


@given(queries())
def test_far_corners_span_the_largest_component(query):
    labels = ndimage.label(query[0].passable)[0]
    first, last = far_corners(query[0])
    mainland = np.argwhere(labels == labels[first])
    assert labels[first] == labels[last] > 0
    assert len(mainland) == np.bincount(labels.ravel())[1:].max()
    assert (sum(first), sum(last)) == (mainland.sum(axis=1).min(), mainland.sum(axis=1).max())
