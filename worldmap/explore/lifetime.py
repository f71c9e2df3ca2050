"""Closing the widgets that no cell shows any more. Left alone, ipywidgets keeps them for ever."""

import gc
from collections.abc import Iterable
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

_cells_showing: dict[Widget, set[str]] = {}


def showing(widget: Widget) -> None:
    """Note that the running cell shows this widget, and open it again if it was closed."""
    for part in _parts([widget]):
        part.open()
    shell: Any = get_ipython()
    cell = getattr(shell, "parent_header", {}).get("metadata", {}).get("cellId")
    if cell is None:
        return  # not in a notebook, so nothing is ever run again
    if _forget not in shell.events.callbacks["pre_run_cell"]:
        shell.events.register("pre_run_cell", _forget)
        shell.events.register("post_run_cell", _close_unused)
    _cells_showing.setdefault(widget, set()).add(cell)


def _forget(run: Any) -> None:
    """A cell is about to run, which clears its output."""
    for cells in _cells_showing.values():
        cells.discard(run.cell_id)


def _close_unused(_: object) -> None:
    """Close what is no longer shown, but for the parts that a variable or another widget holds."""
    unused = _parts(widget for widget, cells in _cells_showing.items() if not cells)
    if not unused:
        return
    shell: Any = get_ipython()
    named = [value for name, value in shell.user_ns.items() if not name.startswith("_")]
    # Only the collector can list the other widgets: ipywidgets keeps its own list private.
    alive = (one for one in gc.get_objects() if issubclass(type(one), Widget))
    others = [widget for widget in alive if widget not in unused and widget.comm]
    needed = _parts([*named, *others])
    for widget in reversed(unused):
        if widget not in needed:
            widget.close()
            _cells_showing.pop(widget, None)


def _parts(roots: Iterable[object]) -> dict[Widget, None]:
    """These widgets and all that they are made of, as an ordered set: a part before its whole."""
    seen: set[Widget] = set()
    ordered: dict[Widget, None] = {}

    def visit(item: object) -> None:
        if not isinstance(item, Widget) or item in seen:
            return
        seen.add(item)
        for value in [*vars(item).values(), *(getattr(item, key) for key in item.keys)]:
            for held in value if isinstance(value, list | tuple) else [value]:
                visit(held)
        ordered[item] = None

    for root in roots:
        visit(root)
    return ordered
