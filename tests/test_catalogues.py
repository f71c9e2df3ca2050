"""The tools that make a translated edition, on a small course of their own."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from worldmap import locale
from worldmap.publish import catalogues, editions

CODE = '''import worldmap  # noqa: F401


def measure(islands, seed):
    """One map."""
    # Link them,
    # then count.
    near = link(islands, method="nearest")  # cheap
    return {"nearest": near.length}  # × first


look = {"band": "confidence", "unit": "islands"}
print("×", f"cost {near.cost:.1f}", "it's " "done")
trend(sweep(measure, {"islands": [3]}), "islands", ["nearest"], x_label="islands", **look)
save("my-map.txt", "..^")'''
WORDS = {
    "One map.": "Одна карта.",
    "Link them,\nthen count.": "Свяжем и сосчитаем.",
    "cheap": "дёшево",
    "nearest": "к ближайшему",
    "× first": "× сначала",
    "islands": "острова",
    "cost {near.cost:.1f}": "цена {near.cost:.1f}",
    "it's done": 'всё, "конец"\n',
}
RUSSIAN = '''import worldmap  # noqa: F401


def measure(islands, seed):
    """Одна карта."""
    # Свяжем и сосчитаем.
    near = link(islands, method="nearest")  # дёшево
    return {"к ближайшему": near.length}  # × сначала


look = {"band": "confidence", "unit": "острова"}
print("×", f"цена {near.cost:.1f}", "всё, \\"конец\\"\\n")
trend(sweep(measure, {"islands": [3]}), "islands", ["к ближайшему"], x_label="острова", **look)
save("my-map.txt", "..^")
worldmap.set_language("ru")'''


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """Call it with cells to make them the English of the only lesson."""
    monkeypatch.setattr(catalogues, "notebooks_folder", lambda: tmp_path)
    monkeypatch.setattr(locale, "FOLDER", tmp_path / "package" / "locale")
    return lambda *cells: nbformat.write(new_notebook(cells=cells), tmp_path / "lesson.ipynb")


def fill(name, translations):
    catalogues.update("ru", name)
    catalogue = catalogues.read("ru", name)
    for text, translation in translations.items():
        catalogue[text].string = translation
    catalogues.save("ru", name, catalogue)


def faults(name):
    return [fault.partition(":")[0] for fault in catalogues.faults("ru", name)]


def test_shown_text_is_translated_and_data_of_the_same_spelling_is_not():
    notebook = new_notebook(cells=[new_code_cell(CODE)])
    [(_, pieces)] = editions.pieces(notebook)
    assert {piece.text for piece in pieces} == set(WORDS)
    assert editions.translated(notebook, WORDS, "ru").cells[0].source == RUSSIAN


def test_changed_english_keeps_its_translation_but_does_not_use_it(lesson):
    lesson(new_markdown_cell("The cave has 60 rooms."), new_code_cell("import worldmap"))
    assert faults("lesson") == ["no translation"]
    fill("lesson", {"The cave has 60 rooms.": "В пещере 60 залов."})
    assert faults("lesson") == []
    assert catalogues.edition("ru", "lesson").cells[0].source == "В пещере 60 залов."

    lesson(new_markdown_cell("The cave has 70 rooms."), new_code_cell("import worldmap"))
    assert faults("lesson") == ["no translation"]
    catalogues.update("ru", "lesson")
    assert faults("lesson") == ["the English has changed"]
    assert catalogues.read("ru", "lesson")["The cave has 70 rooms."].string == "В пещере 60 залов."
    assert catalogues.edition("ru", "lesson").cells[0].source == "The cave has 70 rooms."


@pytest.mark.parametrize("wrong", ["цена", "цена {x}", "цена {y:g}", "цена {x:g} {"])
def test_a_translation_must_keep_the_fields(lesson, wrong):
    lesson(new_code_cell('print(f"cost {x:g}")'))
    fill("lesson", {"cost {x:g}": wrong})
    assert faults("lesson") == ["the fields differ"]


def test_sentences_are_found_in_f_strings_and_pages_and_need_every_plural_form(lesson):
    locale.FOLDER.mkdir(parents=True)
    code = """f"<b>{tr('start')}</b>", tr_n("a cell", "{n} cells", 2), tr_noop("goal"), tr(name)"""
    (locale.FOLDER.parent / "module.py").write_text(code)
    (locale.FOLDER.parent / "page.html").write_text('<h1>{{ tr("Slides") }}</h1>')
    assert faults("package") == ["no translation"] * 4
    fill("package", {"start": "старт", "goal": "цель", "Slides": "Слайды"})
    for forms, expected in [
        (("{n} клетка", "{n} клетки", ""), ["no translation"]),
        (("клетка", "{n} клетки", "{n} клеток"), ["the fields differ"]),
        (("{n} клетка", "{n} клетки", "{n} клеток"), []),
    ]:
        fill("package", {"a cell": forms})
        assert faults("package") == expected


def test_a_link_to_a_translated_heading_leads_to_its_cell(lesson):
    link = "[Go](lesson.ipynb#By-hand)"
    lesson(new_markdown_cell(link), new_markdown_cell("## By hand", id="there"), new_code_cell())
    fill("lesson", {link: "[Туда](lesson.ipynb#Своими-руками)", "## By hand": "## Своими руками"})
    assert (
        catalogues.edition("ru", "lesson").cells[0].source == "[Туда](lesson.ipynb#cell-id=there)"
    )
