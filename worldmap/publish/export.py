"""Notebooks as web pages and reveal.js slides: from their saved outputs, or run and recorded."""

import base64
import hashlib
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader
from nbconvert.exporters.slides import SlidesExporter
from pygments.formatters.html import HtmlFormatter

from .. import locale, validate
from ..files import StrPath, as_path
from ..locale import tr
from . import course, site
from .decks import Slide, slides_of
from .lesson import Lesson
from .rendering import data_url
from .running import refuse_traceback, run_all
from .selection import LECTURE, Selection

REVEAL_VERSION = "4.0.2"
_REVEAL_FILES = {  # the first place is that version's; version 6 has moved the notes
    "css": ["dist/reveal.css"],
    "js": ["dist/reveal.js"],
    "notes": ["plugin/notes/notes.js", "dist/plugin/notes.js"],
}
_TEMPLATES = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)
_TEMPLATES.globals["tr"] = tr


def export_course(
    folder: StrPath,
    *,
    notebooks: StrPath | None = None,
    reveal: StrPath | None = None,
    overwrite: bool = False,
    live: bool = False,
    language: str | None = None,
    solutions: bool = True,
) -> list[Path]:
    """Write a page and a deck for each notebook, the lecture, and an index; give the files' paths.

    With `live`, the notebooks are run, and their explorers work in the pages. Without, nothing
    runs. The pages of your own `notebooks` are in the language of those. It prints what it skips.
    """
    live, overwrite = validate.flag("live", live), validate.flag("overwrite", overwrite)
    solutions = validate.flag("solutions", solutions)
    if notebooks is None:
        source = course.edition_folder(language or locale.ENGLISH)
    else:
        source = as_path(notebooks, "notebooks")
    if not any(source.glob("*.ipynb")):
        raise FileNotFoundError(f"{source} has no lessons, which are files named *.ipynb")
    with locale.speaking(course.language_of(source, language)):
        links = _reveal_links(None if reveal is None else as_path(reveal, "reveal"))
        selection = Selection(source)
        if live:
            _run(selection, course.make_folder(folder), overwrite)
        for path, notebook in list(selection.notebooks.items()):
            with selection.or_skip(path):
                for number, cell in enumerate(notebook.cells, 1):
                    refuse_traceback(path, number, cell)
        lessons = [Lesson(path, selection, live, solutions) for path in selection.notebooks]
        pages, target = _pages(lessons, links, live, selection), course.make_folder(folder)
        try:
            selection.remarks.extend(site.write_pages(target, pages, overwrite))
        finally:
            for remark in dict.fromkeys(selection.remarks):
                print("".join(c if c.isprintable() else " " for c in remark))
    return [target / name for name in pages]


def _run(selection: Selection, target: Path, overwrite: bool) -> None:
    """What an earlier run gave is used again only if this folder holds a live site."""
    stems = [path.stem for path in selection.notebooks]
    names = {f"{stem}.html" for stem in stems if stem != LECTURE} | {"index.html"}
    names |= {f"{stem}.slides.html" for stem in [*stems, LECTURE]}
    site.check_names(target, sorted(names), overwrite)  # before the long wait
    run_all(selection, reuse=site.is_live(target / "index.html"))


def _pages(
    every: list[Lesson], reveal: dict[str, str], live: bool, selection: Selection
) -> dict[str, str]:
    pages, lessons = {}, [lesson for lesson in every if lesson.name != LECTURE]
    remarks = selection.remarks
    script = _text("explore/practice.js") + _text("publish/templates/player.js")
    shared = {
        "live": live,
        "reveal": reveal,
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "library_styles": HtmlFormatter().get_style_defs(".highlight")
        + _text("explore/practice.css"),
    }

    def deck(name: str, title: str, slides: list[Slide]) -> None:
        name = f"{name}.slides.html"
        pages[name] = render("slides.html", title=title, slides=slides, **shared)
        if minutes := sum(slide.minutes for slide in slides):
            about = {"name": name, "slides": len(slides), "minutes": minutes}
            remarks.append(tr("{name}: slides: {slides}; minutes: {minutes:g}", **about))

    around: list[Lesson | None] = [None, *lessons, None]
    for before, lesson, after in zip(around, lessons, around[2:], strict=False):
        about = {"title": lesson.title, "lesson": lesson, "before": before, "after": after}
        pages[f"{lesson.name}.html"] = render("handout.html", **about, **shared)
        deck(lesson.name, lesson.title, slides_of(lesson.blocks, remarks))
        if not lesson.name.startswith("0"):
            name = lesson.path.name
            remarks.append(tr("{name} is published too; the tag private keeps it out", name=name))
    title = tr("The course in one lecture")
    blocks = [b if LECTURE in b.tags else b.emptied() for each in lessons for b in each.blocks]
    for lecture in (each for each in every if each.name == LECTURE):
        with selection.or_skip(lecture.path):
            title, blocks = lecture.title, list(lecture.borrowing(lessons))
    if slides := slides_of(blocks, remarks):
        deck(LECTURE, title, slides)
    pages["index.html"] = render(
        "index.html", title="worldmap", lessons=lessons, lecture=slides, **shared
    )
    return pages


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values, language=locale.language())


def _text(name: str) -> str:
    return files("worldmap").joinpath(name).read_text(encoding="utf-8")


def _reveal_links(folder: Path | None) -> dict[str, str]:
    """Addresses for reveal.js: our version where nbconvert finds its own, or the folder's files."""
    if folder is None:
        prefix = f"{SlidesExporter().reveal_url_prefix.partition('@')[0]}@{REVEAL_VERSION}"
        return {part: f"{prefix}/{names[0]}" for part, names in _REVEAL_FILES.items()}
    links = {}
    for part, names in _REVEAL_FILES.items():
        places = [folder / inside / n for inside in ("", "node_modules/reveal.js") for n in names]
        path = next(filter(Path.is_file, places), None)
        if path is None:
            raise FileNotFoundError(
                f"{folder} has no {names[0]}; run 'npm install reveal.js' and give the folder "
                "node_modules/reveal.js"
            )
        kind = "text/css" if part == "css" else "text/javascript"
        links[part] = data_url(f"{kind};charset=utf-8", path.read_bytes())
    return links
