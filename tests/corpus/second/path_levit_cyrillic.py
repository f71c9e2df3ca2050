"""Levit's two-queue algorithm with Cyrillic names; returns a deque."""

from collections import deque


def левит(карта, старт, финиш):
    длина = {старт: 0}
    предок = {}
    готовые = set()
    обычная = deque([старт])
    срочная = deque()
    while обычная or срочная:
        клетка = срочная.popleft() if срочная else обычная.popleft()
        готовые.add(клетка)
        for соседка, цена in карта.neighbours(клетка):
            новая = длина[клетка] + цена
            if соседка not in длина:
                обычная.append(соседка)
            elif новая >= длина[соседка]:
                continue
            elif соседка in готовые:
                готовые.remove(соседка)
                срочная.append(соседка)
            длина[соседка] = новая
            предок[соседка] = клетка
    путь = deque()
    if финиш in длина:
        путь.append(финиш)
        while путь[0] != старт:
            путь.appendleft(предок[путь[0]])
    return путь


ANSWER = левит
