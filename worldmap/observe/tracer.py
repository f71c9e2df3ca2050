"""Run a function line by line. Stop it if it does not end, or if the user interrupts it."""

import dis
import gc
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import inf
from time import monotonic, thread_time
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .. import validate
from ..locale import tr, tr_noop
from .answers import Endless as Endless
from .answers import settled
from .source import blamed, home_of, is_own, place_of

Function = Callable[..., Any]
Listener = Callable[[FrameType, str], None]

LIBRARY_CALL = "library call"
EXITS = "Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__"  # exit(), quit()
EMPTY_QUEUE = tr_noop(
    "stopped, because get() waits for ever on an empty queue. "
    "A Queue is true even when it is empty, so test `not queue.empty()`."
)
WAITING = 3  # a function that sleeps, or shares the processor, gets this many times its seconds
GRACE = 0.1  # seconds for a library to return, so that it is seldom stopped halfway


class Limit(NamedTuple):
    """How long a function may run: lines of its own code, and seconds of the processor."""

    lines: float = 5_000_000
    seconds: float = 5


USUAL, UNLIMITED = Limit(), Limit(inf, inf)


class Refused(Endless):
    """A function made a call that it must not make, whatever its input."""


def follow(
    function: Function,
    arguments: tuple[Any, ...],
    listener: Listener | None = None,
    limit: Limit = USUAL,
) -> Any:
    """Call the function, and tell the listener of each "call", "line" and "return" in it.

    Of a library's function, the listener hears only a "library call". It may stop the run by
    raising `Endless`. An iterator comes back as a list. Whatever is raised has a `.sentence`.
    """
    if not callable(function):
        given = validate.brief(function)
        raise TypeError(f"give the function itself, without calling it, not {given}")
    run, tracer = _Run(home_of(function), listener, limit), sys.gettrace()
    on_main_thread = threading.current_thread() is threading.main_thread()
    handler = signal.signal(signal.SIGINT, run.on_interrupt) if on_main_thread else None
    gc.callbacks.append(run.on_collection)
    try:
        try:
            sys.settrace(run.on_call)
            result = function(*arguments)
            if isinstance(result, Iterator):
                result = settled(result)
        finally:
            run.running = False
            sys.settrace(tracer)
            gc.callbacks.remove(run.on_collection)
            if handler is not None:
                signal.signal(signal.SIGINT, handler)
            if run.stopped:  # whether the function caught it, or raised something else
                raise run.stopped
    except BaseException as error:
        blamed(error, _explained(error, place_of(error, function)))
        raise
    return result


def _explained(error: BaseException, place: str) -> str:
    if isinstance(error, KeyboardInterrupt):
        return tr("Interrupted in {place}.", place=place)
    if isinstance(error, Endless):
        return tr("In {place}, the run was {stopped}", place=place, stopped=error)
    text = " ".join(str(error).split()).rstrip(".")
    what = f"{type(error).__name__}: {text}" if text else type(error).__name__
    return tr("In {place}, the code raises {error}.", place=place, error=what)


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
        self.thread, self.threads = threading.get_ident(), threading.active_count()
        self.collecting = False
        self.began, self.began_working = monotonic(), thread_time()
        self.next_look = self.began + limit.seconds  # the slower clock is not read before then

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if self.importing_since or self.collecting or code.co_filename == __file__:
            return None
        if is_own(frame, self.home):
            frame.f_trace = _Lasting(_Run.on_own, self)
            if _jumps_on_the_spot(code):
                frame.f_trace_opcodes = True
            self.on_own(frame, event, None)
            return frame.f_trace
        if code.co_name == "_find_and_load":
            self.importing_since = monotonic(), thread_time()
            return self.on_import
        try:
            if code.co_name in ("__call__", "wait", "set_trace"):
                self.check_call(frame)
            if self.listener and not self.stopped:
                self.listener(frame, LIBRARY_CALL)
        except BaseException as error:
            self.stopped = self.stopped or error
            frame.f_trace = _Lasting(_Run.on_library, self)
            raise
        return self.on_library if self.limit.seconds < inf else None

    def check_call(self, frame: Any) -> None:
        """Refuse a call that would end the kernel, or never return."""
        name, caller = frame.f_code.co_qualname, frame.f_back
        if name in EXITS:
            raise Refused(tr("stopped, because exit() would end Python; use `return`."))
        if name == "set_trace":  # breakpoint(): the time at a debugger is not the function's
            self.next_look = inf
        waits = name == "Condition.wait" and caller.f_code.co_qualname == "Queue.get"
        alone = threading.active_count() <= self.threads
        for_ever = waits and alone and frame.f_locals["timeout"] is None
        if for_ever and is_own(caller.f_back, self.home):
            raise Endless(tr(EMPTY_QUEUE))

    def on_interrupt(self, _: int, frame: FrameType | None) -> None:
        """Raise now, and again on each line of a function that catches it."""
        self.stopped = KeyboardInterrupt()
        while frame and frame.f_code is not follow.__code__ and self.running:
            if not isinstance(frame.f_trace, _Lasting):
                frame.f_trace = _Lasting(_Run.on_library, self)
            frame = frame.f_back
        if self.running:
            raise self.stopped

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
            self.stopped = self.stopped or error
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
        if threading.get_ident() == self.thread:
            self.collecting = phase == "start"

    def check_clock(self) -> None:
        seconds, now = self.limit.seconds, monotonic()
        worked, passed = thread_time() - self.began_working, now - self.began
        left = min(seconds - worked, WAITING * seconds - passed)
        monitoring: Any = getattr(sys, "monitoring", None)  # Python 3.12 and later
        if monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID):
            left = inf  # it may have stood at a breakpoint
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
