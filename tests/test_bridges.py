"""Critical edges and hubs against NetworkX and against the definitions."""

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import multigraph
from strategies import graphs, seeds

from worldmap import Graph, find_critical, find_critical_naively, generate_cave

both_ways = pytest.mark.parametrize("find", [find_critical, find_critical_naively])


def without(graph, edge):
    return multigraph(graph.vertex_count, graph.edges[:edge] + graph.edges[edge + 1 :])


def chain(count):
    return Graph(count, zip(range(count - 1), range(1, count), strict=True))


@both_ways
@given(graph=graphs())
def test_a_bridge_is_an_edge_whose_removal_parts_its_ends(find, graph):
    parted = [i for i, edge in enumerate(graph.edges) if not nx.has_path(without(graph, i), *edge)]
    assert find(graph).bridges == parted


@settings(max_examples=300)
@given(graphs(20), st.data())
def test_bridges_and_hubs_match_networkx_from_any_root(graph, data):
    root = data.draw(st.integers(0, graph.vertex_count - 1))
    found, theirs = find_critical(graph, root=root), multigraph(graph.vertex_count, graph.edges)
    assert found.bridges == sorted(index for a, b in nx.bridges(theirs) for index in theirs[a][b])
    assert found.cut_vertices == sorted(nx.articulation_points(nx.Graph(theirs)))
    assert found.tin[root] == 0


@given(graphs())
def test_tin_is_the_order_of_a_depth_first_search(graph):
    order = list(nx.dfs_preorder_nodes(multigraph(graph.vertex_count, graph.edges)))
    assert find_critical(graph).tin == [order.index(v) for v in range(graph.vertex_count)]


@given(graphs())
def test_low_is_the_earliest_entry_that_a_subtree_reaches_by_one_other_edge(graph):
    found, tree = find_critical(graph), nx.empty_graph(graph.vertex_count, nx.DiGraph)
    others = []
    for index, edge in enumerate(graph.edges):
        early, late = sorted(edge, key=found.tin.__getitem__)
        if found.came_by[late] == index:
            tree.add_edge(early, late)
        else:
            others.append((early, late))
    for v in tree:
        below = nx.descendants(tree, v) | {v}
        reached = [early for early, late in others if late in below]
        assert found.low[v] == min(found.tin[u] for u in [v, *reached])


@given(graphs())
def test_one_pass_reads_each_adjacency_entry_once(graph):
    assert find_critical(graph).checks == 2 * len(graph.edges)


@given(graphs())
def test_the_naive_way_reads_all_that_the_components_lowest_vertex_still_reaches(graph):
    whole, checks = multigraph(graph.vertex_count, graph.edges), 0
    for index, (a, _) in enumerate(graph.edges):
        rest, start = without(graph, index), min(nx.node_connected_component(whole, a))
        checks += sum(rest.degree(v) for v in nx.node_connected_component(rest, start))
    assert find_critical_naively(graph).checks == checks


@both_ways
def test_a_doubled_edge_is_no_bridge(find):
    assert find(Graph(4, [(0, 1), (1, 2), (1, 2), (2, 3)])).bridges == [0, 3]


def test_the_ends_of_a_doubled_edge_can_still_be_hubs():
    assert find_critical(Graph(4, [(0, 1), (1, 2), (1, 2), (2, 3)])).cut_vertices == [1, 2]


@both_ways
@settings(max_examples=40)
@given(seed=seeds, twin=st.integers(0, 10), direction=st.sampled_from([1, -1]))
def test_doubling_any_edge_of_a_tree_clears_that_edge_alone(find, seed, twin, direction):
    edges = generate_cave(3, 4, seed=seed).to_graph().edges
    doubled = Graph(12, [*edges, edges[twin][::direction]])
    assert find(doubled).bridges == [index for index in range(11) if index != twin]


@pytest.mark.parametrize("graph", [Graph(0, []), Graph(3, []), Graph(1, [(0, 0), (0, 0)])], ids=str)
def test_nothing_is_critical_without_an_edge_between_two_vertices(graph):
    found = find_critical(graph)
    assert found.bridges == found.cut_vertices == find_critical_naively(graph).bridges == []


@pytest.mark.parametrize("count", [5_000, 1_000_000])
def test_a_long_chain_does_not_overflow_the_stack(count):
    found = find_critical(chain(count))
    assert found.bridges == list(range(count - 1))
    assert found.cut_vertices == list(range(1, count - 1))


def test_the_naive_walk_does_not_overflow_the_stack_either():
    assert len(find_critical_naively(chain(1_200)).bridges) == 1_199
