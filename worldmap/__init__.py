"""The graph algorithms behind a game's world map."""

from typing import TYPE_CHECKING

from .bridges import find_critical, find_critical_naively
from .experiments import sweep
from .fog import field_of_view, line, one_way_pairs, sees
from .formats import (
    FormatError,
    read_edges,
    read_islands,
    read_map,
    read_scenarios,
    read_sweep,
    write_map,
)
from .generation import connect_islands, generate_cave
from .graph import Graph
from .grid import Grid
from .locale import set_language
from .pathfinding import find_path, label_components
from .worlds import far_corners, random_crossings, random_islands, random_world, scattered_world

if TYPE_CHECKING:
    from .fast.router import Router

__all__ = [
    "FormatError",
    "Graph",
    "Grid",
    "Router",
    "connect_islands",
    "far_corners",
    "field_of_view",
    "find_critical",
    "find_critical_naively",
    "find_path",
    "generate_cave",
    "label_components",
    "line",
    "one_way_pairs",
    "random_crossings",
    "random_islands",
    "random_world",
    "read_edges",
    "read_islands",
    "read_map",
    "read_scenarios",
    "read_sweep",
    "scattered_world",
    "sees",
    "set_language",
    "sweep",
    "write_map",
]

__path__.append(f"{__path__[0]}/legacy/paths")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        """Load `Router`, and Numba with it, only when it is asked for."""
        if name != "Router":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .fast.router import Router

        return Router
