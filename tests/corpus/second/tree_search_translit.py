"""Transliterated names: looks for a path before each edge; returns adjacency lists."""


def est_put(les, otkuda, kuda):
    stek = [(otkuda, None)]
    while stek:
        vershina, predok = stek.pop()
        if vershina == kuda:
            return True
        for sosed in les[vershina]:
            if sosed != predok:
                stek.append((sosed, vershina))
    return False


def ostov(n, rebra):
    les = {vershina: [] for vershina in range(n)}
    for nachalo, konets in rebra:
        if not est_put(les, nachalo, konets):
            les[nachalo].append(konets)
            les[konets].append(nachalo)
    return les


ANSWER = ostov
