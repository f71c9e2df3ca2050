"""Widgets for the lessons: controls go to an algorithm, and its result to a drawing."""

from .board import Board
from .explorer import Explorer
from .on_graphs import caves, networks, rockfalls, roots, sabotage
from .on_maps import ford, views, weights
from .practice_widget import practice
from .sandbox import Sandbox
from .stepper import Stepper
from .steps import depth_first_steps, kruskal_steps, line_steps, race, search_steps
from .traps import trap_chance, trap_cut_off, trap_nearest, trap_one_way, trap_parent, trap_typical
from .watching import watch

__all__ = [
    "Board",
    "Explorer",
    "Sandbox",
    "Stepper",
    "caves",
    "depth_first_steps",
    "ford",
    "kruskal_steps",
    "line_steps",
    "networks",
    "practice",
    "race",
    "rockfalls",
    "roots",
    "sabotage",
    "search_steps",
    "trap_chance",
    "trap_cut_off",
    "trap_nearest",
    "trap_one_way",
    "trap_parent",
    "trap_typical",
    "views",
    "watch",
    "weights",
]
