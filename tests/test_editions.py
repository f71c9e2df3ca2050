"""Each translated edition is whole, up to date, and the English one in all but its words."""

import ast
import re
from collections import Counter
from functools import cache

import nbformat
import pytest
from saved import EVERY, read

from worldmap import locale
from worldmap.publish import catalogues
from worldmap.publish.refresh import NOTEBOOKS

pytestmark = pytest.mark.parametrize("language", locale.languages()[1:])
each_notebook = pytest.mark.parametrize("name", EVERY)


@cache
def translated(path):
    return nbformat.read(path, as_version=4)


def cell_pairs(language, name, kind):
    theirs = translated(NOTEBOOKS / language / f"{name}.ipynb").cells
    pairs = zip(read(name).cells, theirs, strict=True)
    return [(english, other) for english, other in pairs if english.cell_type == kind]


def numbers(text):
    """The numbers, whichever signs part their digits: 0.5 equals 0,5 and 2,000 equals 2 000."""
    text = re.sub(r"#cell-id=[\w-]+|\(https?:[^)]*\)", "", text)
    text = re.sub(r"\((\d+),\s+(\d+)\)", r"\1,\2", text)  # a board writes the cell (3, 4) as 3,4
    found = re.findall(r"\d+(?:[.,\u202f]\d+)*", text)
    return Counter(re.sub(r"\D", ".", number) for number in found)


def shown(cell):
    texts = (out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs)
    return " ".join(texts)


def without_words(source):
    """The code's syntax tree, with every string blank but for an f-string's fields."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            fields = (part for part in node.values if isinstance(part, ast.FormattedValue))
            node.values = sorted(fields, key=ast.dump)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


@pytest.mark.parametrize("name", [catalogues.PACKAGE, *EVERY])
def test_every_sentence_has_a_translation_of_its_present_english(language, name):
    advice = f"run `python -m worldmap.publish.catalogues {language}`; see docs/translating.md"
    assert list(catalogues.faults(language, name)) == [], advice


def test_the_edition_has_the_same_notebooks(language):
    folder = NOTEBOOKS / language
    paths = (p for p in folder.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)
    assert {p.relative_to(folder).with_suffix("").as_posix() for p in paths} == set(EVERY)


@each_notebook
def test_it_is_made_from_the_english_and_committed_executed(language, name):
    path = NOTEBOOKS / language / f"{name}.ipynb"
    saved, made = translated(path), catalogues.edition(language, name)
    assert [(c.id, c.metadata, c.source) for c in saved.cells] == [
        (c.id, c.metadata, c.source) for c in made.cells
    ], f"run `python -m worldmap.publish.refresh notebooks/{language}/{name}.ipynb`"
    for english, other in cell_pairs(language, name, "code"):
        assert other.execution_count == english.execution_count
        assert [(out.output_type, list(out.get("data", []))) for out in other.outputs] == [
            (out.output_type, list(out.get("data", []))) for out in english.outputs
        ]


@each_notebook
def test_the_editions_share_their_code(language, name):
    added = f'\nworldmap.set_language("{language}")'
    for english, other in cell_pairs(language, name, "code"):
        assert without_words(other.source) == without_words(english.source + added)
        added = ""


@each_notebook
def test_the_outputs_hold_the_same_numbers(language, name):
    for english, other in cell_pairs(language, name, "code"):
        assert numbers(shown(other)) == numbers(shown(english)), shown(other)


@each_notebook
def test_the_prose_holds_the_same_numbers(language, name):
    for english, other in cell_pairs(language, name, "markdown"):
        assert numbers(other.source) == numbers(english.source), other.source


@each_notebook
def test_links_lead_to_the_same_files_and_to_headings_that_exist(language, name):
    link = re.compile(r"\]\(([^)#]*)#?([^)]*)\)")
    here = NOTEBOOKS / language / f"{name}.ipynb"
    for english, other in cell_pairs(language, name, "markdown"):
        links = link.findall(other.source)
        added = Counter(file for file, _ in links)
        added.subtract(file for file, _ in link.findall(english.source))
        assert all(n == 0 or (n > 0 and "//" in file) for file, n in added.items())  # to read next
        for file, anchor in links:
            if file.startswith("http"):
                continue
            target = here.parent / file if file else here
            assert target.is_file()
            if anchor:
                assert anchor in [f"cell-id={cell.id}" for cell in translated(target).cells]
