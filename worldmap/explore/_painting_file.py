"""A painting in a file: the map, with the markers and the settings as notes on its first line."""

import re
from typing import Any, NamedTuple

from ..files import FormatError
from ..formats.maps import read_map
from ..formats.saving import read_notes, write_with_notes
from ..grid import TERRAIN, Cell, Grid
from ..locale import tr, tr_noop
from ..observe.source import blamed

MAX_SIDE = 256
NO_NAME = tr_noop("Type the name of a file in the box first.")
EXISTS = tr_noop(
    "{name} exists and was left as it is. Type another name, or tick “replace the file”."
)
UNWRITABLE = tr_noop(
    "Cannot write {name}. Type a file's name, in a folder that exists and that you may write to."
)
MISSING = tr_noop("There is no file {name}. Check the name, or put the file beside this notebook.")
UNREADABLE = tr_noop("Cannot open {name}. Type the name of a file that you may read.")
NO_MAP = tr_noop("Cannot load {name}: {cause}. Choose a map that is saved as plain text or CSV.")
BAD_LINE = tr_noop(
    "Cannot load {name}, line {line}: {cause}. Correct the file and load it again. "
    "A cell is one of {symbols} or a cost above 0."
)
TOO_BIG = tr_noop("{name} has {rows} × {columns} cells. Load a map of up to {limit} cells a side.")


class Painting(NamedTuple):
    """All that undo, a rerun of the cell and a file bring back."""

    grid: Grid
    markers: dict[str, Cell]
    settings: dict[str, Any]
    looks: str = ""  # tells a wall from a mountain, which are equal as maps


def save(name: str, painting: Painting, replace: bool) -> None:
    notes = {marker: f"{row}:{column}" for marker, (row, column) in painting.markers.items()}
    notes |= {setting: str(value).lower() for setting, value in painting.settings.items()}
    try:
        write_with_notes(painting.grid, name, notes, replace)
    except (OSError, ValueError) as error:
        raise _refusal(EXISTS if isinstance(error, FileExistsError) else UNWRITABLE, name) from None


def load(name: str) -> Painting:
    """The painting, with its settings as they are written."""
    try:
        grid, notes = read_map(name), read_notes(name)
    except FormatError as error:
        cause = error.problem.split("; ")[0]  # the rest is about arguments, and a button has none
        facts = {"line": error.line, "cause": cause, "symbols": " ".join(TERRAIN)}
        raise _refusal(BAD_LINE if error.line else NO_MAP, name, **facts) from None
    except (OSError, ValueError) as error:
        template = MISSING if isinstance(error, FileNotFoundError) else UNREADABLE
        raise _refusal(template, name) from None
    rows, columns = grid.shape
    if max(rows, columns) > MAX_SIDE:
        raise _refusal(TOO_BIG, name, rows=rows, columns=columns, limit=MAX_SIDE)
    markers = {}
    for marker, text in notes.items():
        if cell := re.fullmatch(r"([0-9]{1,3}):([0-9]{1,3})", text):  # the map may have shrunk
            markers[marker] = min(int(cell[1]), rows - 1), min(int(cell[2]), columns - 1)
    return Painting(grid, markers, notes)


def _refusal(template: str, name: str, **facts: object) -> Exception:
    """An error that says what went wrong, and what to do about it with no code."""
    sentence = tr(template if name else NO_NAME, name=name, **facts)
    return blamed(ValueError(sentence), sentence)
