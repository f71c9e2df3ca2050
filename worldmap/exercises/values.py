"""Answers compared with one another, and written as code that can be pasted."""

from collections.abc import Mapping, Set
from contextlib import suppress
from math import isclose
from numbers import Real
from typing import Any

import numpy as np

from .. import validate
from ..graph import Graph
from ..grid import Cell, Grid
from ..locale import number

LONGEST = 600  # characters of a value in a verdict


def same(answer: Any, right: Any) -> bool:
    """Equal, give or take rounding. A list equals a tuple, and order does not matter in a set.

    >>> same([(0.1 + 0.2, 1)], [[0.3, 1]]), same([2, 1], {1, 2}), same([2, 1], [1, 2])
    (True, True, False)
    """
    if isinstance(right, Real):
        if not isinstance(answer, Real):
            return False
        if isinstance(right, int) and isinstance(answer, int):
            return answer == right
        return isclose(answer, right, rel_tol=1e-9, abs_tol=1e-12)
    if isinstance(right, Mapping):
        keys_agree = isinstance(answer, Mapping) and answer.keys() == right.keys()
        return keys_agree and all(same(answer[key], right[key]) for key in right)
    if isinstance(right, (Set, list, tuple)):
        if not isinstance(answer, (Set, list, tuple)) or len(answer) != len(right):
            return False
        if isinstance(right, Set):
            return {tuple(item) if isinstance(item, list) else item for item in answer} == right
        return not isinstance(answer, Set) and all(map(same, answer, right))
    return bool(answer == right)


def listed(answer: Any) -> list[Any]:
    """The items of an answer that should have several."""
    if not isinstance(answer, (list, tuple, Set)):
        raise TypeError("several items were expected")
    return list(answer)


def cells_of(answer: Any) -> list[Cell]:
    return [validate.pair("a cell", cell) for cell in listed(answer)]


def digits_to_differ(value: float, other: float) -> str:
    """The value, with enough digits to differ from the other.

    >>> digits_to_differ(2**0.5, 1.41421), digits_to_differ(2**0.5, 2)
    ('1.414214', '1.41421')
    """
    digits = next((n for n in range(6, 17) if f"{value:.{n}g}" != f"{other:.{n}g}"), 6)
    return number(value, f".{digits}g")


def written(value: Any) -> str:
    """A value as code, in full.

    >>> written([(1,), Grid.from_text(".f"), Grid.from_costs([[0.25]])])
    "[(1,), Grid.from_text('.f'), Grid.from_costs([[0.25]])]"
    """
    if isinstance(value, Graph):
        costs = f", costs={list(value.costs)}" if set(value.costs) - {1} else ""
        return f"Graph({value.vertex_count}, {list(value.edges)}{costs})"
    if isinstance(value, Grid):
        with suppress(ValueError):
            return f"Grid.from_text({value.to_text().strip()!r})"
        if (value.opaque == value.passable).any():  # some cell is water
            return f"Grid.from_costs({value.costs.tolist()}, opaque={value.opaque.tolist()})"
        return f"Grid.from_costs({value.costs.tolist()})"
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})"
    if type(value) is list:
        return f"[{', '.join(map(written, value))}]"
    if type(value) is tuple:
        inside = ", ".join(map(written, value))
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    return repr(value.item() if isinstance(value, np.generic) else value)


def shortened(value: Any, length: int = LONGEST) -> str:
    """A value as code, cut short if it is long."""
    try:
        text = written(value)
    except (RecursionError, ValueError):  # a list that holds itself, or a huge number
        return "..."
    return text if len(text) <= length else f"{text[:length]} ..."
