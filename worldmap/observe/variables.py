"""The values of a variable over time, kept as changes only, and written for a reader."""

import reprlib
import sys
from bisect import bisect_right
from collections import deque
from functools import lru_cache
from itertools import islice
from queue import Queue
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..locale import tr
from .source import is_library

MAX_ITEMS = 2_000  # comparing a longer container after every line would take too long
CONTAINERS = (list, dict, set, deque, np.ndarray)
WIDTH = 42  # characters for a value that is written short
ABSENT = object()


class TooBig:
    """Stands for a container with more than MAX_ITEMS items."""


class Timeline:
    """What one name stood for, step by step: a plain value, or a `Container`."""

    def __init__(self, name: str) -> None:
        self.name, self.steps, self.values = name, list[int](), list[Any]()

    def bind(self, step: int, value: Any) -> None:
        if not self.values or self.values[-1] is not value:
            self.steps.append(step)
            self.values.append(value)

    def at(self, step: int) -> Any:
        """The value; None if there was none yet."""
        index = bisect_right(self.steps, step)
        value = self.values[index - 1] if index else None
        return value.at(step) if isinstance(value, Container) else value


class Container:
    """One list, dict or set, by whatever names it goes. Its items are keyed as in a dict."""

    def __init__(self, live: Any) -> None:
        self.live = live  # kept, so that no other object can get its id
        self.changes: list[tuple[int, dict[Any, Any], list[Any]]] = []  # step, new items, lost keys
        self._too_big_from: int | None = None
        self._copy: Any = None
        self._replayed: tuple[int, dict[Any, Any]] = 0, {}  # so many changes, and what they made

    def update(self, step: int) -> int:
        """Note what has changed since the last look, and say how many items that is."""
        if self._too_big_from is not None:
            return 0
        now = self.live
        if (now.size if isinstance(now, np.ndarray) else len(now)) > MAX_ITEMS:
            self._too_big_from = step
            return 0
        if isinstance(now, (np.ndarray, deque)):
            now = copied(now)
        if not _differ(now, self._copy):
            return 0
        old, self._copy = _items(self._copy), copied(now)
        new = _items(self._copy)
        replaced = [key for key, item in new.items() if old.get(key, ABSENT) is not item]
        changed = {key: new[key] for key in replaced if _differ(old.get(key, ABSENT), new[key])}
        lost = list(old.keys() - new.keys())
        if changed or lost:
            self.changes.append((step, changed, lost))
        return len(changed)

    def at(self, step: int) -> Any:
        """A new list, dict or set with the items that it had at this step."""
        if self._too_big_from is not None and step >= self._too_big_from:
            return TooBig()
        wanted = bisect_right(self.changes, step, key=lambda change: change[0])
        done, items = self._replayed if self._replayed[0] <= wanted else (0, {})
        items = dict(items)
        for _, changed, lost in self.changes[done:wanted]:
            items.update(changed)
            for key in lost:
                del items[key]
        self._replayed = wanted, items
        if isinstance(self.live, dict):
            return items
        return set(items) if isinstance(self.live, set) else list(items.values())


def keyed(value: Any) -> dict[Any, Any]:
    """The items of a dict by key, of a list by index, and of a list of rows by (row, column)."""
    if not isinstance(value, list):
        return value if isinstance(value, dict) else {}
    if all(isinstance(row, list) for row in value):
        return {(r, c): item for r, row in enumerate(value) for c, item in enumerate(row)}
    return dict(enumerate(value))


def has_fields(value: Any) -> bool:
    kind: Any = type(value)
    return _has_fields(kind)


@lru_cache(maxsize=256)
def _has_fields(kind: type) -> bool:
    """Is this a class of the student's own, whose attributes are variables like any others?"""
    if issubclass(kind, (Queue, SimpleNamespace)):
        return True
    if kind.__module__ in sys.stdlib_module_names or issubclass(kind, (*CONTAINERS, tuple)):
        return False
    return not is_library(getattr(sys.modules.get(kind.__module__), "__file__", None) or "")


def fields_of(thing: Any) -> dict[str, Any]:
    if isinstance(thing, Queue):
        return {"queue": thing.queue}
    names = getattr(thing, "__dict__", None) or getattr(thing, "__slots__", ())
    return {name: getattr(thing, name, None) for name in names}


def copied(value: Any, depth: int = 3) -> Any:
    """A copy that later changes cannot reach. An object of the student's becomes a tuple."""
    if not _can_change(value):
        return value
    if depth == 0:  # which also ends the descent into a list that holds itself
        return ...
    if isinstance(value, np.ndarray):
        return np.atleast_1d(value).tolist()
    if isinstance(value, set):
        return set(value)
    if not isinstance(value, CONTAINERS):
        fields = value if isinstance(value, tuple) else fields_of(value).values()
        return tuple(copied(field, depth - 1) for field in fields)
    inside = value.values() if isinstance(value, dict) else value
    one_of_each_kind = dict(zip(map(type, inside), inside, strict=True)).values()
    if any(map(_can_change, one_of_each_kind)):
        inside = [copied(item, depth - 1) for item in inside]
    return dict(zip(value, inside, strict=True)) if isinstance(value, dict) else list(inside)


def _can_change(value: Any) -> bool:
    if type(value) is tuple:
        return any(map(_can_change, value))
    return isinstance(value, CONTAINERS) or has_fields(value)


def _items(copy: Any) -> dict[Any, Any]:
    if isinstance(copy, dict):
        return copy
    return dict.fromkeys(copy) if isinstance(copy, set) else dict(enumerate(copy or []))


def _differ(old: Any, new: Any) -> bool:
    try:
        return bool(old != new)
    except ValueError:  # an array inside has no plain ==
        return True


def shown(value: Any, width: int = WIDTH) -> str:
    """A value in one line. Of a long dict, the newest entries; of a long list, the first."""
    if isinstance(value, TooBig):
        return tr("(too big to follow)")
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return f"{value:g}"
    if value is ... or hasattr(value, "__next__"):
        return "…"
    if not isinstance(value, (list, tuple, set, dict)) or not value:
        return str(value) if hasattr(value, "denominator") else reprlib.repr(value)
    if isinstance(value, dict):
        newest = islice(reversed(value.items()), width)
        parts, form = [f"{shown(key)}: {shown(item)}" for key, item in newest], "{{{}}}"
    elif isinstance(value, set):
        parts, form = sorted(map(shown, value), key=lambda text: (len(text), text)), "{{{}}}"
    else:
        parts = [shown(item, width) for item in islice(value, width)]
        form = "[{}]" if isinstance(value, list) else "({})" if len(value) > 1 else "({},)"
    del parts[width:]
    while len(parts) > (4 if isinstance(value, tuple) else 1) and len(", ".join(parts)) > width:
        parts.pop()
    if len(parts) < len(value):
        parts.append(tr("…{n} more", n=len(value) - len(parts)))
    return form.format(", ".join(parts[::-1] if isinstance(value, dict) else parts))
