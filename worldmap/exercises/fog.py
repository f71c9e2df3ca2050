"""Lesson 4: exercises on lines and views, and Bresenham's line by hand."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import islice
from math import dist
from typing import Any

import numpy as np

from .. import draw, validate
from ..draw.cells import xy
from ..draw.islands import in_words
from ..draw.palette import ANSWER, INK, PAPER, WORK
from ..draw.picture import Picture
from ..draw.sight import SightSketch, both_lines
from ..draw.sketch import units
from ..fog import bresenham, field_of_view, line, sees
from ..grid import Cell, Grid
from ..lessons.fog import Beam, axes, shadow, shadow_view
from ..locale import tr, tr_n, tr_noop
from . import cases
from .cases import Random, between, pick
from .exercise import Arguments, Exercise
from .problem import Move, Option, Problem, TableRow
from .values import cells_of

SIDE, LONG, MOUNTAINS = 7, 6, 7  # in the problem by hand
# (A sees B, B sees A). Sight one way only is the lesson's point, so it is dealt more often.
OUTCOMES = [(True, False), (False, True)] * 2 + [(True, True), (False, False)]
LINES = "line", "bresenham", "bresenham_line"
RETURN_CELLS = tr_noop("Return a list of cells, such as [(0, 0), (0, 1)].")
WRONG_TIE = tr_noop(
    "at a tie the line must stay on the side of its start. Step aside only when the "
    "error is above half a cell."
)


def _view_work(radius: int) -> int:
    grid = cases.plain((2 * radius, 2 * radius))
    return field_of_view(grid, (radius, radius), radius).line_cells


def line_fault(yours: list[Cell], right: list[Cell]) -> str:
    for n, (got, wanted) in enumerate(zip(yours, right, strict=False)):
        if got != wanted:
            return tr("Step {n} should be on {wanted}, not on {got}.", n=n, wanted=wanted, got=got)
    if len(yours) == len(right):
        return ""
    return tr_n(
        "There should be {n} cell, {last}.",
        "There should be {n} cells, from {first} to {last}.",
        len(right),
        first=right[0],
        last=right[-1],
    )


def _flight(grid: Grid, archer: Cell, target: Cell, wrong_tie: bool = False) -> list[Cell]:
    far = max(grid.shape)
    beyond = archer[0] + far * (target[0] - archer[0]), archer[1] + far * (target[1] - archer[1])
    whole = line(beyond, archer)[::-1] if wrong_tie else line(archer, beyond)
    cells = [cell for cell in whole if cell in grid]
    stops = [n for n, cell in enumerate(cells) if grid.opaque[cell]]
    return cells[: stops[0] + 1] if stops else cells


def _line_picture(answer: Any, grid: Grid, a: Cell, b: Cell) -> Picture:
    return draw.line(grid, list(map(grid.check_cell, answer)), ends=(a, b)).titled("")


def _shot(random: Random) -> Arguments:
    while True:
        grid = cases.terrain(random, pick(random, [".", "......~f^", "...~^"]), 12)
        grid, archer = cases.with_cells(random, grid, 1)
        near = grid.square(archer, pick(random, [2, 4, 12]))
        if (target := pick(random, near)) != archer:
            return grid, archer, target


def _ambushes(archer: Cell, scout: Cell) -> list[Cell]:
    return [cell for cell in line(scout, archer) if cell not in line(archer, scout)]


def _ambush_fault(answer: Any, archer: Cell, scout: Cell) -> str:
    good = _ambushes(archer, scout)
    if answer is None:
        return tr("One mountain is enough here.") if good else ""
    cell = validate.pair("the mountain", answer)
    if cell in line(archer, scout):
        return tr("That cell is on the archer's own line.")
    return "" if cell in good else tr("The scout's line misses that cell, so the archer is seen.")


def _ambush_picture(answer: Any, archer: Cell, scout: Cell) -> Picture:
    mountain = [] if answer is None else [answer]
    grid = cases.plain(archer, scout, *mountain).painted(mountain, "^")
    picture = both_lines(grid, archer, scout).relabelled("start", tr("archer"))
    picture = picture.relabelled("cell of the line", tr("his line"))
    title = tr("mountain at {cell}", cell=answer) if mountain else tr("no mountain")
    return picture.relabelled("the way back", tr("her line")).titled(title)


def _hidden_by(grid: Grid, observer: Cell, cell: Cell, radius: int, fair: bool = True) -> str:
    """Why the observer does not see the cell; "" if she does."""
    inner = line(observer, cell, symmetric=fair)[1:-1]
    if dist(observer, cell) > radius:
        return tr("{cell} lies outside the circle.", cell=cell)
    for mountain in (one for one in inner if grid.opaque[one]):
        return tr("{cell} is hidden by the mountain at {mountain}.", cell=cell, mountain=mountain)
    forests = [one for one in inner if grid.symbols[one] == "f"]
    if len(forests) > 1:
        return tr(
            "{cell} is hidden by the forests at {a} and {b}.", cell=cell, a=forests[0], b=forests[1]
        )
    return ""


def _round_view(grid: Grid, observer: Cell, radius: int, fair: bool = True) -> list[Cell]:
    square = grid.square(observer, radius)
    return [cell for cell in square if not _hidden_by(grid, observer, cell, radius, fair)]


def _view_fault(answer: Any, grid: Grid, observer: Cell, radius: int) -> str:
    yours, right = set(cells_of(answer)), set(_round_view(grid, observer, radius))
    for cell in sorted(yours - right):
        if cell not in grid:
            return tr("{cell} is off the map.", cell=cell)
        return _hidden_by(grid, observer, cell, radius)
    for cell in sorted(right - yours):
        return tr("{cell} is in sight.", cell=cell)
    return ""


def _view_picture(answer: Any, grid: Grid, observer: Cell, radius: int) -> Picture:
    seen = set(cells_of(answer))
    return draw.fog(grid, seen, observer, radius).titled(tr("{n} visible", n=len(seen)))


def _outlook(random: Random) -> Arguments:
    grid = cases.terrain(random, pick(random, ["....ff^~s", "..f", "....^", "."]), 9)
    return *cases.with_cells(random, grid, 1), between(random, 0, 7)


def _smaller_outlooks(grid: Grid, observer: Cell, radius: int) -> Iterator[Arguments]:
    yield from ((grid, observer, less) for less in range(radius))
    yield from ((*smaller, radius) for smaller in cases.smaller_maps(grid, observer))


def _misses_the_rim(answer: Any, grid: Grid, at: Cell, radius: int) -> bool:
    inside = {cell for cell in _round_view(grid, at, radius) if dist(cell, at) < radius}
    return set(answer) | {at} == inside | {at}


def _beams_left(mountains: list[Cell]) -> list[Beam]:
    beams, left = [], Fraction(-1)
    for begins, ends in [*sorted(shadow(*one) for one in mountains), (Fraction(1), Fraction(1))]:
        if left < begins:
            beams.append((left, begins))
        left = max(left, ends)
    return beams


def _range(random: Random) -> Arguments:
    depths = [between(random, 1, 7) for _ in range(between(random, 1, 6))]
    return (list(dict.fromkeys((between(random, -depth, depth), depth) for depth in depths)),)


def _beams_picture(answer: Any, mountains: list[Cell]) -> Picture:
    far = 2 + max((depth for _, depth in mountains), default=1)
    grid = cases.plain((far, 2 * far)).painted([(d, far + across) for across, d in mountains], "^")
    picture = draw.shadows(grid, shadow_view(grid, (0, far), far), (0, far))
    return picture.titled(in_words(f"{left} … {right}" for left, right in answer))


EXERCISES = [
    Exercise(
        "line_cells",
        **cases.numbers(1, 40),
        right=_view_work,
        show=lambda answer, radius: draw.traffic(radius).titled(tr("{n:g} line cells", n=answer)),
        forbidden=["field_of_view"],
        count=tr_noop("Add up the numbers in the picture, ring by ring."),
        slips={
            tr_noop("the observer's own cell is not counted in a line."): (
                lambda answer, radius: (
                    answer - _view_work(radius) - (2 * radius + 1) ** 2 in (0, -1)
                )
            )
        },
    ),
    Exercise(
        "ambush",
        cases.two_cells,
        lambda *ends: next(iter(_ambushes(*ends)), None),
        fault=_ambush_fault,
        examples=cases.star(),
        smaller=cases.closer,
        show=_ambush_picture,
        returns=tr_noop("Return one cell, such as (0, 1), or None."),
        may_be_none=True,
        slips={
            tr_noop("the two lines are swapped. The scout's must be blocked."): (
                lambda answer, archer, scout: not _ambush_fault(answer, scout, archer)
            )
        },
    ),
    Exercise(
        "round_view",
        _outlook,
        _round_view,
        fault=_view_fault,
        examples=[
            (Grid.from_text("...\n..."), (0, 0), 1),
            (Grid.from_text("ff.ff."), (0, 0), 5),
            (Grid.from_text(".~^."), (0, 0), 3),
            (Grid.from_text("...\n.^."), (1, 2), 3),
            (cases.plain((3, 4)), (0, 0), 5),  # the far corner is exactly on the circle
        ],
        tries=80,
        smaller=_smaller_outlooks,
        show=_view_picture,
        returns=RETURN_CELLS,
        slips={
            tr_noop("the observer sees her own cell too."): (
                lambda seen, grid, at, radius: set(seen) == {*_round_view(grid, at, radius)} - {at}
            ),
            tr_noop("the circle. A cell exactly `radius` away is inside it."): _misses_the_rim,
            tr_noop("the lines are drawn from the observer, so sight is not fair."): (
                lambda seen, grid, at, radius: set(seen) == {*_round_view(grid, at, radius, False)}
            ),
        },
    ),
    Exercise(
        "beams_left",
        _range,
        _beams_left,
        examples=[([],), ([(-1, 2)],), ([(1, 1)],), ([(0, 2), (1, 2)],), ([(0, 1), (0, 3)],)],
        tries=150,
        smaller=lambda mountains: ((rest,) for rest in cases.fewer(mountains)),
        show=_beams_picture,
        count=tr_noop("Follow the light between the shadows, from left to right."),
    ),
    Exercise(
        "arrow",
        _shot,
        _flight,
        fault=lambda answer, *shot: line_fault(cells_of(answer), _flight(*shot)),
        examples=[(Grid.from_text("..~^."), (0, 0), (0, 1))]
        + [(cases.plain((4, 4)), a, b) for a, b in cases.star() if a != b],
        tries=150,
        smaller=cases.smaller_maps,
        show=_line_picture,
        forbidden=LINES,
        returns=RETURN_CELLS,
        slips={
            tr_noop("it stops at the target. The arrow flies on."): (
                lambda cells, grid, a, b: cells == _flight(grid, a, b)[: len(line(a, b))]
            ),
            tr_noop("the mountain that stops the arrow is its last cell."): (
                lambda cells, grid, a, b: (
                    cells == [c for c in _flight(grid, a, b) if not grid.opaque[c]]
                )
            ),
            WRONG_TIE: lambda cells, grid, a, b: cells == _flight(grid, a, b, wrong_tie=True),
        },
    ),
    Exercise(
        "my_line",
        cases.two_cells,
        line,
        fault=lambda answer, a, b: line_fault(cells_of(answer), line(a, b)),
        examples=cases.star(),
        tries=200,
        smaller=cases.closer,
        show=lambda answer, a, b: _line_picture(answer, cases.plain(a, b, *answer), a, b),
        forbidden=LINES,
        returns=RETURN_CELLS,
        slips={WRONG_TIE: lambda answer, a, b: answer == line(b, a)[::-1]},
    ),
]


def duel_by_hand(random: Random) -> Problem:
    """A line of six steps with one tie in it, so the way back differs in one cell."""
    outcome = OUTCOMES[random.randint(len(OUTCOMES))]
    while True:
        a, b, *rocks = (divmod(n, SIDE) for n in random.permutation(SIDE * SIDE).tolist())
        long, short, *_ = axes(a, b)
        if long != LONG or short not in (1, 5):
            continue
        grid = cases.plain((SIDE - 1, SIDE - 1)).painted(rocks[:MOUNTAINS], "^")
        if (sees(grid, a, b, symmetric=False), sees(grid, b, a, symmetric=False)) == outcome:
            break
    there, back = line(a, b), line(b, a)
    errors = [error for _, error in islice(bresenham(long, short), long + 1)]
    moves = []
    for cells, question in (
        (there, tr("The line from A to B: which cell is next?")),
        (back, tr("Now the line back, from B to A: which cell is next?")),
    ):
        moves += [Move(question, _steps(cells, n, errors)) for n in range(1, long)]
    verdicts = {
        (True, True): tr("each sees the other"),
        (True, False): tr("only A sees B"),
        (False, True): tr("only B sees A"),
        (False, False): tr("neither sees the other"),
    }
    why = tr(
        "Mountains on the line from A to B: {there}. On the line from B to A: {back}.",
        there=in_words(cell for cell in there if grid.opaque[cell]),
        back=in_words(cell for cell in back if grid.opaque[cell]),
    )
    options = [Option(label, case == outcome, why) for case, label in verdicts.items()]
    return Problem(
        title=tr("Who sees whom?"),
        rules=tr(
            "A is at {a} and B at {b}; a cell is (row, column). Of the two distances, in rows and "
            "in columns, call the larger long and the other short. The error starts at 0. Each "
            "step along the long side adds 2 × short. If the error is then above long, also step "
            "aside and take off 2 × long; at a tie, do not. Each looks along the line from their "
            "own cell, and a mountain on it hides the other.",
            a=a,
            b=b,
        ),
        moves=[*moves, Move(tr("Who sees whom?"), options)],
        picture=partial(_picture, grid, there, back),
        task=tr("Write both lines in full, and the error at the end of each step."),
        table=[
            TableRow(tr("step"), range(long + 1), given=True),
            TableRow(tr("error"), errors),
            TableRow(tr("from A to B"), there),
            TableRow(tr("from B to A"), back),
            TableRow(tr("who sees whom"), [verdicts[outcome]]),
        ],
        given=(grid.symbols.tobytes(), a, b),
    )


def _steps(cells: list[Cell], n: int, errors: list[int]) -> list[Option]:
    """Every cell of the map, offered as cell n of this line."""
    (row, column), (_, short, along, aside) = cells[n - 1], axes(cells[0], cells[-1])
    straight = row + along[0], column + along[1]
    diagonal = straight[0] + aside[0], straight[1] + aside[1]
    grown = errors[n - 1] + 2 * short
    sums = {"before": errors[n - 1], "short": short, "error": grown, "long": LONG}
    if cells[n] == diagonal:
        why = tr(
            "The error is {before} + 2 × {short} = {error}, above {long}: step aside. That leaves "
            "{error} − 2 × {long} = {after}.",
            after=errors[n],
            **sums,
        )
    elif grown == LONG:
        why = tr("The error is {before} + 2 × {short} = {error}: a tie, so go straight on.", **sums)
    else:
        why = tr(
            "The error is {before} + 2 × {short} = {error}, below {long}: go straight on.", **sums
        )
    ways = {"here": cells[n - 1], "straight": straight, "diagonal": diagonal}
    too_far = tr(
        "From {here}, the line goes straight on to {straight} or steps aside to {diagonal}.", **ways
    )
    replies = {at: why if at in (straight, diagonal) else too_far for at in np.ndindex(SIDE, SIDE)}
    return [Option(str(at), at == cells[n], reply, at[::-1]) for at, reply in replies.items()]


def _picture(grid: Grid, there: list[Cell], back: list[Cell], done: int | None) -> Picture:
    sketch, ends = SightSketch(grid), xy([there[0], there[-1]])
    if done is not None:
        sketch.shade(there[1:-1][:done], WORK, 0.6, tr("from A to B"))
        sketch.lines([ends], ANSWER, 2, tr("true line"))
        dotted = xy(back[1:-1][: max(done - (LONG - 1), 0)])
        sketch.dots(dotted, PAPER, units(0.4), label=tr("from B to A"), edge=INK)
    sketch.dots(ends, ANSWER, units(0.8))
    sketch.labels(ends, [tr("A"), tr("B")], units(0.5), PAPER)
    mountains = in_words(cell for cell in grid.cells() if grid.opaque[cell])
    return sketch.picture("", tr("A plain with mountains at {cells}.", cells=mountains))
