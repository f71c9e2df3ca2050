"""Many pictures in little room: each is cut into square tiles, and equal tiles are kept once."""

import gzip
import json
from base64 import b64encode
from functools import lru_cache
from math import ceil
from typing import Any

import numpy as np
from PIL import Image

from ..draw.layout import GAP, lay_out
from ..draw.picture import SCREEN_DPI, Blitter, Picture, encode
from .memory import fingerprint

TILE = 32  # pixels
ACROSS = 48  # a sheet of tiles is at most this many wide and high, so that a phone can open it
Data = dict[str, Any]


class SpriteSheets:
    """Pictures exactly as a notebook's explorer draws them."""

    def __init__(self) -> None:
        # Drawing a backdrop takes longest, and a seed's slider comes back to each again and again.
        self._blitter_for = lru_cache(maxsize=8)(lambda backdrops: Blitter())
        self._layouts: dict[object, Data] = {}
        self._tiles: dict[bytes, int] = {}

    def add(self, picture: Picture) -> Data:
        """Give the picture's words, its layout's number and its tiles' numbers in reading order."""
        self.blitter = self._blitter_for(fingerprint(panel.backdrop for panel in picture.panels))
        image = self.blitter.render(picture)
        shape = image.size, *((panel.aspect, panel.margin, panel.keys) for panel in picture.panels)
        if shape not in self._layouts:
            self._layouts[shape] = layout_of(picture)
        columns, rows = ceil(image.width / TILE), ceil(image.height / TILE)
        padded = np.asarray(image.crop((0, 0, columns * TILE, rows * TILE)))
        tiles = padded.reshape(rows, TILE, columns, -1).swapaxes(1, 2).reshape(rows * columns, -1)
        numbers = [self._tiles.setdefault(tile.tobytes(), len(self._tiles)) for tile in tiles]
        return {"layout": list(self._layouts).index(shape), "tiles": numbers, **words_of(picture)}

    def packed(self, **film: Any) -> Data:
        """The film as gzipped JSON, and every tile in order on lossless WebP images; in Base64."""
        tiles, sheets, layouts = list(self._tiles), [], list(self._layouts.values())
        for first in range(0, len(tiles), ACROSS**2):
            some = tiles[first : first + ACROSS**2]
            sheet = Image.new("RGB", (ACROSS * TILE, ceil(len(some) / ACROSS) * TILE))
            for number, tile in enumerate(some):
                row, column = divmod(number, ACROSS)
                sheet.paste(Image.frombytes("RGB", (TILE, TILE), tile), (column * TILE, row * TILE))
            sheets.append(b64encode(encode(sheet, "webp", lossless=True)).decode())
        text = json.dumps({"tile": TILE, "across": ACROSS, "layouts": layouts, **film})
        size = {side: max(layout[side] for layout in layouts) for side in ("width", "height")}
        zipped = b64encode(gzip.compress(text.encode(), mtime=0)).decode()
        return {"film": zipped, "sheets": sheets, **size}


def words_of(picture: Picture) -> Data:
    titles = [panel.title for panel in picture.panels]
    return {"sentence": picture.caption, "alt": picture.saying("").alt, "titles": titles}


def layout_of(picture: Picture) -> Data:
    """The picture's size, and where its panels and its legend's signs are, for a phone to stack.

    A place is [left, top, width, height], in pixels. It holds no title or label: those become text.
    """
    figure, axes = lay_out(picture.panels, SCREEN_DPI)
    width, height = figure.canvas.get_width_height()

    def place(left: float, bottom: float, right: float, top: float) -> list[int]:
        return [round(n) for n in (left, height - top, min(right, width) - left, top - bottom)]

    panels, keys = [], []
    for ax, panel in zip(axes, picture.panels, strict=True):
        box = ax.get_position(original=True).transformed(figure.transFigure)
        left, below = (SCREEN_DPI * inches for inches in panel.margin)
        panels.append(place(box.x0 - left, box.y0 - below, box.x1 + GAP * SCREEN_DPI, box.y1 + 3))
    for legend in figure.legends:
        figure.draw_artist(legend)  # which puts its entries in their places
        for text in legend.get_texts():
            box, em = text.get_window_extent(), float(text.get_fontsize()) * SCREEN_DPI / 72
            left = box.x0 - (legend.handlelength + legend.handletextpad) * em - 4
            middle = (box.y0 + box.y1) / 2
            sign = place(left, middle - 0.75 * em, box.x0 - 2, middle + 0.75 * em)
            keys.append([sign, text.get_text()])
    return {"width": width, "height": height, "panels": panels, "keys": keys}
