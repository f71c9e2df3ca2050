"""Which code is the student's own, what its lines say, and which of them an error came from."""

import ast
import inspect
import linecache
import os
import sysconfig
import traceback
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TypeVar

from ..locale import tr

Error = TypeVar("Error", bound=BaseException)

LIBRARIES = sysconfig.get_path("stdlib"), f"{Path(__file__).parents[1]}{os.sep}"


def unwrapped(function: Any) -> Any:
    """The function inside any decorators and partials."""
    function = inspect.unwrap(function)
    return unwrapped(function.func) if isinstance(function, partial) else function


def name_of(function: Any) -> str:
    return str(getattr(unwrapped(function), "__name__", type(function).__name__))


def home_of(function: Any) -> dict[str, Any] | None:
    """The globals of the module or notebook in which the function was written."""
    return getattr(unwrapped(function), "__globals__", None)


@lru_cache(maxsize=1000)
def is_library(file: str) -> bool:
    """Is it installed, wherever that may be, or generated and so without any source?"""
    if file.startswith("<"):
        return file == "<string>" or not linecache.getlines(file)
    return file.startswith(LIBRARIES) or f"-packages{os.sep}" in file


def is_own(frame: FrameType, home: object) -> bool:
    code = frame.f_code
    if frame.f_globals is home:  # where `@dataclass` also puts the methods that it generates
        return not code.co_qualname.startswith("__create_fn__")
    return not is_library(code.co_filename)


@lru_cache(maxsize=64)
def statements(file: str, _: CodeType) -> dict[int, ast.stmt]:
    """For each line of the file as it is when this code runs, the innermost statement on it."""
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:  # one of IPython's % commands
        return {}
    found: dict[int, ast.stmt] = {}
    for node in ast.walk(tree):  # outer ones first
        if isinstance(node, ast.stmt):
            found |= dict.fromkeys(range(node.lineno, (node.end_lineno or 0) + 1), node)
    return found


@lru_cache(maxsize=256)
def lines_of(file: str, code: CodeType) -> list[str]:
    """The source of a function, from its first line."""
    lines = inspect.getblock(linecache.getlines(file)[code.co_firstlineno - 1 :])
    return [line.rstrip() for line in lines]


def place_of(error: BaseException, function: Any) -> str:
    """The last line of the student's own that led to the error."""
    home, name = home_of(function), name_of(function)
    own = [at for at in traceback.walk_tb(error.__traceback__) if is_own(at[0], home)]
    # A function that was refused as it began has run no line, so the call to it is the place.
    begun = [(frame, n) for frame, n in own if n != frame.f_code.co_firstlineno] or own
    if not begun:
        return name
    frame, line = begun[-1]
    inner = [at.f_code.co_name for at, _ in begun if not at.f_code.co_name.startswith("<")]
    if inner and inner[-1] != name:
        name = tr("{inner} (called by {name})", inner=inner[-1], name=name)
    place = tr("{name}, line {line}", name=name, line=line)
    code = linecache.getline(frame.f_code.co_filename, line).strip()
    return f"{place}, `{code}`" if code else place


def blamed(error: Error, sentence: str) -> Error:
    """Mark the error as the student's: a notebook shows this sentence, and none of our frames."""
    vars(error).update(sentence=sentence, _render_traceback_=partial(list, [sentence]))
    return error
