"""Seeded sweeps: one measurement over every combination of parameters and seeds."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future, as_completed
from contextlib import suppress
from functools import partial
from itertools import islice, product
from math import prod
from pickle import PicklingError
from typing import Any

import numpy as np

from . import validate
from .files import StrPath, as_path
from .formats.checkpoint import Checkpoint
from .formats.sweeps import Record, cell, same_columns

MAX_RUNS = 1_000_000
PROGRESS_DELAY = 3.0  # seconds before a bar appears unasked

Measure = Callable[..., Mapping[str, Any]]
Call = Callable[[], tuple[object]]


def sweep(
    measure: Measure,
    parameters: Mapping[str, Iterable[Any]],
    seeds: Iterable[int],
    *,
    executor: Executor | None = None,
    save: StrPath | None = None,
    progress: bool | None = None,
    overwrite: bool = False,
    resume: bool = False,
) -> list[Record]:
    """A row for each call of `measure(seed=seed, **params)`; the seed changes fastest.

    If the run stops early, the finished rows are saved, and the exception has them as `.rows`.
    With `resume=True`, only the rows that the saved table lacks are run.

    >>> sweep(lambda seed, side: {"cells": side * side}, {"side": [2, 3]}, [0])
    [{'side': 2, 'seed': 0, 'cells': 4}, {'side': 3, 'seed': 0, 'cells': 9}]
    """
    grid, seeds = _checked(measure, parameters, seeds, executor)
    progress = None if progress is None else validate.flag("progress", progress)
    overwrite = validate.flag("overwrite", overwrite)
    if validate.flag("resume", resume) and save is None:
        raise ValueError("resume=True needs save=, the name of the table to go on with")
    path = None if save is None else as_path(save, "save").absolute()
    runs = [dict(zip([*grid, "seed"], run, strict=True)) for run in product(*grid.values(), seeds)]
    finished: dict[int, Record] = {}
    checkpoint = None if path is None else Checkpoint(path, grid, seeds, overwrite)
    if checkpoint and resume:
        finished = checkpoint.resume(runs)
    elif checkpoint:
        checkpoint.start()

    def keep(index: int, result: Call) -> None:
        try:
            finished[index] = _row(runs[index], result()[0], saving=checkpoint is not None)
        except Exception as error:
            error.add_note(f"The sweep was measuring {runs[index]}.")
            raise
        if checkpoint:
            checkpoint.add(finished[index])

    calls = {at: partial(_boxed, measure, run) for at, run in enumerate(runs) if at not in finished}
    try:
        try:
            _run(calls, keep, executor, progress)
        finally:
            rows = _tidy(finished)
            if checkpoint:
                checkpoint.finish(rows, complete=len(rows) == len(runs))
    except BaseException as error:
        vars(error)["rows"] = _tidy(finished)
        if isinstance(error, (BrokenExecutor, PicklingError)) and not finished:
            error.add_note(
                "The workers may be unable to import `measure`. If it is a lambda, or defined in "
                "a notebook, move it to a .py file and import it from there."
            )
        if checkpoint and finished:
            error.add_note("To go on from the saved rows, call `sweep` again with resume=True.")
        error.add_note(
            f"{len(finished)} of {len(runs)} rows were finished. They are in this exception's "
            "`.rows`; in a notebook, `sys.last_value.rows`."
        )
        raise
    return rows


def _boxed(measure: Measure, run: Record) -> tuple[object]:
    """The measurements in a tuple: ipyparallel would sort the keys of a bare dict."""
    return (measure(**run),)


def _run(
    calls: Mapping[int, Call],
    keep: Callable[[int, Call], None],
    executor: Executor | None,
    progress: bool | None,
) -> None:
    """Make every call, here or on the executor, and hand each outcome to `keep`."""
    from tqdm import tqdm  # only now, so that importing the package stays light

    waiting: dict[Future[tuple[object]], int] = {}
    delay = 0 if progress else PROGRESS_DELAY
    with tqdm(total=len(calls), unit="run", delay=delay, disable=progress is False) as bar:
        try:
            for index, call in calls.items():
                if executor is None:
                    keep(index, call)
                    bar.update()
                else:
                    waiting[executor.submit(call)] = index
            for future in as_completed(waiting):
                keep(waiting[future], future.result)
                del waiting[future]
                bar.update()
        finally:
            for future in waiting:
                if not future.done():
                    future.cancel()
            for future, index in waiting.items():
                if future.done() and not future.cancelled() and future.exception() is None:
                    with suppress(TypeError, ValueError, OSError):  # report the first error only
                        keep(index, future.result)


def _row(run: Record, measured: object, saving: bool) -> Record:
    if not isinstance(measured, Mapping) or not all(isinstance(name, str) for name in measured):
        raise TypeError(
            f"measure must return a dict such as {{'cost': 46}}, not {validate.brief(measured)}"
        )
    for name, value in measured.items():
        if name in run:
            raise ValueError(f"the measurement {name!r} has the name of an input; rename it")
        if saving:
            cell(name, "a measurement's name")
            cell(_plain(value), f"the measurement {name!r}")
    return run | {name: _plain(value) for name, value in measured.items()}


def _tidy(finished: dict[int, Record]) -> list[Record]:
    """The rows in their fixed order, all with the same columns: None where one is missing."""
    return same_columns([finished[index] for index in sorted(finished)])


def _plain(value: Any) -> Any:
    if type(value) in (tuple, list):
        return type(value)(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


def _checked(
    measure: object, parameters: object, seeds: object, executor: object
) -> tuple[dict[str, list[Any]], list[int]]:
    if not callable(measure):
        raise TypeError(f"measure must be a function, not {validate.brief(measure)}")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {validate.brief(executor)}")
    if not isinstance(parameters, Mapping) or not all(isinstance(n, str) for n in parameters):
        raise TypeError(
            "parameters must be a dict such as {'weight': [1, 2]}, "
            f"not {validate.brief(parameters)}"
        )
    if "seed" in parameters:
        raise ValueError("'seed' cannot be a parameter; give the seeds as the third argument")
    grid = {name: _values(f"the parameter {name!r}", each) for name, each in parameters.items()}
    whole = [validate.integer("a seed", s, 0, validate.MAX_SEED) for s in _values("seeds", seeds)]
    validate.integer("the number of runs", prod(map(len, [*grid.values(), whole])), 1, MAX_RUNS)
    return grid, whole


def _values(name: str, values: object) -> list[Any]:
    if not isinstance(values, Iterable) or isinstance(values, (str, bytes, set, frozenset)):
        raise TypeError(f"{name} must be a list or a range, not {validate.brief(values)}")
    listed = [_plain(value) for value in islice(values, MAX_RUNS + 1)]
    if not 1 <= len(listed) <= MAX_RUNS:
        raise ValueError(f"{name} must have 1 to {MAX_RUNS:,} values, not {validate.brief(values)}")
    return listed
