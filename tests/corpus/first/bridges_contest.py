"""Contest style: globals, and tin and fup arrays of a fixed size."""

MAXN = 205
used = [0] * MAXN
tin = [0] * MAXN
fup = [0] * MAXN
cut = [0] * MAXN
br = []
g = None
timer = 0


def dfs(v, pe=-1):
    global timer
    used[v] = 1
    timer += 1
    tin[v] = fup[v] = timer
    k = 0
    for to, id in g[v]:
        if id == pe:
            continue
        if used[to]:
            if tin[to] < fup[v]:
                fup[v] = tin[to]
        else:
            dfs(to, id)
            k += 1
            if fup[to] < fup[v]:
                fup[v] = fup[to]
            if fup[to] > tin[v]:
                br.append(id)
            if fup[to] >= tin[v]:
                cut[v] = 1
    if pe == -1:
        cut[v] = int(k > 1)


def solve(G, r):
    global g, timer
    g = G.adjacency
    n = G.vertex_count
    timer = 0
    br.clear()
    for i in range(n):
        used[i] = cut[i] = 0
    for i in range(n):
        if not used[(r + i) % n]:
            dfs((r + i) % n)
    return sorted(br), [i for i in range(n) if cut[i]]


ANSWER = solve
