"""What a student gets wrong with a map or a graph is explained in the student's language."""

import re
from math import inf

import pytest

from worldmap import Graph, Grid, find_path
from worldmap.locale import speaking

MAP, PATH = Grid.from_text("..#\n..."), Graph(3, [(0, 1), (1, 2)])
CODE = {"inf", "Grid", "from_text", "edges", "symbols", "costs", "f", "s", "x", "a", "b"}


@pytest.mark.parametrize(
    "mistake, words",
    [
        (lambda: Graph(3, [(1, 2), (2, 3)]), "ребро 1, (2, 3), ведёт в несуществующую вершину"),
        (lambda: Graph(3, [(0, 1, 2)]), "ребро: нужны два целых числа"),
        (lambda: Graph(3, 5), "нужен список"),
        (lambda: Graph(2, [(0, 1)], costs=[0]), "у ребра 0 (0–1) цена 0"),
        (lambda: Graph(2, [(0, 1)], costs=[]), "нет цены"),
        (lambda: Graph(2, [], ["x", "x"]), "одно и то же имя"),
        (lambda: PATH.neighbours(3), "номер вершины: нужно значение от 0 до 2, а не 3"),
        (lambda: PATH.without((0, 1)), "номер ребра: нужно целое число, а не (0, 1)"),
        (lambda: find_path(MAP, (0, 0), (2, 0)), "цель (2, 0) лежит за краем карты"),
        (lambda: find_path(MAP, (0, 2), (0, 0)), "старт (0, 2) непроходим"),
        (lambda: MAP.neighbours(3), "клетка: нужны два целых числа (строка, столбец), а не 3"),
        (lambda: MAP.square((0, 0), -1), "не меньше 0"),
        (lambda: Grid([[1, 0]]), "цена клетки (0, 1) равна 0"),
        (lambda: Grid([[1, 1], [1]]), "строка 1 имеет длину 1"),
        (lambda: Grid([[1, inf]], [[True, True]]), "непрозрачна, но проходима"),
        (lambda: Grid.from_text("..\n.x"), "строка 2, столбец 2: неизвестный символ"),
        (lambda: Grid.from_text("..\n."), "в строке 2"),
        (lambda: Grid.from_symbols([".."]), "из отдельных символов"),
    ],
)
def test_the_whole_reason_is_in_russian(mistake, words):
    with speaking("ru"), pytest.raises((TypeError, ValueError)) as caught:
        mistake()
    assert words in str(caught.value)
    assert set(re.findall(r"\b[A-Za-z_]+\b", str(caught.value))) <= CODE
