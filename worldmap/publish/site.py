"""The folder that an export writes. A stamp on each page tells ours from the user's own files."""

import hashlib
import os
from collections.abc import Collection, Iterator
from pathlib import Path

from ..files import check_writable, write_whole
from ..locale import tr
from .course import spare_name

_STAMP = "\n<!-- worldmap export, sha256 of the above: {} -->\n"


def check_names(folder: Path, names: Collection[str], overwrite: bool) -> list[str]:
    """Raise unless each page may be written; give the names that the user's own files have."""
    theirs = [n for n in names if os.path.lexists(folder / n) and not _is_ours(folder / n)]
    if theirs and not overwrite:
        raise FileExistsError(
            f"{folder} has pages that were edited, or are not from this command: "
            f"{', '.join(theirs)}; nothing was written; choose another folder, or add --overwrite "
            "to keep them under other names"
        )
    for name in names:
        check_writable(folder / name, overwrite=True)
    return theirs


def write_pages(folder: Path, pages: dict[str, str], overwrite: bool) -> Iterator[str]:
    """Write the pages, and give a remark on each file that made way or stayed behind."""
    was_live = {name for name in pages if is_live(folder / name)}
    for name in check_names(folder, pages, overwrite):
        kept = (folder / name).rename(spare_name(folder / name))
        yield tr("your own {name} is kept as {kept}", name=name, kept=kept.name)
    for name, page in pages.items():
        write_whole(folder / name, _stamped(page.encode(errors="replace")), overwrite=True)
    if not all(is_live(folder / name) for name in was_live):
        yield tr(
            "the site was live, and now has still pictures; add --live to bring its controls back"
        )
    for path in sorted(folder.glob("*.html")):
        if path.name not in pages and _is_ours(path):
            yield tr(
                "{name} is left from an earlier export; delete it to unpublish it", name=path.name
            )


def is_live(page: Path) -> bool:
    """Only the pages of a live export allow a script."""
    return page.is_file() and b"; script-src 'sha256-" in page.read_bytes().partition(b"<title>")[0]


def _stamped(page: bytes) -> bytes:
    return page + _STAMP.format(hashlib.sha256(page).hexdigest()).encode()


def _is_ours(path: Path) -> bool:
    """Is the page exactly as an export left it?"""
    data = path.read_bytes() if path.is_file() else b""
    return _stamped(data[: -len(_stamped(b""))]) == data
