"""Running notebooks for a live export: a kernel each, several at a time, under a progress bar.

Each cell's outputs are remembered under a hash of the code up to it, so a later export runs only
the notebooks whose code or data has changed, and draws only from the changed cell on.
"""

import hashlib
import json
import logging
import os
import sys
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from copy import deepcopy
from importlib.metadata import version
from itertools import accumulate
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell
from platformdirs import user_cache_path
from tqdm import tqdm

from ..files import FormatError, write_whole
from ..locale import tr
from .selection import Selection

RECORDING = "application/vnd.worldmap.recording+json"
FILES = "application/vnd.worldmap.files+json"
SET_UP = "__import__('worldmap.publish.recording', fromlist=['start']).start()"
PACKAGE = Path(__file__).parents[1]


def digest(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def files_read(outputs: Sequence[Any]) -> dict[str, str | None]:
    """The digest of each file that these outputs' cells read, by its path from the notebook."""
    return dict(item for out in outputs for item in out.get("data", {}).get(FILES, {}).items())


def refuse_traceback(path: Path, number: int, cell: NotebookNode) -> None:
    """Raise if this cell, counted from 1, has an error among its outputs."""
    for output in cell.get("outputs", []):
        if output.output_type == "error":
            error = strip_ansi(f"{output.ename}: {output.evalue}")[:300]
            first_line = cell.source.strip().partition("\n")[0]
            named = f"cell {number}, which begins `{first_line[:60]}`,"
            raise FormatError(path, f"{named} ends in a traceback ({error})")


class Run:
    """Gives a notebook fresh outputs, in a kernel of its own. The file is left as it is."""

    def __init__(self, path: Path, notebook: NotebookNode, reuse: bool) -> None:
        self.path, self.notebook, self.done = path, notebook, 0
        self._started = self._stopped = False
        # With no folders to look in, "python3" is this Python, which is known to have the course.
        self._kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        self._memory = user_cache_path("worldmap") / f"{_hashed(path.resolve())}.json"
        self._known: dict[str, Any] = {}
        with suppress(OSError, ValueError):
            known = from_dict(json.loads(self._memory.read_bytes())) if reuse else {}
            files = files_read([output for outputs in known.values() for output in outputs])
            if all(digest(path.parent / name) == before for name, before in files.items()):
                self._known = known

    def execute(self) -> None:
        code = {n: c for n, c in enumerate(self.notebook.cells, 1) if c.cell_type == "code"}
        sources = (cell.source for cell in code.values())
        _, *keys = accumulate(sources, _hashed, initial=_program())
        if not all(key in self._known for key in keys):
            copy = deepcopy(self.notebook)
            copy.cells.insert(0, new_code_cell(SET_UP))  # so a cell's index is its number
            for number, key in zip(code, keys, strict=True):
                copy.cells[number].outputs = []
                if any(RECORDING in out.get("data", {}) for out in self._known.get(key, [])):
                    copy.cells[number].source += "\nNone"  # it runs, but has nothing to draw
            self._run(copy)
            for number, key in zip(code, keys, strict=True):
                self._known.setdefault(key, copy.cells[number].outputs)
            with suppress(OSError):  # then the next export takes longer
                self._memory.parent.mkdir(parents=True, exist_ok=True)
                write_whole(
                    self._memory, json.dumps({k: self._known[k] for k in keys}).encode(), True
                )
        for cell, key in zip(code.values(), keys, strict=True):
            cell.outputs = self._known[key]
        self.done = len(self.notebook.cells)

    def _run(self, notebook: NotebookNode) -> None:
        client = NotebookClient(
            notebook,
            km=self._kernel,
            allow_errors=True,  # the hook below also sees the errors that arise in showing a result
            log=logging.Logger(__name__, logging.CRITICAL),  # a failure is raised, and told once
            coalesce_streams=True,
            startup_timeout=600,
            on_cell_start=self._before_cell,
            on_cell_executed=lambda cell, cell_index, **_: refuse_traceback(
                self.path, cell_index, cell
            ),
        )
        try:
            client.execute(cwd=str(self.path.parent), cleanup_kc=True, stderr=DEVNULL)
        except DeadKernelError:
            raise FormatError(self.path, f"Python died in cell {self.done + 1}") from None

    def _before_cell(self, cell_index: int, **_: object) -> None:
        self._started = True
        if self._stopped:
            raise InterruptedError
        self.done = max(cell_index - 1, 0)

    def stop(self) -> None:
        """End the run from another thread, also in the middle of a cell."""
        self._stopped = True
        provisioner: Any = self._kernel.provisioner
        if self._started:  # nbclient cannot tidy up after a kernel that dies while it starts
            with suppress(AttributeError):  # it has ended already
                provisioner.process.kill()


def _hashed(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _program() -> str:
    """A hash of what draws the pictures, apart from the notebook."""
    own = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("package.po")])
    return _hashed(sys.version, *map(version, ["matplotlib", "numpy", "pillow"]), *map(digest, own))


def run_all(runs: Sequence[Run], selection: Selection) -> None:
    def execute(run: Run) -> None:
        with selection.or_skip(run.path):
            run.execute()

    total = sum(len(run.notebook.cells) for run in runs)
    bar = tqdm(total=total, desc=tr("running the lessons"), unit="", smoothing=0)
    with bar, ThreadPoolExecutor(os.cpu_count()) as pool:
        waiting = {pool.submit(execute, run) for run in runs}
        try:
            while waiting:
                finished, waiting = wait(waiting, 1, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                bar.update(sum(run.done for run in runs) - bar.n)
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for run in runs:
                run.stop()
            raise
