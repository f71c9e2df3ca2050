"""Interleaved rounds, medians of CPU time, and Markdown tables."""

import argparse
import gc
import os
import platform
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any


def race(runners: Mapping[str, Callable[[], Any]], rounds: int) -> dict[str, float]:
    """Each runner's median seconds. They take turns, and each round another one goes first."""
    names = list(runners)
    times: dict[str, list[float]] = {name: [] for name in names}
    gc.collect()
    gc.freeze()  # or the collector would charge one runner for walking another's graph
    for round_ in range(rounds):
        first = round_ % len(names)
        for name in names[first:] + names[:first]:
            gc.collect()  # nobody pays for another's garbage; the collector stays on
            began = process_time()
            runners[name]()
            times[name].append(process_time() - began)
    gc.unfreeze()
    return {name: median(seconds) for name, seconds in times.items()}


def rounds_asked(description: str | None) -> int:
    """The number of rounds on the command line."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--rounds", type=int, default=9, help="timed runs of each (default: 9)")
    rounds: int = parser.parse_args().rounds
    if rounds < 1:
        parser.error(f"--rounds must be 1 or more, not {rounds}")
    return rounds


def verdict(target: str, met: bool) -> str:
    """A table's last column."""
    return f"{target}: {'met' if met else '**missed**'}"


def agree(what: str, same: object) -> None:
    """Stop the benchmark unless the answers are the same: a wrong answer has no speed."""
    if not same:
        raise SystemExit(f"the answers differ: {what}")


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def duration(seconds: float) -> str:
    """A time in the unit that suits it."""
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds * 1e6)} µs"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, each row printed as soon as it is measured."""
    print("| " + " | ".join(header) + " |")
    print("|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def print_machine(packages: Iterable[str]) -> None:
    """The hardware and versions that the figures belong to."""
    processor, info = platform.processor() or platform.machine(), Path("/proc/cpuinfo")
    if info.exists():
        names = (line for line in info.read_text().splitlines() if line.startswith("model name"))
        processor = next(names, processor).split(": ")[-1]
    versions = ", ".join(map(_version, packages))
    print(f"{processor}, {os.cpu_count()} cores, {platform.system()}.")
    print(f"Python {platform.python_version()}, {versions}.\n")


def _version(package: str) -> str:
    try:
        return f"{package} {version(package)}"
    except PackageNotFoundError:
        return f"no {package}"
