"""A text file as lines, or as rows of cells."""

import csv
import io
import re
import warnings
from collections.abc import Container, Iterator
from functools import cached_property, partial
from itertools import chain, islice
from math import nan
from typing import NamedTuple

from .. import validate
from ..files import FormatError, StrPath, as_path, read_limited

HEAD = 20  # the look of a file is judged by this many rows
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "cp1252"]
_NUMBER = re.compile(r"[-−+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
_MAYBE_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}([.,])\d{3}")
_MEANT_AS_NUMBER = re.compile(r"[-−+]?(\.?\d\S*|nan|inf|#?n/?a|null|none)", re.IGNORECASE)
_NO_SEPARATORS = str.maketrans("", "", ' \t,;|"\x1a\xa0')
_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?', re.IGNORECASE)
_RECIPE = "docs/formats.md shows how to make a map of it"
_OTHER_FILES = {  # by their first bytes
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|RIFF....WEBP|II\*\0": f"a picture; {_RECIPE}",
    rb'.{0,200}<map\s|\s*\{\s*".*"(tiledversion|tileheight)"': f"a map from Tiled; {_RECIPE}",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a workbook or an archive; save the table as CSV",
}


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]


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
        self.error = partial(FormatError, self.path)  # takes the problem, its line and its column
        self.data = read_limited(self.path)
        for start, what in _OTHER_FILES.items():
            if re.match(start, self.data, re.DOTALL):
                raise self.error(f"this is not text with a row to a line, but {what}")
        self.encoding = encoding or _encoding_of(self.data)
        self.delimiter = delimiter or self._find_delimiter(symbols)

    def warn(self, problem: str, line: int | None = None) -> None:
        """Unlike `warnings.warn`, this speaks again when a notebook's cell is run again."""
        warnings.warn_explicit(str(self.error(problem, line)), UserWarning, "worldmap", 0)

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

    def count_filled(self, after: int = 0) -> int:
        """How many later lines hold more than separators or a comment; quick, even for millions."""
        file, count = self._open(), 0
        for _ in range(after):
            file.readline()
        while chunk := file.read(1 << 20) + file.readline():
            lines = re.sub(r"\n# *[^\W\d]{2}.*", "", "\n" + chunk).translate(_NO_SEPARATORS)
            count += len(lines.split())
        return count

    def rows(self, trim: bool = True) -> Iterator[Row]:
        """The rows that hold anything; `trim` drops the empty cells at their ends."""
        lines = self.lines()
        for number, line in lines:
            if len(line) > validate.MAX_CELLS:
                self.check_size(1, max(1, line.count(self.delimiter)), number)
            try:
                cells = self.split(line, lines)
            except csv.Error:
                raise self.error('a " mark is out of place; close or remove it', number) from None
            while trim and cells and not cells[-1]:
                cells.pop()
            if cells not in ([], [""]) and not _EXCEL_HINT.fullmatch(line):
                yield Row(number, line, cells)

    def split(self, line: str, below: Iterator[tuple[int, str]] | None = None) -> list[str]:
        """The cells of a line. A cell in quotes may go on in the lines `below`."""
        if line.endswith("}") and (at := line.find("{'")) > 0:  # NetworkX's attributes are one cell
            return [*self.split(line[:at].removesuffix(self.delimiter)), line[at:]]
        if self.delimiter == " ":
            words = re.findall(r'"[^"]*"(?!\S)|\S+', line) if '"' in line else line.split()
            return [word.strip('"') or word for word in words]
        if '"' not in line:  # a row of terrain may be longer than `csv` allows
            return [cell.strip() for cell in line.split(self.delimiter)]
        if line.startswith("#"):  # a comment need not close its quotes
            below = None
        texts = (text.strip(" ") + "\n" for _, text in chain([(0, line)], below or []))
        rows = csv.reader(
            texts, delimiter=self.delimiter, skipinitialspace=True, strict=bool(below)
        )
        return [cell.strip() for cell in next(rows)]

    def number(self, cell: str) -> float:
        """The cell's number, or else NaN; a ValueError if it could be read in two ways."""
        doubt = _MAYBE_THOUSANDS.fullmatch(cell)
        if doubt and self._decimal_marks != {doubt[1]}:
            advice = f"write {cell.replace(doubt[1], '')} or {cell}0"
            raise ValueError(f"{cell!r} could have a thousands or a decimal mark; {advice}")
        return float(cell.replace(",", ".").replace("−", "-")) if is_number(cell) else nan

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """The marks in this file that can only be decimal ones, or else the usual one."""
        cells = (cell for row in self.rows() for cell in row.cells)
        sure = (cell for cell in cells if is_number(cell) and not _MAYBE_THOUSANDS.fullmatch(cell))
        usual = "," if self.delimiter == ";" else "."
        return {mark for cell in sure for mark in ",." if mark in cell} or {usual}

    def _open(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, errors="replace")

    def _find_delimiter(self, symbols: Container[str]) -> str:
        """The first delimiter in most of the top lines, or in the last: titles come first."""
        texts = (line[:10_000].strip() for _, line in self.lines() if line.strip())
        head = list(islice(texts, 10 * HEAD)) or [""]
        if hint := _EXCEL_HINT.fullmatch(head[0]):
            return hint[1]
        head = [line for line in head if not re.match(r"#+ *[^\W\d]", line)][: 2 * HEAD] or head
        # Quotes, NetworkX's attributes and a comment after a row may hold any character.
        masked = r"""\"[^"]*"|(?<=[,;])\s+|\{'.*|(?<=\d )#.*|(?<= #) +[^\W\d].*"""
        lines = [re.sub(masked, "_", line) for line in head]
        for delimiter in "\t;,|":
            found = [delimiter in line for line in lines]
            if delimiter not in symbols and (found[-1] or sum(found) > len(found) / 2):
                return delimiter
        return " " if len(lines[-1].split()) > 1 else "\t"  # tabs may stand beside empty cells only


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
