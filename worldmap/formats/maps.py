"""Reading a map from rows of terrain symbols or from a table of costs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from .. import validate
from ..files import StrPath, check_version
from ..grid import Grid
from ._legend import Legend, Meanings
from ._table import HEAD, IF_TITLE, Row, Table, is_number, is_numeric
from .movingai import is_movingai, read_movingai
from .saving import VERSION_LINE


def read_map(
    path: StrPath,
    legend: Legend | None = None,
    *,
    header: bool | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> Grid:
    """A map from terrain text, a table of costs or a Moving AI file, told apart by content.

    `legend` gives other symbols or numbers a terrain or a cost: `{0: "plain", "T": "#", 7: 2.5}`.
    `header` says whether the first line is a title, where the file does not show it.
    """
    if not isinstance(legend, Mapping | None):
        raise TypeError(f"legend must be a dict such as {{'T': '#'}}, not {validate.brief(legend)}")
    header = None if header is None else validate.flag("header", header)
    table = Table(path, encoding, delimiter, legend or {})
    if is_movingai(table):
        return read_movingai(table, legend or {})
    meanings = Meanings(table, legend or {})
    rows = _rows(table, meanings)
    head = list(islice(rows, HEAD))
    _refuse_labels(head, meanings)
    if header:
        del head[:1]
    while header is not False and len(head) > 1 and _is_title(*head[0], head[-1][1], meanings):
        del head[0]
    if not head:
        raise table.error("there is no map here; give at least one row, such as ..f# or 1,1,3,inf")
    _refuse_if_unclear(head, meanings, header)
    first, width = head[0][0], len(_cells(head[0][1], meanings))
    table.check_size(max(1, table.count_filled(first)), width, first)
    cells = ((number, _cells(row, meanings)) for number, row in chain(head, rows))
    grid = meanings.to_grid(cells, width, f"the first, on line {first}, has")
    if not grid.passable.any() and any(re.search(r"[#^~] +[#^~]", line) for line in table.head):
        raise table.error("no cell is passable; if a space is a cell, pass legend={' ': 'plain'}")
    return grid


def _rows(table: Table, meanings: Meanings) -> Iterator[Row]:
    """Every row but the version line."""
    rows = table.rows(trim="" not in meanings)
    if " " in meanings and table.delimiter.isspace():
        rows = ((number, [line]) for number, line in table.lines())
    for number, row in rows:
        if version := VERSION_LINE.match(" ".join(row[:4])):
            check_version(table.path, version[1], number)
        else:
            yield number, row


def _cells(row: list[str], meanings: Meanings) -> Sequence[str]:
    """A row of a table as it is; a row of terrain text as a string, with a character to a cell."""
    delimiter, text = meanings.table.delimiter, "".join(row)
    if " " in meanings and len(row) == 1:
        return text
    if delimiter == "\t" and row == [text] and text.isdecimal() and meanings.numbers:
        is_table = float(text) in meanings.numbers and not text.startswith("0")  # one tile's id
    elif delimiter == " ":  # spaces may stand between symbols too
        is_table = any(meanings.is_cell(word) for word in row if len(word) > 1 or word.isdigit())
    else:
        is_table = sum(map(bool, row)) != 1 or meanings.is_cell(text)
    return row if is_table else "".join(text.split())


def _is_title(line: int, row: list[str], last: list[str], meanings: Meanings) -> bool:
    """Is `row` a title or column names? One that could be a mistyped row of the map is not."""
    names = {cell for cell in row if cell[:1].isalpha() and not meanings.is_cell(cell)}
    if len(names) == len(row) == len(last) > 1 and any(map(is_number, last)):
        return True
    cells, below = _cells(row, meanings), _cells(last, meanings)
    words = re.split(r"[\s,;]+", " ".join(row).strip())
    if (
        isinstance(below, str)
        and len(words[0]) == len(below)
        and all(map(meanings.is_cell, words[0]))
    ):
        return False  # a row of terrain, with a note after it
    is_spaced_alike = isinstance(cells, list) or len(" ".join(row)) == len(" ".join(last))
    has_word = any(_is_word(word, meanings) for word in words)
    if not has_word or (len(cells) == len(below) and is_spaced_alike):
        return False
    return meanings.table.is_title(line, row, len(below), meanings.is_cell)


def _is_word(text: str, meanings: Meanings) -> bool:
    """Is this mostly letters that stand for nothing, and not all the same one?"""
    letters = [letter for letter in text if letter.isalpha() and not meanings.is_cell(letter)]
    is_value = meanings.is_cell(text) or is_numeric(text)
    return 2 * len(letters) > len(text) and len(set(letters)) > 1 and not is_value


def _refuse_labels(head: list[Row], meanings: Meanings) -> None:
    """Stop at an empty corner with names, or 0, 1, 2 and so on, beside it."""
    wide = [(number, row) for number, row in head if len(row) > 2]
    if not wide:
        return
    number, (corner, *labels) = wide[0]
    are_numbered = labels == [str(n) for n in range(len(labels))]
    are_names = all(label and not meanings.is_cell(label) for label in labels)
    if corner == "" and (are_numbered or are_names):
        advice = "leave them out: in pandas, to_csv(header=False, index=False)"
        raise meanings.table.error(f"the rows and columns have labels; {advice}", number)


def _refuse_if_unclear(head: list[Row], meanings: Meanings, header: bool | None) -> None:
    """Stop where the first row of a map could be read in two ways."""
    table, (number, top) = meanings.table, head[0]
    text = table.delimiter.join(top)
    has_walls = "#" in head[-1][1] or any("#" in row[1:] for _, row in head)
    if header is not False and re.fullmatch(r"# +\d[\d\s.,;]*", text) and not has_walls:
        problem = "this # could begin a comment or be a wall; for a wall, pass header=False"
        raise table.error(f"{problem}; {IF_TITLE}", number, 1)
    if table.delimiter != "\t" or meanings.numbers:
        return
    if header is None and re.fullmatch(r"\d+ +\d+", text):
        raise table.error(f"this could be the size of the map; {IF_TITLE}", number, 1)
    if len(text) > 1 and all(len(row) == 1 and row[0].isdecimal() for _, row in head):
        advice = "pass delimiter=',', or name the digits: legend={0: 'plain', 1: 'wall'}"
        problem = f"{validate.brief(text)} could be one cost or a cell for each digit"
        raise table.error(f"{problem}; {advice}", number, 1)
