"""Russian names in a class that keeps the state of the search."""

БЕЛЫЙ, СЕРЫЙ, ЧЁРНЫЙ = range(3)


class Обход:
    def __init__(self, граф):
        self.граф = граф
        self.цвет = [БЕЛЫЙ] * граф.vertex_count
        self.вход = [None] * граф.vertex_count
        self.верх = [None] * граф.vertex_count
        self.время = 0
        self.мосты = []
        self.точки = []

    def посетить(self, вершина, откуда=None):
        self.цвет[вершина] = СЕРЫЙ
        self.время += 1
        self.вход[вершина] = self.время
        self.верх[вершина] = self.время
        частей = 0 if откуда is None else 1
        for сосед, ребро in self.граф.adjacency[вершина]:
            if self.цвет[сосед] == БЕЛЫЙ:
                self.посетить(сосед, ребро)
                self.верх[вершина] = min(self.верх[вершина], self.верх[сосед])
                if self.верх[сосед] >= self.вход[вершина]:
                    частей += 1
                if self.верх[сосед] > self.вход[вершина]:
                    self.мосты.append([вершина, сосед])
            elif self.цвет[сосед] == СЕРЫЙ and ребро != откуда:
                # обратное ребро
                self.верх[вершина] = min(self.верх[вершина], self.вход[сосед])
        if частей > 1:
            self.точки.append(вершина)
        self.цвет[вершина] = ЧЁРНЫЙ


def мосты_и_точки(граф, корень):
    обход = Обход(граф)
    обход.посетить(корень)
    while БЕЛЫЙ in обход.цвет:
        обход.посетить(обход.цвет.index(БЕЛЫЙ))
    return [обход.мосты, обход.точки]


ANSWER = мосты_и_точки
