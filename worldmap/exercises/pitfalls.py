"""Lesson 5: exercises on the joker's caves, bridges, searches and lines."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import dist, inf, sqrt
from typing import Any

import numpy as np

from .. import draw, pitfalls, validate
from ..bridges import find_critical
from ..draw.caves import mended
from ..draw.maps import cost_text
from ..draw.picture import Picture
from ..draw.sight import both_lines
from ..fog import sees
from ..generation import Cave
from ..graph import Edge, lattice, pairs_of
from ..grid import Cell, Grid
from ..lessons.fog import sees_one_way
from ..lessons.pathfinding import manhattan
from ..lessons.pitfalls import joker_bridges
from ..locale import number, tr, tr_n, tr_noop
from ..pathfinding import Search, find_path, label_components
from . import cases
from .attempt import Attempt
from .bridges import RETURN_GRAPH
from .cases import Random, between, pick
from .exercise import Arguments, Exercise
from .generation import edges_of, joining, tree_fault
from .laws import RETURN_FLAG
from .pathfinding import QUERIES, SEARCHES, best_way, steps_apart
from .values import digits_to_differ, listed, same

FIXED_STEP = tr_noop("the least cost of a step depends on the map. Read `grid.cheapest`.")
ONE_EACH = tr_noop("There must be one result for each click.")


@dataclass(frozen=True, eq=False, repr=False)
class Tossed(Cave):
    """A coin-toss cave that is written as the call which makes it."""

    seed: int
    chance: float

    def __repr__(self) -> str:
        arguments = f"{self.rows}, {self.columns}, seed={self.seed}, chance={self.chance}"
        return f"pitfalls.wrong_cave_by_chance({arguments})"


def _tossed(rows: int, columns: int, seed: int, chance: float) -> Arguments:
    cave = pitfalls.wrong_cave_by_chance(rows, columns, seed=seed, chance=chance)
    return (Tossed(**vars(cave), seed=seed, chance=chance),)


def _any_cave(random: Random) -> Arguments:
    rows, columns, seed = between(random, 2, 6), between(random, 2, 8), between(random, 0, 9999)
    return _tossed(rows, columns, seed, pick(random, [0.2, 0.4, 0.5, 0.8]))


def _walls(cave: Cave, broken: bool) -> list[Edge]:
    return list(pairs_of(cave.tried[cave.opened == broken]))


def _repairs(cave: Cave) -> list[Edge]:
    return joining(cave.rows * cave.columns, _walls(cave, False), _walls(cave, True))


def _repair_fault(answer: Any, cave: Cave) -> str:
    rooms = cave.rows * cave.columns
    walls = edges_of(rooms, answer)
    for a, b in sorted(set(walls) - set(_walls(cave, False))):
        return tr("No wall stands between rooms {a} and {b}.", a=a, b=b)
    return tree_fault(rooms, _walls(cave, True), walls)


def _expected_sealed(rows: int, columns: int, chance: float) -> float:
    walls = np.bincount(lattice(rows, columns).ravel(), minlength=rows * columns)
    return float(((1 - chance) ** walls).sum())


def _sealed_picture(answer: Any, rows: int, columns: int, _: float) -> Picture:
    rock = pitfalls.wrong_cave_by_chance(rows, columns, seed=0, chance=0)
    return draw.cave(rock).titled(tr("{n:.4g} sealed on average", n=answer))


def _alarms_fault(answer: Any, alarms: int) -> str:
    if find_critical(answer).bridges:
        return tr("The graph has a bridge that really is critical.")
    validate.integer("the number of islands", answer.vertex_count, 1, 500)  # it recurses
    raised = len(joker_bridges(answer))
    return "" if raised == alarms else tr("False alarms on this graph: {n}.", n=raised)


def _ask_both_ways(function: Callable[..., Any], grid: Grid, a: Cell, b: Cell) -> dict[str, Any]:
    return {tr("a sees b"): function(grid, a, b), tr("b sees a"): function(grid, b, a)}


def _ask_in_mirrors(function: Callable[..., Any], grid: Grid, a: Cell, b: Cell) -> dict[str, Any]:
    rows, columns = grid.shape
    upside_down = [(rows - 1 - r, c) for r, c in (a, b)]
    mirrored = [(r, columns - 1 - c) for r, c in (a, b)]
    return {
        **_ask_both_ways(function, grid, a, b),
        tr("upside down"): function(Grid.from_symbols(grid.symbols[::-1]), *upside_down),
        tr("left to right"): function(Grid.from_symbols(grid.symbols[:, ::-1]), *mirrored),
    }


def _both_clear(grid: Grid, a: Cell, b: Cell) -> bool:
    return sees_one_way(grid, a, b) and sees_one_way(grid, b, a)


def _sight_fault(answer: Any, grid: Grid, a: Cell, b: Cell) -> str:
    there, back, *in_mirrors = (validate.flag("the verdict", one) for one in answer.values())
    if there != back:
        return tr(
            "Asked from {a} and then from {b}, it must give one verdict, whichever.", a=a, b=b
        )
    if any(verdict != there for verdict in in_mirrors):
        return tr("On the mirrored map it must give the same verdict, whichever.")
    if there in (sees_one_way(grid, a, b), sees_one_way(grid, b, a)):
        return ""
    if there:
        return tr("Asked both ways it agrees, but both lines are blocked.")
    return tr("Asked both ways it agrees, but both lines are clear.")


def _sight_picture(answer: Any, grid: Grid, a: Cell, b: Cell) -> Picture:
    there, back, *_ = answer.values()
    return both_lines(grid, a, b).titled(tr("{there}, back {back}", there=there, back=back))


def _guess_fault(answer: Any, truth: float, safe: float) -> str:
    """A guess may be no higher than the truth, and no lower than what is known to be safe."""
    guess = validate.number("the guess", answer, 0, inf)
    if guess > truth and not same(guess, truth):
        rest = digits_to_differ(truth, guess)
        return tr("Dishonest: the rest of the way costs only {truth}.", truth=rest)
    if guess < safe and not same(guess, safe):
        higher = digits_to_differ(safe, guess)
        return tr("Honest, but too low: {safe} is safe too, and saves work.", safe=higher)
    return ""


def _octile(grid: Grid, cell: Cell, goal: Cell) -> float:
    short, long = sorted([abs(cell[0] - goal[0]), abs(cell[1] - goal[1])])
    return grid.cheapest * (long - short + sqrt(2) * short)


def _diagonal_fault(answer: Any, grid: Grid, cell: Cell, goal: Cell) -> str:
    truth = find_path(grid, cell, goal, diagonal=True).cost
    return _guess_fault(answer, truth, truth if (grid.costs == grid.cheapest).all() else 0)


def _guess_picture(answer: Any, *query: Any, diagonal: bool = False) -> Picture:
    return best_way(*query, diagonal=diagonal).titled(f"h = {number(answer, '.10g')}")


def _errands(random: Random) -> Arguments:
    grid = cases.terrain(random, pick(random, ["....f=~~~~", "..~~^", "...~^#"]), 8)
    grid, start, *clicks = cases.with_cells(random, grid, between(random, 2, 6))
    return grid, start, clicks


def _labelled(grid: Grid, start: Cell, clicks: list[Cell]) -> list[Search]:
    labels = label_components(grid)
    return [find_path(grid, start, goal, labels=labels) for goal in clicks]


def _clicks_fault(answer: Any, grid: Grid, start: Cell, clicks: list[Cell]) -> str:
    if len(listed(answer)) != len(clicks):
        return tr(ONE_EACH)
    for goal, got, right in zip(clicks, answer, _labelled(grid, start, clicks), strict=True):
        if not isinstance(got, Search):
            return tr("For {goal}, return a result of `find_path`, even with no path.", goal=goal)
        if not same(got.cost, right.cost) or got.path[-1:] != right.path[-1:]:
            return tr("For {goal} the answer is: {cost}.", goal=goal, cost=cost_text(right.cost))
        if got.expanded and not right.path:
            return tr("{goal} is cut off, which the labels tell without any search.", goal=goal)
    return ""


def _labels_once(work: Attempt, *_: Any) -> str:
    times = work.calls["label_components"] + work.calls["flood_labels"]
    if times <= 1:
        return ""
    return tr_n(
        "The answers are right, but it labels the map {n} time. Label it once, before the clicks.",
        "The answers are right, but it labels the map {n} times. Label it once, before the clicks.",
        times,
    )


def _by_raft(grid: Grid, start: Cell, clicks: list[Cell], water: Any = None) -> list[bool]:
    label = label_components(grid)
    reached = {label[start]}
    for r, c in np.argwhere(grid.symbols == "~" if water is None else water).tolist():
        shores = {label[to] for to, _ in grid.neighbours((r, c))}
        if label[start] in shores:
            reached |= shores
    return [label[click] in reached for click in clicks]


def _raft_fault(answer: Any, grid: Grid, start: Cell, clicks: list[Cell]) -> str:
    if len(listed(answer)) != len(clicks):
        return tr(ONE_EACH)
    for goal, got, right in zip(clicks, answer, _by_raft(grid, start, clicks), strict=True):
        if validate.flag("a verdict", got) and not right:
            return tr("One raft is not enough to reach {goal}.", goal=goal)
        if right and not got:
            return tr("The army can reach {goal}.", goal=goal)
    return ""


def _many_clicks(random: Random) -> list[tuple[Arguments, int]]:
    """A mainland, an island one raft away, and a far one that draws most of the clicks."""
    rows = between(random, 14, 18)
    grid = Grid.from_text("..........~..~~.\n" * rows)
    clicks = [(between(random, 0, rows - 1), pick(random, [3, 11, 15, 15])) for _ in range(400)]
    return [((grid, (0, 0), clicks), 150 * (grid.costs.size + len(clicks)))]


SIGHT: dict[str, Any] = {
    "case": cases.sight,
    "fault": _sight_fault,
    "examples": [
        (Grid.from_text(text), (0, 0), goal)
        for text, goal in [(".^.", (0, 2)), (".~.", (0, 2)), ("...\n.^.", (1, 2))]
    ],
    "tries": 200,
    "smaller": cases.smaller_maps,
    "show": _sight_picture,
    "returns": RETURN_FLAG,
}
GUESS: dict[str, Any] = {
    "case": cases.query,
    "tries": 200,
    "smaller": cases.smaller_maps,
    "forbidden": SEARCHES,
    "returns": tr_noop("Return a number that is 0 or more."),
}
GUESSES = [
    *QUERIES,
    (Grid.from_costs([[0.25, 0.25]]), (0, 0), (0, 1)),
    (Grid.from_costs([[0.001] * 3] * 2), (0, 0), (1, 2)),
    (Grid.from_text("fff\nfff"), (1, 2), (0, 0)),
    (Grid.from_text("s==s\nssss"), (0, 0), (0, 3)),
]
STRAITS = [
    (Grid.from_text(text), (0, 0), clicks)
    for text, clicks in [
        ("..~.", [(0, 1), (0, 3)]),
        (".~~.", [(0, 3), (0, 0)]),
        (".~.~.", [(0, 2), (0, 4)]),
        (".^.", [(0, 2)]),
        (".~^\n^^.", [(1, 2)]),
        (".", []),
    ]
]

EXERCISES = [
    Exercise(
        "expected_sealed",
        lambda random: (
            between(random, 2, 12),
            between(random, 2, 12),
            between(random, 1, 99) / 100,
        ),
        _expected_sealed,
        examples=[(2, 2, 0.5), (2, 3, 0.25), (3, 3, 0.25), (4, 3, 0.0), (3, 4, 1.0)],
        smaller=cases.smaller_sizes,
        show=_sealed_picture,
        count=tr_noop("A room is sealed when each of its walls to another room stays."),
        slips={
            tr_noop("`chance` is that of breaking. A wall stays with `1 - chance`."): (
                lambda n, rows, columns, p: same(n, _expected_sealed(rows, columns, 1 - p))
            ),
            tr_noop("a room on the edge has fewer than four walls that can break."): (
                lambda n, rows, columns, p: same(n, rows * columns * (1 - p) ** 4)
            ),
        },
    ),
    Exercise(
        "fool_the_skipper",
        **cases.numbers(1, 60),
        fault=_alarms_fault,
        show=lambda graph, _: draw.crossings(graph, bridges=joker_bridges(graph)),
        returns=RETURN_GRAPH,
    ),
    Exercise(
        "mirror_sight",
        **SIGHT,
        right=lambda *query: _ask_in_mirrors(_both_clear, *query),
        ask=_ask_in_mirrors,
        slips={
            tr_noop("it prefers one end, and a mirror changes which end that is."): (
                lambda answer, *query: answer == _ask_in_mirrors(sees, *query)
            )
        },
    ),
    Exercise(
        "diagonal_guess",
        **GUESS,
        right=_octile,
        fault=_diagonal_fault,
        examples=GUESSES + [(cases.plain((4, 4)), *ends) for ends in cases.star()],
        show=partial(_guess_picture, diagonal=True),
        slips={
            tr_noop("Manhattan distance counts a diagonal step as two."): (
                lambda answer, *query: same(answer, manhattan(*query))
            ),
            FIXED_STEP: lambda h, grid, *ends: same(h * grid.cheapest, _octile(grid, *ends)),
            tr_noop("that is the straight line, but an army has only eight directions."): (
                lambda answer, grid, a, b: same(answer, grid.cheapest * dist(a, b))
            ),
        },
    ),
    Exercise(
        "repair",
        _any_cave,
        _repairs,
        fault=_repair_fault,
        examples=[_tossed(2, columns, 0, chance) for columns in (2, 3) for chance in (0, 1, 0.5)],
        show=lambda answer, cave: mended(cave, edges_of(cave.rows * cave.columns, answer)),
        returns=tr_noop("Return a list of pairs of rooms, such as [(0, 1), (1, 2)]."),
        slips={
            tr_noop("the broken walls have not joined their rooms beforehand."): (
                lambda new, cave: same(new, joining(cave.rows * cave.columns, _walls(cave, False)))
            )
        },
    ),
    Exercise(
        "one_raft",
        _errands,
        _by_raft,
        fault=_raft_fault,
        examples=STRAITS,
        tries=150,
        smaller=cases.smaller_errands,
        show=lambda answer, grid, at, goals: draw.terrain(grid, at, *goals[:1]).titled(str(answer)),
        forbidden=SEARCHES,
        returns=tr_noop("Return a list with True or False for each click."),
        count=tr_noop("The star is the first click."),
        slips={
            tr_noop("a raft crosses water, but no mountain and no wall."): (
                lambda answer, grid, at, goals: answer == _by_raft(grid, at, goals, ~grid.passable)
            )
        },
        waste=_labels_once,
        large=_many_clicks,
        too_slow=tr_noop("Do the work once, before the clicks. Then each click is one look-up."),
    ),
    Exercise(
        "honest_guess",
        **GUESS,
        right=manhattan,
        fault=lambda h, *query: _guess_fault(h, find_path(*query).cost, manhattan(*query)),
        examples=GUESSES,
        show=_guess_picture,
        slips={FIXED_STEP: lambda answer, grid, a, b: answer == steps_apart(a, b)},
    ),
    Exercise(
        "answer_clicks",
        _errands,
        _labelled,
        fault=_clicks_fault,
        examples=STRAITS,
        smaller=cases.smaller_errands,
        show=lambda answer, grid, start, clicks: (
            draw.search(grid, answer[0], start, clicks[0]) if clicks else draw.terrain(grid, start)
        ),
        returns=tr_noop("Return a list with a result of `find_path` for each click."),
        waste=_labels_once,
    ),
    Exercise(
        "can_see",
        **SIGHT,
        right=lambda *query: _ask_both_ways(sees, *query),
        ask=_ask_both_ways,
        forbidden=["sees_both_ways"],
    ),
]
