"""Many pictures in little room: each is cut into square tiles, and equal tiles are kept once."""

from math import ceil
from typing import Any

import numpy as np
from PIL import Image

from ..draw.layout import GAP, lay_out
from ..draw.picture import SCREEN_DPI, Blitter, Picture, encode

TILE = 32  # pixels
ACROSS = 48  # a sheet of tiles is at most this many wide and high, so that a phone can open it


class SpriteSheets:
    """Pictures exactly as a notebook's explorer draws them."""

    def __init__(self) -> None:
        self.layouts: list[dict[str, Any]] = []
        self._layout_numbers: dict[object, int] = {}
        self._tile_numbers: dict[bytes, int] = {}
        self._blitter = Blitter()

    def add(self, picture: Picture) -> dict[str, Any]:
        """Give the picture as the number of its layout, and its tiles' numbers in reading order."""
        image = self._blitter.render(picture)
        shape = image.size, *((panel.aspect, panel.margin, panel.keys) for panel in picture.panels)
        if shape not in self._layout_numbers:
            self._layout_numbers[shape] = len(self.layouts)
            self.layouts.append(layout_of(picture))
        columns, rows = ceil(image.width / TILE), ceil(image.height / TILE)
        padded = np.asarray(image.crop((0, 0, columns * TILE, rows * TILE)))
        tiles = padded.reshape(rows, TILE, columns, -1).swapaxes(1, 2).reshape(rows * columns, -1)
        known = self._tile_numbers
        numbers = [known.setdefault(tile.tobytes(), len(known)) for tile in tiles]
        return {"layout": self._layout_numbers[shape], "tiles": numbers}

    def sheets(self) -> list[bytes]:
        """Every tile, in order of number, on lossless WebP images."""
        tiles, sheets = list(self._tile_numbers), []
        for first in range(0, len(tiles), ACROSS**2):
            some = tiles[first : first + ACROSS**2]
            sheet = Image.new("RGB", (ACROSS * TILE, ceil(len(some) / ACROSS) * TILE))
            for number, tile in enumerate(some):
                row, column = divmod(number, ACROSS)
                sheet.paste(Image.frombytes("RGB", (TILE, TILE), tile), (column * TILE, row * TILE))
            sheets.append(encode(sheet, "webp", lossless=True))
        return sheets


def layout_of(picture: Picture) -> dict[str, Any]:
    """The picture's size, and where its panels and legend entries are, for a phone to stack them.

    A place is [left, top, width, height], in pixels.
    """
    figure, axes = lay_out(picture.panels, SCREEN_DPI)
    width, height = figure.canvas.get_width_height()

    def place(left: float, bottom: float, right: float, top: float) -> list[int]:
        left, right = max(left, 0), min(right, width)
        return [round(n) for n in (left, height - top, right - left, top - bottom)]

    keys, floor, wall = [], 0.0, float(width)
    for legend in figure.legends:
        figure.draw_artist(legend)  # which puts its entries in their places
        box = legend.get_window_extent()
        if box.y1 < axes[0].bbox.y0:
            floor = box.y1
        else:
            wall = box.x0
        for text in legend.get_texts():
            words, em = text.get_window_extent(), float(text.get_fontsize()) * SCREEN_DPI / 72
            left = words.x0 - (legend.handlelength + legend.handletextpad) * em - 4
            middle = (words.y0 + words.y1) / 2
            keys.append(place(left, middle - 0.75 * em, words.x1 + 10, middle + 0.75 * em))
    panels = []
    for ax, panel in zip(axes, picture.panels, strict=True):
        box = ax.get_position(original=True).transformed(figure.transFigure)
        title = ax.title.get_window_extent()
        left = min(box.x0 - panel.margin[0] * SCREEN_DPI, title.x0)
        right = max(box.x1 + GAP * SCREEN_DPI, title.x1)
        panels.append(place(left, floor, min(right, wall), height))
    return {"width": width, "height": height, "panels": panels, "keys": keys}
