"""A notebook's cells as HTML that runs nothing and fetches nothing.

nbconvert renders the Markdown, latex2mathml sets its TeX, and nh3 keeps only harmless markup.
"""

import base64
import mimetypes
import os
import textwrap
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import tostring

import nh3
from bs4 import BeautifulSoup
from latex2mathml.converter import convert_to_element
from markupsafe import Markup
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.highlight import Highlight2HTML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from ..locale import tr
from .memory import RECORDING
from .selection import LECTURE, Selection, tags_of

PICTURES = ["image/png", "image/gif", "image/jpeg", "image/svg+xml"]
MATH = """math menclose merror mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle
msub msubsup msup mtable mtd mtext mtr munder munderover"""
MATH_ATTRIBUTES = """accent columnalign display displaystyle fence form linethickness lspace
mathcolor mathvariant maxsize minsize movablelimits rspace scriptlevel stretchy width"""
CLEANING: dict[str, Any] = {
    "tags": nh3.ALLOWED_TAGS | set(MATH.split()),
    "attributes": nh3.ALLOWED_ATTRIBUTES
    | dict.fromkeys(MATH.split(), set(MATH_ATTRIBUTES.split()))
    | {"*": {"class", "id", "style", "title"}, "details": {"open"}},
    "url_schemes": {"http", "https", "mailto", "data"},
    # A style with an address in it would fetch a file.
    "attribute_filter": lambda _, name, text: (
        None if name == "style" and "url(" in text.lower() else text
    ),
}


class Block(NamedTuple):
    """A cell: its slide type, its tags, its code, and what it shows, as HTML or as recordings."""

    cell: NotebookNode
    role: str
    tags: set[str]
    level: int = 0  # of the heading that it opens with, if any
    heading: str = ""
    source: Markup = Markup()
    outputs: Sequence[Any] = ()

    @property
    def needs_python(self) -> bool:
        recordings = [output for output in self.outputs if isinstance(output, dict)]
        return "exercise" in self.tags or any(each.get("needs_python") for each in recordings)

    def find(self, selector: str) -> Any:
        """The first HTML element that the CSS selector matches, or None."""
        html = "".join(output for output in self.outputs if isinstance(output, str))
        return BeautifulSoup(html, "html.parser").select_one(selector)

    def setting(self, name: str) -> str:
        """What follows the colon in a tag such as `minutes:2`."""
        return min((t.partition(":")[2] for t in self.tags if t.startswith(f"{name}:")), default="")

    def emptied(self) -> "Block":
        """Left out, it still starts its slide or its step, so that the rest keep their places."""
        return self._replace(source=Markup(), outputs=[])


