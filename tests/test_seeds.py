"""A seed gives the same result on every machine, Python and NumPy.

These values were recorded, not derived. If one changes, so does every lesson that uses a seed.
"""

from hashlib import sha256

import numpy as np
import pytest

import worldmap as wm
from worldmap.pitfalls import wrong_cave_by_chance


def digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def test_a_small_cave():
    assert wm.generate_cave(3, 6, seed=7, loops=2).to_grid().to_text().split() == [
        "#############",
        "#.......#...#",
        "###.#.#.#.#.#",
        "#...#...#...#",
        "#.###.###.#.#",
        "#.#.......#.#",
        "#############",
    ]


def test_islands_and_their_random_tree():
    islands = wm.random_islands(5, seed=7)
    assert islands.tolist() == [[13, 77], [78, 72], [176, 53], [90, 7], [48, 49]]
    network = wm.connect_islands(islands, method="random", seed=7)
    assert (network.edges, network.length) == ([(2, 4), (1, 3), (0, 1), (0, 2)], 424.11031768533064)


def test_crossings():
    edges = wm.random_crossings(5, seed=7, extra=3).edges
    assert edges == ((2, 4), (1, 3), (0, 1), (0, 2), (0, 4), (2, 0), (4, 2))


MAPS = {
    "cave": lambda rows, columns, seed: wm.generate_cave(
        rows, columns, seed=seed, loops=9
    ).to_grid(),
    "chance": lambda rows, columns, seed: wrong_cave_by_chance(rows, columns, seed=seed).to_grid(),
    "world": lambda rows, columns, seed: wm.random_world(rows, columns, seed=seed),
    "scattered": lambda rows, columns, seed: wm.scattered_world(rows, columns, seed=seed),
}


@pytest.mark.parametrize(
    "kind, rows, columns, seed, recorded",
    [
        ("cave", 20, 20, 0, "938e17ab9de7dce0"),
        ("cave", 40, 70, 4294967295, "dceb1eeba9f78047"),
        ("chance", 20, 20, 0, "961191f75f0dfa1c"),
        ("chance", 40, 70, 4294967295, "6b348d7896460750"),
        ("world", 20, 20, 0, "2e8c3886b0c386bf"),
        ("world", 40, 70, 4294967295, "10f0bc060eeaf9b2"),
        ("world", 200, 200, 1, "95b5e32a42456efd"),
        ("scattered", 20, 20, 0, "e8ae9d0796485143"),
        ("scattered", 40, 70, 4294967295, "7c3cfdea7f8d8844"),
    ],
)
def test_maps(kind, rows, columns, seed, recorded):
    assert digest(MAPS[kind](rows, columns, seed).to_text()) == recorded


@pytest.mark.parametrize("kind", MAPS)
def test_numpys_global_generator_is_neither_read_nor_advanced(kind):
    maps = []
    for state in (1, 2):
        np.random.seed(state)
        maps.append(MAPS[kind](12, 12, 0))
        assert np.random.random_sample() == np.random.RandomState(state).random_sample()
    assert maps[0] == maps[1] != MAPS[kind](12, 12, 1)
