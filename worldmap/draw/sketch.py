"""A picture in the making: marks on a backdrop, each of which may name itself in the legend."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import inf
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, IdentityTransform
from numpy.typing import ArrayLike

from ..locale import tr
from . import lettering, style
from .layout import BARE, Key
from .palette import INK, PAPER
from .picture import Picture

Size = float | Callable[[float], float]  # in points; or from the points in one step along x


def units(share: float, least: float = 0, most: float = inf) -> Size:
    """A size that grows with the picture: this share of one step along x, such as a cell's side."""
    return lambda unit: min(max(share * unit, least), most)


def unit_of(ax: Axes) -> float:
    """How many points one step along x measures."""
    left, right = ax.get_xlim()
    return float(ax.bbox.width / abs(right - left) * 72 / ax.figure.dpi)


def _in_points(size: Size, ax: Axes) -> float:
    return size(unit_of(ax)) if callable(size) else size


class Sketch:
    """Later marks cover earlier ones. They are drawn once the picture's size is known."""

    margin = BARE

    def __init__(self, backdrop: "partial[None]", aspect: float) -> None:
        self.backdrop, self.aspect = backdrop, aspect
        self.marks: list[Callable[[Axes], object]] = []
        self.keys: list[Key] = []

    def picture(self, title: str, alt: str) -> Picture:
        keys = tuple(key for key in self.keys if key.label)
        return Picture.of(title, alt, self.backdrop, self.paint, keys, self.aspect, self.margin)

    def paint(self, ax: Axes) -> None:
        for mark in self.marks:
            mark(ax)

    def key(self, label: str, shape: str, colour: str) -> None:
        self.keys.append(Key(label, shape, colour))

    def lines(
        self, lines: Iterable[ArrayLike], colour: str, width: Size, label: str = "", **more: Any
    ) -> None:
        """Separate lines, each a list of points (x, y)."""
        self.key(label, "--" if more.get("dashed") else "-", colour)
        if listed := list(lines):
            self.marks.append(lambda ax: strokes(ax, listed, colour, _in_points(width, ax), **more))

    def dots(
        self, points: Any, colour: str, size: Size, marker: str = "o", label: str = "", **more: Any
    ) -> None:
        self.key(label, marker, colour)
        if len(points):
            self.marks.append(
                lambda ax: markers(ax, points, colour, _in_points(size, ax), marker, **more)
            )

    def labels(self, points: Any, texts: Iterable[object], size: Size, colour: str = INK) -> None:
        listed = list(texts)
        self.marks.append(lambda ax: words(ax, points, listed, _in_points(size, ax), colour))

    def area(self, corners: Any, colour: Any, alpha: float = 1, label: str = "") -> None:
        """Polygons, each a list of as many corners (x, y) as the others."""
        self.key(label, "area", colour)
        if len(corners):
            path = Path.make_compound_path_from_polys(np.asarray(corners, dtype=float))
            look = {"fc": colour, "alpha": alpha, "lw": 0, "aa": False, "path_effects": []}
            self.marks.append(lambda ax: ax.add_artist(PathPatch(path, **look, sketch_params=None)))

    def arrowheads(self, lines: Sequence[Any], colour: str, size: float) -> None:
        """An arrowhead halfway along each line."""

        def paint(ax: Axes) -> None:
            heads = []
            for line in lines:  # in pixels, since the two axes may differ in scale
                before, middle, after = ax.transData.transform(line[len(line) // 2 - 1 :][:3])
                ahead = (after - before) / max(float(np.linalg.norm(after - before)), 1e-9)
                ahead *= size * ax.figure.dpi / 72
                aside = ahead[::-1] * (-1, 1)
                heads.append(
                    [middle - ahead / 2 + aside, middle + ahead, middle - ahead / 2 - aside]
                )
            strokes(ax, heads, colour, min(0.6 * size, 3), transform=IdentityTransform())

        if lines:
            self.marks.append(paint)


def strokes(ax: Axes, lines: Iterable[ArrayLike], colour: str, width: float, **more: Any) -> None:
    gap = np.full((1, 2), np.nan)
    x, y = np.concatenate([gap, *(part for line in lines for part in (np.asarray(line), gap))]).T
    ax.add_artist(style.line(x, y, colour, width, **more))


def markers(
    ax: Axes, points: Any, colour: str, size: float, marker: str = "o", edge: str = PAPER
) -> None:
    x, y = np.asarray(points, dtype=float).reshape(-1, 2).T
    rim = {"mec": edge, "mew": min(1.6, size / 8), "clip_on": False}
    ax.add_artist(style.line(x, y, colour, 0, False, ls="none", marker=marker, ms=size, **rim))


def words(ax: Axes, points: Any, texts: Sequence[object], size: float, colour: str = INK) -> None:
    """Short texts, centred on points."""
    shapes = [lettering.outline(str(text), centred=True) for text in texts]
    letters(ax, points, shapes, size, colour)


def letters(ax: Axes, points: Any, shapes: list[Path], size: float, colour: str = INK) -> None:
    if shapes:
        shapes = [*shapes, Path([(0, 0)])]  # Matplotlib would measure every curve of a lone shape
        drawn = PathCollection(shapes, offsets=np.asarray(points), offset_transform=ax.transData)
        drawn.set_transform(Affine2D().scale(size * ax.figure.dpi / 72))
        drawn.set(facecolor=colour, edgecolor=colour, linewidth=0.2, snap=False, clip_on=False)
        drawn.set(antialiased=True, path_effects=[], sketch_params=None)
        ax.add_collection(drawn, autolim=False)


def board(lines: Sequence[str], aspect: float = 0.6) -> Picture:
    """Lines of fixed-width text, to stand beside a drawing."""
    shape = lettering.outline("\n".join(["", *lines]), lettering.MONO)
    size = units(1 / (0.58 * max([1, *map(len, lines)])), most=13)
    sketch = Sketch(partial(Axes.set_axis_off), aspect)
    sketch.marks.append(lambda ax: letters(ax, [(0, 1.02)], [shape], _in_points(size, ax)))
    said = "; ".join(" ".join(line.split()) for line in lines if line)
    return sketch.picture("", tr("On the board: {lines}.", lines=said))


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows as lines for a board: the first column set to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        " ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
