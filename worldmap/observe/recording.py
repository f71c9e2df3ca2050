"""One run of a function: the statements that it went through, its variables, and what it read."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..locale import tr
from .answers import SEVERAL, settled
from .inputs import noting
from .source import name_of, statements
from .tracer import Endless, Function, Limit, follow
from .variables import CONTAINERS, Container, Timeline, fields_of, has_fields

WATCHING = Limit(lines=200_000)
MAX_CHANGES = 3_000_000  # items, over all containers and steps
INLINE = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<lambda>")  # part of their line


@dataclass(eq=False)
class Call:
    """One call of a function, with its own variables."""

    code: CodeType
    caller: "Call | None"
    depth: int
    line: int = 0  # of the statement that is running
    read_line: int = 0  # of the one that last read an input, until the loop round it turns
    variables: dict[str, Timeline] = field(default_factory=dict)

    def chain(self) -> list["Call"]:
        """The calls under way, from the outermost to this one."""
        calls = [self]
        while calls[-1].caller:
            calls.append(calls[-1].caller)
        return calls[::-1]


class Step(NamedTuple):
    """The moment before a statement runs. The last step is after the return, or the crash."""

    call: Call
    line: int


class Read(NamedTuple):
    """Something read from an input, by the statement of this step."""

    what: Any
    step: int


class Recording:
    """What `record` saw. If the function failed, `error` is what it raised at the last step."""

    def __init__(self, name: str, every_line: bool) -> None:
        self.name, self._every_line = name, every_line
        self.result: Any = None
        self.error: Any = None
        self.steps: list[Step] = []
        self.reads: dict[str, list[Read]] = {}  # by kind
        self.after_reads: list[int] = []  # the steps at which a loop round a read has turned
        self._call: Call | None = None
        self._looking, self._changes = False, 0
        self._ends: list[tuple[FrameType, Step]] = []
        self._containers: dict[int, Container] = {}
        self._latest: dict[tuple[CodeType, str], Timeline] = {}  # in whichever call of that code

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @cached_property
    def answer(self) -> Any:
        """The result as plain data."""
        return settled(self.result)

    @cached_property
    def timelines(self) -> list[Timeline]:
        """Every variable, in the order first seen. One container under two names counts once."""
        found: dict[int, Timeline] = {}
        for one in self._latest.values():
            held = one.values[-1]
            found.setdefault(id(held if isinstance(held, Container) else one), one)
        return list(found.values())

    def variables(self, step: int) -> dict[str, Any]:
        """The variables of the call that is running."""
        seen = self.steps[step].call.variables.values()
        return {one.name: one.at(step) for one in seen if one.steps[0] <= step}

    def value(self, name: str, step: int) -> Any:
        """What a variable of this name stood for, in any call; None if there was none."""
        values = (one.at(step) for one in self._latest.values() if one.name == name)
        return next((value for value in values if value is not None), None)

    def read_before(self, kind: str, step: int) -> list[Any]:
        return [read.what for read in self.reads.get(kind, []) if read.step < step]

    def builder_of(self, part: Any) -> Timeline | None:
        """The variable in which the answer, or this part of it, was collected."""

        def items(value: Any) -> Counter[str] | None:
            return Counter(map(repr, settled(value))) if isinstance(value, SEVERAL) else None

        for one in self.timelines if (wanted := items(part)) else ():
            if items(one.at(self.last)) == wanted != items(one.at(one.steps[0])):
                return one
        return None

    @cached_property
    def loops(self) -> set[tuple[int, CodeType, int, int]]:
        """Each jump back: the depth of its call, the code, the line that it led to, and from."""
        before: dict[Call, int] = {}
        jumps = set()
        for call, line in self.steps[:-1]:
            if line < before.get(call, 0):
                jumps.add((call.depth, call.code, line, before[call]))
            before[call] = line
        return jumps

    def _note(self, kind: str, what: Any) -> None:
        if self._call and not self._looking:
            self.reads.setdefault(kind, []).append(Read(what, self.last))
            self._call.read_line = self._call.line

    def _listen(self, frame: FrameType, event: str) -> None:
        code, call = frame.f_code, self._call
        if call and code.co_name in INLINE and call.code is not code:
            return
        if event == "call":
            self._call = Call(code, call, call.depth + 1 if call else 0)
        elif call and event == "line":
            statement = statements(code.co_filename, code).get(frame.f_lineno)
            line = statement.lineno if statement else frame.f_lineno
            if line != call.line:
                self._step(frame, call, line)
        elif call and event == "return":
            self._call = call.caller
            self._ends = [(frame, Step(call, call.line))]
            if call.caller and call.read_line:
                call.caller.read_line = call.caller.line

    def _step(self, frame: FrameType, call: Call, line: int) -> None:
        has_turned, call.line = line < call.read_line, line
        if has_turned:
            call.read_line = 0
            self.after_reads.append(len(self.steps))
        if self._every_line or has_turned or not self.reads:
            self._look(frame, call)
            self.steps.append(Step(call, line))
        if self._changes > MAX_CHANGES:
            raise Endless(tr("stopped, as there is too much to record; try a smaller input."))

    def _look(self, frame: FrameType, call: Call) -> None:
        """Note the variables, the globals that the code names, and the fields of its objects."""
        step, self._looking, names = len(self.steps), True, dict(frame.f_locals)
        for name in filter(frame.f_globals.__contains__, frame.f_code.co_names):
            value = frame.f_globals[name]
            if isinstance(value, CONTAINERS) or has_fields(value):
                names.setdefault(name, value)
        known = call.variables if self.steps and self.steps[-1].call is call else {}
        pending = list(names.items())
        for name, value in pending:
            if name in known and known[name].values[-1] is value:
                continue  # as on the line before
            if isinstance(value, CONTAINERS):
                if id(value) not in self._containers:
                    self._containers[id(value)] = Container(value)
                value = self._containers[id(value)]
                self._changes += value.update(step)
            elif has_fields(value):
                if name.count(".") < 2:
                    pending += [(f"{name}.{key}", one) for key, one in fields_of(value).items()]
                continue
            if name not in call.variables:
                call.variables[name] = Timeline(name)
                self._latest.setdefault((call.code, name), Timeline(name))
            call.variables[name].bind(step, value)
            self._latest[call.code, name].bind(step, value)
        self._looking = False

    def _finish(self) -> None:
        """Add the last step: the return, or the deepest call of the student's that failed."""
        frame, step = self._ends[0] if self._ends else (None, self.steps[-1])
        trace, calls = self.error and self.error.__traceback__, self.steps[-1].call.chain()
        while trace:
            for call in calls:
                if call.code is trace.tb_frame.f_code:
                    frame, step = trace.tb_frame, Step(call, trace.tb_lineno)
            trace = trace.tb_next
        if frame:
            self._look(frame, step.call)
        self.steps.append(step)
        self._call, self._ends = None, []


def record(
    function: Function, *arguments: Any, limit: Limit = WATCHING, every_line: bool = True
) -> Recording:
    """Run the function once, and keep its history. What it raises is kept too.

    Without `every_line`, a step is kept only when the loop round a read comes back to its top.

    >>> def double(numbers):
    ...     doubled = []
    ...     for number in numbers:
    ...         doubled.append(2 * number)
    ...     return doubled
    >>> run = record(double, (1, 5))
    >>> run.result, run.value("doubled", 3)
    ([2, 10], [2])
    """
    run = Recording(name_of(function), every_line)
    try:
        run.result = follow(function, noting(arguments, run._note), run._listen, limit)
    except (Exception, SystemExit, Endless) as error:
        if not run.steps:  # it never began: the call itself is wrong
            raise
        run.error = error
    if not run.steps:
        raise TypeError(f"{function!r} is not written in Python, so it has no lines to follow")
    run._finish()
    return run
