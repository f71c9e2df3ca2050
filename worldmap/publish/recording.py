"""Runs inside a lesson's kernel: each picture and explorer is output as data for a web page.

An explorer is recorded at the moment that it is shown, so with the lesson's code as it is then.
"""

import gzip
import json
from base64 import b64encode
from itertools import product
from math import prod
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from ..draw.picture import Picture
from ..explore.explorer import Explorer, Live, options_of
from ..explore.stepper import Stepper
from ..locale import number
from .running import RECORDING
from .sprites import ACROSS, TILE, SpriteSheets, layout_of

MAX_FRAMES = 10_000
Data = dict[str, Any]


def start() -> None:
    """From now on, this kernel shows recordings in place of pictures and widgets."""
    shell: Any = get_ipython()
    for kind in (Picture, Live):
        shell.display_formatter.mimebundle_formatter.for_type(
            kind, lambda shown: {RECORDING: record(shown), "text/plain": ""}
        )


def record(shown: Picture | Live) -> Data:
    if isinstance(shown, Picture):
        return {"still": _still(shown)}
    if not isinstance(shown, Explorer):
        return {"still": _still(shown.still()), "needs_python": True}
    present = {name: control.value for name, control in shown.controls.items()}
    values = {name: _with(present[name], some) for name, some in shown.recorded.items()}
    values = {name: some for name, some in values.items() if len(some) > 1}
    if (count := prod(map(len, values.values()))) > MAX_FRAMES:
        raise ValueError(
            f"a page holds at most {MAX_FRAMES:,} pictures of one explorer, and this one has "
            f"{count:,}; use a smaller input, or fewer values in its `recorded`"
        )
    sprites = SpriteSheets()
    frames = [
        _frame(shown, present | dict(zip(values, setting, strict=True)), sprites)
        for setting in product(*values.values())
    ]
    packed = {"tile": TILE, "across": ACROSS, "layouts": sprites.layouts, "frames": frames}
    stepper = shown if isinstance(shown, Stepper) else None
    listings = [frame["listing"] for frame in frames if frame["listing"]]
    return {
        "still": _still(shown.view(stepper.poster) if stepper else shown.view(**present)),
        "listing": _listing(stepper, stepper.poster) if stepper else None,
        "most_lines": max((len(listing["lines"]) for listing in listings), default=0),
        "seconds": stepper.seconds if stepper else None,
        "controls": [_control(shown.controls[name], some) for name, some in values.items()],
        "width": max(layout["width"] for layout in sprites.layouts),
        "height": max(layout["height"] for layout in sprites.layouts),
        "longest": max((frame["sentence"] for frame in frames), key=len),
        "frames": b64encode(gzip.compress(json.dumps(packed).encode(), mtime=0)).decode(),
        "sheets": [b64encode(sheet).decode() for sheet in sprites.sheets()],
    }


def _with(present: Any, values: list[Any]) -> list[Any]:
    """A page opens on the picture that the notebook opens on, so its value is always recorded."""
    if present not in values:
        values = [*values, present]
    if all(isinstance(value, int | float) for value in values):
        return sorted(values)
    return values


def _frame(explorer: Explorer, values: Data, sprites: SpriteSheets) -> Data:
    try:
        picture = explorer.view(**values)
    except Exception as error:
        raise ValueError(f"at {values}, {type(error).__name__}: {error}") from error
    listing = _listing(explorer, values["step"]) if isinstance(explorer, Stepper) else None
    words = {"sentence": picture.caption, "alt": picture.saying("").alt, "listing": listing}
    return sprites.add(picture) | words


def _listing(stepper: Stepper, step: int) -> Data | None:
    listing = stepper.listing(step)
    return None if listing is None else dict(listing._asdict())


def _still(picture: Picture) -> Data:
    """The picture with its sentence as text, not as pixels."""
    data, metadata = picture.saying("").noting("")._repr_mimebundle_()
    about = {"sentence": picture.caption, "layout": layout_of(picture)}
    return {"png": data["image/png"], **metadata["image/png"], **about}


def _control(control: Any, values: list[Any]) -> Data:
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        kind, labels = "switch", []
    elif hasattr(control, "options"):
        kind = "choice"
        labels = [next(name for name, v in options_of(control) if v == one) for one in values]
    else:
        kind, labels = "slider", [_shown(value) for value in values]
    about = {"name": control.description, "start": values.index(control.value)}
    return {"kind": kind, "labels": labels, **about}


def _shown(value: Any) -> str:
    return number(value) if isinstance(value, float) else str(value)
