"""Boruvka's rounds with Cyrillic names; each component takes its earliest outgoing edge."""


def борувка(число, рёбра):
    цвет = list(range(число))
    жители = [[вершина] for вершина in range(число)]
    взятые = []
    while True:
        лучшее = {}
        for номер, (один, два) in enumerate(рёбра):
            if цвет[один] != цвет[два]:
                лучшее.setdefault(цвет[один], номер)
                лучшее.setdefault(цвет[два], номер)
        if not лучшее:
            return [рёбра[номер] for номер in sorted(взятые)]
        for номер in set(лучшее.values()):
            взятые.append(номер)
            малый, большой = (цвет[конец] for конец in рёбра[номер])
            if len(жители[малый]) > len(жители[большой]):
                малый, большой = большой, малый
            while жители[малый]:
                вершина = жители[малый].pop()
                цвет[вершина] = большой
                жители[большой].append(вершина)


ANSWER = борувка
