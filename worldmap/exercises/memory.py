"""What a function keeps from one call to the next, as a default argument `g={}` does."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any

from ..observe.source import unwrapped


class Memory:
    """The lists, dicts and sets that outlive a call, and what they held at the beginning."""

    def __init__(self, function: Any) -> None:
        self.kept: dict[str, tuple[Any, Any]] = {}
        functions = [one for one in [unwrapped(function)] if inspect.isfunction(one)]
        for one in functions:  # the function, and the helpers that it names
            codes = [one.__code__]
            for code in codes:
                codes += filter(inspect.iscode, code.co_consts)
            named = {name: one.__globals__.get(name) for code in codes for name in code.co_names}
            defaults = {name: p.default for name, p in inspect.signature(one).parameters.items()}
            enclosed = inspect.getclosurevars(one).nonlocals
            for name, value in {**named, **enclosed, **defaults}.items():
                is_helper = inspect.isfunction(value) and value.__globals__ is one.__globals__
                if is_helper and value not in functions:
                    functions.append(value)
                elif isinstance(value, (list, dict, set)):
                    with suppress(Exception):  # not everything can be copied
                        self.kept[name] = value, deepcopy(value)

    def to_blame(self, passes: Callable[[], bool]) -> list[str]:
        """The names of those that have changed, if the function `passes` once they are put back."""
        changed = {name: pair for name, pair in self.kept.items() if repr(pair[0]) != repr(pair[1])}
        present = [(value, value.copy()) for value, _ in changed.values()]
        try:
            for value, at_first in changed.values():
                _refill(value, at_first)
            return list(changed) if changed and passes() else []
        finally:
            for value, items in present:
                _refill(value, items)


def _refill(container: Any, items: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list) else container.update)(items)
