"""The lecture's inputs, and its table of figures."""

from .figures import Figure, figures
from .inputs import (
    ARCHER,
    CROSSINGS_LAYOUT,
    DETOUR_ENDS,
    FORD,
    GOAL,
    OBSERVER,
    RADIUS,
    RANDOM_TREE_SEED,
    START,
    crossings,
    detour,
    flooded_world,
    islands,
    world,
)

__all__ = [
    "ARCHER",
    "CROSSINGS_LAYOUT",
    "DETOUR_ENDS",
    "FORD",
    "GOAL",
    "OBSERVER",
    "RADIUS",
    "RANDOM_TREE_SEED",
    "START",
    "Figure",
    "crossings",
    "detour",
    "figures",
    "flooded_world",
    "islands",
    "world",
]
