"""The canvas to paint on: a scene goes to the browser, the moves come back."""

from base64 import b64encode
from collections.abc import Collection
from html import escape
from importlib.resources import files

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from numpy.typing import NDArray

from ..draw import palette
from ..draw.cells import TERRAIN_NAMES
from ..draw.maps import COMPONENT_TINTS
from ..draw.picture import encode
from ..draw.tiles import greys, tile
from ..grid import TERRAIN, UNNAMED, Grid
from ..locale import tr, tr_noop

KEYS = {  # for a marker or a layer: its sign, colour and name
    "start": ("●", palette.ANSWER, tr_noop("start")),
    "goal": ("★", palette.ANSWER, tr_noop("goal")),
    "observer": ("◆", palette.ANSWER, tr_noop("observer")),
    "expanded": ("■", palette.WORK, tr_noop("expanded")),
    "chokepoints": ("⬢", palette.FAULT, tr_noop("chokepoint")),
}


class Canvas(anywidget.AnyWidget):
    _esm = files(__package__).joinpath("canvas.js").read_text(encoding="utf-8")
    _css = files(__package__).joinpath("canvas.css").read_text(encoding="utf-8")
    scene = traitlets.Dict().tag(sync=True)
    look = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        names = ("ANSWER", "WORK", "FAULT", "INK", "PAPER")
        colours = {name.lower(): getattr(palette, name) for name in names}
        tiles = {symbol: tile_address(symbol) for symbol in TERRAIN}
        super().__init__(
            look={**colours, "groups": COMPONENT_TINTS, "tiles": tiles, "words": _words()}
        )


def key_to(names: Collection[str]) -> widgets.HTML:
    """What the signs of these markers and layers mean."""
    span = '<span class="worldmap-key"><b style="color:{}">{}</b> {}</span>'
    keys = [key for name, key in KEYS.items() if name in names]
    spans = [span.format(colour, sign, escape(tr(text))) for sign, colour, text in keys]
    return widgets.HTML(" ".join(spans))


def _words() -> dict[str, object]:
    """What the line under the map says. The browser fills in the fields that are left open."""
    terrain = {
        symbol: tr("{terrain}, cost {cost:g}", terrain=tr(TERRAIN_NAMES[symbol]), cost=kind.cost)
        if kind.cost < np.inf
        else tr("{terrain}, impassable", terrain=tr(TERRAIN_NAMES[symbol]))
        for symbol, kind in TERRAIN.items()
    }
    open_fields = {name: f"{{{name}}}" for name in ("row", "column", "terrain")}
    return {
        "cell": tr("Row {row}, column {column}: {terrain}.", **open_fields),
        "terrain": terrain,
        "unnamed": tr("a cost of its own, higher where darker"),
        "keys": {
            "brush": tr(
                "Arrows move the brush; Space or Shift+arrows paint; Enter takes a marker."
            ),
            "start": tr("Arrows move the start; Enter takes the next marker or the brush."),
            "goal": tr("Arrows move the goal; Enter takes the next marker or the brush."),
            "observer": tr("Arrows move the observer; Enter takes the brush."),
        },
    }


def terrain_text(grid: Grid) -> str:
    """A symbol for each cell. A cost that is no terrain's gets a digit: 0 is black, 9 white."""
    symbols = grid.symbols.astype("S1")
    if (unnamed := grid.symbols == UNNAMED).any():
        symbols[unnamed] = (greys(grid)[unnamed] // 26).astype("S1")
    return symbols.tobytes().decode()


def tile_address(symbol: str) -> str:
    """A terrain's tile as a data URL."""
    return "data:image/png;base64," + b64encode(encode(tile(symbol, 32), "png")).decode()


def packed(shown: NDArray[np.bool_], digits: NDArray[np.int32] | int = 0) -> str:
    """A layer as one character to a cell: a digit where it is shown, and a space elsewhere."""
    return np.where(shown, ord("0") + digits, ord(" ")).astype(np.uint8).tobytes().decode()
