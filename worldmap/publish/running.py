"""Running notebooks for a live export: a kernel each, several at a time, under a progress bar."""

import json
import logging
import os
import sys
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from importlib.metadata import version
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
from .course import code_cells, without_outputs
from .memory import PACKAGE, digest, files_read, fingerprint
from .selection import Selection

SET_UP = "__import__('worldmap.publish.recording', fromlist=['start']).start({!r})"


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

    def __init__(self, path: Path, notebook: NotebookNode) -> None:
        self.path, self.notebook, self.done = path, notebook, 0
        self._started = self._stopped = False
        # With no folders to look in, "python3" is this Python, which is known to have the course.
        self._kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))

    def execute(self, program: str, reuse: bool) -> None:
        memory = user_cache_path("worldmap") / f"{fingerprint([str(self.path.resolve())])}.json"
        cells, known = code_cells(self.notebook), []
        with suppress(OSError, ValueError):
            saved = json.loads(memory.read_bytes()) if reuse else {}
            known = from_dict(saved.get(program, []))
        files = files_read(known).items()
        has_new_data = any(digest(self.path.parent / name) != before for name, before in files)
        if has_new_data or [cell.source for cell in cells] != [cell.source for cell in known]:
            known = self._run(SET_UP.format(str(memory) if known else None))
            with suppress(OSError):  # then the next export takes longer
                memory.parent.mkdir(parents=True, exist_ok=True)
                write_whole(memory, json.dumps({program: known}).encode(), overwrite=True)
        for cell, executed in zip(cells, known, strict=True):
            cell.outputs = executed.outputs
        self.done = len(self.notebook.cells)

    def _run(self, set_up: str) -> list[NotebookNode]:
        """Give executed copies of the code cells."""
        copy = without_outputs(self.notebook)
        copy.cells.insert(0, new_code_cell(set_up))  # so a cell's index is its number
        client = NotebookClient(
            copy,
            km=self._kernel,
            allow_errors=True,  # the hook below also sees the errors that arise in showing a result
            log=logging.Logger(__name__, logging.CRITICAL),  # a failure is raised, and told once
            coalesce_streams=True,
            startup_timeout=600,
            on_cell_start=self._before_cell,
            on_cell_executed=lambda cell, **_: refuse_traceback(self.path, self.done + 1, cell),
        )
        try:
            client.execute(cwd=str(self.path.parent), cleanup_kc=True, stderr=DEVNULL)
        except DeadKernelError:
            raise FormatError(self.path, f"Python died in cell {self.done + 1}") from None
        return code_cells(copy)[1:]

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


def _program() -> str:
    """A hash of what draws the pictures, apart from the notebook."""
    own = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("package.po")])
    libraries = map(version, ["matplotlib", "numpy", "pillow"])
    return fingerprint([sys.version, *libraries, *map(digest, own)])


def run_all(selection: Selection, reuse: bool) -> None:
    """With `reuse`, what an earlier run gave is used again where it still holds."""
    runs, program = [Run(*each) for each in selection.notebooks.items()], _program()

    def execute(run: Run) -> None:
        with selection.or_skip(run.path):
            run.execute(program, reuse)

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
