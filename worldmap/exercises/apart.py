"""Keep a student's helpers from replacing the lesson's functions of the same names."""

import ast
import linecache
from inspect import isfunction
from typing import Any

from IPython import get_ipython

from .attempt import TAUGHT

NAMES = {"line", *(name for module in TAUGHT for name in vars(module))}
_before: dict[str, Any] = {}  # the lesson's functions, as they were when this cell began


def _note_functions(*_: Any) -> None:
    space = get_ipython().user_ns
    _before.clear()
    _before.update({name: space[name] for name in NAMES if isfunction(space.get(name))})


def set_apart(function: Any) -> tuple[Any, list[str]]:
    """If the function's cell has replaced some of the lesson's, give it a namespace of its own.

    Gives the function to use from now on, and the names that are the lesson's again.
    """
    shell = get_ipython()
    if not (shell and isfunction(function) and function.__globals__ is shell.user_ns):
        return function, []
    space, name, file = shell.user_ns, function.__name__, function.__code__.co_filename
    replaced = {key: old for key, old in _before.items() if space.get(key) is not old}
    cell = ast.parse("".join(linecache.getlines(file))) if replaced else ast.parse("")
    cell.body = [node for node in cell.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    defined = {getattr(node, "name", "") for node in cell.body}
    if name in NAMES or name not in defined or not defined & replaced.keys():
        return function, []
    own = dict(space)
    exec(compile(cell, file, "exec"), own)
    space.update({key: own[key] for key in defined} | replaced)
    return own[name], sorted(replaced)


if get_ipython():
    get_ipython().events.register("pre_run_cell", _note_functions)
