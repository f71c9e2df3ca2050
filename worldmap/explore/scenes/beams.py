"""A function that looks over a map in beams, as shadowcasting does."""

from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from ...draw.cells import xy
from ...draw.palette import INK, PAPER
from ...grid import Cell, Grid
from ...lessons.fog import cell_at, touched
from ...locale import tr
from ...observe import Recording
from ...observe.inputs import CELL
from ...observe.variables import Timeline
from .places import PlaceScene
from .sketches import ARROWS


class BeamScene(PlaceScene):
    """`beams` is a variable of pairs of slopes, if each move looks at just what they touch."""

    beams: Timeline | None

    def __init__(self, run: Recording, grid: Grid, marked: dict[str, Any]) -> None:
        super().__init__(run, grid, marked, None, judged=False)
        looks = run.reads.get(CELL, [])
        rows = [{at.what for at in looks if a <= at.step < b} for a, b in pairwise(self.moves)]
        tried = product(run.timelines, ARROWS) if self.starts and len(rows) > 1 else ()
        fitting = (pair for pair in tried if self._touched(*pair) == rows)
        self.beams, self.facing = next(fitting, (None, (0, 0)))
        if self.beams:  # a direction is no place to mark
            first, *others = marked.items()
            self.marked = dict([first, *(one for one in others if one[1] != [self.facing])])

    def describe(self, move: int) -> str:
        if self.beams and (beams := self.beams.at(self.moves[move])):
            slopes = ", ".join(f"{left} … {right}" for left, right in beams)
            return tr("The slopes of the beams that go on: {slopes}.", slopes=slopes)
        return super().describe(move)

    def draw_work(self, sketch: Any, move: int, step: int) -> str:
        title = super().draw_work(sketch, move, step)
        if self.beams:
            eye, far = self.starts[0], max(self.world.shape)
            wedges = [
                xy([eye, *(cell_at(eye, self.facing, far, far * slope) for slope in beam)])
                for beam in self.beams.at(step) or []
            ]
            sketch.area(wedges, PAPER, 0.6, self.beams.name)
            sketch.lines([wedge[[1, 0, 2]] for wedge in wedges], INK, 1.2)
        return title

    def _touched(self, variable: Timeline, facing: Cell) -> list[set[Cell]]:
        """The cells that the variable's beams touch in each move; [] if it holds no beams."""
        rows, eye = [], self.starts[0]
        for depth, step in enumerate(self.moves[:-1], 1):
            beams = variable.at(step)
            if not isinstance(beams, list) or not all(map(_is_beam, beams)):
                return []
            cells = {cell_at(eye, facing, depth, n) for beam in beams for n in touched(beam, depth)}
            rows.append({cell for cell in cells if cell in self.world})
        return rows if rows[0] else []


def _is_beam(value: Any) -> bool:
    return isinstance(value, tuple) and list(map(type, value)) == [Fraction, Fraction]
