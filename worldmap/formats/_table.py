"""A text file as lines, or as rows of cells."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from .. import validate
from ..files import FormatError, StrPath, as_path, read_limited

HEAD = 20  # titles and headers are looked for among this many rows
IF_TITLE = "if this line is a title, delete it, or pass header=True if it is the first"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "cp1252"]
_NUMBER = re.compile(r"[-−+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
_MAYBE_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}([.,])\d{3}")
_MEANT_AS_NUMBER = re.compile(r"[-−+]?(\.?\d\S*|nan|inf|#?n/?a|null|none)", re.IGNORECASE)
_NO_SEPARATORS = str.maketrans("", "", ' \t,;|"\x1a\xa0')
_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?', re.IGNORECASE)

Row = tuple[int, list[str]]  # a line's number, and its cells


class Table:
    """An open file. Its `delimiter` is " " where any run of spaces parts the cells."""

    def __init__(
        self,
        path: StrPath,
        encoding: str | None,
        delimiter: str | None,
        symbols: Container[str] = (),
    ) -> None:
        if delimiter is not None and len(validate.instance("delimiter", delimiter, str)) != 1:
            raise ValueError(f"delimiter must be one character, not {validate.brief(delimiter)}")
        self.path = as_path(path)
        self.data = read_limited(self.path)
        self.encoding = encoding or _encoding_of(self.data)
        self.head = [line[:10_000] for _, line in islice(self.lines(), 2 * HEAD) if line.strip()]
        self.delimiter = delimiter or _delimiter_of(self.head or [""], symbols)

    def error(
        self, problem: str, line: int | None = None, column: int | None = None
    ) -> FormatError:
        return FormatError(self.path, problem, line, column)

    def warn(self, problem: str, line: int | None = None) -> None:
        warnings.warn(str(self.error(problem, line)), stacklevel=2)

    def advice_on(self, cell: str) -> str:
        """The end of a message about a cell that may have been decoded or split wrongly."""
        if re.search(r"\d[.,\s]\d{3}\b", cell):
            return "; remove any thousands marks"
        if not cell.isascii():
            return f"; if the file is not in {self.encoding}, pass encoding="
        if re.search(r"[\s,;:|]", cell):
            return f"; if {self.delimiter!r} is not what parts the cells, pass delimiter="
        return ""

    def check_size(self, rows: int, columns: int, line: int) -> None:
        """Refuse a map of this size, if it is over the limit."""
        try:
            validate.map_size(rows, columns)
        except ValueError as error:
            raise self.error(f"{error}; correct the size, or cut the map up", line) from None

    def lines(self) -> Iterator[tuple[int, str]]:
        """Every line that is not empty, with its number."""
        for number, line in enumerate(self._open(), 1):
            if "\0" in line or "\ufffd" in line:
                advice = "save it as CSV or plain text in UTF-8, or pass encoding="
                raise self.error(f"this is not text in {self.encoding}; {advice}")
            if line := line.rstrip("\n\x1a").lstrip("\ufeff"):
                yield number, line

    def column(self, number: int, row: Sequence[str], index: int) -> int:
        """Where `row[index]` is: its place in a list of cells, or its character's in the line."""
        if not isinstance(row, str):
            return index + 1
        line = next(text for at, text in self.lines() if at == number)
        if row == line:
            return index + 1
        places = (symbol.end() for symbol in re.finditer(r'[^\s"]', line))
        return next(islice(places, index, None), len(line.rstrip()) + 1)

    def count_filled(self, start: int = 1) -> int:
        """How many lines from `start` on hold more than separators; quick, even for millions."""
        file, count = self._open(), 0
        for _ in range(start - 1):
            file.readline()
        while chunk := file.read(1 << 20) + file.readline():
            lines = chunk.translate(_NO_SEPARATORS).split("\n")
            count += len(lines) - lines.count("")
        return count

    def rows(self, trim: bool = True) -> Iterator[Row]:
        """The rows that hold anything; `trim` drops the empty cells at their ends."""
        lines = self.lines()
        for number, line in lines:
            if len(line) > validate.MAX_CELLS:
                self.check_size(1, max(1, line.count(self.delimiter)), number)
            if self.delimiter == " ":
                cells = [cell.strip('"') or cell for cell in line.split()]
            elif '"' in line:
                cells = self._quoted_cells(number, chain([line], (text for _, text in lines)))
            else:  # a row of terrain may be longer than `csv` allows
                cells = [cell.strip() for cell in line.split(self.delimiter)]
            while trim and cells and not cells[-1]:
                cells.pop()
            if cells not in ([], [""]) and not _EXCEL_HINT.fullmatch(line):
                yield number, cells

    def is_title(self, line: int, row: list[str], width: int, fits: Callable[[str], bool]) -> bool:
        """Is this line above the data a title, and not a row with a fault? Warn if in doubt."""
        values = [cell for cell in row if cell != "#" and (fits(cell) or is_numeric(cell))]
        if not values:
            return True
        is_phrase = self.delimiter == " " or " " in row[0]
        if not is_phrase or len(row) == width or len(values) > len(row) / 2:
            return False
        self.warn(f"skipped, though it holds a value; {IF_TITLE}", line)
        return True

    def number(self, cell: str) -> float | None:
        """The cell's number, or None; a ValueError if it could be read in two ways."""
        doubt = _MAYBE_THOUSANDS.fullmatch(cell)
        if doubt and self._decimal_marks != {doubt[1]}:
            advice = f"write {cell.replace(doubt[1], '')} or {cell}0"
            raise ValueError(f"{cell!r} could have a thousands or a decimal mark; {advice}")
        return float(cell.replace(",", ".").replace("−", "-")) if is_number(cell) else None

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """The marks in this file that can only be decimal ones, or else the usual one."""
        cells = (cell for _, row in self.rows() for cell in row)
        sure = (cell for cell in cells if is_number(cell) and not _MAYBE_THOUSANDS.fullmatch(cell))
        usual = "," if self.delimiter == ";" else "."
        return {mark for cell in sure for mark in ",." if mark in cell} or {usual}

    def _open(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, errors="replace")

    def _quoted_cells(self, number: int, lines: Iterator[str]) -> list[str]:
        """The cells of one row, which may go on over several of the lines."""
        ended = (line.strip(" ") + "\n" for line in lines)
        reader = csv.reader(ended, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            return [cell.strip() for cell in next(reader)]
        except csv.Error:
            raise self.error('a " mark is out of place; close or remove it', number) from None


def is_number(cell: str) -> bool:
    """Is this a finite number as people write them, with either decimal mark?"""
    return _NUMBER.fullmatch(cell) is not None


def is_numeric(cell: str) -> bool:
    """Was this meant as a number, though it may be mistyped or missing?"""
    return _MEANT_AS_NUMBER.fullmatch(cell) is not None


def _encoding_of(data: bytes) -> str:
    from charset_normalizer import CharsetMatch, from_bytes  # slow to import

    def rank(reading: CharsetMatch) -> tuple[int, float]:
        """The library's own order is for prose. Our files hold ASCII, and Unicode comes first."""
        return min(2, len(re.findall("[\n-~]", str(reading)[:1000]))), reading.multi_byte_usage

    readings = from_bytes(data or b"\n", cp_isolation=_ENCODINGS, threshold=100)
    return max(readings, key=rank).encoding if readings else "utf-8"


def _delimiter_of(head: list[str], symbols: Container[str]) -> str:
    """The first delimiter that is in most of these lines, or in the last: titles come first."""
    if hint := _EXCEL_HINT.fullmatch(head[0]):
        return hint[1]
    lines = [re.sub(r'"[^"]*"|(?<=[,;])\s+', "_", line.strip()) for line in head]
    for delimiter in "\t;,|":
        found = [delimiter in line for line in lines]
        if delimiter not in symbols and (found[-1] or sum(found) > len(found) / 2):
            return delimiter
    return " " if len(lines[-1].split()) > 1 else "\t"  # tabs may stand beside empty cells only
