"""Contest style: recursive tin and fup in globals; returns edge indices and vertices."""

import sys

g, tin, fup, br, cp = [], [], [], [], []
T = 0


def dfs(v, pe=-1):
    global T
    T += 1
    tin[v] = fup[v] = T
    ch = 0
    for to, i in g[v]:
        if i == pe:
            continue
        if tin[to]:
            fup[v] = min(fup[v], tin[to])
        else:
            dfs(to, i)
            ch += 1
            fup[v] = min(fup[v], fup[to])
            if fup[to] > tin[v]:
                br.append(i)
            if fup[to] >= tin[v] and pe != -1:
                cp.append(v)
    if pe == -1 and ch > 1:
        cp.append(v)


def solve(gr, r):
    global g, tin, fup, br, cp, T
    n = gr.vertex_count
    sys.setrecursionlimit(max(sys.getrecursionlimit(), n + 1000))
    g = gr.adjacency
    tin, fup, br, cp, T = [0] * n, [0] * n, [], [], 0
    dfs(r)
    for v in range(n):
        if not tin[v]:
            dfs(v)
    return sorted(br), sorted(set(cp))


ANSWER = solve
