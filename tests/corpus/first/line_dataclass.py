"""A dataclass segment that can be indexed, with named tuples for cells."""

from dataclasses import dataclass
from typing import NamedTuple


class Cell(NamedTuple):
    row: int
    column: int


@dataclass(frozen=True)
class Segment:
    source: Cell
    target: Cell

    @property
    def steps(self) -> int:
        return max(
            abs(self.target.row - self.source.row), abs(self.target.column - self.source.column)
        )

    def _interpolate(self, first: int, last: int, index: int) -> int:
        if first == last:
            return first
        whole, remainder = divmod(abs(last - first) * index, self.steps)
        if remainder * 2 > self.steps:
            whole += 1
        return first + whole if last > first else first - whole

    def __getitem__(self, index: int) -> Cell:
        if not 0 <= index <= self.steps:
            raise IndexError(index)
        return Cell(
            row=self._interpolate(self.source.row, self.target.row, index),
            column=self._interpolate(self.source.column, self.target.column, index),
        )


def trace(a: tuple[int, int], b: tuple[int, int]) -> list[Cell]:
    return list(Segment(Cell(*a), Cell(*b)))


ANSWER = trace
