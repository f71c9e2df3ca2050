"""A saved sweep: a plain CSV table, and beside it a JSON record of how it was made."""

import ast
import csv
import hashlib
import io
import json
import os
import re
from contextlib import suppress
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
# In a list, a bare inf is text that an older sweep may hold, so these numbers are spelt otherwise.
_IN_A_LIST = {"inf": "1e999", "nan": "1e999-1e999"}
_TEXT_OR_WORD = re.compile(r"""'(\\.|[^'])*'|"(\\.|[^"])*"|\w+""")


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
    files = SweepFiles(as_path(path))
    if files.progress.exists() and not files.table.exists():  # the run was killed
        saved, _ = read_record(files.progress, "replaces")
        return saved._replace(rows=same_columns(saved.rows))
    saved, is_unchanged = files.read()
    if is_unchanged:
        return saved
    table, names, rows = Table(path, encoding, delimiter), list[str](), []
    for line, _, cells in table.rows():
        if not names:  # lines above the header are titles
            names = list(map(_value, cells)) if "seed" in cells else []
            continue
        if len(cells) > len(names):
            raise table.error(f"this row has {len(cells)} cells, but the header {len(names)}", line)
        try:
            rows.append(dict(zip_longest(names, (_resaved(table, cell) for cell in cells))))
        except ValueError as error:
            raise table.error(str(error), line) from None
        if not isinstance(rows[-1]["seed"], (int, float)):
            raise table.error("this row has no seed, so it is no run; delete it", line)
    if not set(names) >= {*saved.parameters, "seed"}:
        raise table.error("the header lacks the seed or a parameter; restore the table")
    table.warn("the table was changed after it was saved; a spreadsheet may have rounded values")
    has_all = len(rows) == prod(map(len, [*saved.parameters.values(), saved.seeds]))
    return saved._replace(rows=rows, complete=saved.complete and has_all)


class SweepFiles:
    """The table, its record, and the progress file: a record, then each row as it finishes."""

    def __init__(self, table: Path) -> None:
        self.table, self.progress = table, Path(f"{table}.progress")
        self.record, self._new_record = Path(f"{table}.json"), Path(f"{table}.json.new")

    def read(self) -> tuple[SavedSweep, bool]:
        """The sweep and True if the table is as it was saved; if not, the record and False."""
        data, table = read_limited(self.table), []
        with suppress(ValueError, csv.Error):  # the checksum holds whatever the line ends are now
            table = [row for row in csv.reader(io.StringIO(data.decode("utf-8-sig"), "")) if row]
        if not (records := [file for file in (self._new_record, self.record) if file.exists()]):
            problem = f"its record {self.record.name} is missing; keep the two files together"
            raise FormatError(self.table, f"{problem}, or read the table alone with pandas")
        for file in records:
            saved, checksum = read_record(file, "sha256")
            if checksum == hashlib.sha256(_csv(table)).hexdigest():
                names, *rows = ([_value(cell) for cell in row] for row in table)
                return saved._replace(rows=[dict(zip(names, r, strict=True)) for r in rows]), True
        return saved, False

    def write(self, saved: SavedSweep) -> None:
        """Save the table and its record. Wherever this stops, the table has a record that fits."""
        rows = [saved.rows[0], *(row.values() for row in saved.rows)]
        table = _csv([list(map(cell, row)) for row in rows])
        record = to_record(saved) | {"sha256": hashlib.sha256(table).hexdigest()}
        write_whole(self._new_record, json.dumps(record, indent=1).encode() + b"\n", True)
        try:
            write_whole(self.table, table, overwrite=True)
        except OSError:
            self._new_record.unlink()
            raise
        os.replace(self._new_record, self.record)


def to_record(saved: SavedSweep) -> dict[str, Any]:
    """All but the rows, as JSON holds it."""
    return {
        "format": "worldmap sweep",
        "version": 1,
        "complete": saved.complete,
        "parameters": {name: list(map(cell, values)) for name, values in saved.parameters.items()},
        "seeds": saved.seeds,
        "versions": saved.versions,
    }


def read_record(file: Path, field: str) -> tuple[SavedSweep, Any]:
    """The sweep in a record or a progress file, and the one `field` that only this kind has."""
    data = read_limited(file)
    texts = data.split(b"\n")[:-1] if file.suffix == ".progress" else [data]  # not a torn line
    try:
        record, *lines = map(json.loads, texts)
        check_version(file, record["version"])
        rows = [{name: _value(text) for name, text in line.items()} for line in lines]
        grid = {name: list(map(_value, cells)) for name, cells in record["parameters"].items()}
        seeds, versions, complete = list(record["seeds"]), record["versions"], record["complete"]
        return SavedSweep(rows, grid, seeds, versions, complete), record[field]
    except FormatError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise FormatError(file, "this is no record of a sweep; restore it from a copy") from None


def same_columns(rows: list[Record]) -> list[Record]:
    """The rows, with None for each measurement that one of them lacks."""
    blank = dict.fromkeys(name for row in rows for name in row)
    return [blank | row for row in rows]


def cell(value: object, name: str = "a value") -> str:
    """A value as the table holds it. Text that could pass for anything else gets a leading '."""
    if isinstance(value, str):
        text = str.__str__(value)
        if _value(text) != text or re.match(r"\s|[-=+@＝＋－＠\ufeff]", text):
            text = "'" + text
        saved = not re.search("[\0\ud800-\udfff]", text)
    else:
        text = "" if value is None else repr(value)
        if isinstance(value, (list, tuple)):
            text = _TEXT_OR_WORD.sub(lambda part: _IN_A_LIST.get(part[0], part[0]), text)
        saved = repr(_value(text)) == repr(value) and not isinstance(_value(text), str)
    if not saved or len(text) > MAX_CELL_CHARACTERS:
        raise TypeError(
            f"{name} is {validate.brief(value)}, which a table cannot hold; use a number, text, "
            f"True, False, None or a tuple or list of those, in {MAX_CELL_CHARACTERS:,} characters"
        )
    return text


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
