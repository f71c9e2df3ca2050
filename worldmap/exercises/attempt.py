"""One call of a student's function under the observer: its answer, its work and its fault."""

import ast
import builtins
import sys
import traceback
from collections import Counter
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache, reduce, wraps
from inspect import isfunction
from io import StringIO
from math import inf
from time import monotonic
from types import CodeType, FrameType
from typing import Any

import numpy as np
import psutil

from ..grid import Cell
from ..lessons import bridges, fog, generation, pathfinding, pitfalls
from ..locale import tr
from ..observe.answers import settled
from ..observe.inputs import NEIGHBOURS, noting
from ..observe.source import home_of, is_library, is_own, statements, unwrapped
from ..observe.tracer import LIBRARY_CALL, Endless, Function, Limit, Refused, follow
from .exercise import Arguments, Exercise
from .values import same

FULL = Limit(lines=1_000_000, seconds=1.5)
MAX_MEGABYTES = 200  # that one call may add to the process
MAX_PRINTED = 1000  # characters that are kept
TAUGHT = generation, bridges, pathfinding, fog, pitfalls
UNFIT = TypeError, ValueError, LookupError, AttributeError, ArithmeticError  # from an odd answer

# What can be wrong. A failure shrinks only to a smaller failure of the same kind.
WRONG, WRONG_KIND, WASTEFUL = "wrong", "wrong kind", "wasteful"


@dataclass
class Attempt:
    arguments: Arguments
    answer: Any = None
    kind: str | type[BaseException] = ""  # "" if all is well; the class of what was raised
    fault: str = ""
    calls: Counter[str] = field(default_factory=Counter)  # made by its own code, by name
    expanded: list[Cell] = field(default_factory=list)  # the cells whose neighbours it asked for
    printed: str = ""

    @property
    def answered(self) -> bool:
        return isinstance(self.kind, str)


def attempt(
    exercise: Exercise,
    function: Function,
    arguments: Arguments,
    limit: Limit = FULL,
    steps: float = inf,
) -> Attempt:
    """Call the function on a copy of the arguments, and judge what comes back."""
    result, printed, real_input = Attempt(arguments), _Printed(), builtins.input
    listener = _Listener(exercise, function, result, steps)
    # One by one, so that maps and graphs note their reads and a list stays a plain list.
    inputs = tuple(noting([argument], listener.note)[0] for argument in deepcopy(arguments))

    @wraps(function, assigned=(), updated=())
    def answer(*inputs: Any) -> Any:
        return settled(exercise.ask(function, *inputs) if exercise.ask else function(*inputs))

    def no_input(*prompt: Any) -> Any:
        if not is_own(sys._getframe(1), listener.home):  # a debugger's prompt
            return real_input(*prompt)
        raise Refused(tr("stopped, because `check` cannot answer input(); use the arguments."))

    try:
        builtins.input = no_input
        with redirect_stdout(printed):
            result.answer = follow(answer, inputs, listener.hear, limit)
    except (Exception, SystemExit, Endless) as error:
        result.kind, result.fault = type(error), vars(error)["sentence"]
        traceback.clear_frames(error.__traceback__)  # frees what an endless loop has piled up
    finally:
        builtins.input = real_input
    if result.answered:
        result.kind, result.fault = _judged(exercise, result)
    result.printed = printed.getvalue()
    return result


