"""Things to read rather than to look at: source code, and a lecturer's board."""

import inspect
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from matplotlib.axes import Axes

from . import marks
from .layout import BARE
from .picture import Picture


@dataclass(frozen=True, repr=False)
class Listing:
    code: str

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}\n```"

    def __repr__(self) -> str:
        return self.code


def source(*things: Any) -> Listing:
    """The source of these functions or classes, read from the package as it runs."""
    return Listing("\n\n".join(textwrap.dedent(inspect.getsource(t)).rstrip() for t in things))


def board(lines: Sequence[str], aspect: float = 0.6) -> Picture:
    """Lines of fixed-width text, to stand beside a drawing."""

    write = partial(marks.typed, corner=(0, 1), lines=lines, size=13)
    alt = "On the board: " + "; ".join(" ".join(line.split()) for line in lines if line) + "."
    return Picture.of("", alt, partial(Axes.set_axis_off), write, (), aspect, BARE)
