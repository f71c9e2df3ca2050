"""The one rule for a line of a map or a list: it is data, a header, a comment or a plain title.

Any other line is read as data, so that its fault is reported, or passed over with a warning.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import chain

from .. import validate
from ._table import HEAD, Row, Table, is_numeric

IF_TITLE = "if this line is a title, put '# ' before it, or pass header=True if it is the first"
_DOUBTFUL_TITLE = f"skipped, but it could be a damaged row or an unknown header; {IF_TITLE}"
_MAYBE_ROW = "skipped as a comment, but it could be a row; delete it, or quote its first cell"


class Lines(ABC):
    """The lines of a file. Each reader says what its values and its comments look like."""

    width = 0  # how many cells a row has
    start = 0  # from this line on, all but comments is data
    header_line = 0  # the line that names or counts the data, if there is one

    def __init__(self, table: Table, rows: Iterator[Row], header: object) -> None:
        self.table, self._rest = table, rows
        self.header = None if header is None else validate.flag("header", header)
        self.head: list[Row] = []  # the top of the file
        self.uncommented: list[Row] = []  # the same without any comment
        while len(self.uncommented) < HEAD and (row := next(self._rest, None)):
            self.head.append(row)
            if not self._is_comment_line(row):
                self.uncommented.append(self._without_comment(row))

    @abstractmethod
    def is_value(self, cell: str) -> bool: ...

    @abstractmethod
    def is_comment(self, text: str) -> bool: ...

    @abstractmethod
    def could_be_whole(self, cells: list[str]) -> bool: ...

    def data(self) -> Iterator[Row]:
        """The rows to read. `header` speaks for the first line alone."""
        has_begun = self.header is False
        for row in chain(self.head, self._rest):
            if row.line == self.header_line or (row is self.head[0] and self.header is True):
                continue
            row = self._without_comment(row)
            if self._is_comment_line(row):
                if self.could_be_whole(row.cells):
                    self.table.warn(_MAYBE_ROW, row.line)
            elif has_begun or row.line >= self.start or (self.is_row(row) and not self.header_line):
                has_begun = True
                yield row
            elif not self._is_plain_title(row):
                self.table.warn(_DOUBTFUL_TITLE, row.line)

    def may_precede_comment(self, cells: list[str]) -> bool:
        return any(cells)

    def has_width(self, row: Row) -> bool:
        return len(row.cells) == self.width

    def is_row(self, row: Row) -> bool:
        """Was this surely meant as a row, though it may have a fault?"""
        values = sum(self.is_value(cell) or is_numeric(cell) for cell in row.cells)
        return values > 0 and (self.has_width(row) or 2 * values > len(row.cells))

    def _is_comment_line(self, row: Row) -> bool:
        is_asked_for = self.header is False and row.line == self.head[0].line
        return self.is_comment(row.text) and (row.text.startswith("# ") or not is_asked_for)

    def _is_plain_title(self, row: Row) -> bool:
        """Is it words, with no digit, separator or known name, and not as wide as the data?"""
        # Above a header no row is expected, so a spreadsheet's padding and the width say nothing.
        text = self.table.delimiter.join(row.cells) if self.header_line else row.text
        if re.search(r"[\d,;|\t]|:\S", text) or (self.has_width(row) and not self.header_line):
            return False
        words = re.findall(r"\w+(?:['’/]\w+)?|\S", text)
        has_value = any(self.is_value(word) or is_numeric(word) for word in [*row.cells, *words])
        return not has_value and any(len(word) > 2 for word in words)

    def _without_comment(self, row: Row) -> Row:
        """The row without the "# ..." after it."""
        while (at := row.text.rfind("# ")) > 0 and re.match(r"[\s,;]", row.text[at - 1]):
            before = row.text[:at].rstrip(" \t,;")
            cells = [] if before.count('"') % 2 else self.table.split(before)
            if not (self.is_comment(row.text[at:]) and self.may_precede_comment(cells)):
                break
            row = Row(row.line, before, cells)
        return row
