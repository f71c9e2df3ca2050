"""Cyrillic names in a class: splits the edges into blocks and reads the answer off them."""

import sys
from collections import Counter


class Разбиение:
    def __init__(self, граф):
        self.граф = граф
        self.глубина = [None] * граф.vertex_count
        self.стопка = []
        self.блоки = []

    def обойти(self, вершина, уровень, вход):
        self.глубина[вершина] = подъём = уровень
        for другая, номер in self.граф.adjacency[вершина]:
            if self.глубина[другая] is None:
                метка = len(self.стопка)
                self.стопка.append(номер)
                снизу = self.обойти(другая, уровень + 1, номер)
                if снизу >= уровень:
                    self.блоки.append(self.стопка[метка:])
                    del self.стопка[метка:]
                подъём = min(подъём, снизу)
            elif номер != вход and self.глубина[другая] < уровень:
                self.стопка.append(номер)
                подъём = min(подъём, self.глубина[другая])
        return подъём


def мосты_и_шарниры(граф, корень):
    sys.setrecursionlimit(max(sys.getrecursionlimit(), граф.vertex_count + 500))
    разбиение = Разбиение(граф)
    for начало in [корень, *range(граф.vertex_count)]:
        if разбиение.глубина[начало] is None:
            разбиение.обойти(начало, 0, None)
    мосты = []
    счётчик = Counter()
    for блок in разбиение.блоки:
        if len(блок) == 1:
            мосты.append(блок[0])
        счётчик.update({конец for номер in блок for конец in граф.edges[номер]})
    return {"мосты": мосты, "шарниры": [кто for кто, раз in счётчик.items() if раз > 1]}


ANSWER = мосты_и_шарниры
