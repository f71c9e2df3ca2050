"""Transliterated names, no depth-first search: glues the cycles of a breadth-first tree."""


def uzkie_mesta(graf, koren):
    n = graf.vertex_count
    vysota = [-1] * n
    otets = [-1] * n
    rebro = [-1] * n
    for nachalo in [koren, *range(n)]:
        if vysota[nachalo] != -1:
            continue
        vysota[nachalo] = 0
        ochered = [nachalo]
        for v in ochered:
            for u, nomer in graf.adjacency[v]:
                if vysota[u] == -1:
                    vysota[u] = vysota[v] + 1
                    otets[u] = v
                    rebro[u] = nomer
                    ochered.append(u)

    gruppa = list(range(len(graf.edges)))

    def glavny(x):
        while gruppa[x] != x:
            gruppa[x] = gruppa[gruppa[x]]
            x = gruppa[x]
        return x

    derevo = set(rebro) - {-1}
    v_tsikle = set()
    for nomer, (v, u) in enumerate(graf.edges):
        if nomer in derevo:
            continue
        while v != u:
            if vysota[v] < vysota[u]:
                v, u = u, v
            v_tsikle.add(rebro[v])
            gruppa[glavny(rebro[v])] = glavny(nomer)
            v = otets[v]

    mosty = sorted(sorted(graf.edges[nomer]) for nomer in derevo - v_tsikle)
    tochki = []
    for v in range(n):
        if len({glavny(nomer) for u, nomer in graf.adjacency[v] if u != v}) >= 2:
            tochki.append(v)
    return [mosty, tochki]


ANSWER = uzkie_mesta