class _Typesetter(IPythonRenderer):
    def inline_math(self, body: str, display: str = "inline") -> str:
        try:
            math = tostring(convert_to_element(body, display=display), encoding="unicode")
        except Exception:  # the library's errors have no common base
            return f'<code class="bad-tex">{escape(body)}</code>'
        return math.replace("&amp;#x", "&#x")  # its own `convert` would unescape a `<` too

    def block_math(self, body: str) -> str:
        return self.inline_math(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(
            body if "equation" in name else rf"\begin{{{name}}}{body}\end{{{name}}}"
        )


class Renderer:
    """Renders the cells of the notebook at `path`, and remarks on what cannot be shown."""

    def __init__(self, path: Path, selection: Selection, live: bool) -> None:
        self._path, self._selection, self._live = path, selection, live
        self._highlight = Highlight2HTML(pygments_lexer="python")

    def block(self, cell: NotebookNode) -> Block:
        role, tags = cell.metadata.get("slideshow", {}).get("slide_type") or "-", tags_of(cell)
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            tags.add("hide-input")
        block, is_shown = Block(cell, role, tags), not self._leaves_out(tags, cell.source)
        if cell.cell_type == "markdown":
            html = _markdown(cell.source, cell.get("attachments"))
            if first := BeautifulSoup(html, "html.parser").select_one("h1, h2, h3, h4, h5, h6"):
                block = block._replace(level=int(first.name[1]), heading=first.get_text())
            if is_shown and (html := self._cleaned(html)):
                return block._replace(outputs=[html])
        elif cell.cell_type == "code" and is_shown and cell.source.strip():
            is_checked = "solution" in tags or (self._live and "exercise" in tags)
            outputs = [] if is_checked else list(filter(None, map(self._output, cell.outputs)))
            return block._replace(source=Markup(self._highlight(cell.source)), outputs=outputs)
        elif is_shown and cell.cell_type == "raw" and self._path.stem == LECTURE:
            return block._replace(source=Markup.escape(cell.source))
        return block

    def _leaves_out(self, tags: set[str], text: str) -> bool:
        if "notebook-only" in tags or ("needs-controls" in tags and not self._live):
            return True
        if any(map(self._is_outdated, tags)):
            self._remark(tr("left out, as true only of the lecture's inputs"), text)
            return True
        return False

    def _is_outdated(self, tag: str) -> bool:
        """Does the tag mark prose about a lesson whose inputs have changed?"""
        kind, _, lesson = tag.partition(":")
        if kind != "lecture-inputs":
            return False
        if lesson or self._path.stem == LECTURE:
            return any(name.startswith(lesson) for name in self._selection.changed)
        return self._path.stem in self._selection.changed

    def _remark(self, what: str, text: str) -> None:
        self._selection.remarks.append(f"{self._path.name}: {what}: {textwrap.shorten(text, 70)}")

    def _output(self, output: NotebookNode) -> Any:
        data, about = output.get("data", {}), output.get("metadata", {})
        text = output.get("text") or data.get("text/plain", "")
        if self._live and RECORDING in data:
            return data[RECORDING]
        if kind := next((kind for kind in PICTURES if kind in data), None):
            about, image = about.get(kind, about), data[kind]
            url = data_url(kind, image.encode()) if "svg" in kind else f"data:{kind};base64,{image}"
            width = f' width="{escape(str(about["width"]))}"' if "width" in about else ""
            html = f'<img src="{escape(url)}" alt="{escape(about.get("alt") or text)}"{width}>'
        elif "text/html" in data:
            html = data["text/html"]
        elif marked := data.get("text/markdown") or data.get("text/latex"):
            html = _markdown(marked)
        else:
            html = text and f"<pre>\n{escape(strip_ansi(text))}</pre>"
        return html and Markup('<div class="output">{}</div>').format(self._cleaned(html))

    def _cleaned(self, html: str) -> Markup:
        """Links lead to pages, not to notebooks. A picture is packed in, or becomes a link."""
        soup = BeautifulSoup(nh3.clean(html, **CLEANING), "html.parser")
        for tag in soup.select("[class]"):
            if not tag.decomposed and self._leaves_out(set(tag["class"]), tag.get_text()):
                tag.decompose()
        for tag in soup.select(":is(h1, h2, h3, h4, h5, h6):not([id])"):
            tag["id"] = tag.get_text().replace(" ", "-")
        for tag in soup.select(".bad-tex"):
            self._remark(tr("this TeX could not be set"), tag.get_text())
        for tag in soup.select("img:not([src^='data:'])"):
            link = soup.new_tag("a", href=str(tag.get("src", "")))
            link.string = str(tag.get("alt") or link["href"])
            file = self._path.parent / unquote(str(link["href"]))
            kind = mimetypes.guess_type(file)[0] or ""
            if kind.startswith("image/") and os.path.isfile(file):
                tag["src"] = data_url(kind, file.read_bytes())
            else:
                tag.replace_with(link)
        pages = {os.path.normpath(path): path.stem for path in self._selection.notebooks}
        for tag in soup.select("a[href]"):
            if str(tag["href"]).startswith(("#", "http:", "https:", "mailto:")):
                continue
            address = urlsplit(str(tag["href"]))
            page = pages.get(os.path.normpath(self._path.parent / unquote(address.path)))
            if page and page != LECTURE:
                tag["href"] = address._replace(path=f"{quote(page)}.html").geturl()
            else:
                self._remark(tr("a link to no page became plain text"), str(tag["href"]))
                tag.unwrap()
        is_blank = not soup.get_text().strip() and not soup.select("img, hr")
        return Markup("" if is_blank else str(soup).strip())


def _markdown(text: str, attachments: Any = None) -> str:
    renderer = _Typesetter(escape=False, exclude_anchor_links=True, attachments=attachments)
    return MarkdownWithMath(renderer=renderer).render(text)


def data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
