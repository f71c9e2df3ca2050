"""Keeps a running sweep's rows on disk, so that no way of stopping it loses them."""

import json
import platform
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..files import FormatError, check_writable, write_whole
from .sweeps import Record, SavedSweep, SweepFiles, cell, read_record, read_sweep, to_record


class Checkpoint(SweepFiles):
    """Each finished row is added to a progress file, which is removed once the table is whole."""

    def __init__(
        self, path: Path, grid: dict[str, list[Any]], seeds: list[int], overwrite: bool
    ) -> None:
        for name, values in grid.items():
            for value in [name, *values]:
                cell(value, f"a value of the parameter {name!r}")
        super().__init__(path)
        self._plan = SavedSweep([], grid, seeds, _versions(), False)
        self._may_write_over = overwrite
        self._replaces = path.exists()  # then the table stays until the new one is whole
        self._has_begun = False

    def start(self) -> None:
        """Refuse now what would stop the table from being saved."""
        is_saved = self.progress.exists() or (self.table.exists() and self.record.exists())
        if is_saved and not self._may_write_over:
            advice = "pass resume=True to go on with it, or overwrite=True to start again"
            raise FileExistsError(f"{self.table} is a saved sweep; choose another name, {advice}")
        self._check_files()
        if is_saved and not self.table.exists() and (killed := read_sweep(self.table)).rows:
            self.write(killed)  # its rows become a table, which stays until the new one is whole
            self._replaces = True

    def resume(self, runs: list[Record]) -> dict[int, Record]:
        """The saved rows, by the index of their run."""
        saved, is_unchanged = self._plan, True
        if self.progress.exists():
            saved, self._replaces = read_record(self.progress, "replaces")
            if self.table.exists() and not (self._replaces or self._may_write_over):
                _, is_unchanged = self.read()
        elif self.table.exists():
            saved, is_unchanged = self.read()
            self._replaces = saved.complete
        if not is_unchanged:
            problem = "the table was changed after it was saved, so it cannot be resumed"
            raise FormatError(self.table, f"{problem}; restore it, or move it to another name")
        self._may_write_over = self._may_write_over or self.table.exists()
        self._check_files()

        def key(row: Record) -> tuple[str, ...]:
            return tuple(cell(row[name]) for name in runs[0])

        is_same_kind = saved.parameters.keys() == self._plan.parameters.keys()
        if not is_same_kind or not set(map(key, saved.rows)) <= set(map(key, runs)):
            raise ValueError(
                f"{self.table} has rows that this sweep does not ask for, and they would be lost; "
                "give the same parameters and seeds, or more of them, or choose another name"
            )
        self._plan = self._plan._replace(rows=saved.rows)
        rows = {key(row): row for row in saved.rows}
        return {at: run | rows[key(run)] for at, run in enumerate(runs) if key(run) in rows}

    def add(self, row: Record) -> None:
        """Put a finished row on disk."""
        if not self._has_begun:
            first = json.dumps(to_record(self._plan) | {"replaces": self._replaces}).encode()
            write_whole(self.progress, first + b"\n" + b"".join(map(_line, self._plan.rows)), True)
            self._has_begun = True
        with open(self.progress, "ab") as file:
            file.write(_line(row))

    def finish(self, rows: list[Record], complete: bool) -> None:
        """Write the table, unless a part of it would take the place of another run's."""
        if rows and (complete or not self._replaces):
            self._check_files()
            self.write(self._plan._replace(rows=rows, complete=complete))
        if complete:
            self.progress.unlink(missing_ok=True)

    def _check_files(self) -> None:
        check_writable(self.table, self._may_write_over)
        check_writable(self.record, self._may_write_over)


def _line(row: Record) -> bytes:
    return json.dumps({name: cell(value) for name, value in row.items()}).encode() + b"\n"


def _versions() -> dict[str, str]:
    from importlib.metadata import PackageNotFoundError, version  # slow to import

    versions = {"python": platform.python_version()}
    for library in ("worldmap-course", "numpy", "numba"):
        with suppress(PackageNotFoundError):
            versions[library] = version(library)
    return versions
