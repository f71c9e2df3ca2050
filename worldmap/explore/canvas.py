"""The canvas that the mouse draws on: a scene goes to the browser, pointer events come back."""

from base64 import b64encode
from importlib.resources import files

import anywidget
import numpy as np
import traitlets
from numpy.typing import NDArray

from ..draw import palette
from ..draw.maps import group_tints
from ..draw.picture import encode
from ..draw.tiles import tile
from ..grid import TERRAIN


class Canvas(anywidget.AnyWidget):
    _esm = files(__package__).joinpath("canvas.js").read_text(encoding="utf-8")
    scene = traitlets.Dict().tag(sync=True)
    look = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        names = ("ANSWER", "WORK", "FAULT", "MUTED", "INK", "PAPER")
        colours = {name.lower(): getattr(palette, name) for name in names}
        tiles = {symbol: tile_address(symbol) for symbol in TERRAIN}
        super().__init__(look={**colours, "groups": group_tints(), "tiles": tiles})


def tile_address(symbol: str) -> str:
    """A terrain's tile as a data URL."""
    return "data:image/png;base64," + b64encode(encode(tile(symbol, 32), "png")).decode()


def packed(shown: NDArray[np.bool_], digits: NDArray[np.int32] | int = 0) -> str:
    """A layer as one character to a cell: a digit where it is shown, and a space elsewhere."""
    return np.where(shown, ord("0") + digits, ord(" ")).astype(np.uint8).tobytes().decode()