class _Printed(StringIO):
    """Keeps only the beginning of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)


class _Listener:
    """Counts the work of one call, and stops it at a forbidden call or when it takes too much."""

    def __init__(self, exercise: Exercise, function: Function, seen: Attempt, most: float) -> None:
        self.exercise, self.seen, self.most = exercise, seen, most
        self.steps = 0  # the function's own lines, and the calls made inside libraries
        self.code: CodeType | None = getattr(unwrapped(function), "__code__", None)
        self.home, self.next_weighing = home_of(function), monotonic() + 0.005
        self.megabytes: float | None = None

    def note(self, kind: str, what: Any) -> None:
        if kind == NEIGHBOURS:
            self.seen.expanded.append(what)

    def hear(self, frame: FrameType, event: str) -> None:
        if event == "call" or event == LIBRARY_CALL:
            self.hear_call(frame)
        elif event != "line":
            return
        elif self.most < inf:  # NumPy goes through a whole array in one line
            for name, *fields in _operands(frame.f_code.co_filename, frame.f_code, frame.f_lineno):
                value = frame.f_locals.get(name, frame.f_globals.get(name))
                value = reduce(lambda whole, part: getattr(whole, part, None), fields, value)
                self.steps += value.size if isinstance(value, np.ndarray) else 0
        self.steps += 1
        if self.steps > self.most:
            too_many = tr("stopped, as it takes over {n:,} steps on this large input.", n=self.most)
            raise Endless(f"{too_many} {tr(self.exercise.too_slow)}")
        if monotonic() > self.next_weighing:
            self.weigh()

    def hear_call(self, frame: FrameType) -> None:
        code, caller = frame.f_code, frame.f_back
        name = code.co_qualname.partition(".")[0]  # a method goes by the name of its class
        if name in self.exercise.forbidden and self.is_ready_made(code):
            raise Refused(tr("stopped. It calls `{name}`, which is yours to write.", name=name))
        if caller and is_own(caller, self.home):
            self.seen.calls[code.co_name] += 1

    def is_ready_made(self, code: CodeType) -> bool:
        """Is it a library's, or the lesson's in another cell? A student may reuse a name."""
        if is_library(code.co_filename) and not code.co_filename.startswith("<"):
            return True
        if self.code and code.co_filename == self.code.co_filename:
            return False
        taught = [vars(module).get(code.co_name) for module in TAUGHT]
        return any(isfunction(f) and f.__code__.co_varnames == code.co_varnames for f in taught)

    def weigh(self) -> None:
        megabytes = psutil.Process().memory_info().rss / 1e6
        if self.megabytes is None:
            self.megabytes = megabytes
        if megabytes > self.megabytes + MAX_MEGABYTES:
            raise Endless(
                tr("stopped after taking {n} MB of memory; does a loop never end?", n=MAX_MEGABYTES)
            )
        self.next_weighing = monotonic() + 0.005


@lru_cache(maxsize=1000)
def _operands(file: str, code: CodeType, line: int) -> list[list[str]]:
    """The variables that this line compares whole, as `group` in `group == old`."""
    statement = statements(file, code).get(line)
    nodes = ast.walk(statement) if statement else ()
    tests = [node for node in nodes if isinstance(node, ast.Compare) and node.lineno == line]
    sides = [ast.unparse(side) for test in tests for side in (test.left, *test.comparators)]
    return [side.split(".") for side in sides if side.replace(".", "").isidentifier()]


def _judged(exercise: Exercise, result: Attempt) -> tuple[str, str]:
    """The kind of fault in an answer and a sentence about it, or two empty strings."""
    answer, arguments = result.answer, result.arguments
    # Outside the `try`: an error in the exercise's own right answer is not the student's.
    right = None if exercise.fault else right_answer(exercise, arguments)
    try:
        if exercise.fault:
            fault = exercise.fault(answer, *deepcopy(arguments))
        elif same(answer, right):
            fault = ""
        else:
            fault = tr(exercise.count) if exercise.count else tr("The answers differ.")
    except UNFIT as error:
        advice = tr(exercise.returns)
        if not advice:
            advice = f"({type(error).__name__}: {error})"
        elif isinstance(error, ValueError) and "unpack" not in str(error):
            advice += f"\n({error})"
        return WRONG_KIND, f"{tr('That is not the kind of answer asked for.')} {advice}"
    if fault:
        return WRONG, fault
    waste = exercise.waste(result, *arguments) if exercise.waste else ""
    return (WASTEFUL, waste) if waste else ("", "")


def right_answer(exercise: Exercise, arguments: Arguments) -> Any:
    assert exercise.right
    return settled(exercise.right(*deepcopy(arguments)))
