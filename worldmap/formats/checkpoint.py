"""Keeps a running sweep's rows on disk, so that no way of stopping it loses them."""

import platform
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..files import FormatError, check_writable
from . import sweeps
from .sweeps import PROGRESS, RECORD, Record, SavedSweep, beside, cell


class Checkpoint:
    """Each finished row is added to a progress file, which is removed once the table is whole."""

    def __init__(
        self, path: Path, grid: dict[str, list[Any]], seeds: list[int], overwrite: bool
    ) -> None:
        for name, values in grid.items():
            for value in [name, *values]:
                cell(value, f"a value of the parameter {name!r}")
        self._path, self._progress = path, beside(path, PROGRESS)
        self._plan = SavedSweep([], grid, seeds, _versions(), False)
        self._may_write_over = overwrite
        self._replaces = path.exists()  # then the table stays until the new one is whole
        self._has_begun = False

    def start(self) -> None:
        """Refuse now what would stop the table from being saved."""
        has_pair = self._path.exists() and beside(self._path, RECORD).exists()
        if not self._may_write_over and (has_pair or self._progress.exists()):
            advice = "pass resume=True to go on with it, or overwrite=True to start again"
            raise FileExistsError(f"{self._path} is a saved sweep; choose another name, {advice}")
        self._check_files()
        if self._progress.exists() and not self._path.exists():
            killed = sweeps.read_sweep(self._path)
            if killed.rows:  # they become a table, which stays until the new one is whole
                sweeps.write_pair(self._path, killed)
                self._replaces = True

    def resume(self, runs: list[Record]) -> dict[int, Record]:
        """The saved rows, by the index of their run."""
        saved, is_unchanged = self._plan, True
        if self._progress.exists():
            saved, self._replaces = sweeps.read_progress(self._path)
            if self._path.exists() and not (self._replaces or self._may_write_over):
                _, is_unchanged = sweeps.read_pair(self._path)
        elif self._path.exists():
            saved, is_unchanged = sweeps.read_pair(self._path)
            self._replaces = saved.complete
        if not is_unchanged:
            problem = "the table was changed after it was saved, so it cannot be resumed"
            raise FormatError(self._path, f"{problem}; restore it, or move it to another name")
        self._may_write_over = self._may_write_over or self._path.exists()
        self._check_files()

        def key(row: Record) -> tuple[str, ...]:
            return tuple(cell(row[name]) for name in runs[0])

        is_same_kind = saved.parameters.keys() == self._plan.parameters.keys()
        if not is_same_kind or not set(map(key, saved.rows)) <= set(map(key, runs)):
            raise ValueError(
                f"{self._path} has rows that this sweep does not ask for, and they would be lost; "
                "give the same parameters and seeds, or more of them, or choose another name"
            )
        self._plan = self._plan._replace(rows=saved.rows)
        rows = {key(row): row for row in saved.rows}
        return {at: run | rows[key(run)] for at, run in enumerate(runs) if key(run) in rows}

    def add(self, row: Record) -> None:
        """Put a finished row on disk."""
        if not self._has_begun:
            sweeps.start_progress(self._path, self._plan, self._replaces)
            self._has_begun = True
        with open(self._progress, "ab") as file:
            file.write(sweeps.progress_line(row))

    def finish(self, rows: list[Record], complete: bool) -> None:
        """Write the table, unless a part of it would take the place of another run's."""
        if rows and (complete or not self._replaces):
            self._check_files()
            sweeps.write_pair(self._path, self._plan._replace(rows=rows, complete=complete))
        if complete:
            self._progress.unlink(missing_ok=True)

    def _check_files(self) -> None:
        check_writable(self._path, self._may_write_over)
        check_writable(beside(self._path, RECORD), self._may_write_over)


def _versions() -> dict[str, str]:
    from importlib.metadata import PackageNotFoundError, version  # slow to import

    versions = {"python": platform.python_version()}
    for library in ("worldmap-course", "numpy", "numba"):
        with suppress(PackageNotFoundError):
            versions[library] = version(library)
    return versions
