"""A saved sweep: a plain CSV table, and beside it a JSON record of how it was made."""

import ast
import csv
import hashlib
import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import zip_longest
from math import nan, prod
from pathlib import Path
from typing import Any, NamedTuple

from .. import validate
from ..files import FormatError, StrPath, as_path, check_version, read_limited, write_whole
from ._table import Table, is_number

Record = dict[str, Any]
MAX_CELL_CHARACTERS = 32_767  # a spreadsheet's limit
_WORDS = {"": None, "True": True, "False": False}
RECORD, NEW_RECORD, PROGRESS = ".json", ".json.new", ".progress"  # endings after the table's name
# In a list, a bare inf is text that an older sweep may hold, so these numbers are spelt otherwise.
_IN_A_LIST = {"inf": "1e999", "-inf": "-1e999", "nan": "1e999-1e999"}


class SavedSweep(NamedTuple):
    """The rows as `sweep` returned them, and the record."""

    rows: list[Record]
    parameters: dict[str, list[Any]]
    seeds: list[int]
    versions: dict[str, str]
    complete: bool


def read_sweep(
    path: StrPath, *, encoding: str | None = None, delimiter: str | None = None
) -> SavedSweep:
    """Open a table that `sweep` saved, with every value of the type it had."""
    path = as_path(path)
    if not path.exists() and beside(path, PROGRESS).exists():  # the run was killed
        saved, _ = read_progress(path)
        return saved._replace(rows=same_columns(saved.rows))
    saved, is_unchanged = read_pair(path)
    if is_unchanged:
        return saved
    table, names, rows = Table(path, encoding, delimiter), list[str](), []
    for line, _, cells in table.rows():
        if not names:  # lines above the header are titles
            names = list(map(_value, cells)) if "seed" in cells else []
            continue
        try:
            if len(cells) > len(names):
                raise ValueError(f"this row has {len(cells)} cells, but the header {len(names)}")
            rows.append(dict(zip_longest(names, (_resaved(table, cell) for cell in cells))))
            if not isinstance(rows[-1]["seed"], (int, float)):
                raise ValueError("this row has no seed, so it is no run; delete it")
        except ValueError as error:
            raise table.error(str(error), line) from None
    if not set(names) >= {*saved.parameters, "seed"}:
        raise table.error("the header lacks the seed or a parameter; restore the table")
    table.warn(
        "the table was changed after it was saved; a spreadsheet may have rounded its values"
    )
    has_all = len(rows) == prod(map(len, [*saved.parameters.values(), saved.seeds]))
    return saved._replace(rows=rows, complete=saved.complete and has_all)


def read_pair(path: Path) -> tuple[SavedSweep, bool]:
    """The sweep and True if the table is as it was saved; if not, the record alone and False."""
    data, table = read_limited(path), []
    with suppress(ValueError, csv.Error):  # the checksum holds whatever the line ends are now
        table = [row for row in csv.reader(io.StringIO(data.decode("utf-8-sig"), "")) if row]
    records = [file for file in (beside(path, NEW_RECORD), beside(path, RECORD)) if file.exists()]
    if not records:
        problem = f"its record {beside(path, RECORD).name} is missing; keep the two files together"
        raise FormatError(path, f"{problem}, or read the table alone with pandas")
    for file in records:
        with _damage_reported(file):
            record = json.loads(read_limited(file))
            saved = _from_record(file, record)
            if record["sha256"] == hashlib.sha256(_csv(table)).hexdigest():
                names, *rows = ([_value(cell) for cell in row] for row in table)
                return saved._replace(rows=[dict(zip(names, r, strict=True)) for r in rows]), True
    return saved, False


def write_pair(path: Path, saved: SavedSweep) -> None:
    """Save the table and its record. Wherever this stops, the table has a record that fits it."""
    rows = [saved.rows[0], *(row.values() for row in saved.rows)]
    table = _csv([list(map(cell, row)) for row in rows])
    record = _to_record(saved) | {"sha256": hashlib.sha256(table).hexdigest()}
    write_whole(beside(path, NEW_RECORD), json.dumps(record, indent=1).encode() + b"\n", True)
    try:
        write_whole(path, table, overwrite=True)
    except OSError:
        beside(path, NEW_RECORD).unlink()
        raise
    os.replace(beside(path, NEW_RECORD), beside(path, RECORD))


