"""Transliterated names: run-slice drawing, which lays a whole straight run at a time."""


def liniya(ot, do):
    raznost = [do[0] - ot[0], do[1] - ot[1]]
    glavnaya = 0 if abs(raznost[0]) > abs(raznost[1]) else 1
    vtoraya = 1 - glavnaya
    dlina, podyom = abs(raznost[glavnaya]), abs(raznost[vtoraya])
    znak = [-1 if r < 0 else 1 for r in raznost]
    otvet = []
    for stupenka in range(podyom + 1):
        kray = dlina
        if stupenka < podyom:
            kray = (2 * stupenka + 1) * dlina // (2 * podyom)
        for shag in range(len(otvet), kray + 1):
            tochka = list(ot)
            tochka[glavnaya] += znak[glavnaya] * shag
            tochka[vtoraya] += znak[vtoraya] * stupenka
            otvet.append(tuple(tochka))
    return otvet


ANSWER = liniya
