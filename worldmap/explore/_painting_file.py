"""A painting in a file: the map, with the markers and the settings as notes on its first line."""

import re
from collections.abc import Mapping
from typing import Any

from ..files import FormatError
from ..formats.maps import read_map
from ..formats.saving import read_notes, write_with_notes
from ..grid import TERRAIN, Cell, Grid
from ..locale import tr

MAX_SIDE = 256


class Refusal(Exception):
    """Its text says what went wrong, and what to do about it with no code."""


def save(
    name: str, grid: Grid, markers: Mapping[str, Cell], settings: Mapping[str, Any], replace: bool
) -> None:
    """Write the painting, or raise a `Refusal`."""
    notes = {marker: f"{row}:{column}" for marker, (row, column) in markers.items()}
    notes |= {setting: str(value).lower() for setting, value in settings.items()}
    try:
        write_with_notes(grid, _typed(name), notes, replace)
    except FileExistsError:
        raise Refusal(
            tr(
                "{name} exists and was left as it is. Type another name, "
                "or tick “replace the file”.",
                name=name,
            )
        ) from None
    except (OSError, ValueError):
        raise Refusal(
            tr(
                "Cannot write {name}. Type a file's name, in a folder that exists "
                "and that you may write to.",
                name=name,
            )
        ) from None


def load(name: str) -> tuple[Grid, dict[str, Cell], dict[str, str]]:
    """The map, its markers, and all its notes as text; or a `Refusal`."""
    try:
        grid, notes = read_map(_typed(name)), read_notes(_typed(name))
    except FormatError as error:
        raise Refusal(_explained(name, error)) from None
    except FileNotFoundError:
        raise Refusal(
            tr(
                "There is no file {name}. Check the name, or put the file beside this notebook.",
                name=name,
            )
        ) from None
    except (OSError, ValueError):
        raise Refusal(
            tr("Cannot open {name}. Type the name of a file that you may read.", name=name)
        ) from None
    rows, columns = grid.shape
    if max(rows, columns) > MAX_SIDE:
        raise Refusal(
            tr(
                "{name} has {rows} × {columns} cells. Load a map of up to {limit} cells a side.",
                name=name,
                rows=rows,
                columns=columns,
                limit=MAX_SIDE,
            )
        )
    markers = {}
    for marker, text in notes.items():
        cell = re.fullmatch(r"([0-9]{1,3}):([0-9]{1,3})", text)
        if cell:  # the map may have been cut down since
            markers[marker] = min(int(cell[1]), rows - 1), min(int(cell[2]), columns - 1)
    return grid, markers, notes


def _typed(name: str) -> str:
    if not name.strip():
        raise Refusal(tr("Type the name of a file in the box first."))
    return name.strip()


def _explained(name: str, error: FormatError) -> str:
    """The cause alone: the reader's own advice is about arguments, and a button has none."""
    cause = error.problem.split("; ")[0]
    if error.line is None:
        return tr(
            "Cannot load {name}: {cause}. Choose a map that is saved as plain text or CSV.",
            name=name,
            cause=cause,
        )
    return tr(
        "Cannot load {name}, line {line}: {cause}. Correct the file and load it again. "
        "A cell is one of {symbols} or a cost above 0.",
        name=name,
        line=error.line,
        cause=cause,
        symbols=" ".join(TERRAIN),
    )