def start_progress(path: Path, saved: SavedSweep, replaces: bool) -> None:
    """Begin the file of finished rows. `replaces` says that the table is from another run."""
    first = json.dumps(_to_record(saved) | {"replaces": replaces}).encode() + b"\n"
    write_whole(beside(path, PROGRESS), first + b"".join(map(progress_line, saved.rows)), True)


def progress_line(row: Record) -> bytes:
    """A row as the file of finished rows holds it."""
    return json.dumps({name: cell(value) for name, value in row.items()}).encode() + b"\n"


def read_progress(path: Path) -> tuple[SavedSweep, bool]:
    """What `start_progress` was given, with the rows added since, in the order they finished."""
    file = beside(path, PROGRESS)
    with _damage_reported(file):
        record, *lines = map(json.loads, read_limited(file).split(b"\n")[:-1])  # not a torn line
        rows = [{name: _value(text) for name, text in line.items()} for line in lines]
        return _from_record(file, record)._replace(rows=rows), record["replaces"]


def beside(path: Path, ending: str) -> Path:
    """One of the files that go with this table."""
    return path.with_name(path.name + ending)


def same_columns(rows: list[Record]) -> list[Record]:
    """The rows, with None for each measurement that one of them lacks."""
    blank = dict.fromkeys(name for row in rows for name in row)
    return [blank | row for row in rows]


def _to_record(saved: SavedSweep) -> dict[str, Any]:
    return {
        "format": "worldmap sweep",
        "version": 1,
        "complete": saved.complete,
        "parameters": {name: list(map(cell, values)) for name, values in saved.parameters.items()},
        "seeds": saved.seeds,
        "versions": saved.versions,
    }


def _from_record(file: Path, record: dict[str, Any]) -> SavedSweep:
    check_version(file, record["version"])
    grid = {name: list(map(_value, cells)) for name, cells in record["parameters"].items()}
    return SavedSweep([], grid, list(record["seeds"]), record["versions"], record["complete"])


@contextmanager
def _damage_reported(file: Path) -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise FormatError(file, "this is no record of a sweep; restore it from a copy") from None


def cell(value: object, name: str = "a value") -> str:
    """A value as the table holds it. Text that could pass for anything else gets a leading '."""
    if isinstance(value, str):
        text = str.__str__(value)
        if _value(text) != text or re.match(r"\s|[-=+@＝＋－＠\ufeff]", text):
            text = "'" + text
        saved = not re.search("[\0\ud800-\udfff]", text)
    else:
        text = _list_text(value) if type(value) in (list, tuple) else repr(value)
        text = "" if value is None else text
        saved = repr(_value(text)) == repr(value) and not isinstance(_value(text), str)
    if not saved or len(text) > MAX_CELL_CHARACTERS:
        raise TypeError(
            f"{name} is {validate.brief(value)}, which a table cannot hold; use a number, text, "
            f"True, False, None or a tuple or list of those, in {MAX_CELL_CHARACTERS:,} characters"
        )
    return text


def _list_text(value: Any) -> str:
    if type(value) not in (list, tuple):
        return _IN_A_LIST.get(repr(value), repr(value))
    items = ", ".join(map(_list_text, value))
    if type(value) is list:
        return f"[{items}]"
    return f"({items},)" if len(value) == 1 else f"({items})"


def _list_value(node: ast.expr) -> Any:
    if isinstance(node, (ast.List, ast.Tuple)):
        items = list(map(_list_value, node.elts))
        return items if isinstance(node, ast.List) else tuple(items)
    return nan if ast.unparse(node) == "1e309 - 1e309" else ast.literal_eval(node)


def _resaved(table: Table, text: str) -> Any:
    """A value as a spreadsheet writes it: TRUE, or with a decimal comma."""
    if "," in text and is_number(text):
        return table.number(text)
    return _WORDS.get(text.title(), _value(text))


def _value(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] == "'":
        return text[1:]
    if text[0] in "([":
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            return _list_value(ast.parse(text, mode="eval").body)
    for parse in (int, float):
        with suppress(ValueError):
            return parse(text)
    return text


def _csv(table: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue().encode()
