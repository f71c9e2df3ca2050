"""What a live export remembers of each notebook, so that the next one does only what has changed.

A notebook runs again if its code has changed, or a file that it read. Even then, a picture or an
explorer is drawn again only if its fingerprint has changed. The kernels import this module too.
"""

import hashlib
import pickle
import sys
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

RECORDING = "application/vnd.worldmap.recording+json"
FILES = "application/vnd.worldmap.files+json"
PACKAGE = Path(__file__).parents[1]
_KNOWN_CODE = {"worldmap", "matplotlib", "numpy", "PIL", *sys.stdlib_module_names}


def digest(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def data_of(kind: str, cells: Iterable[Any]) -> list[Any]:
    """The RECORDING or FILES data among these cells' outputs."""
    bundles = (output.get("data", {}) for cell in cells for output in cell.get("outputs", []))
    return [bundle[kind] for bundle in bundles if kind in bundle]


def files_read(cells: Iterable[Any]) -> dict[str, str | None]:
    """The digest of each file that these cells read, by its path from the notebook."""
    return {name: known for files in data_of(FILES, cells) for name, known in files.items()}


def fingerprint(things: Iterable[object]) -> str:
    """A hash of all that the things hold, or "" if that cannot be told."""
    hashed = hashlib.sha256()
    for thing in things:
        try:
            _Describer(file := BytesIO()).dump(thing)
        except Exception:  # any object may refuse to be pickled, in its own way
            return ""
        hashed.update(file.getvalue())
    return hashed.hexdigest()


class _Describer(pickle.Pickler):
    """Also takes a picture's marks, which are closures. Nothing ever loads what it writes."""

    def persistent_id(self, thing: Any) -> bytes | None:
        """Arrays and outlines count by their points: Matplotlib shares them, and marks them."""
        if type(thing).__module__ == "matplotlib.path":
            return pickle.dumps(thing.vertices) + pickle.dumps(thing.codes)
        return pickle.dumps(thing) if isinstance(thing, np.ndarray) else None

    def reducer_override(self, thing: Any) -> Any:
        module = getattr(thing, "__module__", None) or "builtins"
        if module.partition(".")[0] not in _KNOWN_CODE:
            raise pickle.PicklingError("a user's code may have changed under the same name")
        if not isinstance(thing, FunctionType) or "<" not in thing.__qualname__:
            return NotImplemented
        place = module, thing.__code__.co_firstlineno, thing.__code__.co_linetable
        held = [cell.cell_contents for cell in thing.__closure__ or ()]
        return list, ([place, held, thing.__defaults__, thing.__kwdefaults__],)
