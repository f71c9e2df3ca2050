"""Text as outlines, which draw faster than Matplotlib's text and depend on no setting."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib import get_data_path
from matplotlib.ft2font import FT2Font
from matplotlib.patches import BoxStyle
from matplotlib.path import Path

SANS, MONO = (f"{get_data_path()}/fonts/ttf/DejaVuSans{kind}.ttf" for kind in ("", "Mono"))
PITCH = 1.35  # from one line of text to the next


@cache
def _letter(letter: str, font: str) -> tuple[Any, Any, float]:
    """The letter's points and path codes in type of size 1, and how far it moves the pen."""
    face = FT2Font(font)
    face.set_size(1000, 72)
    advance = face.load_char(ord(letter)).linearHoriAdvance / 2**16
    points, codes = face.get_path()
    return points / 1000, codes, advance / 1000


def width(text: str) -> float:
    """How wide the text's longest line is, in type of size 1."""
    return max(sum(_letter(letter, SANS)[2] for letter in line) for line in text.split("\n"))


@lru_cache(maxsize=2048)
def outline(text: str, font: str = SANS, centred: bool = False) -> Path:
    """The text in type of size 1, with its first line's left end, or else its middle, at (0, 0)."""
    points, codes = [np.zeros((1, 2))], [np.array([Path.MOVETO])]
    for n, line in enumerate(text.split("\n")):
        x, y = (-width(line) / 2, PITCH * text.count("\n") / 2 - 0.36) if centred else (0, 0)
        for shape, steps, advance in (_letter(letter, font) for letter in line):
            points.append(shape + (x, y - n * PITCH))
            codes.append(steps)
            x += advance
    return Path(np.concatenate(points), np.concatenate(codes))


@lru_cache(maxsize=256)
def plate(text: str) -> Any:
    """The path of a box that fits round the centred text."""
    across, up = width(text), PITCH * text.count("\n") + 0.75
    return BoxStyle.Round(pad=0.2)(-across / 2, -up / 2, across, up, 1)
