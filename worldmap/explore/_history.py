"""What was done in a widget, kept for when its cell is run again."""

from collections import deque
from typing import Any, Generic, TypeVar

from IPython.core.getipython import get_ipython

State = TypeVar("State")
DEPTH = 200


class History(Generic[State]):
    """The state that a widget opened with, and those that followed. The last is the present."""

    def __init__(self, opening: State) -> None:
        self.opening, self.states = opening, deque([opening], maxlen=DEPTH)


_kept: dict[tuple[str, int, type], list[History[Any]]] = {}  # the one shown last comes last
_made: dict[tuple[str, str, type], int] = {}  # how many each run of a cell has asked for


def resumed(opening: State) -> History[State]:
    """The history of the widget that this cell showed when it last opened in this way.

    If there is none, a new one begins, with the work in the cell's last widget as its past.
    """
    history, request = History(opening), getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return history  # not in a notebook
    run = cell, request["header"]["msg_id"], type(opening)
    _made[run] = _made.get(run, 0) + 1
    kept = _kept.setdefault((cell, _made[run], type(opening)), [])
    kept[:] = [one for one in kept if list(one.states) != [one.opening]]  # has anything to lose
    if same := [one for one in kept if one.opening == opening]:
        history.states = same[0].states.copy()
        kept.remove(same[0])
    elif kept:
        history.states = deque([*kept[-1].states, opening], maxlen=DEPTH)
    kept.append(history)
    return history
