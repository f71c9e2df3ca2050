"""The canvas of the sandbox and of a game's board: a scene goes out, the moves come back."""

from base64 import b64encode
from collections.abc import Callable
from importlib.resources import files
from typing import Any
from uuid import uuid4

import anywidget
import numpy as np
import traitlets
from numpy.typing import NDArray

from ..draw import palette
from ..draw.cells import TERRAIN_NAMES
from ..draw.maps import COMPONENT_TINTS
from ..draw.picture import encode
from ..draw.tiles import greys, tile
from ..grid import TERRAIN, UNNAMED, Grid
from ..locale import tr
from .explorer import Live

Event = dict[str, Any]


class Canvas(anywidget.AnyWidget):
    """Runs canvas.js and then `script`, which draws the scene and may use the `words`."""

    scene = traitlets.Dict().tag(sync=True)
    look = traitlets.Dict().tag(sync=True)

    def __init__(
        self, owner: Live, script: str, answer: Callable[[list[Event]], None], **words: Any
    ) -> None:
        self._esm, self._css = _source("canvas.js") + _source(script), _source("canvas.css")
        names = ("ANSWER", "WORK", "FAULT", "INK", "PAPER")
        look = {name.lower(): getattr(palette, name) for name in names}
        tiles = {symbol: b64encode(encode(tile(symbol, 32), "png")).decode() for symbol in TERRAIN}
        look |= {"groups": COMPONENT_TINTS, "tiles": tiles, "words": _words() | words}
        comm = uuid4().hex  # the browser asks the kernel for it, to know that someone listens
        super().__init__(model_id=comm, look=look | {"comm": comm})
        self.on_msg(lambda _, sent, __: owner.attempt(lambda: self._answer(answer, sent["events"])))
        owner.add_class("worldmap-sandbox")

    def show(self, **changes: Any) -> None:
        """Change these parts of the scene."""
        self.scene = {**self.scene, **changes, "version": self.scene.get("version", 0) + 1}

    def _answer(self, answer: Callable[[list[Event]], None], events: list[Event]) -> None:
        before = self.scene
        try:
            answer(events)
        finally:  # the browser holds back its next events until it is answered
            if self.scene is before:
                self.show()


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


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
        "orphan": tr("No kernel is behind this map. Run its cell, after the cells above it."),
    }


def terrain_text(grid: Grid) -> str:
    """A symbol for each cell. A cost that is no terrain's gets a digit: 0 is black, 9 white."""
    symbols = grid.symbols.astype("S1")
    if (unnamed := grid.symbols == UNNAMED).any():
        symbols[unnamed] = (greys(grid)[unnamed] // 26).astype("S1")
    return symbols.tobytes().decode()


def packed(shown: NDArray[np.bool_], digits: NDArray[np.int32] | int = 0) -> str:
    """A layer as one character to a cell: a digit where it is shown, and a space elsewhere."""
    return np.where(shown, ord("0") + digits, ord(" ")).astype(np.uint8).tobytes().decode()
