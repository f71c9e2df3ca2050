"""Panels side by side on one figure, with one legend."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import BboxImage
from matplotlib.legend_handler import HandlerBase
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.transforms import Bbox, TransformedBbox

from . import lettering, style
from .palette import INK, MUTED, PAPER
from .tiles import tile

WIDTH = 10  # inches; with 13-point type this reads from the back of a room
GAP = 0.2
KEY = 0.6  # what a legend entry takes besides its label
BARE = (0.05, 0.1)  # the margin of a panel without axes


class Key(NamedTuple):
    """A legend entry. Its shape is "area", "tile", a line style or a marker."""

    label: str
    shape: str
    colour: str  # for a tile, the terrain symbol


@dataclass(frozen=True)
class Panel:
    """One Axes in two layers. An explorer draws the backdrop only when its arguments change."""

    title: str
    alt: str
    backdrop: "partial[None]"
    overlay: Callable[[Axes], None] = lambda ax: None
    keys: tuple[Key, ...] = ()
    aspect: float | None = None  # width over height; None for a chart, which takes what it gets
    margin: tuple[float, float] = (0.6, 0.55)  # inches to the left and below, for the axis labels
    room: float = WIDTH  # inches for the whole figure; less where it stands beside some code


def lay_out(panels: Sequence[Panel], dpi: float) -> tuple[Figure, list[Axes]]:
    """A figure with the backdrops, titles and legend in place. All lengths are in inches."""
    room = min(panel.room for panel in panels)
    widths, height = _sizes(panels, room)
    width = sum(widths) + sum(panel.margin[0] + GAP for panel in panels)
    bottom = max(panel.margin[1] for panel in panels)
    top = 0.17 + 0.24 * max(panel.title.count("\n") + 1 for panel in panels)
    keys = list(dict.fromkeys(key for panel in panels for key in panel.keys))
    key_widths = [KEY + lettering.width(key.label) * style.LEGEND / 72 for key in keys]
    key_width = max(key_widths, default=0)
    beside = width + key_width <= room and 0.28 * len(keys) < height + bottom
    left, key_rows = 0.0, len(keys)
    if keys and beside:
        width += key_width
    elif keys:
        left, width = max(min(room, 7.5) - width, 0) / 2, max(width, min(room, 7.5))
        key_rows = _fewest_rows(key_widths, width)
        bottom += 0.08 + 0.28 * key_rows
    across, up = round(width, 1), round(bottom + height + top, 1)
    figure = Figure((across, up), dpi, facecolor=PAPER, frameon=True, layout="none")  # type: ignore[arg-type]
    style.Canvas(figure)
    for panel, own in zip(panels, widths, strict=True):
        left += panel.margin[0]
        ax: Any = figure.add_axes((left / across, bottom / up, own / across, height / up))
        ax.set_anchor("N")  # a very flat map stays under its title, which a phone cuts off
        style.clear(ax)
        panel.backdrop(ax)
        start = left - panel.margin[0] if len(figure.axes) > 1 else 0
        left += own + GAP
        ax.strip = start, left if beside or len(figure.axes) < len(panels) else across
        set_title(ax, panel.title)
        _fit_across(ax.xaxis.label, style.LABEL, ax)
        _fit(ax.yaxis.label, style.LABEL, up - abs(2 * bottom + height - up))
    if keys:
        figure.legend(
            [_handle(key) for key in keys],
            [key.label for key in keys],
            loc="center left" if beside else "lower center",
            bbox_to_anchor=((left - 0.05) / across, (bottom + height / 2) / up) if beside else None,
            ncols=ceil(len(keys) / key_rows),
            handler_map={Key: _TileHandler()},
            borderaxespad=0,
            **style.LEGEND_LOOK,
        )
    style.restyle(figure)
    return figure, figure.axes


def set_title(ax: Axes, title: str) -> None:
    ax.title.set_text(title)
    _fit_across(ax.title, style.TITLE, ax)


def _fit_across(text: Text, points: float, ax: Any) -> None:
    """Keep a text in its panel's strip, which a phone shows alone: off centre if need be."""
    left, right = ax.strip
    half = _fit(text, points, right - left) / 2 + 0.05
    box = ax.get_position(original=True)
    start, width = np.array([box.x0, box.width]) * ax.figure.get_figwidth()
    text.set_x((min(max(start + width / 2, left + half), right - half) - start) / width)


def _fit(text: Text, points: float, room: float) -> float:
    """Set a text in smaller type if it needs more room than this. Gives its width."""
    wanted = lettering.width(text.get_text()) * points / 72
    text.set_fontsize(points if wanted <= room - 0.1 else points * (room - 0.1) / wanted)
    return min(wanted, room - 0.1)


def _sizes(panels: Sequence[Panel], whole: float) -> tuple[list[float], float]:
    """Each panel's width, and their common height. Charts share what the drawings leave."""
    room = whole - sum(panel.margin[0] + GAP for panel in panels)
    charts = sum(panel.aspect is None for panel in panels)
    drawn = sum(panel.aspect or 0 for panel in panels)
    height = min(3.2 if charts or whole < WIDTH else 4, room / (drawn + 0.8 * charts))
    chart_width = min((room - drawn * height) / max(charts, 1), 7)
    return [panel.aspect * height if panel.aspect else chart_width for panel in panels], height


def _fewest_rows(widths: Sequence[float], room: float) -> int:
    """How many rows a legend needs. Matplotlib fills it column by column, the longer ones first."""
    for rows in range(1, len(widths)):
        columns = np.array_split(widths, ceil(len(widths) / rows))
        if sum(column.max() for column in columns) <= room:
            return rows
    return len(widths)


def _handle(key: Key) -> Any:
    if key.shape == "tile":
        return key
    if key.shape == "area":
        return Patch(facecolor=key.colour, edgecolor=MUTED, linewidth=0.5)
    if key.shape in ("-", "--"):
        return style.line([], [], key.colour, 3, dashed=key.shape == "--")
    size = 16 if key.shape == "*" else 11
    return style.line([], [], key.colour, 0, marker=key.shape, ms=size, mec=INK, mew=1)


class _TileHandler(HandlerBase):
    def create_artists(self, legend: Any, key: Any, *place: Any) -> list[Artist]:
        _, _, width, height, size, transform = place
        box = Bbox.from_bounds(width / 2 - size * 0.65, height / 2 - size * 0.65, *[size * 1.3] * 2)
        image = BboxImage(TransformedBbox(box, transform), **style.IMAGE)
        image.set_data(np.asarray(tile(key.colour, 32)))
        return [image]
