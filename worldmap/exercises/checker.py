"""Try a student's function on seeded inputs, and shrink the first failure to a small one."""

import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from io import StringIO
from math import isclose
from numbers import Real
from types import FrameType
from typing import Any

import numpy as np
from IPython.display import display

from ..draw.picture import Picture
from ..graph import Graph
from ..grid import Grid

Arguments = tuple[Any, ...]
STEP_LIMIT = 2_000_000  # lines of the student's code in one call


@dataclass(frozen=True)
class Exercise:
    """All but `case` take the function's arguments; `show` and `fault` an answer before them."""

    case: Callable[[int], Arguments]  # from a seed
    show: Callable[..., Picture]
    right: Callable[..., Any] | None = None  # None where showing it would give the game away
    fault: Callable[..., str] | None = None  # "" for a good answer; by default, compare to `right`
    smaller: Callable[..., Iterable[Arguments]] = lambda *_: ()
    ask: Callable[..., Any] = lambda function, *arguments: function(*arguments)
    tries: int = 100
    may_be_none: bool = False
    count: str = ""  # for a formula: what to count in the one picture that is drawn


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is "passed", "failed" or "not attempted"; a failure has its input and a picture."""

    status: str
    text: str
    arguments: Arguments = ()
    picture: Picture | None = None

    def __repr__(self) -> str:
        return self.text

    def _ipython_display_(self) -> None:
        print(self.text)
        if self.picture:
            display(self.picture)


@dataclass(frozen=True)
class Attempt:
    arguments: Arguments
    answer: Any = None
    fault: str = ""
    error: BaseException | None = None
    printed: str = ""


class Endless(BaseException):
    """Not an Exception, so that a student's `except Exception` cannot swallow it."""


def judge(name: str, exercise: Exercise, function: Callable[..., Any]) -> Verdict:
    """Run every try, and report the smallest failure that the first one shrinks to."""
    for seed in range(exercise.tries):
        attempt = _attempt(exercise, function, exercise.case(seed))
        if isinstance(attempt.error, NotImplementedError):
            return Verdict("not attempted", f"{name}: not attempted")
        if attempt.fault:
            return _report(name, exercise, _shrunk(exercise, function, attempt))
    return Verdict("passed", f"{name}: correct on all {exercise.tries} inputs")


def _attempt(
    exercise: Exercise, function: Callable[..., Any], arguments: Arguments, limit: int = STEP_LIMIT
) -> Attempt:
    printed = StringIO()
    try:
        with redirect_stdout(printed):
            call = partial(exercise.ask, function, *deepcopy(arguments))
            answer = _within_limit(function, call, limit)
    except (Exception, SystemExit, Endless) as error:
        return Attempt(arguments, None, _explained(error, function), error, printed.getvalue())
    try:
        if exercise.fault:
            fault = exercise.fault(answer, *arguments)
        else:
            assert exercise.right
            agrees = same(answer, exercise.right(*arguments))
            fault = "" if agrees else exercise.count or "The answers differ."
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError) as error:
        fault = f"That is not the kind of answer asked for: {error}."
    if fault and answer is None and not exercise.may_be_none:
        fault += " It returned None: is a `return` missing?"
    return Attempt(arguments, answer, fault, None, printed.getvalue())


def _within_limit(function: Callable[..., Any], call: Callable[[], Any], limit: int) -> Any:
    """Count the lines run in the function's own module, and stop a loop that never ends."""
    home, steps, before = getattr(function, "__globals__", None), 0, sys.gettrace()

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps
        steps += 1
        if steps > limit:
            raise Endless(f"stopped after {limit:,} steps; does a loop never end?")
        return count

    sys.settrace(lambda frame, *_: count if frame.f_globals is home else None)
    try:
        return call()
    finally:
        sys.settrace(before)


def _explained(error: BaseException, function: Callable[..., Any]) -> str:
    """The exception in one line, and the last line of the student's own that led to it."""
    home = getattr(function, "__globals__", None)
    frames = list(traceback.walk_tb(error.__traceback__))
    own = traceback.StackSummary.extract([f for f in frames if f[0].f_globals is home][-1:])
    where = "".join(f"\n  in {f.name}, line {f.lineno}: {f.line}" for f in own)
    what = "It was" if isinstance(error, Endless) else f"It raised {type(error).__name__}:"
    return f"{what} {error}{where}"


def _shrunk(exercise: Exercise, function: Callable[..., Any], failure: Attempt) -> Attempt:
    """Take any smaller input that fails the same way, until none does."""
    limit = STEP_LIMIT // 100 if isinstance(failure.error, Endless) else STEP_LIMIT

    def alike(attempts: Iterable[Attempt]) -> Attempt | None:
        return next((a for a in attempts if a.fault and type(a.error) is type(failure.error)), None)

    least = failure
    while found := alike(
        _attempt(exercise, function, smaller, limit)
        for smaller in exercise.smaller(*least.arguments)
    ):
        least = found
    return alike([_attempt(exercise, function, least.arguments)]) or failure  # at the full limit


def _report(name: str, exercise: Exercise, failure: Attempt) -> Verdict:
    arguments, pictures = failure.arguments, []
    lines = [f"{name}: not yet. The smallest failing input found:"]
    lines += [f"  {name}({', '.join(map(written, arguments))})"]
    if not failure.error:
        lines += [f"  yours: {written(failure.answer)}"]
    if not failure.error and not exercise.count:
        with suppress(Exception):  # an answer of the wrong kind cannot be drawn
            pictures.append(_headed(exercise.show(failure.answer, *arguments), "yours"))
    if exercise.right:
        right = exercise.right(*arguments)
        lines += [f"  right: {written(right)}"]
        pictures.append(_headed(exercise.show(right, *arguments), "right"))
        if exercise.count and not failure.error:
            pictures = [_headed(pictures[0], f"yours: {written(failure.answer)[:12]}", "; ")]
    lines += [failure.fault]
    lines += [f"On this input it printed:\n{failure.printed[:1000].rstrip()}"] * bool(
        failure.printed
    )
    picture = Picture(tuple(p for one in pictures for p in one.panels)) if pictures else None
    return Verdict("failed", "\n".join(lines), arguments, picture)


def _headed(picture: Picture, whose: str, between: str = ": ") -> Picture:
    title = picture.panels[0].title
    return picture.titled(f"{whose}{between}{title}" if title else whose)


def same(answer: Any, right: float) -> bool:
    """Whether the answer is this number, give or take rounding."""
    return isinstance(answer, Real) and isclose(answer, right, rel_tol=1e-9, abs_tol=1e-12)


def written(value: Any) -> str:
    """A value as code that a student can paste."""
    if isinstance(value, Graph):
        return f"Graph({value.vertex_count}, {list(value.edges)})"[:600]
    if isinstance(value, Grid):
        with suppress(ValueError):
            return f"Grid.from_text({value.to_text().strip()!r})"[:600]
        return f"Grid.from_costs({value.costs.tolist()})"[:600]
    if type(value) in (list, tuple):
        inside = ", ".join(map(written, value[:40])) + ", ..." * (len(value) > 40)
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return repr(value.tolist() if isinstance(value, (np.ndarray, np.generic)) else value)[:600]
