"""The joker's cave, for experiments on chance. See lessons/pitfalls.py."""

from dataclasses import replace

from . import legacy, validate
from .generation import Cave, generate_cave, kruskal
from .lessons.pitfalls import *  # noqa: F403


def wrong_cave_by_chance(rows: int, columns: int, *, seed: int, chance: float = 0.5) -> Cave:
    """WRONG. It claims: a random cave to explore."""
    chance, random = validate.number("chance", chance, 0, 1), validate.random_stream(seed)
    cave = generate_cave(rows, columns, seed=0)  # only for its list of walls
    opened = random.random_sample(cave.walls) < chance  # a coin for each wall
    rooms, joined = cave.rows * cave.columns, opened.copy()
    joined[opened] = kruskal(rooms, cave.tried[opened].tolist())
    return replace(cave, components=rooms - int(joined.sum()), joined=joined, opened=opened)


legacy.add_old_names(globals())
