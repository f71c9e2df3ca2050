"""Files saved in format version 1 open for ever. Never regenerate the ones in stored/."""

from math import inf
from pathlib import Path

from worldmap import read_map, read_sweep

STORED = Path(__file__).parent / "stored"


def test_terrain_text():
    assert read_map(STORED / "terrain-v1.txt").to_text() == "=.f\ns~^\n#..\n"


def test_table_of_costs():
    grid = read_map(STORED / "costs-v1.csv")
    assert grid.costs.tolist() == [[1, 0.1, 1e-7], [inf, inf, 12.345]]
    assert grid.opaque.tolist() == [[False, False, False], [True, False, False]]


def test_sweep():
    saved = read_sweep(STORED / "sweep-v1.csv")
    assert repr(saved.parameters) == "{'weight': [1, 1.5], 'road': ['=']}"
    assert (saved.seeds, saved.complete, len(saved.rows)) == ([0, 1], True, 4)
    assert list(saved.rows[0]) == ["weight", "road", "seed", "cost", "found", "goal", "note"]
    assert repr(list(saved.rows[0].values())) == repr([1, "=", 0, inf, False, (19, 0), None])
    assert repr(list(saved.rows[3].values())) == repr([1.5, "=", 1, 46.5, True, (19, 1), None])
