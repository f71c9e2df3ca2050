"""After an update, give each cell of the student's the names that it had before."""

import ast
import symtable
from collections.abc import Iterator
from typing import Any, NamedTuple

from nbformat.v4 import new_code_cell

from ..locale import tr


class Statement(NamedTuple):
    cell: Any
    code: str
    binds: set[str]
    uses: set[str]


def supply(cells: list[Any], earlier: list[Any], theirs: list[Any], own: list[Any]) -> None:
    """Mend `cells`, which hold `theirs` from the `earlier` notebook, so that these still run.

    A cell of their `own` moves up, before its first user. Whatever else is missing is copied.
    """
    old = [statement for cell in earlier for statement in _statements(cell)]

    def provide(user: Statement, place: Any) -> None:
        for name in sorted(user.uses):
            before = [one for one in old[: old.index(user)] if name in one.binds]
            if not before or (giver := before[-1]).cell is place:
                continue
            at = cells.index(place)
            if giver.cell in own and cells.index(giver.cell) > at:
                cells.insert(at, cells.pop(cells.index(giver.cell)))
                provide_all(giver.cell)
            elif not any(name in one.binds for cell in cells[:at] for one in _statements(cell)):
                provide(giver, place)
                comment = tr("Your code below uses this, which the new lesson lacks here.")
                cells.insert(cells.index(place), new_code_cell(f"# {comment}\n{giver.code}"))

    def provide_all(cell: Any) -> None:
        for statement in (one for one in old if one.cell is cell):
            provide(statement, cell)

    for cell in theirs:
        provide_all(cell)


def _statements(cell: Any) -> Iterator[Statement]:
    """A cell's statements, with one import to each. IPython's % and ! lines are passed over."""
    lines = [line for line in cell.source.split("\n") if not line.startswith(("%", "!"))]
    try:
        tree = ast.parse("\n".join(lines) if cell.cell_type == "code" else "")
        for node in tree.body:
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            for alias in list(vars(node)["names"]) if is_import else [None]:
                vars(node).update({"names": [alias]} if is_import else {})
                yield _described(cell, ast.unparse(node))
    except (SyntaxError, ValueError):  # unfinished work
        return


def _described(cell: Any, code: str) -> Statement:
    tables = [top := symtable.symtable(code, "cell", "exec")]
    for table in tables:
        tables += table.get_children()
    symbols = (symbol for table in tables for symbol in table.get_symbols())
    uses = {one.get_name() for one in symbols if one.is_global() and one.is_referenced()}
    binds = {one.get_name() for one in top.get_symbols() if one.is_assigned() or one.is_imported()}
    return Statement(cell, code, binds, uses)
