"""A function from two cells to a line of cells."""

from collections.abc import Sequence

from ... import draw
from ...draw.picture import Picture
from ...exercises.cases import plain
from ...exercises.fog import line_fault
from ...grid import Cell
from ...lessons.fog import axes, bresenham_line
from ...locale import tr, tr_noop
from ...observe import Recording
from ...observe.answers import is_whole, path_in
from .scene import Scene, joined

OPENING = tr_noop(
    "long = {long} and short = {short}. Each step adds 2 × short = {drift} to the "
    "error; an error of {long} means half a cell off the true line."
)
TIE = tr_noop(
    "Exactly {long}: a tie! The true line runs between two cells, "
    "and the line stays on its own start's side."
)
OVER = tr_noop(
    "That is over {long}, so the next cell aside is nearer the true line: "
    "step aside, and the error becomes {error}."
)
UNDER = tr_noop("That is under {long}, less than half a cell off, so keep straight on.")


class LineScene(Scene):
    """A move is a turn of the loop. `error` names a variable seen to hold Bresenham's error."""

    seconds = 2.5

    def __init__(self, run: Recording, a: Cell, b: Cell, judged: bool = False) -> None:
        super().__init__(run, judged)
        self.a, self.b, self.cells = a, b, path_in(run.answer)
        self.long, self.short, _, self.aside = axes(a, b)
        self.plain, self.builder = plain(a, b), run.builder_of(self.cells)
        self.plain.check_cell((min(a[0], b[0]), min(a[1], b[1])), "the corner of the line")
        if a == b:
            self.moves = [run.last]
        self.error, steps = None, self.moves[: self.long + 2]
        if [len(self.collected(self.cells, n)) for n in steps] == list(range(1, self.long + 2)):
            errors = self._errors(self.cells or [])
            fitting = (one for one in run.timelines if list(map(one.at, steps)) == errors)
            self.error = next((one.name for one in fitting if is_whole(one.at(run.last))), None)
            self.error = self.error if self.long > self.short > 0 else None  # or any 0 would fit

    @property
    def highlight(self) -> int:
        errors = self._errors(self.cells or []) if self.error else []
        return errors.index(self.long) if self.long in errors else self.last

    def judge(self) -> list[str] | None:
        right = bresenham_line(self.a, self.b)
        return None if self.cells is None else [line_fault(self.cells, right)]

    def picture(self, move: int, step: int) -> Picture:
        cells = [cell for cell in self.collected(self.cells, step) if cell in self.plain]
        errors = self._errors(cells) if self.error else None
        return draw.line(self.plain, cells, errors, ends=(self.a, self.b))

    def result(self) -> str:
        return joined(self.describe(self.last) if self.error else "", super().result())

    def describe(self, move: int) -> str:
        if not self.error:
            return super().describe(move)
        long, drift = self.long, 2 * self.short
        if move == 0:
            return tr(OPENING, long=long, short=self.short, drift=drift)
        before, after = self._errors(self.cells or [])[move - 1 : move + 1]
        grown = before + drift
        if grown == long == after:
            why = tr(TIE, long=long)
        elif grown > long and after == grown - 2 * long:
            why = tr(OVER, long=long, error=after)
        elif grown < long and after == grown:
            why = tr(UNDER, long=long)
        else:
            why = self.changes(move, self.run.timelines)
        return f"{self.error} = {before} + {drift} = {grown}. {why}"

    def _errors(self, cells: Sequence[Cell]) -> list[int]:
        """How far the true line is from each cell, in the lesson's units."""
        (down, across), a = self.aside, self.a
        aside = [(r - a[0]) * down + (c - a[1]) * across for r, c in cells]
        return [2 * (self.short * n - self.long * offset) for n, offset in enumerate(aside)]
