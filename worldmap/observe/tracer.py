"""Run a function line by line, and stop it if it does not end."""

import dis
import gc
import inspect
import os
import sys
import sysconfig
from collections.abc import Callable
from functools import lru_cache, partial
from math import inf
from pathlib import Path
from threading import get_ident
from time import monotonic, thread_time
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .. import validate
from ..locale import tr

Function = Callable[..., Any]
Listener = Callable[[FrameType, str], None]

# The lines of code in these folders are not reported, unless the function itself comes from there.
LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    f"{Path(__file__).parents[1]}{os.sep}",
    "<frozen",
)
LIBRARY_CALL = "library call"
WAITING = 3  # a function that sleeps, or shares the processor, gets this many times its seconds
GRACE = 0.1  # seconds for a library to return, so that it is seldom stopped halfway


class Limit(NamedTuple):
    """How long a function may run: lines of its own code, and seconds of the processor."""

    lines: float = 5_000_000
    seconds: float = 5


USUAL, UNLIMITED = Limit(), Limit(inf, inf)


class Endless(BaseException):
    """A function ran past its limit. Not an Exception, so `except Exception` lets it through."""


def follow(
    function: Function,
    arguments: tuple[Any, ...],
    listener: Listener | None = None,
    limit: Limit = USUAL,
) -> Any:
    """Call the function, and tell the listener of each "call", "line" and "return" in it.

    Of a library's function, the listener hears only a "library call". It may stop the run by
    raising `Endless`. What a generator yields comes back as a list.
    """
    if not callable(function):
        given = validate.brief(function)
        raise TypeError(f"give the function itself, without calling it, not {given}")
    run, before = _Run(home_of(function), listener, limit), sys.gettrace()
    gc.callbacks.append(run.on_collection)
    sys.settrace(run.on_call)
    try:
        result = function(*arguments)
        if inspect.isgenerator(result):
            result = list(result)
    finally:
        run.running = False
        sys.settrace(before)
        gc.callbacks.remove(run.on_collection)
    if run.stopped:  # the function caught it, and returned
        raise run.stopped
    return result


def home_of(function: Function) -> dict[str, Any] | None:
    """The globals of the module or notebook in which the function was written."""
    function = inspect.unwrap(function)
    while isinstance(function, partial):
        function = inspect.unwrap(function.func)
    return getattr(function, "__globals__", None)


@lru_cache(maxsize=1000)
def _jumps_on_the_spot(code: CodeType) -> set[int]:
    """Where the code jumps to the same jump, as `while True: pass` does. That is no new line."""
    jumps = (one for one in dis.get_instructions(code) if one.opname == "JUMP_BACKWARD")
    return {jump.offset for jump in jumps if jump.argval == jump.offset}


class _Run:
    """The tracers of one call. Once it is stopped, each further line of its own raises again."""

    def __init__(self, home: object, listener: Listener | None, limit: Limit) -> None:
        self.home, self.listener, self.limit = home, listener, limit
        self.running, self.lines = True, 0
        self.stopped: BaseException | None = None
        self.importing_since: tuple[float, float] | None = None
        self.thread, self.collecting = get_ident(), False
        self.began, self.began_working = monotonic(), thread_time()
        self.next_look = self.began + limit.seconds  # the slower clock is not read before then

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if self.importing_since or self.collecting or code is _Run.on_collection.__code__:
            return None
        if frame.f_globals is self.home or not code.co_filename.startswith(LIBRARIES):
            frame.f_trace = _Lasting(_Run.on_own, self)
            if _jumps_on_the_spot(code):
                frame.f_trace_opcodes = True
            self.on_own(frame, event, None)
            return frame.f_trace
        if code.co_name == "_find_and_load":
            self.importing_since = monotonic(), thread_time()
            return self.on_import
        if self.listener and not self.stopped:
            try:
                self.listener(frame, LIBRARY_CALL)
            except BaseException as error:
                self.stopped = error
                frame.f_trace = _Lasting(_Run.on_library, self)
                raise
        return self.on_library if self.limit.seconds < inf else None

    def on_own(self, frame: FrameType, event: str, _: object) -> None:
        if event == "opcode":
            if frame.f_lasti not in _jumps_on_the_spot(frame.f_code):
                return
            event = "line"
        if self.stopped:
            if event == "line" and self.running:
                raise self.stopped
            return
        try:
            if event == "line":
                self.lines += 1
                if self.lines > self.limit.lines:
                    n = self.limit.lines
                    raise Endless(tr("stopped after {n:,} steps; does a loop never end?", n=n))
                if monotonic() > self.next_look:
                    self.check_clock()
            if self.listener and self.running:
                self.listener(frame, event)
        except BaseException as error:  # an interrupt too must get past a bare `except:`
            self.stopped = error
            raise

    def on_library(self, frame: FrameType, event: str, _: object) -> None:
        if monotonic() > self.next_look + GRACE and event == "line" and self.running:
            try:
                self.check_clock()
            except Endless as error:
                self.stopped, self.next_look = self.stopped or error, monotonic()
                frame.f_trace = _Lasting(_Run.on_library, self)
                raise

    def on_import(self, frame: FrameType, event: str, _: object) -> None:
        """The time that a module takes to load is not the function's."""
        if event == "return" and self.importing_since:
            since, working_since = self.importing_since
            self.began += monotonic() - since
            self.began_working += thread_time() - working_since
            self.importing_since = None

    def on_collection(self, phase: str, _: object) -> None:
        """What the garbage collector calls is not the function's, and an error there is lost."""
        if get_ident() == self.thread:
            self.collecting = phase == "start"

    def check_clock(self) -> None:
        seconds, now = self.limit.seconds, monotonic()
        left = min(
            seconds - (thread_time() - self.began_working), WAITING * seconds - (now - self.began)
        )
        if left <= 0:
            raise Endless(tr("stopped after {n:g} seconds; does a loop never end?", n=seconds))
        self.next_look = now + left


class _Lasting(partial[None]):
    """A frame's tracer that switches tracing on again when Python drops it.

    Python drops a tracer that raises, and a bare `except:` would then spin on unobserved.
    """

    def __del__(self) -> None:
        [run] = self.args
        if run.running and sys.gettrace() is None:
            sys._getframe(1).f_trace = _Lasting(self.func, run)
            sys.settrace(run.on_call)
